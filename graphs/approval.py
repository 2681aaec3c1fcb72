"""The `approve` node. A call that writes needs consent, and then gets a ticket that is good for one run."""

import threading
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from cachetools import LRUCache
from langchain_core.messages import AIMessage, ToolCall
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.types import interrupt

from agent.client.turns import last_step
from agent.metadata import AWAITS_APPROVAL, MAY_WRITE, WILL_NOT_RUN
from graphs.refusals import refusal
from graphs.routing import open_calls
from graphs.state import State, Verdict
from tools.runtime.marks import NEEDS_APPROVAL, WRITES, mark
from tools.runtime.secrets import Secrets

_DECISIONS = ["approve", "edit", "reject", "respond"]
_APPROVED = {"type": "approve"}

# Only this process knows which tickets are unused. After a crash none is, so no write can run twice.
_unused: LRUCache[str, bool] = LRUCache(10_000)
_lock = threading.Lock()


def writes(tool: BaseTool | None) -> bool:
    return bool(mark(tool, WRITES) or mark(tool, NEEDS_APPROVAL))


def redeem(ticket: str) -> bool:
    with _lock:
        return _unused.pop(ticket, False)


def issue(ticket: str) -> str:
    with _lock:
        _unused[ticket] = True
    return ticket


class ApproveNode:
    def __init__(self, tools: Sequence[BaseTool], secrets: Secrets) -> None:
        self._writers, self._secrets = {tool.name: tool for tool in tools if writes(tool)}, secrets

    def __call__(self, state: State, config: RunnableConfig) -> dict[str, Any]:
        messages = state["messages"]
        reply, _ = last_step(messages)
        writing = [call for call in open_calls(messages) if call["name"] in self._writers]
        calls = [call for call in writing if not refusal(call, messages, self._secrets)]
        asked = [call for call in calls if mark(self._writers[call["name"]], NEEDS_APPROVAL)]
        decisions = self._ask(asked, config)

        verdicts, rejections = {}, {}
        for call in calls:
            match decisions.get(call["id"]) if call in asked else _APPROVED:
                case {"type": "reject", **rest}:
                    reason = f"the user rejected this call, so it did not run. {rest.get('message') or ''}"
                    rejections[call["id"]] = reason.strip()
                case decision:
                    verdicts[call["id"]] = _verdict(decision, call)
        let_through = [call for call, verdict in verdicts.items() if "ticket" in verdict]
        update: dict[str, Any] = {"verdicts": verdicts}
        if let_through or rejections or AWAITS_APPROVAL in reply.response_metadata:
            update["messages"] = [_reviewed(reply, let_through, rejections)]
        return update

    def _ask(self, calls: list[ToolCall], config: RunnableConfig) -> dict[str | None, Any]:
        """The decisions, by call id. Anything but one for each call approves none of them."""
        if not (calls and config["configurable"].get(CONFIG_KEY_CHECKPOINTER)):
            return {}  # Without a checkpointer, an interrupt could never be resumed.
        match interrupt(self._request(calls)):
            case {"decisions": []}:
                return {}
            case {"decisions": [*given]} if len(given) == len(calls):
                return {call["id"]: decision for call, decision in zip(calls, given, strict=True)}
            case _:
                return {call["id"]: {} for call in calls}

    def _request(self, calls: list[ToolCall]) -> dict[str, Any]:
        """The format of LangChain's HumanInTheLoopMiddleware, which its UIs draw."""
        return {
            "action_requests": [
                {"name": call["name"], "args": call["args"], "description": self._writers[call["name"]].description}
                for call in calls
            ],
            "review_configs": [{"action_name": call["name"], "allowed_decisions": _DECISIONS} for call in calls],
        }


def _verdict(decision: Any, call: ToolCall) -> Verdict:
    match decision:
        case None:
            return {}
        case {"type": "approve"}:
            return {"ticket": issue(uuid4().hex)}
        case {"type": "edit", "edited_action": {"name": name, "args": dict(arguments)}} if name == call["name"]:
            return {"ticket": issue(uuid4().hex), "edited_arguments": arguments}
        case {"type": "respond", "message": str(message)}:
            return {"response": message}
        case _:
            return {"is_unreadable": True}


def _reviewed(reply: AIMessage, let_through: list[str | None], rejections: dict[str | None, str]) -> AIMessage:
    """It replaces the saved reply, so that the conversation shows which calls may have run if the run now stops."""
    metadata = {key: value for key, value in reply.response_metadata.items() if key != AWAITS_APPROVAL}
    if let_through:
        metadata[MAY_WRITE] = let_through
    if rejections:
        metadata[WILL_NOT_RUN] = metadata.get(WILL_NOT_RUN, {}) | rejections
    return reply.model_copy(update={"response_metadata": metadata})
