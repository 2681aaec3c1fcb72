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
    ToolMessage,
    convert_to_openai_messages,
)
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent.client.history import PLANNER
from agent.planner.answers import NO_PLUGINS, NOTICE, OBSTACLES, answer
from agent.planner.calls import tool_calls
from agent.planner.dialogue import Plan, plan
from agent.planner.vocabulary import COURTESIES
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
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools])

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        call, tools = context.current(), kwargs.get("tools", [])
        call.announce(
            {"model_request": {"model": PLANNER, "messages": convert_to_openai_messages(messages), "tools": tools}}
        )
        reply = _reply(messages, {tool["function"]["name"] for tool in tools}, call.settings.home)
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
    mine = [index for index, message in enumerate(messages) if "plan" in message.response_metadata]
    plans = (Plan(**messages[index].response_metadata["plan"]) for index in reversed(mine))
    previous = next((each for each in plans if each.obstacle != "beyond"), None)
    last_call = max((index for index in mine if _has_calls(messages[index])), default=len(messages))
    artifacts = [_artifact(message) for message in messages[last_call:] if isinstance(message, ToolMessage)]
    introduced = any(not _has_calls(messages[index]) for index in mine)

    if previous and isinstance(messages[-1], ToolMessage):
        failures = [artifact["error"] for artifact in artifacts if artifact.get("error") in FAILURES]
        if len(failures) == len(artifacts):
            return _message(previous, answer(previous, artifacts), error=failures[0])
        current, text = previous, answer(previous, artifacts)
    else:
        question = next((message.text for message in reversed(messages) if isinstance(message, HumanMessage)), "")
        offered: list[dict[str, str]] = next(
            (artifact["candidates"] for artifact in artifacts if "candidates" in artifact), []
        )
        current = plan(question, previous, [Text(**label) for label in offered], home)
        try:
            calls = [] if current.obstacle else tool_calls(current)
        except ValueError:
            calls, current = [], replace(current, when="", obstacle="unreadable_time", unread=current.when)
        if calls and all(call["name"] in tool_names for call in calls):
            return _message(current, "", calls)
        is_courtesy = question.lower().strip(" .!。！~") in COURTESIES
        text = OBSTACLES["courtesy" if is_courtesy else current.obstacle or "beyond"].say(
            current.language, unread=current.unread
        )
    notices = [] if introduced else [NOTICE]
    if tool_names - {tool.name for tool in WEATHER_TOOLS} and (notices or current.obstacle == "beyond"):
        notices.append(NO_PLUGINS)
    return _message(current, "\n\n".join([text, *(notice.say(current.language) for notice in notices)]))


def _has_calls(message: BaseMessage) -> bool:
    return isinstance(message, AIMessage) and bool(message.tool_calls)


def _artifact(result: ToolMessage) -> dict[str, Any]:
    is_report = isinstance(result.artifact, dict) and "kind" in result.artifact
    return result.artifact if is_report else {"kind": "error", "message": result.text}


def _message(current: Plan, text: str, calls: Sequence[Any] = (), **metadata: str) -> AIMessage:
    described = {"model_name": PLANNER, "plan": asdict(current), "finish_reason": "tool_calls" if calls else "stop"}
    return AIMessage(text, tool_calls=list(calls), response_metadata=described | metadata)
