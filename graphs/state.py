"""What a run holds: the conversation, and the verdicts on its calls that write."""

from typing import Annotated, Any, NotRequired, TypedDict

from langchain_core.messages import AnyMessage
from langgraph.channels.delta import DeltaChannel
from langgraph.graph.message import _messages_delta_reducer


class State(TypedDict):
    # Each step saves its new messages, not the whole list, so storage grows in line with the thread.
    messages: Annotated[list[AnyMessage], DeltaChannel(_messages_delta_reducer, snapshot_frequency=1000)]


class Verdict(TypedDict, total=False):
    """Empty if there was nobody to ask."""

    ticket: str
    edited_arguments: dict[str, Any]
    response: str
    """The user's own answer, in place of the tool's."""
    is_unreadable: bool


class ReviewedState(State):
    verdicts: NotRequired[dict[str, Verdict]]
    """From `approve` to `tools`, by call id. A caller can neither set nor see them in a result."""
