"""The turns of a saved conversation, each mended into the shape that a strict server accepts."""

import json
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import takewhile
from typing import Any, TypeGuard

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolCall, ToolMessage

from agent.client.content import assembled, capped, media_in, text_in
from agent.metadata import AWAITS_APPROVAL, ERROR, IS_THE_ANSWER, MAY_WRITE, MID_STEP, SENT_WITH_THE_NEXT, WILL_NOT_RUN

Turn = list[BaseMessage]
"""A question, and all that follows it."""

_INTERRUPTED = "Error: this call was interrupted, and its outcome is unknown."
_NOT_APPROVED = "Error: this call did not run, because its step waited for the user's approval and none was given."
# What the model is made to say in a turn that has no answer of its own.
_WITHDRAWN = "(Stopped by the user. This request is withdrawn.)"
_FAILED = "(This request ended with an error, and no answer was given.)"
_ANSWERED_BY_A_TOOL = "(The tool's result was shown to the user as the answer.)"
_MADE_UP_BY_A_UI = "do-not-render-"
"""Agent Chat UI answers each open call with "Successfully handled tool call.", under an id that begins so."""
_OLD_STYLE_CALLS = ("tool_calls", "function_call")
"""LangChain sends these fields in place of calls that are not there."""


def is_question(message: BaseMessage) -> bool:
    return message.type == "human" and MID_STEP not in message.response_metadata


def turns_newest_first(history: Sequence[BaseMessage]) -> Iterator[Turn]:
    """Questions that were sent together share a turn. System messages are in none."""
    turn: Turn = []
    for message in reversed(history):
        if isinstance(message, SystemMessage):
            continue
        if turn and is_question(turn[0]) and SENT_WITH_THE_NEXT not in message.response_metadata:
            yield turn
            turn = []
        turn.insert(0, message)
    if turn and is_question(turn[0]):
        yield turn


def current_turn(history: Sequence[BaseMessage]) -> Turn:
    return next(turns_newest_first(history), [])


def question_of(turn: Turn) -> BaseMessage:
    return reduce(_joined, takewhile(is_question, turn)) if turn else HumanMessage("")


def error_of(turn: Turn) -> str | None:
    return turn[-1].response_metadata.get(ERROR) if turn else None


def last_step(messages: Sequence[BaseMessage]) -> tuple[AIMessage, Sequence[BaseMessage]]:
    """The last reply, which is empty if there is none, and what follows it."""
    for index in reversed(range(len(messages))):
        if _is_a_reply(reply := messages[index]):
            return reply, messages[index + 1 :]
    return AIMessage(""), messages


def direct_answers(messages: Sequence[BaseMessage]) -> list[BaseMessage]:
    """The last step's results, if each is an answer in itself."""
    results = [message for message in last_step(messages)[1] if message.type == "tool"]
    return results if all(IS_THE_ANSWER in result.response_metadata for result in results) else []


def cut_off_writes(turn: Turn) -> list[str]:
    """The names of the tools that write, were let through in its last step, and left no result."""
    reply, following = last_step(turn)
    answered = {each.tool_call_id for each in following if isinstance(each, ToolMessage) and not _is_made_up(each)}
    unknown = set(reply.response_metadata.get(MAY_WRITE, ())) - answered
    return [call["name"] for call in reply.tool_calls if call["id"] in unknown]


def is_answered(turn: Turn) -> bool:
    last = turn[-1]
    is_a_last_reply = _is_a_reply(last) and not last.tool_calls and not error_of(turn)
    return is_a_last_reply or bool(direct_answers(turn))


def mended(turn: Turn, result_limit: int) -> Turn:
    """The question, then only replies that say something, each call followed by exactly one result."""
    question = question_of(turn)
    messages = [question if str(question.content or "").strip() else HumanMessage("(empty)")]
    for index, message in enumerate(turn):
        if not _is_a_reply(message) or ERROR in message.response_metadata:
            continue
        if not (message.tool_calls or message.text.strip()):
            continue
        reply, *results = _with_results(message, turn[index + 1 :], result_limit)
        if _is_a_reply(messages[-1]):
            reply = _joined(messages.pop(), reply)
        messages += [reply, *results]
    return messages


def closed(turn: Turn, result_limit: int) -> Turn:
    """An earlier turn, mended. It ends with a reply, so that it is never taken for part of the next question."""
    messages = mended(turn, result_limit)
    if _is_a_reply(messages[-1]):
        return messages
    if direct_answers(turn):
        return [*messages, AIMessage(_ANSWERED_BY_A_TOOL)]
    return [*messages, AIMessage(_FAILED if error_of(turn) or is_answered(turn) else _WITHDRAWN)]


def _is_a_reply(message: BaseMessage) -> TypeGuard[AIMessage]:
    return message.type in ("ai", "AIMessageChunk") and MID_STEP not in message.response_metadata


def _joined(first: BaseMessage, second: BaseMessage) -> BaseMessage:
    """Some servers refuse two messages in a row from one side."""
    if isinstance(first.content, str) and isinstance(second.content, str):
        return second.model_copy(update={"content": f"{first.content}\n\n{second.content}".strip()})
    return second.model_copy(update={"content": [*first.content_blocks, *second.content_blocks]})


def _with_results(reply: AIMessage, following: Turn, result_limit: int) -> Turn:
    has_old_style_calls = any(key in reply.additional_kwargs for key in _OLD_STYLE_CALLS)
    if not (reply.tool_calls or reply.invalid_tool_calls or has_old_style_calls):
        return [reply]
    # Ids come back in later steps (get_weather:0), so only the results straight after this reply count.
    step = list(takewhile(lambda message: not _is_a_reply(message), following))
    unclaimed = [each for each in step if isinstance(each, ToolMessage) and not _is_made_up(each)]
    added = _added_in(step)
    calls: dict[str, Any] = {}
    results: Turn = []
    for call in reply.tool_calls:
        call_id = call["id"] or "call"
        while call_id in calls:
            call_id += "x"
        calls[call_id] = {**call, "id": call_id, "name": call["name"] or "unnamed", "args": _as_json(call["args"])}
        result = claim(call, unclaimed) or _in_place_of_a_result(call, reply)
        parts = [result, *added.pop(None, ()), *added.pop(call["id"], ())]
        text = capped("\n".join(text_in(part.content) for part in parts), result_limit)
        media = [block for part in parts for block in media_in(part.content)]
        content = assembled(text, media) or "(no output)"
        results.append(result.model_copy(update={"tool_call_id": call_id, "content": content}))
    extras = {key: value for key, value in reply.additional_kwargs.items() if key not in _OLD_STYLE_CALLS}
    update = {"tool_calls": list(calls.values()), "invalid_tool_calls": [], "additional_kwargs": extras}
    return [reply.model_copy(update=update), *results]


def _added_in(step: Turn) -> dict[str | None, Turn]:
    """No other message may stand among the results, so each goes with the one before it, or with the first."""
    added: dict[str | None, Turn] = {}
    call_id = None
    for message in step:
        if isinstance(message, ToolMessage):
            call_id = message.tool_call_id
        elif MID_STEP in message.response_metadata:
            added.setdefault(call_id, []).append(message)
    return added


def _is_made_up(result: ToolMessage) -> bool:
    return (result.id or "").startswith(_MADE_UP_BY_A_UI)


def claim(call: ToolCall, results: list[ToolMessage]) -> ToolMessage | None:
    """Takes the call's result out of the list."""
    for index, result in enumerate(results):
        if result.tool_call_id == call["id"]:
            return results.pop(index)
    return None


def _in_place_of_a_result(call: ToolCall, reply: AIMessage) -> ToolMessage:
    if reason := reply.response_metadata.get(WILL_NOT_RUN, {}).get(call["id"]):
        text = f"Error: {reason}"
    else:
        text = _NOT_APPROVED if reply.response_metadata.get(AWAITS_APPROVAL) else _INTERRUPTED
    return ToolMessage(text, tool_call_id="", status="error")


def _as_json(arguments: dict[str, Any]) -> dict[str, Any]:
    try:
        json.dumps(arguments, allow_nan=False)
    except TypeError, ValueError:
        return {}
    return arguments
