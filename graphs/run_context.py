"""A caller's choices for one run."""

from collections.abc import ItemsView, KeysView, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tools.runtime.settings import ToolSettings, Units

S = TypeVar("S", bound=ToolSettings)


class RunContext(BaseModel):
    """Any client of a server may set these, so none is a key, an address or a program."""

    model_config = ConfigDict(extra="allow")  # Other keys are for the caller's own tools.

    units: Units | None = Field(None, description="Units for figures")
    home: str | None = Field(None, description="The place meant when none is named")
    model: str | None = Field(None, description="A model name at the configured endpoint")
    instructions: str | None = Field(None, description="Added to the system prompt")

    @classmethod
    def within(cls, context: object) -> "RunContext":
        """What a context of any type, such as a parent graph's, holds for us. A value that we cannot use is its own."""
        if isinstance(context, RunContext):
            return context
        if isinstance(context, Mapping):
            values = {name: context.get(name) for name in cls.model_fields}
        else:
            # In LangGraph's templates, `model` names the parent's model, at some other provider.
            values = {name: getattr(context, name, None) for name in cls.model_fields if name != "model"}
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            unusable = {problem["loc"][0] for problem in error.errors()}
            return cls.model_validate({name: value for name, value in values.items() if name not in unusable})

    def applied_to(self, settings: S) -> S:
        return settings.model_copy(update={"units": self.units or settings.units, "home": self.home or settings.home})

    # A caller who passed a dict has tools that read one.
    def keys(self) -> KeysView[str]:
        return self._given().keys()

    def items(self) -> ItemsView[str, Any]:
        return self._given().items()

    def get(self, key: str, default: Any = None) -> Any:
        return self._given().get(key, default)

    def __getitem__(self, key: str) -> Any:
        return self._given()[key]

    def __contains__(self, key: str) -> bool:
        return key in self._given()

    def _given(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in self.model_fields_set}
