"""Which times go with which places: "London on Friday, Paris on Saturday"."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from agent.planner.sentence import Sentence
from agent.planner.vocabulary import Role
from tools.times.when import RANGE_WORD, followed_by


class Stop(NamedTuple):
    place: str
    when: str
    """Its time phrases, for `read_when`."""


def time_words(sentence: Sentence, indexes: Sequence[int]) -> str:
    """Those time phrases, with the words between them that say how they go together."""
    words: list[str] = []
    for earlier, index in zip([None, *indexes], indexes, strict=False):
        between = sentence.pieces[earlier + 1 : index] if earlier is not None else []
        if len(between) == 1 and RANGE_WORD.fullmatch(between[0].plain):
            words.append("to")
        elif any(piece.role is Role.THAN for piece in between) or (between and between[-1].role is Role.AND):
            words.append("and")
        elif words and not between and sentence[index - 1].end == sentence[index].start:
            words[-1] += sentence[index].plain
            continue
        words.append(sentence[index].plain)
    return " ".join(words)


def stops(sentence: Sentence, places: dict[int, str], times: Sequence[int]) -> list[Stop]:
    """By their first pieces. If places and times take turns, they go in pairs; otherwise each place has every time."""
    turns = [list(turn) for _, turn in groupby(sorted([*places, *times]), key=places.__contains__)]
    if turns and turns[0][0] not in places:  # 出差三天，周二在武汉: these two are not one time.
        turns[:1] = [list(part) for _, part in groupby(turns[0], key=sentence.clause)]
    place_turns = [turn for turn in turns if turn[0] in places]
    phrases = [time_words(sentence, turn) for turn in turns if turn[0] not in places]
    if len(place_turns) < 2 or len(phrases) < 2:
        return [Stop(place, time_words(sentence, times)) for place in places.values()]

    # A time to spare sets the scene (next week, Rome on Monday…), unless it is last and apart (…，这几天要带伞吗).
    is_apart = any(piece.role is Role.BREAK for piece in sentence.pieces[turns[-2][-1] : turns[-1][0]])
    when = phrases.pop(0) if len(phrases) > len(place_turns) and not is_apart else ""
    found = []
    for number, turn in enumerate(place_turns):
        if number < len(phrases):
            when = followed_by(when, phrases[number]) if when else phrases[number]
        found += [Stop(places[index], when) for index in turn]
    return found
