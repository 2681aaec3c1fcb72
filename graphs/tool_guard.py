"""The one wrapper around every tool call: consent, arguments, time limit and errors."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt.tool_node import ToolCallRequest

from agent.assistant import Assistant
from agent.metadata import TELL_THE_USER
from graphs.approval import issue, redeem, writes
from graphs.refusals import refusal
from graphs.run_context import RunContext
from graphs.state import Verdict
from graphs.tool_results import Result, ResultCleaner
from tools.runtime import debug
from tools.runtime.context import CallContext, calling_with
from tools.runtime.deadline import detached, time_limit, within
from tools.runtime.schema_rules import checker
from tools.runtime.secrets import Secrets
from tools.runtime.settings import ToolSettings

_UNAPPROVED = {
    "unapproved": "this call needs the user's approval and there is nobody to ask, so it did not run.",
    "unreadable_decision": "this call needs the user's approval and their decision was not valid, so it did not run.",
}


class _UnapprovedError(ToolException):
    def __init__(self, note: str) -> None:
        super().__init__(_UNAPPROVED[note])
        self.note = note


class ToolGuard:
    def __init__(self, assistant: Assistant, settings: ToolSettings, secrets: Secrets) -> None:
        self._assistant, self._settings, self._secrets = assistant, settings, secrets
        self._cleaner = ResultCleaner(assistant, secrets)
        # LangChain checks the arguments of all the others.
        self._checks = {
            tool.name: checker(tool.args_schema) for tool in assistant.tools if isinstance(tool.args_schema, dict)
        }

    def run(self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Result]) -> Any:
        with self._context(request):
            try:
                result = _response(request) or within(
                    self._settings.tool_timeout, partial(execute, self._admitted(request))
                )
            except (Exception, SystemExit) as error:
                result = self._failure(request, error)
        return self._cleaner.clean(result, request, _verdict(request))

    async def arun(self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Awaitable[Result]]) -> Any:
        with self._context(request):
            try:
                async with asyncio.timeout(self._settings.tool_timeout):
                    with time_limit(self._settings.tool_timeout):  # Cancelling does not reach a tool on a thread.
                        result = _response(request) or await execute(self._admitted(request))
            except (Exception, SystemExit) as error:
                result = self._failure(request, error)
        return self._cleaner.clean(result, request, _verdict(request))

    def _context(self, request: ToolCallRequest) -> AbstractContextManager[None]:
        def announce(event: dict[str, Any]) -> None:
            request.runtime.stream_writer(self._secrets.hide(event) | {"tool_call_id": request.tool_call["id"]})

        announce({"tool_started": request.tool_call["name"]})
        settings = RunContext.within(request.runtime.context).applied_to(self._settings)
        brief = partial(self._assistant.brief, request.state["messages"])
        return calling_with(CallContext(settings, self._secrets, announce, brief))

    def _admitted(self, request: ToolCallRequest) -> ToolCallRequest:
        """The call as it is to run. Raises if it must not."""
        verdict, call = _verdict(request), request.tool_call.copy()
        call["args"] = verdict.get("edited_arguments", call["args"])
        if reason := refusal(call, request.state["messages"], self._secrets):
            raise ToolException(reason)
        if writes(request.tool):
            if "ticket" not in verdict:
                raise _UnapprovedError("unreadable_decision" if verdict.get("is_unreadable") else "unapproved")
            if not redeem(verdict["ticket"]):
                raise InterruptedError
        if check := self._checks.get(call["name"]):
            check(call["args"])
        if not request.tool:
            return request  # ToolNode answers with the names that there are.
        return request.override(tool_call=call, tool=cast(BaseTool, _EitherWay(request.tool)))

    def _failure(self, request: ToolCallRequest, error: BaseException) -> ToolMessage:
        if isinstance(error, GraphBubbleUp):
            if ticket := _verdict(request).get("ticket"):
                issue(ticket)  # The tool itself paused the run, and goes on when it is resumed.
            raise error
        if isinstance(error, ToolException):  # Its text is for the model. Any other exception's may hold a secret.
            return _error(request, str(error), error.note if isinstance(error, _UnapprovedError) else None)

        debug.report(f"The tool {request.tool_call['name']} failed:", error)
        if isinstance(error, TimeoutError):
            reason = f"the tool timed out (the limit is {self._settings.tool_timeout:g} s), and its outcome is unknown."
        else:
            reason = f"the tool failed with {type(error).__name__}."
            reason += " It may have run, and its outcome is unknown." if writes(request.tool) else ""
        if writes(request.tool):
            return _error(request, f"{reason} Do not repeat it.", "outcome_unknown")
        return _error(request, reason, None)


def _verdict(request: ToolCallRequest) -> Verdict:
    verdicts: dict[str | None, Verdict] = request.state.get("verdicts", {})
    return verdicts.get(request.tool_call["id"], {})


def _response(request: ToolCallRequest) -> ToolMessage | None:
    """The user's own answer, if they gave one in place of the tool's."""
    call, response = request.tool_call, _verdict(request).get("response")
    return None if response is None else ToolMessage(response, name=call["name"], tool_call_id=call["id"])


def _error(request: ToolCallRequest, reason: str, note: str | None) -> ToolMessage:
    call, metadata = request.tool_call, {TELL_THE_USER: note} if note else {}
    return ToolMessage(
        f"Error: {reason}", name=call["name"], tool_call_id=call["id"], status="error", response_metadata=metadata
    )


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
