"""The one place that turns whatever a server sent into a valid reply, or declares it unusable."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage, ToolCall

from agent import limits
from agent.client.failures import ModelFailureError
from agent.client.leaked_calls import recover
from agent.client.reasoning import without_reasoning
from agent.metadata import CALL_EXTRAS, RAW_CALLS, STREAMED, WILL_NOT_RUN

CUT_ARGUMENTS = "{"
"""Stands for arguments that may have been completed after they were cut off."""

_BAD_ARGUMENTS = "the arguments were cut off or not a JSON object, so nothing ran. Call again with valid JSON."
_TOO_MANY = f"only {limits.CALLS_IN_A_STEP} calls run in one step. Make this call again."
_SENTENCE_ENDS = tuple(".!?)。！？）")
_BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")


@dataclass
class _Call:
    id: str | None = None
    name: str = ""
    arguments: str = ""
    index: int | None = None
    extras: dict[str, Any] = field(default_factory=dict)


def mend(reply: AIMessage, tool_names: Collection[str]) -> AIMessage:
    """Raises ModelFailureError when only asking again can help."""
    finish = finish_reason(reply)
    if finish in ("content_filter", "sensitive"):
        raise ModelFailureError("moderation")
    if finish in _BROKEN_OFF:
        raise ModelFailureError("server_error", wait=0)
    extras = dict(reply.additional_kwargs)
    raw = extras.pop(RAW_CALLS, None)
    calls = _already_parsed(reply, finish == "length") if raw is None else _assemble(chain.from_iterable(raw))
    text = without_reasoning(reply.text) or extras.get("refusal") or ""
    if not calls and tool_names:
        text, leaked = recover(text, tool_names)
        calls = _assemble([{"function": call} for call in leaked])
    if not (calls or text.strip()):
        if reply.response_metadata.get("normalized_finish_reason") == "refusal":
            raise ModelFailureError("moderation")
        raise ModelFailureError("cut_off" if finish == "length" else "empty_reply")

    tool_calls, refused = _checked(calls, tool_names, was_cut=finish == "length")
    if any(call.extras for call in calls):
        extras[CALL_EXTRAS] = [call.extras for call in calls]
    return reply.model_copy(
        update={
            "content": reply.content if text == reply.text else text,
            "tool_calls": tool_calls,
            "invalid_tool_calls": [],
            "additional_kwargs": extras,
            "response_metadata": reply.response_metadata | ({WILL_NOT_RUN: refused} if refused else {}),
        }
    )


def finish_reason(reply: AIMessage) -> str | None:
    """Other kinds of model have words of their own, which LangChain puts into the ones that matter here."""
    normalized = reply.response_metadata.get("normalized_finish_reason")
    return normalized if normalized in ("length", "content_filter") else reply.response_metadata.get("finish_reason")


def broke_off(reply: AIMessage, saved: Sequence[BaseMessage]) -> bool:
    """A stream with no finish reason was cut, unless this server never sends one."""
    if not reply.response_metadata.get(STREAMED) or "finish_reason" in reply.response_metadata:
        return False
    earlier = (each.response_metadata for each in reversed(saved) if isinstance(each, AIMessage))
    if last := next((metadata for metadata in earlier if metadata.get(STREAMED)), None):
        return "finish_reason" in last and not reply.usage_metadata
    return not (reply.tool_calls or reply.usage_metadata or reply.text.rstrip().endswith(_SENTENCE_ENDS))


def new_call_id() -> str:
    """Nine letters and digits is the one form that every provider takes."""
    return uuid4().hex[:9]


def _assemble(fragments: Iterable[dict[str, Any]]) -> list[_Call]:
    calls: list[_Call] = []
    for fragment in fragments:
        function = fragment.get("function") or {}
        name, arguments = function.get("name") or "", _as_text(function.get("arguments"))
        call_id, index = fragment.get("id"), fragment.get("index")
        call = next((call for call in reversed(calls) if index is None or call.index == index), None)
        if call is None or _begins_another(call, name, call_id, arguments):
            call = _Call(index=index)
            calls.append(call)
        call.id, call.name = call.id or (call_id and str(call_id)), call.name or name
        call.arguments += arguments
        own = ("id", "index", "type", "function")
        call.extras |= {key: value for key, value in fragment.items() if key not in own and value is not None}
    return calls


def _as_text(arguments: Any) -> str:
    if arguments is None:
        return ""
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _begins_another(call: _Call, name: str, call_id: Any, arguments: str) -> bool:
    """Indexes may be missing or all 0, and ids may be missing or shared.

    So a name marks a new call, unless the server is only repeating it in the middle of the arguments.
    """
    if not (name and call.name):
        return False
    has_another_id = call_id not in (None, "", call.id)
    return name != call.name or has_another_id or (bool(arguments) and _object(call.arguments) is not None)


def _already_parsed(reply: AIMessage, was_cut: bool) -> list[_Call]:
    """From another kind of model. LangChain may have completed the last call's JSON."""
    calls = [_Call(call["id"], call["name"], json.dumps(call["args"], default=str)) for call in reply.tool_calls]
    if was_cut and calls and not reply.invalid_tool_calls:
        calls[-1].arguments = CUT_ARGUMENTS
    return calls + [_Call(call["id"], call["name"] or "", call["args"] or "") for call in reply.invalid_tool_calls]


def _checked(
    calls: list[_Call], tool_names: Collection[str], *, was_cut: bool
) -> tuple[list[ToolCall], dict[str, str]]:
    checked: dict[str, ToolCall] = {}
    refused = {}
    for position, call in enumerate(calls):
        call_id = call.id if call.id and call.id not in checked else new_call_id()
        arguments = _object(call.arguments) if call.arguments.strip() or was_cut else {}
        if arguments is None or position >= limits.CALLS_IN_A_STEP:
            refused[call_id] = _BAD_ARGUMENTS if arguments is None else _TOO_MANY
        checked[call_id] = ToolCall(
            name=_name(call.name, tool_names), args=arguments or {}, id=call_id, type="tool_call"
        )
    return list(checked.values()), refused


def _name(written: str, tool_names: Collection[str]) -> str:
    """A name that can go back to the server, even if no tool has it."""
    if written in tool_names:
        return written
    meant = [word for word in re.findall(r"[\w-]+", written) if word in tool_names]  # functions.get_weather:0
    return meant[0] if len(meant) == 1 else re.sub(r"[^A-Za-z0-9_-]", "_", written)[:64] or "unnamed"


def _object(arguments: str) -> dict[str, Any] | None:
    """Parsed strictly, and again if the server encoded it twice."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    value: Any = arguments
    try:
        while isinstance(value, str):
            value = json.loads(value, parse_constant=refuse)
    except ValueError, RecursionError:
        return None
    if value is None:
        return {}
    return value if isinstance(value, dict) else None
