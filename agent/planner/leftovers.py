"""The pieces of a question that were given no meaning, and which of them may be its place or its time."""

from collections.abc import Collection
from typing import NamedTuple

from agent.planner.sentence import CONTENT, Run, Sentence
from agent.planner.spotting import Spotted
from agent.planner.vocabulary import TIME_ENDINGS, Role

_WITHOUT_MEANING = (*CONTENT, Role.ASIDE, Role.ODD_TIME, Role.RELATION, Role.NUMBER, Role.ELSEWHERE)
_EXCEPT = ("except", "other than", "除了")


class Leftovers(NamedTuple):
    unread: list[str]
    pieces: int
    """How many those phrases hold."""
    possible_places: list[str]
    possible_times: list[str]
    broken_times: list[str]
    """Of which only the end was read: 13月5号."""


def leftovers(sentence: Sentence, spotted: Spotted) -> Leftovers:
    in_a_name = {index for run in spotted.places for index in run.indexes}
    spare = [index for index in range(len(sentence.pieces)) if index not in in_a_name and _is_spare(sentence, index)]
    denials = [Run(word, index) for index, word in sentence.denials.items()]

    # After "not in London", home is no safe guess; nor is today after "not today".
    denied_places = [
        Run(sentence.denials[run.first], run.last) for run in spotted.places if run.first in sentence.denials
    ]
    denied_places += [run for run in denials if sentence[run.last].role is Role.HERE]
    # After "here", an ordinary word is no place: here at tea time.
    doubts = [run for run in spotted.doubts if Role.HERE not in sentence.roles or sentence.is_namelike(run.first)]
    denied_times = [run for run in denials if sentence[run.last].role is Role.TIME]
    odd_times = [run for index in spare if (run := _odd_time(sentence, index))]
    # No call can leave a day out of a week.
    exceptions = [run for run in denied_times if sentence[run.first].plain in _EXCEPT]

    return Leftovers(
        unread=list(dict.fromkeys(map(sentence.words, [*_phrases(sentence, spare), *exceptions]))),
        pieces=len(spare),
        possible_places=list(map(sentence.words, denied_places or doubts)),
        possible_times=list(map(sentence.words, [*denied_times, *odd_times])),
        broken_times=[
            sentence.words(Run(run.first, run.last + 1)) for run in odd_times if _breaks_a_time(sentence, run)
        ],
    )


def _is_spare(sentence: Sentence, index: int) -> bool:
    piece, beside = sentence[index], {sentence[index - 1].role, sentence[index + 1].role}
    if piece.plain in ("next", "last") and sentence[index + 1].role not in CONTENT:
        return beside.isdisjoint({Role.TOPIC, Role.HINT, Role.THAN})  # When did it last snow? Was it colder than last?
    return piece.role in _WITHOUT_MEANING


def _odd_time(sentence: Sentence, index: int) -> Run | None:
    """A spare piece that looks like a time, with the word that it goes with."""
    piece, before, after = sentence[index], sentence[index - 1], sentence[index + 1]
    if piece.role is Role.NUMBER and after.text in ("/", "-", ".", ":") and sentence[index + 2].role is Role.NUMBER:
        return Run(index, index + 2)  # 31/31
    if piece.role is Role.NUMBER:  # But not the 2 of "my 2 kids".
        return None if after.role in (*CONTENT, Role.TOPIC, Role.HINT, Role.FILLER) else Run(index, index)
    if before.plain in ("next", "last") or (before.plain == "this" and piece.role is not Role.WORD):
        return Run(index - 1, index)  # next semester
    if after.plain == "day" and piece.role in CONTENT and sentence.is_namelike(index):
        return Run(index, index + 1)  # Founders Day
    is_time_word = piece.role in (Role.WORD, Role.UNKNOWN) and piece.plain.endswith(TIME_ENDINGS)
    return Run(index, index) if is_time_word or piece.role is Role.ODD_TIME else None


def _breaks_a_time(sentence: Sentence, run: Run) -> bool:
    has_figures = Role.NUMBER in (sentence[run.first].role, sentence[run.first - 1].role)
    return has_figures and sentence[run.last + 1].role is Role.TIME


def _phrases(sentence: Sentence, spare: Collection[int]) -> list[Run]:
    """Neighbours are joined, and a "before" takes the word that follows it: "before the game"."""
    runs: list[Run] = []
    for index in spare:
        first = runs.pop().first if runs and runs[-1].last >= index - 1 else index
        takes_the_next = sentence[index].role is Role.RELATION and sentence[index + 1].role is Role.FILLER
        runs.append(Run(first, index + takes_the_next))
    return runs
