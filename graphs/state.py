"""What a run holds: the conversation, and the caller's choices."""

from typing import Annotated, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.graph.message import _messages_delta_reducer
from pydantic import BaseModel, Field
from typing_extensions import TypedDict  # With typing's, the server's schemas are null on Python 3.11.

from tools.runtime.settings import ToolSettings, Units


class State(TypedDict):
    # Each step saves its new messages, not the whole list, so storage grows in line with the thread.
    messages: Annotated[list[AnyMessage], DeltaChannel(_messages_delta_reducer, snapshot_frequency=1000)]


class ReviewedState(State):
    verdicts: NotRequired[dict[str, dict[str, str]]]
    """From `approve` to `tools`, by call id. A caller can neither set nor see them in a result."""


class RunContext(BaseModel):
    """Any client of a server may set these, so none is a key, an address or a program."""

    units: Units | None = Field(None, description="Units for figures")
    home: str | None = Field(None, description="The place meant when none is named")
    model: str | None = Field(None, description="A model name at the configured endpoint")
    instructions: str | None = Field(None, description="Added to the system prompt")

    def applied_to(self, settings: ToolSettings) -> ToolSettings:
        return settings.model_copy(update={"units": self.units or settings.units, "home": self.home or settings.home})
