"""A question's pieces, and what stands beside each."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from agent.planner.pieces import Piece
from agent.planner.vocabulary import Role
from tools.runtime.language import has_han

CONTENT = (Role.NAME, Role.WORD, Role.UNKNOWN, Role.POINT)
"""The roles of words that the planner has no meaning for, unless they name a place."""
SUBJECT = (Role.TOPIC, Role.HINT, Role.TIME)
_BETWEEN_NOT_AND_A_PLACE = ("the", "going", "flying", "heading", "travelling", "traveling")
_OPENS_A_QUESTION = ("is", "will", "do", "does", "did", "was", "should", "can", "any", "has", "need")
_ASKS = re.compile("^(?:what|how|when|which)|[吗么呢啥咋几]|多少|如何|(.)[不没]\\1")
_EDGE = Piece(Role.BREAK, 0, 0, "", "")


class Run(NamedTuple):
    """Pieces `first` to `last`, inclusive."""

    first: int
    last: int

    @property
    def indexes(self) -> range:
        return range(self.first, self.last + 1)


class Sentence:
    def __init__(self, text: str, pieces: Sequence[Piece]) -> None:
        self.text, self.pieces = text, list(pieces)
        self.is_chinese = has_han(text)
        words = [piece.text for piece in pieces if piece.text[0].isalpha() and not has_han(piece.text)]
        self.case_tells = self.is_chinese or any(word.islower() for word in words)
        """It is not all in capitals, so a capital means something."""
        for index in filter(self._begins_a_name, range(len(pieces))):
            self.pieces[index] = pieces[index]._replace(role=Role.WORD, meaning="")
        self.roles = frozenset(piece.role for piece in self.pieces)
        self.denials = {index: word for index in range(len(pieces)) if (word := self._denial(index)) is not None}
        """For each piece that the user rules out, the word that does so: "not in the UK", 不是明天晚上."""

    def __getitem__(self, index: int) -> Piece:
        return self.pieces[index] if 0 <= index < len(self.pieces) else _EDGE

    def words(self, run: Run) -> str:
        return self.text[self.pieces[run.first].start : self.pieces[run.last].end]

    def says(self, *words: str) -> bool:
        return any(piece.plain in words for piece in self.pieces)

    def last_of(self, role: Role) -> Piece:
        """An empty piece if there is none."""
        return next((piece for piece in reversed(self.pieces) if piece.role is role), _EDGE)

    def clause(self, index: int) -> range:
        """The pieces between the commas or stops on either side."""
        edges = [each for each, piece in enumerate(self.pieces) if piece.role is Role.BREAK or piece.plain == "but"]
        start = max((edge for edge in edges if edge < index), default=-1) + 1
        return range(start, min((edge for edge in edges if edge > index), default=len(self.pieces)))

    @cached_property
    def asking_clause(self) -> range:
        """The last that has a word for the weather."""
        about_weather = (
            index for index, piece in enumerate(self.pieces) if piece.role in (Role.TOPIC, Role.HINT, Role.LIMIT)
        )
        return self.clause(max(about_weather, default=len(self.pieces)))

    def is_background(self, index: int) -> bool:
        """It is told before the question, and not asked: "it's been so hot, is Geneva cooler?"."""
        if index >= self.asking_clause.start or self[self.asking_clause.start].role is Role.BREAK:
            return False
        clause = self.clause(index)
        is_asked = self[clause.start].plain in _OPENS_A_QUESTION or self[clause.stop].text in ("?", "、")
        return not (is_asked or any(_ASKS.search(self[each].plain) for each in clause))

    def before(self, run: Run) -> Piece:
        before = self[run.first - 1]
        return self[run.first - 2] if before.plain == "the" else before

    def after(self, run: Run) -> Piece:
        after = self[run.last + 1]
        return self[run.last + 2] if after.text in ("的", "'s") else after

    def is_capitalised(self, index: int) -> bool:
        opens_sentence = self[index - 1].text in ("", ".", "?", "!", "。")
        return self.case_tells and self[index].text[:1].isupper() and not opens_sentence

    def is_namelike(self, index: int) -> bool:
        piece = self[index]
        is_plain_name = piece.role is Role.NAME and not piece.is_ordinary
        return piece.role is Role.UNKNOWN or is_plain_name or piece.is_sure_name or self.is_capitalised(index)

    def _begins_a_name(self, index: int) -> bool:
        """The Big of "at Big Walnut Creek", which is otherwise a word that the planner knows."""
        is_known_word = self[index].role in (Role.FILLER, Role.HINT, Role.ANGLE, Role.SUITS)
        is_introduced = self[index - 1].role in (Role.IN, Role.FOR)
        goes_on = self[index + 1].role in CONTENT and self.is_capitalised(index + 1)
        return is_known_word and is_introduced and self.is_capitalised(index) and goes_on

    def _denial(self, index: int) -> int | None:
        for earlier in reversed(range(index)):
            before = self[earlier]
            is_same_time = before.role is self[index].role is Role.TIME
            if not (is_same_time or before.role in (Role.IN, Role.FOR) or before.plain in _BETWEEN_NOT_AND_A_PLACE):
                return earlier if before.role is Role.NOT else None
        return None
