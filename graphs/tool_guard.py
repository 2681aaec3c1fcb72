"""The one wrapper around every tool call: consent, arguments, time limit, errors, result size and secrets."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from agent import limits
from agent.client.failures import TELL_THE_USER
from agent.client.history import capped
from agent.client.replies import WILL_NOT_RUN
from agent.metadata import BRIEF
from graphs.approval import issue, redeem, writes
from graphs.state import RunContext
from tools.runtime import debug
from tools.runtime.context import CallContext, calling_with
from tools.runtime.deadline import detached, within
from tools.runtime.secrets import Secrets
from tools.runtime.settings import ToolSettings

Result = ToolMessage | Command[Any]

_UNKNOWN = "It may have run, and its outcome is unknown. "


class _UnapprovedError(ToolException):
    pass


@dataclass(frozen=True)
class ToolGuard:
    settings: ToolSettings
    secrets: Secrets
    checks: Mapping[str, Callable[[dict[str, Any]], None]]
    """By tool, for those whose arguments LangChain does not check."""

    def run(self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Result]) -> Result:
        with self._context(request):
            try:
                result = within(self.settings.tool_timeout, partial(execute, self._checked(request)))
            except (Exception, SystemExit) as error:
                result = self._failure(request, error)
        return self._cleaned(result)

    async def arun(self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Awaitable[Result]]) -> Result:
        with self._context(request):
            try:
                async with asyncio.timeout(self.settings.tool_timeout):
                    result = await execute(self._checked(request))
            except (Exception, SystemExit) as error:
                result = self._failure(request, error)
        return self._cleaned(result)

    def _checked(self, request: ToolCallRequest) -> ToolCallRequest:
        runnable = _runnable(request)
        if check := self.checks.get(request.tool_call["name"]):
            check(request.tool_call["args"])
        return runnable

    def _context(self, request: ToolCallRequest) -> AbstractContextManager[None]:
        def announce(event: dict[str, Any]) -> None:
            request.runtime.stream_writer(self.secrets.hide(event) | {"tool_call_id": request.tool_call["id"]})

        announce({"tool_started": request.tool_call["name"]})
        context = request.runtime.context or RunContext()
        brief = request.state["messages"][-1].response_metadata.get(BRIEF)
        return calling_with(CallContext(context.applied_to(self.settings), announce, brief))

    def _failure(self, request: ToolCallRequest, error: BaseException) -> ToolMessage:
        call = request.tool_call
        if isinstance(error, GraphBubbleUp):
            if ticket := _verdict(request).get("ticket"):
                issue(ticket)  # The tool itself paused the run, and goes on when it is resumed.
            raise error
        if isinstance(error, ToolException):
            reason = str(error)  # Written for the model. Any other exception's text may hold a secret.
        elif isinstance(error, TimeoutError):
            reason = f"the tool timed out (the limit is {self.settings.tool_timeout:g} s), and its outcome is unknown."
        else:
            reason = f"the tool failed with {type(error).__name__}."
        if not isinstance(error, ToolException):
            debug.report(f"The tool {call['name']} failed:", error, self.secrets)
        result = ToolMessage(f"Error: {reason}", name=call["name"], tool_call_id=call["id"], status="error")
        if isinstance(error, _UnapprovedError):
            result.response_metadata[TELL_THE_USER] = "unapproved"
        elif writes(request.tool) and not isinstance(error, ToolException):
            result.content = f"Error: {reason} {'' if isinstance(error, TimeoutError) else _UNKNOWN}Do not repeat it."
            result.response_metadata[TELL_THE_USER] = "outcome_unknown"
        return result

    def _cleaned(self, result: Result) -> Result:
        if not isinstance(result, ToolMessage):
            return result
        text = result.text or (str(result.content) if result.content else "")
        result.content = capped(self.secrets.hide(text.encode(errors="replace").decode()), limits.RESULT_CHARACTERS)
        result.artifact = self.secrets.hide(result.artifact)
        if isinstance(result.artifact, dict) and result.artifact.get("kind") == "error":
            result.status = "error"
        return result


def _verdict(request: ToolCallRequest) -> dict[str, str]:
    return dict(request.state.get("verdicts", {}).get(request.tool_call["id"], {}))


def _runnable(request: ToolCallRequest) -> ToolCallRequest:
    refusals = request.state["messages"][-1].response_metadata.get(WILL_NOT_RUN, {})
    if reason := refusals.get(request.tool_call["id"]):
        raise ToolException(reason)
    if writes(request.tool):
        verdict = _verdict(request)
        if "rejected" in verdict:
            raise ToolException(f"the user rejected this call, so it did not run. {verdict['rejected']}".strip())
        if not verdict:
            raise _UnapprovedError("this call needs the user's approval and there is nobody to ask, so it did not run.")
        if not redeem(verdict["ticket"]):
            raise InterruptedError
    return request.override(tool=cast(BaseTool, _EitherWay(request.tool))) if request.tool else request


@dataclass(frozen=True)
class _EitherWay:
    """Runs a sync tool from async code, on a thread that cannot delay exit, and an async tool from sync code."""

    tool: BaseTool

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tool, name)

    def invoke(self, *call: Any) -> Any:
        is_sync = getattr(self.tool, "func", True)
        return self.tool.invoke(*call) if is_sync else asyncio.run(self.tool.ainvoke(*call))

    async def ainvoke(self, *call: Any) -> Any:
        if getattr(self.tool, "coroutine", type(self.tool)._arun is not BaseTool._arun):
            return await self.tool.ainvoke(*call)
        return await asyncio.wrap_future(detached(partial(self.tool.invoke, *call)))
