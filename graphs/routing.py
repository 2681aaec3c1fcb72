"""Where a run goes next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from langchain_core.messages import BaseMessage, ToolCall
from langgraph.types import Send

from agent.client.turns import direct_answers, is_question, last_step
from graphs.state import State


def open_calls(messages: Sequence[BaseMessage]) -> list[ToolCall]:
    """Those of the last reply that have no result. A caller may have answered some with `update_state`."""
    reply, following = last_step(messages)
    if any(map(is_question, following)):
        return []  # The user has moved on.
    answered = {getattr(message, "tool_call_id", "") for message in following}
    return [call for call in reply.tool_calls if call["id"] not in answered]


def to_approval(state: State) -> Literal["approve", "__end__"]:
    return "approve" if open_calls(state["messages"]) else "__end__"


@dataclass(frozen=True)
class ToTools:
    never_pausing: Collection[str]
    """The names of the tools that never call `interrupt`."""

    def __call__(self, state: State) -> Literal["tools", "__end__"] | list[Send]:
        if not (calls := open_calls(state["messages"])):
            return "__end__"
        # One task is quicker. But a resumed task runs all its calls again, and any of them may get another's answer.
        is_the_whole_step = calls == last_step(state["messages"])[0].tool_calls
        if is_the_whole_step and (len(calls) == 1 or all(call["name"] in self.never_pausing for call in calls)):
            return "tools"
        return [Send("tools", [call]) for call in calls]


def after_tools(state: State) -> Literal["model", "__end__"]:
    return "__end__" if direct_answers(state["messages"]) else "model"
