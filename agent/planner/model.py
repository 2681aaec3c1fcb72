"""The planner as a LangChain chat model, so that it runs through the same graph as any other."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    BaseMessage,
    HumanMessage,
    ToolCall,
    ToolMessage,
    convert_to_openai_messages,
)
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent.metadata import ERROR, NOT_BY_A_MODEL, PLAN
from agent.planner import PLANNER
from agent.planner.answers import NO_PLUGINS, NOTICE, answer, artifact_of, excuse
from agent.planner.calls import tool_calls
from agent.planner.dialogue import NO_PART_OF_THE_TALK, plan
from agent.planner.plan import Plan
from tools import WEATHER_TOOLS
from tools.runtime import context
from tools.runtime.language import Text
from tools.weather.errors import FAILURES


class BuiltInPlanner(BaseChatModel):
    """Reads a plain weather question, calls the weather tools, and words the answer from their reports."""

    @property
    def _llm_type(self) -> str:
        return PLANNER

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[LanguageModelInput, AIMessage]:
        return self.bind(tools=[tool if isinstance(tool, dict) else convert_to_openai_tool(tool) for tool in tools])

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        call, tools = context.current(), kwargs.get("tools", [])
        call.announce(
            {"model_request": {"model": PLANNER, "messages": convert_to_openai_messages(messages), "tools": tools}}
        )
        names = {tool.get("function", {}).get("name", "") for tool in tools}
        reply = _reply(messages, names, call.settings.home)
        choice = {
            "message": convert_to_openai_messages(reply),
            "finish_reason": reply.response_metadata["finish_reason"],
        }
        call.announce({"model_response": {"model": PLANNER, "choices": [choice]}})
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply = self._generate(messages, **kwargs).generations[0].message
        assert isinstance(reply, AIMessage)
        for line in reply.text.splitlines(keepends=True):
            yield ChatGenerationChunk(message=AIMessageChunk(content=line))
        calls = [
            {
                "index": index,
                "id": call["id"],
                "name": call["name"],
                "args": json.dumps(call["args"], ensure_ascii=False),
            }
            for index, call in enumerate(reply.tool_calls)
        ]
        end = AIMessageChunk(content="", tool_call_chunks=calls, response_metadata=reply.response_metadata)
        yield ChatGenerationChunk(message=end)


def _reply(messages: list[BaseMessage], tool_names: set[str], home: str | None) -> AIMessage:
    own_replies = [each for each in messages if isinstance(each, AIMessage) and PLAN in each.response_metadata]
    plans = (Plan.saved_as(reply.response_metadata[PLAN]) for reply in reversed(own_replies))
    previous = next((each for each in plans if each.places or each.obstacle not in NO_PART_OF_THE_TALK), None)
    results = _last_results(messages)

    if previous and isinstance(messages[-1], ToolMessage):
        current, text = previous, answer(previous, results)
        errors = [artifact_of(result).get("error") for result in results]
        if FAILURES.issuperset(errors):
            return _message(current, text, **{ERROR: errors[0]})
    else:
        question = next((message.text for message in reversed(messages) if isinstance(message, HumanMessage)), "")
        current, calls = _planned(question, previous, results, home)
        if calls and all(call["name"] in tool_names for call in calls):
            return _message(current, "", calls)
        text = excuse(current)

    has_answered_before = any(not reply.tool_calls for reply in own_replies)
    notices = [] if has_answered_before else [NOTICE]
    has_plugins = tool_names - {tool.name for tool in WEATHER_TOOLS}
    if has_plugins and (notices or current.obstacle == "beyond"):
        notices.append(NO_PLUGINS)
    return _message(current, "\n\n".join([text, *(notice.say(current.language) for notice in notices)]))


def _last_results(messages: list[BaseMessage]) -> list[ToolMessage]:
    """Those that follow the planner's last calls."""
    for index, message in reversed(list(enumerate(messages))):
        if PLAN in message.response_metadata and getattr(message, "tool_calls", None):
            return [each for each in messages[index:] if isinstance(each, ToolMessage)]
    return []


def _planned(
    question: str, previous: Plan | None, results: list[ToolMessage], home: str | None
) -> tuple[Plan, list[ToolCall]]:
    artifacts = (result.artifact for result in results if isinstance(result.artifact, dict))
    offered: list[dict[str, str]] = next((each["candidates"] for each in artifacts if "candidates" in each), [])
    current = plan(question, previous, [Text(**label) for label in offered], home)
    try:
        return current, [] if current.obstacle else tool_calls(current)
    except ValueError as unreadable:
        return replace(current, when="", own_times=[], obstacle="unreadable_time", unread=str(unreadable)), []


def _message(current: Plan, text: str, calls: Sequence[ToolCall] = (), /, **metadata: Any) -> AIMessage:
    described = {"model_name": PLANNER, "finish_reason": "tool_calls" if calls else "stop"}
    ours = {PLAN: asdict(current), NOT_BY_A_MODEL: True}
    return AIMessage(text, tool_calls=list(calls), response_metadata=described | ours | metadata)
