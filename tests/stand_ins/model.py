"""A scripted server for both of OpenAI's APIs, as strict about history and schemas as the strictest provider."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tests.stand_ins import providers, responses
from tests.stand_ins.server import Request, Response, StandIn

Json = dict[str, Any]
CHAT, RESPONSES = "/v1/chat/completions", "/v1/responses"
USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


@dataclass
class Reply:
    content: str | None = None
    calls: list[Json] = field(default_factory=list)
    finish: str | None = "usual"
    fields: Json = field(default_factory=dict)
    """More of the message, such as reasoning_content."""
    index: Callable[[int], int | None] = lambda position: position
    usage: Json | None = field(default_factory=lambda: USAGE)
    ending: str = "done"
    """How a stream ends: done, silence, reset, error, hang or drip."""


def call(name: str = "get_weather", id: str | None = "call_1", arguments: Any = None, **args: Any) -> Json:
    arguments = json.dumps(args, ensure_ascii=False) if arguments is None else arguments
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def calling(*calls: Json, **options: Any) -> Reply:
    return Reply(calls=list(calls), **options)


def refusal(status: int, message: str = "No.", code: str | None = None, **headers: str) -> Response:
    body = {"error": {"message": message, "type": "invalid_request_error", "code": code}}
    return Response(body, status, {name.replace("_", "-"): value for name, value in headers.items()})


def problem_with(messages: list[Json]) -> str | None:
    waiting: list[str] = []
    roles = [message["role"] for message in messages]
    if "system" in roles[1:] or next(role for role in roles if role != "system") != "user" or roles[-1] == "assistant":
        return "the system message comes first, then the user, and the assistant is not last"
    for before, message in zip([None, *roles], messages, strict=False):
        role, calls = message["role"], message.get("tool_calls") or []
        if role == "tool":
            if message["tool_call_id"] not in waiting:
                return "a tool message answers no open call"
            waiting.remove(message["tool_call_id"])
            continue
        if waiting:
            return "a tool call has no answer"
        if role == before or (role, before) == ("user", "tool"):
            return "the user and the assistant must alternate"
        if not (calls or str(message.get("content") or "").strip()):
            return "a message is empty"
        waiting = [each["id"] for each in calls]
        if not all(waiting) or len(set(waiting)) < len(waiting):
            return "each tool call needs its own id"
        for function in (each["function"] for each in calls):
            try:
                assert isinstance(json.loads(function["arguments"]), dict)
                assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", function["name"])
            except ValueError, AssertionError:
                return "a call's name or arguments are not valid"
    return "a tool call has no answer" if waiting else None


class ModelServer(StandIn):
    checks_schemas = True

    def __init__(self) -> None:
        super().__init__()
        self.script: list[Any] = []
        """For each request in turn: text, a Reply, a Response, or a function of the body that gives one."""
        self.otherwise: Any = "All right."
        self.rule: Callable[[Json], Response | None] = lambda body: None
        self.violations: list[str] = []
        self.pages: dict[str, Any] = {}
        """By path, the answers to requests that are not for a reply, such as /v1/models."""
        self.behind: dict[str, str] = {}
        """By alias, the model that really answers."""
        self.fingerprint: str | None = None

    @property
    def bodies(self) -> list[Json]:
        """Of the requests for a reply. One to the Responses API also has its input as `messages`."""
        return [_as_chat(request) for request in self.requests if request.path in (CHAT, RESPONSES)]

    def respond(self, request: Request) -> Response:
        if request.path in self.pages:
            page = self.pages[request.path]
            return page(request) if callable(page) else Response(page)
        if request.path not in (CHAT, RESPONSES):
            return refusal(404, "Not found.")
        body = _as_chat(request)
        tools = body.get("tools", []) if self.checks_schemas else []
        problem = problem_with(body["messages"]) or providers.problem_with_tools(tools)
        results = (message["content"] for message in body["messages"] if message["role"] == "tool")
        is_openai = request.path == CHAT and self.behind.get(body["model"], body["model"]).startswith("gpt-")
        if is_openai and not all(isinstance(content, str) for content in results):
            problem = "only a user's message may hold an image"
        if problem := problem or (request.path == RESPONSES and responses.problem_with_request(request.body)):
            self.violations.append(problem)
            return refusal(400, problem)
        model = self.behind.get(body["model"], body["model"])
        if request.path == CHAT and body.get("tools") and (why := providers.problem_on_chat_completions(body, model)):
            return refusal(400, why)
        step = self.rule(body) or (self.script.pop(0) if self.script else self.otherwise)
        step = step(body) if callable(step) else step
        reply = Reply(step) if isinstance(step, str) else step
        if isinstance(reply, Response):
            return reply
        finish = ("tool_calls" if reply.calls else "stop") if reply.finish == "usual" else reply.finish
        if body.get("stream"):
            events = self._events if request.path == CHAT else self._response_events
            return Response(stream=events(reply, finish, body))
        if reply.ending != "done":
            return Response(stream=self._break_off(reply.ending, b'{"choices": ['))
        return (
            self._whole(reply, finish, body)
            if request.path == CHAT
            else Response(responses.response(reply, finish, body))
        )

    def _response_events(self, reply: Reply, finish: str | None, body: Json) -> Iterator[bytes]:
        whole = responses.response(reply, finish, body)
        yield from responses.events_before_the_last(whole)
        if reply.ending == "error":
            failed = {"status": "failed", "error": {"code": "server_error", "message": "The server had an error."}}
            yield responses.event("response.failed", response=whole | failed)
        elif reply.ending != "done":
            yield from self._break_off(reply.ending, b"\n")
        else:
            yield responses.event(f"response.{whole['status']}", response=whole)

    def _heading(self, kind: str, body: Json) -> Json:
        heading = {"id": "chatcmpl-1", "object": kind, "created": 1, "model": body["model"]}
        return heading | {"system_fingerprint": self.fingerprint}

    def _whole(self, reply: Reply, finish: str | None, body: Json) -> Response:
        message = {"role": "assistant", "content": reply.content, **reply.fields}
        message |= {"tool_calls": reply.calls} if reply.calls else {}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return Response(self._heading("chat.completion", body) | {"choices": [choice], "usage": reply.usage})

    def _events(self, reply: Reply, finish: str | None, body: Json) -> Iterator[bytes]:
        def event(delta: Json, finish: str | None = None) -> bytes:
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return _data(self._heading("chat.completion.chunk", body) | {"choices": [choice]})

        yield event({"role": "assistant", "content": ""})
        for name, value in {**reply.fields, "content": reply.content or ""}.items():
            for part in _parts(value) if name != "id" else [value]:
                yield event({name: part})
        for position, whole in enumerate(reply.calls):
            index = {} if reply.index(position) is None else {"index": reply.index(position)}
            first, *rest = _parts(whole["function"]["arguments"]) or [""]
            yield event({"tool_calls": [whole | index | {"function": whole["function"] | {"arguments": first}}]})
            for part in rest:
                yield event({"tool_calls": [index | {"function": {"arguments": part}}]})
        if reply.ending != "done":
            yield from self._break_off(reply.ending, b"\n")
            return
        yield event({}, finish)
        if reply.usage and body.get("stream_options", {}).get("include_usage"):
            yield _data({"choices": [], "usage": reply.usage})
        yield b"data: [DONE]\n\n"

    def _break_off(self, ending: str, beginning: bytes) -> Iterator[bytes]:
        yield beginning
        if ending == "reset":
            raise ConnectionError
        if ending == "error":
            yield _data({"error": {"message": "The server had an error.", "type": "server_error"}})
        if ending == "hang":
            self.hang()
        while ending == "drip" and not self.closing.wait(0.05):
            yield b"\n"


def _as_chat(request: Request) -> Json:
    return responses.as_chat(request.body) if request.path == RESPONSES else dict(request.body)


def _parts(value: Any) -> list[Any]:
    return [value[start : start + 6] for start in range(0, len(value), 6)] if isinstance(value, str) else [value]


def _data(value: Json) -> bytes:
    return f"data: {json.dumps(value)}\n\n".encode()
