"""The Responses API, giving the same plain replies as Chat Completions, so that all that follows is shared.

LangChain's own reading completes a call's cut-off JSON, and saves blocks that later go back unmended.
"""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Any

import openai
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import _create_usage_metadata_responses

from agent.client.failures import ModelFailureError
from agent.client.openai.wire import ErrorInReplyError, Json, announced_body, our_own_work
from agent.client.replies import CUT_ARGUMENTS
from agent.metadata import ANNOTATIONS, OUTPUT_ITEMS, RAW_CALLS
from tools.runtime import context
from tools.runtime.deadline import seconds_left

_TEXT_EVENTS = ("response.output_text.delta", "response.refusal.delta")
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")
_MENDED = ("message", "function_call")
_BETWEEN_MESSAGES = "\n\n"


class ResponsesModel(ChatOpenAI):
    def _get_request_payload(self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any) -> Json:
        messages = self._convert_input(input_).to_messages()
        question = max(index for index, message in enumerate(messages) if isinstance(message, HumanMessage))
        replayed = [
            _replayed(message, in_this_turn=index > question) if isinstance(message, AIMessage) else message
            for index, message in enumerate(messages)
        ]
        return super()._get_request_payload(replayed, stop=stop, **kwargs)

    def _post(self, messages: list[BaseMessage], options: Json, *, stream: bool) -> Json:
        """The arguments of the SDK's `post`, which leaves JSON as it is in both directions."""
        options = {name: value for name, value in options.items() if name != "stream_usage"} | {"stream": stream}
        with our_own_work():
            payload = self._get_request_payload(messages, **options)
            extras = {"headers": payload.get("extra_headers") or {}, "params": payload.get("extra_query") or {}}
            body = announced_body(payload)
        return {"path": "/responses", "body": body, "options": extras, "cast_to": object, "stream": stream}

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return _result(self.root_client.post(**self._post(messages, kwargs, stream=False)))

    async def _agenerate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return _result(await self.root_async_client.post(**self._post(messages, kwargs, stream=False)))

    def _stream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        request, reader = self._post(messages, kwargs, stream=True), _StreamReader()
        with self.root_client.post(**request, stream_cls=openai.Stream[object]) as events:
            for event in events:
                if chunk := reader.read(event):
                    yield chunk
        yield reader.last_chunk()

    async def _astream(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **kwargs: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        request, reader = self._post(messages, kwargs, stream=True), _StreamReader()
        async with await self.root_async_client.post(**request, stream_cls=openai.AsyncStream[object]) as events:
            async for event in events:
                if chunk := reader.read(event):
                    yield chunk
        yield reader.last_chunk()


class _StreamReader:
    """Passes the answer on as it comes. All else is read from the last event, so no call is ever half made."""

    def __init__(self) -> None:
        self._response: Json | None = None
        self._items: list[Json] = []
        self._text_items: set[int | None] = set()
        self._commentary: set[int | None] = set()

    def read(self, event: Json) -> ChatGenerationChunk | None:
        seconds_left()  # A call that has timed out must not go on streaming into the next.
        kind = event.get("type")
        if kind == "error":
            raise ErrorInReplyError(event)
        if kind == "response.output_item.added" and _is_commentary(event["item"]):
            self._commentary.add(event.get("output_index"))
        if kind == "response.output_item.done":
            self._items.append(event["item"])
        if kind in _LAST_EVENTS:
            self._response = {"status": kind.removeprefix("response.")} | event["response"]
        if kind not in _TEXT_EVENTS or event.get("output_index") in self._commentary:
            return None
        begins_another = bool(self._text_items) and event.get("output_index") not in self._text_items
        self._text_items.add(event.get("output_index"))
        text = (_BETWEEN_MESSAGES if begins_another else "") + event["delta"]
        return ChatGenerationChunk(message=AIMessageChunk(content=text))

    def last_chunk(self) -> ChatGenerationChunk:
        if self._response is None:
            raise ModelFailureError("cut_off")
        # Some servers leave the output out of the last event.
        fields = _message_fields(self._response | {"output": self._response.get("output") or self._items})
        if self._text_items:
            fields["content"] = ""
        return ChatGenerationChunk(message=AIMessageChunk(**fields, chunk_position="last"))


def _result(response: Json) -> ChatResult:
    context.current().announce({"model_response": response})
    return ChatResult(generations=[ChatGeneration(message=AIMessage(**_message_fields(response)))])


def _message_fields(response: Json) -> Json:
    status, items = response.get("status") or "completed", response.get("output") or []
    usage = _create_usage_metadata_responses(response["usage"]) if response.get("usage") else None
    if response.get("error") or status not in ("completed", "incomplete"):
        raise ErrorInReplyError(response.get("error") or {"status": status}, usage)
    calls = [_raw_call(item, index) for index, item in enumerate(items) if item["type"] == "function_call"]
    # Commentary leads up to a call or to the answer, and is never the answer itself.
    texts = [_text(item) for item in items if item["type"] == "message" and (calls or not _is_commentary(item))]
    if status == "incomplete":
        reason = (response.get("incomplete_details") or {}).get("reason")
        finish = "content_filter" if reason == "content_filter" else "length"
    else:
        finish = "tool_calls" if calls else "stop"
    outline = list(map(_outline, items))
    is_plain = all(item["type"] in _MENDED and "phase" not in item for item in outline)
    extras: Json = {RAW_CALLS: [calls]} | ({} if is_plain else {OUTPUT_ITEMS: outline})
    if annotations := [each for item in items if item["type"] == "message" for each in _annotations(item)]:
        extras[ANNOTATIONS] = annotations
    return {
        "content": _BETWEEN_MESSAGES.join(filter(None, texts)),
        "additional_kwargs": extras,
        "response_metadata": {"finish_reason": finish, "model_name": response.get("model"), "id": response.get("id")},
        "usage_metadata": usage,
    }


def _is_commentary(item: Json) -> bool:
    return item.get("phase") == "commentary"


def _text(message: Json) -> str:
    return "".join(part.get("text") or part.get("refusal") or "" for part in message.get("content") or ())


def _annotations(message: Json) -> list[Json]:
    return [each for part in message.get("content") or () for each in part.get("annotations") or ()]


def _raw_call(item: Json, index: int) -> Json:
    arguments = CUT_ARGUMENTS if item.get("status") == "incomplete" else item.get("arguments")
    function = {"name": str(item.get("name") or ""), "arguments": arguments}
    return {"id": item.get("call_id"), "index": index, "function": function}


def _outline(item: Json) -> Json:
    """Of a message or a call, only what the mended reply will not hold."""
    kept = ("type", "id", "phase") if item["type"] in _MENDED else item.keys()
    return {name: item[name] for name in kept if item.get(name) is not None}


def _replayed(reply: AIMessage, *, in_this_turn: bool) -> AIMessage:
    """The mended text and calls as blocks. Reasoning is needed only until its turn ends, and ids only beside it."""
    outline = reply.additional_kwargs.get(OUTPUT_ITEMS, [])
    phases = [{"phase": item["phase"]} for item in outline if "phase" in item]
    texts = [{"type": "text", "text": str(reply.text), **(phases[-1] if phases else {})}] if reply.text else []
    calls = [
        {
            "type": "function_call",
            "call_id": call["id"],
            "name": call["name"],
            "arguments": json.dumps(call["args"], ensure_ascii=False),
        }
        for call in reply.tool_calls
    ]
    waiting = {"message": texts, "function_call": calls}
    blocks: list[Any] = []
    if in_this_turn and any(item["type"] not in waiting for item in outline):
        leading: list[Json] = []  # Reasoning is refused without the item that it led to.
        for item in outline:
            if item["type"] not in waiting:
                leading.append(item)
                continue
            if waiting[item["type"]]:
                blocks += [*leading, item | waiting[item["type"]].pop(0)]
            leading = []
    return AIMessage([*blocks, *texts, *calls], response_metadata={"id": reply.response_metadata.get("id") or ""})
