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

from agent.client.replies import WILL_NOT_RUN
from graphs.state import State
from tools.runtime.marks import NEEDS_APPROVAL, WRITES, mark

# Only this process knows which tickets are unused. After a crash none is, so no write can run twice.
_unused: LRUCache[str, bool] = LRUCache(10_000)
_lock = threading.Lock()


def writes(tool: BaseTool | None) -> bool:
    return bool(mark(tool, WRITES) or mark(tool, NEEDS_APPROVAL))


def redeem(ticket: str | None) -> bool:
    with _lock:
        return _unused.pop(ticket or "", False)


def issue(ticket: str) -> str:
    with _lock:
        _unused[ticket] = True
    return ticket


class ApproveNode:
    def __init__(self, tools: Sequence[BaseTool]) -> None:
        self._writers = {tool.name: tool for tool in tools if writes(tool)}

    def __call__(self, state: State, config: RunnableConfig) -> dict[str, Any]:
        reply = state["messages"][-1]
        assert isinstance(reply, AIMessage)
        broken = reply.response_metadata.get(WILL_NOT_RUN, {})
        calls = [call for call in reply.tool_calls if call["name"] in self._writers and call["id"] not in broken]
        asked = [call for call in calls if mark(self._writers[call["name"]], NEEDS_APPROVAL)]
        # Without a checkpointer, an interrupt could never be resumed.
        answer = (
            interrupt(self._request(asked)) if asked and config["configurable"].get(CONFIG_KEY_CHECKPOINTER) else {}
        )
        decisions = dict(zip((call["id"] for call in asked), _decisions(answer, len(asked)), strict=True))
        return {"verdicts": {call["id"]: _verdict(decisions.get(call["id"], {"type": "approve"})) for call in calls}}

    def _request(self, calls: list[ToolCall]) -> dict[str, Any]:
        """The format of LangChain's HumanInTheLoopMiddleware, which its UIs draw."""
        return {
            "action_requests": [
                {"name": call["name"], "args": call["args"], "description": self._writers[call["name"]].description}
                for call in calls
            ],
            "review_configs": [
                {"action_name": call["name"], "allowed_decisions": ["approve", "reject"]} for call in calls
            ],
        }


def _decisions(answer: Any, count: int) -> list[dict[str, Any]]:
    """Anything but one decision for each call approves none of them."""
    given = answer.get("decisions") if isinstance(answer, dict) else None
    is_whole = isinstance(given, list) and len(given) == count and all(isinstance(each, dict) for each in given)
    return given if is_whole and given else [{}] * count


def _verdict(decision: dict[str, Any]) -> dict[str, str]:
    if decision.get("type") == "approve":
        return {"ticket": issue(uuid4().hex)}
    return {"rejected": str(decision.get("message") or "")} if decision.get("type") == "reject" else {}
