"""The Responses API's forms of a request and of a scripted reply."""

import json
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_INCOMPLETE = {"length": "max_output_tokens", "content_filter": "content_filter"}


def as_chat(body: Json) -> Json:
    """The request as Chat Completions would have it, so that one set of checks and scripts serves both."""
    messages: list[Json] = []
    for item in body["input"]:
        if item["type"] == "function_call_output":
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]})
            continue
        role = item.get("role", "assistant")
        if role != "assistant" or messages[-1]["role"] != "assistant":
            messages.append({"role": role, "content": None})
        if item["type"] == "function_call":
            function = {"name": item["name"], "arguments": item["arguments"]}
            messages[-1].setdefault("tool_calls", []).append({"id": item["call_id"], "function": function})
        elif item["type"] == "reasoning":
            messages[-1]["reasoning_content"] = item["encrypted_content"]
        else:
            parts = item["content"]
            messages[-1]["content"] = parts if isinstance(parts, str) else "".join(each["text"] for each in parts)
    return body | {"messages": messages}


def problem_with_request(body: Json) -> str | None:
    if unknown := body.keys() & {"messages", "reasoning_effort", "stream_options", "max_tokens", "extra_body"}:
        return f"unknown parameter: {unknown}"
    if any(tool.get("strict") is not False for tool in body.get("tools", ()) if tool["type"] == "function"):
        return "a tool that is not marked otherwise is strict, and all its arguments are then required"
    for before, item, after in zip([{}, *body["input"]], body["input"], [*body["input"][1:], {}], strict=False):
        if item["type"] == "reasoning" and after.get("type") not in ("message", "function_call"):
            return "a reasoning item was provided without its required following item"
        if item["type"] == "function_call" and "id" in item and "id" not in before and "phase" not in before:
            return "a function_call item was provided without its required reasoning item"
    return None


def response(reply: Any, finish: str | None, body: Json) -> Json:
    output: list[Json] = []
    if reasoning := reply.fields.get("reasoning_content"):
        output.append({"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": reasoning})
    if reply.content:
        part = {"type": "output_text", "text": reply.content, "annotations": []}
        phase = {"phase": reply.fields["phase"]} if "phase" in reply.fields else {}
        output.append({"type": "message", "id": "msg_1", "role": "assistant", "content": [part], **phase})
    for position, call in enumerate(reply.calls):
        output.append({"type": "function_call", "id": f"fc_{position}", "call_id": call["id"], **call["function"]})
    usage = reply.usage and {
        "input_tokens": reply.usage["prompt_tokens"],
        "output_tokens": reply.usage["completion_tokens"],
        "total_tokens": reply.usage["total_tokens"],
    }
    return {
        "id": "resp_1",
        "object": "response",
        "model": body["model"],
        "status": "incomplete" if finish in _INCOMPLETE else "completed",
        "incomplete_details": {"reason": _INCOMPLETE[finish]} if finish in _INCOMPLETE else None,
        "error": None,
        "output": output,
        "usage": usage,
    }


def events_before_the_last(whole: Json) -> Iterator[bytes]:
    yield event("response.created", response=whole | {"status": "in_progress", "output": [], "usage": None})
    for index, item in enumerate(whole["output"]):
        where = {"output_index": index, "item_id": item["id"]}
        empty = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"], {})
        yield event("response.output_item.added", output_index=index, item=item | empty)
        if item["type"] == "message":
            text = item["content"][0]["text"]
            for start in range(0, len(text), 6):
                yield event("response.output_text.delta", **where, content_index=0, delta=text[start : start + 6])
        if item["type"] == "function_call":
            yield event("response.function_call_arguments.delta", **where, delta=item["arguments"])
        yield event("response.output_item.done", output_index=index, item=item)


def event(kind: str, **fields: Any) -> bytes:
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode()
