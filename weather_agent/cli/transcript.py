"""One question and all that the graph's stream said about it."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, ToolCall, ToolMessage

from agent.client.content import without_media
from agent.client.turns import claim, direct_answers
from agent.metadata import ERROR
from tools import WEATHER_TOOLS
from tools.runtime.language import Language, language_of
from tools.weather.errors import FAILURES, WeatherError
from tools.weather.forecast import Source


class Event(NamedTuple):
    time: float
    mode: str
    data: Any


@dataclass
class Transcript:
    question: str
    started: float = field(default_factory=time.perf_counter)
    events: list[Event] = field(default_factory=list)
    messages: list[BaseMessage] = field(default_factory=list)

    def record(self, mode: str, data: Any) -> None:
        if mode != "messages":
            self.events.append(Event(time.perf_counter(), mode, data))
        if mode == "updates" and "model" in data:
            self.messages += data["model"]["messages"]
        # With `__metadata__`, it is a result that is given again on resuming.
        if mode == "updates" and "tools" in data and "__metadata__" not in data:
            self.messages += results_in(data["tools"])

    @property
    def replies(self) -> list[AIMessage]:
        return [message for message in self.messages if isinstance(message, AIMessage)]

    @property
    def calls(self) -> list[tuple[ToolCall, ToolMessage]]:
        """Each with its result, in the order of the calls. Results come as they end, and an id may come again."""
        results = [message for message in self.messages if isinstance(message, ToolMessage)]
        paired = []
        for call in (call for reply in self.replies for call in reply.tool_calls):
            if result := claim(call, results):
                paired.append((call, result))
        return paired

    @property
    def language(self) -> Language:
        return language_of(self.question[:1000])

    @property
    def answer(self) -> str:
        last = direct_answers(self.messages) or self.messages[-1:]
        return "\n\n".join(without_media(each.content) if each.type == "tool" else each.text for each in last)

    @property
    def failure(self) -> str | None:
        """The code, if the answer is a failure's message."""
        return self.messages[-1].response_metadata.get(ERROR)

    @property
    def sources(self) -> list[Source]:
        return [Source(**artifact["source"]) for _, artifact in self._weather_results() if "source" in artifact]

    @property
    def tool_failure(self) -> WeatherError | None:
        """An outage or a bug in a weather tool, unless a later step made the same call and got through."""
        last = {(call["name"], str(call["args"].get("city"))): artifact for call, artifact in self._weather_results()}
        down = (artifact for artifact in last.values() if artifact.get("error") in FAILURES)
        return next((WeatherError(artifact["error"], **artifact["details"]) for artifact in down), None)

    @property
    def error(self) -> str | None:
        return self.failure or (self.tool_failure.code if self.tool_failure else None)

    @property
    def reason(self) -> Any:
        """What the model's server said, if its refusal ended the turn."""
        failures = self.announced("model_failure")
        return failures[-1]["body"] if failures and failures[-1]["code"] == self.failure else None

    @property
    def usage(self) -> dict[str, int]:
        counted = [reply.usage_metadata for reply in self.replies if reply.usage_metadata]
        return {
            "input_tokens": sum(each["input_tokens"] for each in counted),
            "output_tokens": sum(each["output_tokens"] for each in counted),
            "total_tokens": sum(each["total_tokens"] for each in counted),
        }

    def summary(self, thread: str | None) -> dict[str, Any]:
        calls = [{"name": call["name"], "args": call["args"], "result": parsed(result)} for call, result in self.calls]
        return {
            "answer": self.answer,
            "tool_calls": calls,
            "usage": self.usage,
            "thread_id": thread,
            "error": self.error,
            **({"reason": self.reason} if self.reason else {}),
        }

    def announced(self, key: str) -> list[Any]:
        """A tool may write anything to the `custom` stream."""
        custom = (event.data for event in self.events if event.mode == "custom" and isinstance(event.data, dict))
        return [data[key] for data in custom if key in data]

    def _weather_results(self) -> Iterator[tuple[ToolCall, dict[str, Any]]]:
        """A plugin's artifact may hold anything, under the same keys."""
        names = {tool.name for tool in WEATHER_TOOLS}
        return ((call, result.artifact) for call, result in self.calls if call["name"] in names and result.artifact)


def results_in(update: Any) -> list[ToolMessage]:
    """When a tool returns a Command, the node's update is a list, with an item for each call."""
    parts = update if isinstance(update, list) else [update]
    messages = (message for part in parts if part for message in part.get("messages", ()))
    return [message for message in messages if isinstance(message, ToolMessage)]


def parsed(result: ToolMessage) -> Any:
    text = without_media(result.content)
    try:
        return json.loads(text)
    except ValueError:
        return text
