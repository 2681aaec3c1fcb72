"""Cutting a question into times, names and words. Chinese has no spaces: 昆明天气 holds no 明天."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent.planner.vocabulary import VOCABULARY, Role
from tools.places import gazetteer
from tools.places.coordinates import COORDINATES
from tools.places.folding import fold, simplify
from tools.runtime.language import HAN, has_han
from tools.times.when import phrase_ends

_TOKEN = re.compile(rf"[{HAN}]|pm2\.5|pm\d+|\d+(?:\.\d+)?|[^\W\d_{HAN}]+(?:'(?!s\b)[^\W\d_{HAN}]+)*|'s\b|\S")
_LONGEST_PHRASE, _LONGEST_NAME = 4, 16
_UNSEEN = re.compile('[\u200b-\u200f\ufeff"“”「」『』«»*`°]')
_BEFORE_SUNDAY = re.compile(r"\b(?:on|next|this|(?:fri|sat)\w* ?(?:and|or|to|[-&,/])?) ?$")
NOTABLE = 100_000
"""The weight from which a name that is no ordinary word needs no cue."""
_FAMOUS = 1_200_000
"""The weight from which even an ordinary word needs none: Phoenix, China."""
_AT_EQUAL_LENGTH = {Role.TIME: 0.1, Role.NAME: -0.5}
"""A time wins, then a word of the vocabulary, and last a name."""


class Piece(NamedTuple):
    role: Role
    start: int
    end: int
    text: str
    meaning: str = ""
    weight: int = 0
    """For a name, that of the likeliest place to have it."""
    is_ordinary: bool = False

    @property
    def is_sure_name(self) -> bool:
        return self.role is Role.NAME and self.weight >= (_FAMOUS if self.is_ordinary else NOTABLE)


def tidy(question: str) -> str:
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKC", question)).replace("’", "'").split())


def cut(text: str) -> list[Piece]:
    """The best-scoring way to cover a tidy question with pieces."""
    plain = simplify("".join(character.lower()[0] for character in text))
    tokens = list(_TOKEN.finditer(plain))
    index_after = {token.end(): index + 1 for index, token in enumerate(tokens)}
    best: dict[int, tuple[float, list[Piece]]] = {len(tokens): (0, [])}
    for index in reversed(range(len(tokens))):
        options = [
            (_score(piece, index_after[piece.end] - index) + best[index_after[piece.end]][0], piece)
            for piece in _pieces_at(text, plain, tokens[index : index + _LONGEST_NAME])
            if piece.end in index_after
        ]
        score, piece = max(options, key=lambda option: option[0])
        best[index] = score, [piece, *best[index_after[piece.end]][1]]
    return best[0][1]


def denial(pieces: Sequence[Piece], index: int) -> Piece | None:
    """The word with which the user rules this piece out: "not in the UK", 不是明天晚上."""
    for before in reversed(pieces[:index]):
        is_same_time = before.role is pieces[index].role is Role.TIME
        if not (is_same_time or before.role in (Role.IN, Role.FOR) or before.text.lower() == "the"):
            return before if before.role is Role.NOT else None
    return None


def _score(piece: Piece, tokens: int) -> float:
    """Long pieces beat short ones, and what the planner knows beats a village that has the same name."""
    chinese = has_han(piece.text)
    length = tokens if chinese else tokens + 1
    if piece.role is Role.UNKNOWN or not (piece.role is Role.POINT or piece.meaning or piece.text[-1].isalpha()):
        return 0
    if piece.role is Role.WORD or (piece.role is Role.NAME and not piece.is_sure_name):
        doubtful = length if chinese else length**2 - 2
        return doubtful + 0.1 if piece.role is Role.NAME else doubtful
    return length**2 + _AT_EQUAL_LENGTH.get(piece.role, -0.4)


def _pieces_at(text: str, plain: str, tokens: list[re.Match[str]]) -> Iterator[Piece]:
    start, first = tokens[0].start(), tokens[0][0]

    def piece(role: Role, end: int, meaning: str = "") -> Piece:
        return Piece(role, start, end, text[start:end], meaning)

    for end in phrase_ends(plain, start):
        if plain[start:end] != "sun" or _BEFORE_SUNDAY.search(plain, 0, start):
            yield piece(Role.TIME, end, plain[start:end])
    if (point := COORDINATES.match(plain, start)) and "." in point[0]:
        yield piece(Role.POINT, start + len(point[0].rstrip()))
    for token in tokens[:_LONGEST_PHRASE]:
        if known := VOCABULARY.get(plain[start : token.end()].replace(" ", "_")):
            yield piece(known[0], token.end(), known[1])
    if not first[-1].isalnum():
        yield piece(Role.FILLER if first in "'-" else Role.BREAK, tokens[0].end())
    elif first == "'s":
        yield piece(Role.FILLER, tokens[0].end())
    elif first[0].isdigit():
        is_postcode = first.isdigit() and len(first) in (5, 6)
        yield piece(Role.ELSEWHERE if is_postcode else Role.ODD_TIME, tokens[0].end())
    else:
        yield from _names_and_words(text, plain, tokens)


def _names_and_words(text: str, plain: str, tokens: list[re.Match[str]]) -> Iterator[Piece]:
    start, chinese = tokens[0].start(), has_han(tokens[0][0])
    yield Piece(Role.UNKNOWN, start, tokens[0].end(), text[start : tokens[0].end()])
    for count, token in enumerate(tokens, 1):
        if not token[0][-1].isalpha():
            if token[0] in ".-'":
                continue
            return
        words = text[start : token.end()]
        key = fold(words)
        is_word = (count == 1 or chinese) and count <= _LONGEST_PHRASE and gazetteer.is_ordinary_word(key)
        if is_word:
            yield Piece(Role.WORD, start, token.end(), words)
        weights = [row.weight for row, match in gazetteer.named(key) if match is not gazetteer.Match.CODE]
        if weights and (chinese or count == 1 or _may_be_one_name([each[0] for each in tokens[:count]])):
            yield Piece(Role.NAME, start, token.end(), words, weight=max(weights), is_ordinary=is_word)
        if count >= _LONGEST_PHRASE and not gazetteer.begins_a_name(key):
            return


def _may_be_one_name(words: list[str]) -> bool:
    """Keys have no spaces, so "in Diana" would find Indiana."""
    roles = [VOCABULARY[word][0] if word in VOCABULARY else None for word in words]
    leads_in = roles[0] not in (None, Role.TOPIC, Role.HINT, Role.ODD_TIME) and len(words[0]) <= 3
    trails_off = roles[-1] in (Role.IN, Role.FOR, Role.AND) or words[-1] in ("a", "is", "it", "i", "'s")
    return None in roles and (words[0] == "the" or not leads_in) and (not trails_off or words[0] == "st")
