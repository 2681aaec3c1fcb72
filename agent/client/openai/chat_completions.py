"""Chat Completions, with the provider's own fields kept and the calls left raw."""

from typing import Any

import openai
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_openai import ChatOpenAI

from agent.client.history import with_plain_text
from agent.client.openai.wire import ErrorInReplyError, Json, announced_body, our_own_work
from agent.metadata import CALL_EXTRAS, RAW_CALLS, STREAMED
from tools.runtime import context
from tools.runtime.deadline import seconds_left

_SENT_BACK = ("reasoning_content", "reasoning", "reasoning_details", "extra_content")


class ChatCompletionsModel(ChatOpenAI):
    def _get_request_payload(self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any) -> Json:
        with our_own_work():
            messages = list(map(with_plain_text, self._convert_input(input_).to_messages()))
            payload = super()._get_request_payload(messages, stop=stop, **kwargs)
            for message, sent in zip(messages, payload["messages"], strict=True):
                if isinstance(message, AIMessage):
                    _put_back_fields(message, sent)
            announced_body(payload)
        # The SDK checks each argument against its type hints, at a cost above all else in a long thread.
        unchecked = {name: payload.pop(name) for name in ("messages", "tools", "reasoning_effort") if name in payload}
        return payload | {"messages": (), "extra_body": unchecked | (payload.get("extra_body") or {})}

    def _create_chat_result(self, response: Json | openai.BaseModel, generation_info: Json | None = None) -> ChatResult:
        body: Json = response if isinstance(response, dict) else response.to_dict(warnings=False)
        context.current().announce({"model_response": body})
        if body.get("error"):
            raise ErrorInReplyError(body["error"])
        choice = (body.get("choices") or [{}])[0]
        raw = choice.get("message") or {}
        result = super()._create_chat_result(
            body | {"choices": [choice | {"message": _text_only(raw)}]}, generation_info
        )
        message = result.generations[0].message
        # A whole call is never the continuation of another, whatever index the server gave it.
        calls = [[call | {"index": index}] for index, call in enumerate(_calls(raw))]
        message.additional_kwargs |= _provider_fields(raw) | {RAW_CALLS: calls}
        return result

    def _convert_chunk_to_generation_chunk(
        self, chunk: Json, default_chunk_class: type, base_generation_info: Json | None
    ) -> ChatGenerationChunk | None:
        seconds_left()  # A call that has timed out must not go on streaming into the next.
        choices = chunk.get("choices") or []
        raw = (choices[0].get("delta") or {}) if choices else {}
        cleaned = chunk | {"choices": [choice | {"delta": _text_only(raw)} for choice in choices[:1]]}
        result = super()._convert_chunk_to_generation_chunk(cleaned, AIMessageChunk, base_generation_info)
        if result:
            # Nested, because LangChain merges the items of a list that share an "index" key.
            fragments = [calls] if (calls := _calls(raw)) else []
            result.message.additional_kwargs |= _provider_fields(raw) | {RAW_CALLS: fragments}
            result.message.response_metadata[STREAMED] = True
        return result


def _put_back_fields(message: AIMessage, sent: Json) -> None:
    sent |= _provider_fields(message.additional_kwargs)
    for call, extras in zip(sent.get("tool_calls", ()), message.additional_kwargs.get(CALL_EXTRAS, ()), strict=False):
        call |= extras


def _text_only(raw: Json) -> Json:
    """Calls are left to `replies`. A server's message id is dropped: a repeated one would overwrite history."""
    return {"role": "assistant", "content": raw.get("content") or raw.get("refusal")}


def _calls(raw: Json) -> list[Json]:
    calls = raw.get("tool_calls") or ([{"function": raw["function_call"]}] if raw.get("function_call") else [])
    for call in calls:
        if not isinstance((call.get("function") or {}).get("name") or "", str):
            raise ValueError("a call's name is not text")
    return calls


def _provider_fields(fields: Json) -> Json:
    return {name: fields[name] for name in _SENT_BACK if fields.get(name) is not None}
