"""Fitting earlier turns into a number of characters.

Tool results give way first, then the middle of a very long text, and last of all the oldest turns.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from langchain_core.messages import AIMessage, BaseMessage

from agent.client.content import SHORTEST_CUT, both_ends, capped, size, with_content, without_media
from agent.client.turns import Turn
from tools.runtime.texts import with_each_text

_LARGE_TURN = 4000
"""Such a turn loses its middle before it takes more than half of the room that is left."""
_SMALLEST_TURN = 2 * SHORTEST_CUT + 100
_CALLS_LEFT_OUT = "[cut: the tool calls of this turn are left out]\n"
_TURNS_DROPPED_TOGETHER = 4
"""A request then begins as the last one did three times in four, and a provider's prompt cache can hit."""


class Budget(NamedTuple):
    characters: int
    is_strict: bool = False
    """The server has no room for more, so even the last exchange must fit."""


class Earlier(NamedTuple):
    turn: Turn
    was_answered: bool


@dataclass
class _Kept:
    whole: Turn
    sent: Turn
    is_abridged: bool = False


def fit(earlier: Iterator[Earlier], count: int, budget: Budget) -> tuple[list[Turn], bool]:
    """The turns to send, and whether any are left out. Both have the newest first.

    `count` is how many there are, because to read the oldest only to count them would cost as much as all else.
    """
    kept: list[_Kept] = []
    room, has_an_answer = budget.characters, False
    for turn, was_answered in earlier:
        is_recent = not kept or (was_answered and not has_an_answer)
        has_an_answer |= was_answered
        shortest = _with_short_results(turn, SHORTEST_CUT)
        needed = size(shortest)
        if is_recent:
            # The last exchange keeps all its words, and leaves the others half the room however long it is.
            allowed = max(needed, room // 2)
            sent = _within(turn, min(allowed, room) if budget.is_strict else allowed)
            cost = size(sent) if budget.is_strict else min(size(sent), room // 2)
        elif needed > max(room // 2, _LARGE_TURN):
            sent = _abridged(turn, room // 2)
            cost = size(sent)
        else:
            sent, cost = shortest, needed
        if cost > room:
            return _in_steady_steps([each.sent for each in kept], dropped=count - len(kept)), True
        kept.append(_Kept(turn, sent, is_abridged=cost < needed and not is_recent))
        room -= cost
    _give_back(kept, room)
    return [each.sent for each in kept], False


def _give_back(kept: list[_Kept], room: int) -> None:
    """When every turn is in, the room that is left goes to what was cut: words first, then the newest results."""
    for each in sorted(kept, key=lambda each: not each.is_abridged):
        before = size(each.sent)
        longer = _within(each.whole, before + room)
        if (growth := size(longer) - before) <= room:
            each.sent, room = longer, room - growth


def _in_steady_steps(fitting: list[Turn], dropped: int) -> list[Turn]:
    if len(fitting) <= 3 * _TURNS_DROPPED_TOGETHER:
        return fitting
    to_a_whole_step = -dropped % _TURNS_DROPPED_TOGETHER
    return fitting[: len(fitting) - to_a_whole_step]


def _within(turn: Turn, characters: int) -> Turn:
    """As much of the turn as fits, or its smallest form."""
    if size(turn) <= characters:
        return turn
    best = _with_short_results(turn, SHORTEST_CUT)
    if size(best) > characters:
        return _abridged(turn, characters)
    fits, too_long = SHORTEST_CUT, characters
    while too_long - fits > SHORTEST_CUT:
        limit = (fits + too_long) // 2
        if size(shortened := _with_short_results(turn, limit)) <= characters:
            fits, best = limit, shortened
        else:
            too_long = limit
    return best


def _with_short_results(turn: Turn, limit: int) -> Turn:
    return [_shortened(message, limit) for message in turn]


def _shortened(message: BaseMessage, limit: int) -> BaseMessage:
    """A call's arguments can be as long as a result: a whole file to write."""
    if message.type == "tool":
        return with_content(message, capped(without_media(message.content), limit))
    calls = vars(message).get("tool_calls", [])
    if all(len(str(call["args"])) <= limit for call in calls):
        return message
    short = [call | {"args": with_each_text(call["args"], partial(capped, limit=limit))} for call in calls]
    return message.model_copy(update={"tool_calls": short})


def _abridged(turn: Turn, characters: int) -> Turn:
    """Only its question and its answer, which share the room."""
    question, answer = without_media(turn[0].content), str(turn[-1].text)
    if len(turn) > 2:
        answer = _CALLS_LEFT_OUT + answer
    room = max(characters, _SMALLEST_TURN) - size([AIMessage(""), AIMessage("")])
    answer = both_ends(answer, max(room // 2, room - len(question)))
    return [with_content(turn[0], both_ends(question, room - len(answer))), AIMessage(answer)]
