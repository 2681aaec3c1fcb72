"""A caller's choices for one run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from tools.runtime.settings import ToolSettings, Units, WindUnit


# As a dataclass it has a schema, for Studio's form. As a dict it keeps the caller's other keys, for their own tools.
@dataclass(init=False, repr=False, eq=False)
class RunContext(dict[str, Any]):
    """Any client of a server may set these, so none is a key, an address or a program."""

    units: Annotated[Units | None, Field(description="Units for figures")] = None
    wind_unit: Annotated[WindUnit | None, Field(description="The unit for wind")] = None
    home: Annotated[str | None, Field(description="The place meant when none is named")] = None
    model: Annotated[str | None, Field(description="A model name at the configured endpoint")] = None
    instructions: Annotated[str | None, Field(description="Added to the system prompt")] = None

    def __init__(self, /, **values: Any) -> None:
        super().__init__(values)
        for name in _CHECKS.keys() & values.keys():
            setattr(self, name, _CHECKS[name].validate_python(values[name]))

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(key)
        return self[key]

    @classmethod
    def within(cls, context: object) -> RunContext:
        """What a context of any type, such as a parent graph's, holds for us. A value that we cannot use is its own."""
        if isinstance(context, RunContext):
            return context
        if isinstance(context, Mapping):
            values = {name: context.get(name) for name in _CHECKS}
        else:
            # In LangGraph's templates, `model` names the parent's model, at some other provider.
            values = {name: getattr(context, name, None) for name in _CHECKS if name != "model"}
        return cls(**{name: value for name, value in values.items() if value and _is_valid(name, value)})

    def applied_to[S: ToolSettings](self, settings: S) -> S:
        chosen = {name: value for name in ("units", "wind_unit", "home") if (value := getattr(self, name))}
        return settings.model_copy(update=chosen) if chosen else settings


_CHECKS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(kind, config=ConfigDict(title=f"the context's {name}"))
    for name, kind in RunContext.__annotations__.items()
}


def _is_valid(name: str, value: object) -> bool:
    try:
        _CHECKS[name].validate_python(value)
    except ValidationError:
        return False
    return True
