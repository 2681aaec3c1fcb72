"""Finding the places in a question. Spotting one is harder than looking it up: Nice, Reading, 和平."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent.planner.pieces import NOTABLE, Piece, denial
from agent.planner.vocabulary import PLACE_NOUNS, Role
from tools.places import resolve
from tools.places.folding import simplify
from tools.places.place import Kind
from tools.places.qualifiers import qualifier
from tools.runtime.language import has_han

_CONTENT = (Role.NAME, Role.WORD, Role.UNKNOWN, Role.POINT)
_SUBJECT = (Role.TOPIC, Role.HINT, Role.TIME)
_EDGE = Piece(Role.BREAK, 0, 0, "")
_LINKS = (",", "的", "in", "-", "of")


class Spotted(NamedTuple):
    places: list[str]
    doubts: list[str]
    """Words that may name a place. With one of these, home is not a safe guess."""
    other_words: list[str]


class _Span(NamedTuple):
    """Pieces `first` to `last`, inclusive."""

    first: int
    last: int


def spot(text: str, pieces: Sequence[Piece]) -> Spotted:
    return _Sentence(text, pieces).spot()


class _Sentence:
    def __init__(self, text: str, pieces: Sequence[Piece]) -> None:
        self.text, self.pieces = text, pieces
        words = [piece.text for piece in pieces if piece.text[0].isalpha() and not has_han(piece.text)]
        self.case_tells = has_han(text) or any(word.islower() for word in words)

    def spot(self) -> Spotted:
        places: list[_Span] = []
        doubts = [piece.text for piece in self.pieces if piece.role is Role.ELSEWHERE]
        for span in self._spans():
            if self._is_place(span, after_place=bool(places) and span.first - places[-1].last <= 3):
                places.append(span)
            elif self._is_doubtful(span):
                doubts.append(self._words(span))
        used = {index for span in places for index in range(span.first, span.last + 1)}
        others = [piece.text for index, piece in enumerate(self.pieces) if piece.role in _CONTENT and index not in used]
        denied = {span: word for span in places if (word := denial(self.pieces, span.first))}
        doubts += [self.text[word.start : self.pieces[span.last].end] for span, word in denied.items()]
        return Spotted(list(dict.fromkeys(self._words(span) for span in places if span not in denied)), doubts, others)

    def _at(self, index: int) -> Piece:
        return self.pieces[index] if 0 <= index < len(self.pieces) else _EDGE

    def _words(self, span: _Span) -> str:
        return self.text[self.pieces[span.first].start : self.pieces[span.last].end]

    def _is_capitalised(self, index: int) -> bool:
        opens_sentence = self._at(index - 1).text in ("", ".", "?", "!", "。")
        return self.case_tells and self._at(index).text[:1].isupper() and not opens_sentence

    def _before(self, span: _Span) -> Piece:
        before = self._at(span.first - 1)
        return self._at(span.first - 2) if before.text.lower() == "the" else before

    def _after(self, span: _Span) -> Piece:
        after = self._at(span.last + 1)
        return self._at(span.last + 2) if after.text in ("的", "'s") else after

    def _spans(self) -> Iterator[_Span]:
        """Runs of pieces that each stand for at most one place."""
        span: _Span | None = None
        for index, piece in enumerate(self.pieces):
            if span and self._continues(span, index):
                span = _Span(span.first, index)
            elif piece.role in _CONTENT or self._is_abbreviation(index):
                if span:
                    yield span
                span = _Span(index, index)
        if span:
            yield span

    def _is_abbreviation(self, index: int) -> bool:
        """The US in "weather in the US", which is otherwise a pronoun."""
        piece = self._at(index)
        introduced = self._before(_Span(index, index)).role in (Role.IN, Role.FOR)
        return introduced and len(piece.text) == 2 and piece.text.isupper() and self.case_tells

    def _continues(self, span: _Span, index: int) -> bool:
        piece, gap = self.pieces[index], [each.text.lower() for each in self.pieces[span.last + 1 : index]]
        if gap[-1:] == ["the"]:
            gap.pop()
        if len(gap) > 1 or (gap and gap[0] not in _LINKS) or Role.POINT in (piece.role, self.pieces[span.last].role):
            return False
        if piece.role not in _CONTENT and not self._may_be_state_code(index):
            return False
        if resolve(self._query(_Span(span.first, index))) and not self._is_list(span, index, gap):
            return True
        return self._belongs_anyway(span, index, gap)

    def _query(self, span: _Span) -> str:
        return as_query(self._words(span))

    def _may_be_state_code(self, index: int) -> bool:
        """OR, IN, ME and OK are words too."""
        piece, after = self.pieces[index], self._at(index + 1)
        if len(piece.text) != 2 or not (piece.text.isascii() and piece.text.isalpha()):
            return False
        ends_clause = after.role is Role.BREAK or (after.role in _SUBJECT and piece.role not in (Role.IN, Role.FOR))
        return ends_clause or (self.case_tells and piece.text.isupper())

    def _is_list(self, span: _Span, index: int, gap: list[str]) -> bool:
        """In "Boston, New York and Miami", Boston is not the village in New York state."""
        listed = gap == [","] and self._at(index + 1).role is Role.AND
        return listed and self._are_peers(span, index) and len(self.pieces[index].text) > 2

    def _are_peers(self, span: _Span, index: int) -> bool:
        """Two well-known cities, or two areas, rather than a name and its qualifier."""
        left, right = resolve(self._words(span)), resolve(self.pieces[index].text)
        if not (left and right and self.pieces[index].is_sure_name):
            return False
        if has_han(self.pieces[index].text):
            return (right[0].kind is not Kind.COUNTY and not left[0].stands_for) or bool(right[0].stands_for)
        return bool(left[0].stands_for) or not right[0].stands_for

    def _belongs_anyway(self, span: _Span, index: int, gap: list[str]) -> bool:
        """A qualifier that finds nothing is kept, so that "Paris, Japan" is never answered as Paris."""
        piece, last = self.pieces[index], self.pieces[span.last]
        if self._are_peers(span, index) or gap in (["的"], ["of"]):
            return False
        named = any(self._is_namelike(each) for each in range(span.first, span.last + 1))
        if simplify(piece.text).lower() in PLACE_NOUNS or (has_han(piece.text) and piece.text[-1] in PLACE_NOUNS):
            return not gap
        if has_han(piece.text) or has_han(last.text):
            if gap or has_han(piece.text) != has_han(last.text):
                return False
            lone = piece.role is Role.UNKNOWN and self._at(index + 1).role not in _CONTENT and last.role is Role.NAME
            joins_name = piece.role is Role.UNKNOWN or piece.is_sure_name or last.role is Role.UNKNOWN
            return named and joins_name and not lone and not (piece.is_sure_name and self._is_lone_character(span))
        if piece.role not in _CONTENT:
            return named and piece.text.isupper() and bool(qualifier(piece.text).areas)
        if not named and not gap and self._before(span).role is Role.IN:
            return not piece.is_sure_name
        return named and self._is_namelike(index) and (not gap or self._is_place(span, after_place=True))

    def _is_lone_character(self, span: _Span) -> bool:
        return span.first == span.last and len(self.pieces[span.first].text) == 1

    def _is_namelike(self, index: int) -> bool:
        piece = self.pieces[index]
        is_plain_name = piece.role is Role.NAME and not piece.is_ordinary
        return piece.role is Role.UNKNOWN or is_plain_name or piece.is_sure_name or self._is_capitalised(index)

    def _is_place(self, span: _Span, *, after_place: bool) -> bool:
        pieces, before, after = self.pieces[span.first : span.last + 1], self._before(span), self._after(span)
        words, is_single = self._words(span), len(pieces) == 1
        if any(piece.is_sure_name or piece.role is Role.POINT for piece in pieces):
            return True
        known = bool(resolve(as_query(words)))
        if known and not is_single:
            return True
        listed = after_place and (before.role is Role.AND or before.text == ",")
        if has_han(words):
            in_slot = before.role is Role.IN or listed or after.role in (*_SUBJECT, Role.AGAIN) or len(words) > 3
            has_suffix = len(words) > 2 and simplify(words).endswith(tuple(PLACE_NOUNS))
            return (known or has_suffix or not is_single) and (in_slot or self._stands_alone(span))
        introduced = before.role in (Role.IN, Role.FOR, Role.AGAIN) or listed
        beside_topic = Role.TOPIC in (before.role, after.role) or self._stands_alone(span)
        if self._is_namelike(span.first):
            stands_out = has_han(self.text) or (known and self._is_capitalised(span.first))
            return introduced or beside_topic or (stands_out and (known or after.role in _SUBJECT))
        if not is_single:
            return introduced and any(piece.text.lower() in PLACE_NOUNS for piece in pieces)
        # One ordinary word, in lower case or at the start of the sentence.
        is_activity = words.endswith("ing") and before.role is Role.FOR
        return pieces[0].weight >= NOTABLE // 2 and (introduced or beside_topic) and not is_activity

    def _stands_alone(self, span: _Span) -> bool:
        rest = (*self.pieces[: span.first], *self.pieces[span.last + 1 :])
        return all(piece.role in (Role.BREAK, Role.AND, Role.AGAIN, Role.TIME) for piece in rest)

    def _is_doubtful(self, span: _Span) -> bool:
        if self._before(span).role is Role.IN:
            return True
        if has_han(self._words(span)):
            return self._after(span).role in (*_SUBJECT, Role.AGAIN) or span.last > span.first
        return self._is_namelike(span.first) or self.pieces[span.first].weight >= NOTABLE


def as_query(words: str) -> str:
    """ "London in the UK" as the gazetteer wants it."""
    return words.replace(" in the ", ", ").replace(" in ", ", ")
