"""One question and all that the graph's stream said about it."""

import json
import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from tools.runtime.language import Language, language_of
from tools.weather.errors import FAILURES, WeatherError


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
        if mode == "updates":
            self.messages += [each for node in ("model", "tools") for each in data.get(node, {}).get("messages", ())]

    @property
    def language(self) -> Language:
        return language_of(self.question[:1000])

    @property
    def answer(self) -> BaseMessage:
        return self.messages[-1]

    @property
    def replies(self) -> list[AIMessage]:
        return [message for message in self.messages if isinstance(message, AIMessage)]

    @property
    def results(self) -> list[ToolMessage]:
        return [message for message in self.messages if isinstance(message, ToolMessage)]

    @property
    def artifacts(self) -> list[dict[str, Any]]:
        return [result.artifact for result in self.results if isinstance(result.artifact, dict)]

    @property
    def tool_failure(self) -> WeatherError | None:
        """An outage or a bug in a weather tool, unless a later step made the same call and got through."""
        last = {json.dumps([call["name"], call["args"].get("city")]): result.artifact for call, result in self._calls()}
        down = (each for each in last.values() if isinstance(each, dict) and each.get("error") in FAILURES)
        return next((WeatherError(each["error"], **each["details"]) for each in down), None)

    @property
    def error(self) -> str | None:
        return self.answer.response_metadata.get("error") or (self.tool_failure.code if self.tool_failure else None)

    @property
    def reason(self) -> Any:
        """What the model's server said, if its refusal ended the turn."""
        failures = self._announced("model_failure")
        is_the_cause = failures and failures[-1]["code"] == self.answer.response_metadata.get("error")
        return failures[-1]["body"] if is_the_cause else None

    @property
    def model_requests(self) -> int:
        return len(self._announced("model_request"))

    @property
    def usage(self) -> dict[str, int]:
        counted = [dict(reply.usage_metadata) for reply in self.replies if reply.usage_metadata]
        names = ("input_tokens", "output_tokens", "total_tokens")
        return {name: sum(int(str(each[name])) for each in counted) for name in names}

    def summary(self, thread: str | None) -> dict[str, Any]:
        calls = [
            {"name": call["name"], "args": call["args"], "result": parsed(result.text)}
            for call, result in self._calls()
        ]
        return {
            "answer": self.answer.text,
            "tool_calls": calls,
            "usage": self.usage,
            "thread_id": thread,
            "error": self.error,
            **({"reason": self.reason} if self.reason else {}),
        }

    def _announced(self, key: str) -> list[Any]:
        custom = (event.data for event in self.events if event.mode == "custom" and isinstance(event.data, dict))
        return [data[key] for data in custom if key in data]

    def _calls(self) -> list[tuple[Any, ToolMessage]]:
        return list(zip((call for reply in self.replies for call in reply.tool_calls), self.results, strict=False))


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
