"""Joining pieces into runs that each stand for at most one place: "Paris, Texas", 北京朝阳."""

from collections.abc import Iterator
from itertools import takewhile

from agent.planner.sentence import CONTENT, SUBJECT, Run, Sentence
from agent.planner.vocabulary import PLACE_NOUNS, Role
from tools.places import resolve
from tools.places.place import Kind
from tools.places.qualifiers import qualifier
from tools.runtime.language import has_han

_LINKS = (",", "的", "in", "-", "of")
_MOST_PIECES = 10
_MOST_LOOKUPS = 24
"""In one question. Each can take a millisecond, and no real question needs half as many."""


def as_query(words: str) -> str:
    """ "London in the UK" as the gazetteer wants it."""
    return words.replace(" in the ", ", ").replace(" in ", ", ")


def runs(sentence: Sentence) -> Iterator[Run]:
    run: Run | None = None
    lookups = 0
    for index, piece in enumerate(sentence.pieces):
        if run and _may_continue(sentence, run, index) and lookups < _MOST_LOOKUPS:
            lookups += 1
            if _continues(sentence, run, index):
                run = Run(run.first, index)
                continue
        if piece.role in CONTENT or _is_abbreviation(sentence, index):
            if run:
                yield run
            run = Run(index, index)
    if run:
        yield run


def _is_abbreviation(sentence: Sentence, index: int) -> bool:
    """The US in "weather in the US", which is otherwise a pronoun."""
    piece = sentence[index]
    is_introduced = sentence.before(Run(index, index)).role in (Role.IN, Role.FOR)
    return is_introduced and len(piece.text) == 2 and piece.text.isupper() and sentence.case_tells


def _link(sentence: Sentence, run: Run, index: int) -> str | None:
    """The word between the run and this piece: "" if there is none, and None if it is no link."""
    between = [sentence[each].plain for each in range(run.last + 1, min(index, run.last + 4))]
    if between[-1:] == ["the"]:
        between.pop()
    link = " ".join(between)
    return link if not link or link in _LINKS else None


def _may_continue(sentence: Sentence, run: Run, index: int) -> bool:
    if index - run.first >= _MOST_PIECES or _link(sentence, run, index) is None or sentence[index].role is Role.POINT:
        return False
    return sentence[index].role in CONTENT or _may_be_state_code(sentence, index)


def _may_be_state_code(sentence: Sentence, index: int) -> bool:
    """OR, IN, ME and OK are words too."""
    piece, after = sentence[index], sentence[index + 1]
    if len(piece.text) != 2 or not (piece.text.isascii() and piece.text.isalpha()):
        return False
    ends_clause = after.role is Role.BREAK or (after.role in SUBJECT and piece.role not in (Role.IN, Role.FOR))
    return ends_clause or (sentence.case_tells and piece.text.isupper())


def _continues(sentence: Sentence, run: Run, index: int) -> bool:
    link = _link(sentence, run, index) or ""
    if sentence[run.last].role is Role.POINT:  # 75001, France
        return sentence[run.last].text.isalnum() and bool(qualifier(sentence[index].text).areas)
    # In "Boston, New York and Miami", Boston is not the village in New York state.
    is_list = link == "," and sentence[index + 1].role is Role.AND and len(sentence[index].text) > 2
    are_peers = _are_peers(sentence, run, index)
    if resolve(as_query(sentence.words(Run(run.first, index)))) and not (is_list and are_peers):
        return True
    if are_peers or link in ("的", "of"):
        return False
    # A qualifier that finds nothing is kept, so that "Paris, Japan" is never answered as Paris.
    piece = sentence[index]
    if piece.plain in PLACE_NOUNS or (has_han(piece.text) and piece.plain[-1] in PLACE_NOUNS):
        return not link
    if has_han(piece.text) or has_han(sentence[run.last].text):
        return not link and _joins_in_chinese(sentence, run, index)
    return _joins_in_english(sentence, run, index, link)


def _are_peers(sentence: Sentence, run: Run, index: int) -> bool:
    """Two well-known cities, or two areas, rather than a name and its qualifier."""
    if not sentence[index].is_sure_name:
        return False
    left, right = resolve(sentence.words(run)), resolve(sentence[index].text)
    if not (left and right):
        return False
    if has_han(sentence[index].text):
        is_local = right[0].kind in (Kind.COUNTY, Kind.SIGHT, Kind.AIRPORT)
        return not (is_local or left[0].stands_for) or bool(right[0].stands_for)
    return bool(left[0].stands_for) or not right[0].stands_for


def _joins_in_chinese(sentence: Sentence, run: Run, index: int) -> bool:
    """Characters that make no word belong together: 霍格沃茨."""
    piece, last = sentence[index], sentence[run.last]
    if has_han(piece.text) != has_han(last.text) or not any(map(sentence.is_namelike, run.indexes)):
        return False
    if last.is_sure_name and piece.role is Role.UNKNOWN:  # 北京星落区 is one place, and 天津坐高铁 is not.
        rest = list(takewhile(lambda each: each.role in CONTENT, sentence.pieces[index : index + _MOST_PIECES]))
        return rest[-1].plain[-1] in PLACE_NOUNS
    if piece.role is Role.UNKNOWN:
        return last.role is not Role.NAME or sentence[index + 1].role in CONTENT
    return last.role is Role.UNKNOWN and not piece.is_sure_name  # 爬泰山


def _joins_in_english(sentence: Sentence, run: Run, index: int, link: str) -> bool:
    piece, is_named = sentence[index], any(map(sentence.is_namelike, run.indexes))
    if piece.role not in CONTENT:  # Paris, OR
        return is_named and piece.text.isupper() and bool(qualifier(piece.text).areas)
    if not is_named:  # in green meadow
        return not link and sentence.before(run).role is Role.IN and not piece.is_sure_name
    if not link and sentence[run.last].is_sure_name and piece.role is Role.UNKNOWN and piece.text.islower():
        return False  # vegas gettin hot
    is_a_place = any(sentence[each].role is Role.NAME for each in run.indexes) or sentence.before(run).role is Role.IN
    return sentence.is_namelike(index) and (not link or is_a_place)
