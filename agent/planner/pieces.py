"""Cutting a question into times, names and words. Chinese has no spaces: 昆明天气 holds no 明天."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agent.planner.vocabulary import VOCABULARY, Role
from tools.places import gazetteer, resolve
from tools.places.coordinates import COORDINATES
from tools.places.folding import fold, simplify
from tools.places.gazetteer import NOTABLE, Match
from tools.places.postcodes import POSTCODE
from tools.runtime.language import HAN, has_han
from tools.times.numerals import NUMBER
from tools.times.when import phrase_ends
from tools.weather.asking.bounds import limit_at

_TOKEN = re.compile(rf"[{HAN}]|pm2\.5|pm\d+|\d+(?:\.\d+)?|[^\W\d_{HAN}]+(?:'(?!s\b)[^\W\d_{HAN}]+)*|'s\b|\S")
_LONGEST_PHRASE, _LONGEST_WORD, _LONGEST_NAME = 6, 4, 16
_BEGINNINGS = {phrase[: token.end()] for phrase in VOCABULARY for token in _TOKEN.finditer(phrase)}
_FAMOUS = 1_200_000
"""The weight from which even an ordinary word needs no cue to be a place: Phoenix, China."""
_A_STRAY_CHARACTER = -5
"""So that 明早8点 is not cut as 明 and 早8点."""
_DURATION = re.compile(rf"(?:{NUMBER}|half an|an?|半)[ -]?个?(?:hours?|hrs?|min(?:ute)?s?|小时|钟头|分钟)")
_AT_EQUAL_LENGTH = {Role.LIMIT: 0.2, Role.TIME: 0.1, Role.NAME: -0.5}
"""A figure or a time wins, then a word of the vocabulary, and last a name."""


class Piece(NamedTuple):
    role: Role
    start: int
    end: int
    text: str
    plain: str
    """The text in lower case and simplified characters."""
    meaning: str = ""
    weight: int = 0
    """For a name, that of the likeliest place to have it."""
    is_ordinary: bool = False

    @property
    def is_sure_name(self) -> bool:
        return self.role is Role.NAME and self.weight >= (_FAMOUS if self.is_ordinary else NOTABLE)


def cut(text: str) -> list[Piece]:
    """The best-scoring way to cover a tidy question with pieces."""
    plain = simplify("".join(character.lower()[0] for character in text))
    tokens = list(_TOKEN.finditer(plain))
    index_after = {token.end(): index + 1 for index, token in enumerate(tokens)}
    score_from, piece_at = {len(tokens): 0.0}, {}
    for index in reversed(range(len(tokens))):
        options = [
            (_score(piece, index_after[piece.end] - index) + score_from[index_after[piece.end]], piece)
            for piece in _pieces_at(text, plain, tokens[index : index + _LONGEST_NAME])
            if piece.end in index_after
        ]
        score_from[index], piece_at[index] = max(options, key=lambda option: option[0])
    pieces, index = [], 0
    while index < len(tokens):
        pieces.append(piece_at[index])
        index = index_after[piece_at[index].end]
    return pieces


def _score(piece: Piece, tokens: int) -> float:
    """Long pieces beat short ones, and what the planner knows beats a village that has the same name."""
    chinese = has_han(piece.text)
    length = tokens if chinese else tokens + 1
    if piece.role is Role.UNKNOWN and chinese:
        return _A_STRAY_CHARACTER
    if piece.role in (Role.UNKNOWN, Role.NUMBER, Role.BREAK):
        return 0
    if piece.role is Role.WORD or (piece.role is Role.NAME and not piece.is_sure_name):
        doubtful = length if chinese else length**2 - 2
        return doubtful + 0.1 if piece.role is Role.NAME else doubtful
    if piece.role is Role.TIME:  # Or a long range would win even by leaving half a word behind.
        return length * min(length, 5) + _AT_EQUAL_LENGTH[piece.role]
    return length**2 + _AT_EQUAL_LENGTH.get(piece.role, -0.4)


def _pieces_at(text: str, plain: str, tokens: list[re.Match[str]]) -> Iterator[Piece]:
    start, first = tokens[0].start(), tokens[0][0]

    def piece(role: Role, end: int, meaning: str = "") -> Piece:
        return Piece(role, start, end, text[start:end], plain[start:end], meaning)

    for end in phrase_ends(plain, start):
        yield piece(Role.TIME, end)
    if duration := _DURATION.match(plain, start):  # "A dry two hours" is answered by the dry hours.
        yield piece(Role.FILLER, duration.end())
    if limit := limit_at(plain, start):
        yield piece(Role.LIMIT, limit[1])
    if (point := COORDINATES.match(plain, start)) and "." in point[0]:
        yield piece(Role.POINT, start + len(point[0].rstrip()))
    if postcode := POSTCODE.match(plain, start):
        yield piece(Role.POINT, postcode.end())
    for token in tokens[:_LONGEST_PHRASE]:
        if (phrase := plain[start : token.end()]) not in _BEGINNINGS:
            break
        if known := VOCABULARY.get(phrase):
            yield piece(known[0], token.end(), known[1])

    if first in ("'", "-", "'s", "°"):
        yield piece(Role.FILLER, tokens[0].end())
    elif not first[-1].isalnum():
        yield piece(Role.BREAK, tokens[0].end())
    elif first[0].isdigit():
        yield piece(Role.NUMBER, tokens[0].end())
    else:
        yield piece(Role.UNKNOWN, tokens[0].end())
        yield from _names_and_words(text, plain, tokens)


def _names_and_words(text: str, plain: str, tokens: list[re.Match[str]]) -> Iterator[Piece]:
    start, chinese = tokens[0].start(), has_han(tokens[0][0])
    may_be_a_name = True
    for count, token in enumerate(tokens, 1):
        if not token[0][-1].isalpha():
            if token[0] in ".-'":
                continue
            return
        words = Piece(Role.WORD, start, token.end(), text[start : token.end()], plain[start : token.end()])
        key = words.plain if chinese and has_han(token[0]) else fold(words.text)
        may_be_a_word = 1 < count <= _LONGEST_WORD if chinese else count == 1
        if is_word := may_be_a_word and gazetteer.is_ordinary_word(key):
            yield words
        may_be_a_name = may_be_a_name and gazetteer.begins_a_name(key)
        if may_be_a_name and (chinese or count == 1 or _may_be_one_name([each[0] for each in tokens[:count]])):
            if weight := _weight(words.text, key):
                yield words._replace(role=Role.NAME, weight=weight, is_ordinary=is_word)
        elif count == 1:
            may_be_a_name = not chinese  # St. and Mt. are spelt out only before another word.
        if not may_be_a_name and not (chinese and count < _LONGEST_WORD):
            return


def _weight(words: str, key: str) -> int:
    """0 if no place has that name."""
    rows = gazetteer.named(key)
    if any(match is Match.AIRPORT_CODE for _, match in rows):
        is_meant = words.isupper() or not gazetteer.is_ordinary_word(key)
        return max((place.weight + 1 for place in resolve(words)), default=0) if is_meant or len(rows) > 1 else 0
    return max((row.weight + 1 for row, match in rows if match is not Match.CODE), default=0)


def _may_be_one_name(words: list[str]) -> bool:
    """Keys have no spaces, so "in Diana" would find Indiana."""
    roles = [VOCABULARY[word][0] if word in VOCABULARY else None for word in words]
    leads_in = roles[0] not in (None, Role.TOPIC, Role.HINT, Role.ODD_TIME) and len(words[0]) <= 3
    trails_off = roles[-1] in (Role.IN, Role.FOR, Role.AND) or words[-1] in ("a", "is", "it", "i", "'s")
    return None in roles and (words[0] == "the" or not leads_in) and (not trails_off or words[0] == "st")
