"""Reading one question for its topics, places and days."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from agent.planner.pieces import Piece, cut, denial, tidy
from agent.planner.spotting import as_query, spot
from agent.planner.vocabulary import BY_THE_HOUR, OTHER_QUESTIONS, TIME_ENDINGS, Role
from tools.places.folding import simplify
from tools.times.when import RANGE_WORD, WEEKDAYS, phrase_ends

LONGEST_QUESTION = 500
_MOST_OTHER_WORDS = 1
"""With only a hint of weather, more words than this mean that the sentence is about something else."""
_TIME_WORDS = ["today", "tonight", "tomorrow", "yesterday", "weekend", *(day.en.lower() for day in WEEKDAYS)]
_MEASURE = re.compile(r"度|degrees?|[fc]|%|mm|级", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    topics: list[str] = field(default_factory=list)
    """Empty unless it reads as a weather question."""
    places: list[str] = field(default_factory=list)
    when: str = ""
    """Its time phrases, for `read_when`."""
    units: str = ""
    by_the_hour: bool = False
    looks_back: bool = False
    is_fragment: bool = False
    """Nothing but a place, a time or units, as a follow-up is."""
    is_whole: bool = False
    """A weather question with no word left unread."""
    follows_on: bool = False
    means_home: bool = False
    doubts: list[str] = field(default_factory=list)
    unreadable_time: str = ""


def read_question(question: str) -> Question:
    if len(question) > LONGEST_QUESTION:
        return Question()
    text = tidy(question)
    pieces = cut(text)
    roles = {piece.role for piece in pieces}
    if Role.OFF_TOPIC in roles:
        return Question()
    places, doubts, other_words = spot(text, pieces)
    topics = _meanings(pieces, Role.TOPIC, Role.HINT)
    if Role.TOPIC not in roles and len(other_words) > _MOST_OTHER_WORDS:
        topics = []
    denied = {piece: word for index, piece in enumerate(pieces) if (word := denial(pieces, index))}
    ruled_out = {piece.role: text[word.start : piece.end] for piece, word in denied.items()}
    meant = [piece for piece in pieces if piece not in denied]
    when = _when(text, meant)
    units = _units(meant, list(denied))
    if Role.HERE in ruled_out:
        doubts.append(ruled_out[Role.HERE])
    by_the_hour = topics != ["sun"] and any(piece.text.lower() in BY_THE_HOUR for piece in pieces)
    asks_else = any(simplify(piece.text).lower() in OTHER_QUESTIONS for piece in pieces)
    if units and places and asks_else and not (topics or other_words):
        topics = ["temperature"]  # 纽约多少华氏度
    unreadable_time = _unreadable_time(pieces, places) or ("" if when else ruled_out.get(Role.TIME, ""))
    return Question(
        topics=topics,
        places=[as_query(place) for place in places],
        when=when,
        units=units,
        by_the_hour=by_the_hour,
        looks_back=Role.PAST in roles,
        is_fragment=not (topics or other_words or asks_else)
        and bool(places or when or units or by_the_hour or unreadable_time or Role.HERE in roles),
        is_whole=bool(topics) and not (other_words or doubts or asks_else or denied),
        follows_on=Role.AGAIN in roles or (bool(pieces) and pieces[0].role is Role.AND),
        means_home=Role.HERE in roles,
        doubts=doubts,
        unreadable_time=unreadable_time,
    )


def _meanings(pieces: list[Piece], *roles: Role) -> list[str]:
    return list(dict.fromkeys(piece.meaning for piece in pieces if piece.role in roles))


def _units(meant: list[Piece], denied: list[Piece]) -> str:
    others = ["metric" if units == "imperial" else "imperial" for units in _meanings(denied, Role.UNITS)]
    named = _meanings(meant, Role.UNITS) or others
    return named[-1] if named else ""


def _when(text: str, pieces: list[Piece]) -> str:
    is_past = any(piece.role is Role.PAST for piece in pieces)
    phrases, end = list[str](), -1
    for piece in (piece for piece in pieces if piece.role is Role.TIME):
        # "Did it rain on Friday?" means the Friday that has been.
        looking_back = f"last {piece.meaning}"
        phrase = looking_back if is_past and len(looking_back) in phrase_ends(looking_back, 0) else piece.meaning
        if phrases and RANGE_WORD.fullmatch(text[end : piece.start].strip().lower()):
            phrases.append(" to")
        phrases.append(phrase if piece.start == end else f" {phrase}")
        end = piece.end
    return "".join(phrases).strip()


def _unreadable_time(pieces: list[Piece], places: list[str]) -> str:
    """Anything that looks like a time and was not read as one. Today must not stand in for it."""
    for index, piece in enumerate(pieces):
        word, following = piece.text.lower(), [each.text.lower() for each in pieces[index + 1 : index + 2]]
        if piece.role is Role.ODD_TIME and not (following and _MEASURE.fullmatch(following[0])):
            return piece.text
        is_spare = piece.role in (Role.WORD, Role.UNKNOWN) and not any(piece.text in place for place in places)
        if is_spare and simplify(word).endswith(TIME_ENDINGS):
            return piece.text
        before = pieces[index - 1].text.lower() if index else ""
        if is_spare and (before in ("next", "last") or (before == "this" and piece.role is Role.UNKNOWN)):
            return f"{before} {piece.text}"
        if piece.role is Role.UNKNOWN and get_close_matches(word, _TIME_WORDS, cutoff=0.8):
            return piece.text
        if word == "day" and index and pieces[index - 1].role in (Role.WORD, Role.NAME, Role.UNKNOWN):
            return f"{pieces[index - 1].text} {piece.text}"
    return ""
