"""Reading one question. Every piece is either given a meaning or listed as unread: none is dropped in silence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from agent.planner import relevance
from agent.planner.itinerary import Stop, stops, time_words
from agent.planner.leftovers import leftovers
from agent.planner.names import as_query
from agent.planner.pieces import cut
from agent.planner.sentence import Run, Sentence
from agent.planner.spotting import spot
from agent.planner.subject import asked_in
from agent.planner.tidying import tidy
from agent.planner.vocabulary import Role
from agent.planner.whereabouts import asked_about, home_among
from tools.weather.asking.asked import Asked

_MOST_CHARACTERS, _MOST_CHINESE_CHARACTERS = 500, 200


@dataclass(frozen=True)
class Question:
    is_weather: bool = False
    is_fragment: bool = False
    can_open: bool = False
    follows_on: bool = False
    """It begins with "and", or has a "what about"."""
    asked: Asked = field(default_factory=Asked)
    stops: list[Stop] = field(default_factory=list)
    when: str = ""
    """All its time phrases."""
    compares_with_its_time: bool = False
    compares_with_a_place: bool = False
    """Its "than" is followed by that, so the other side may be left out."""

    home: str = ""
    """Where the user says that they live."""
    units: str = ""
    language: str = ""

    unread: list[str] = field(default_factory=list)
    possible_place: str = ""
    possible_time: str = ""
    """Unread words that look like one. Home and today must not stand in for them."""
    broken_time: str = ""

    roles: frozenset[Role] = frozenset()
    words: frozenset[str] = frozenset()

    def says(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(stop.place for stop in self.stops))

    @property
    def is_whole(self) -> bool:
        """A weather question with no word left unread, and nothing in it but what a tool does."""
        is_plain = self.roles.isdisjoint({Role.NOT, Role.ERRAND, Role.WHERE, Role.LIVES})
        return self.is_weather and is_plain and not (self.unread or self.possible_place or self.possible_time)


def is_too_long(question: str) -> bool:
    return len(question) > _MOST_CHARACTERS or sum(not each.isascii() for each in question) > _MOST_CHINESE_CHARACTERS


@lru_cache(64)  # One turn reads it to fetch ahead, and again for each call.
def read_question(question: str) -> Question:
    if is_too_long(question) or is_too_long(text := tidy(question)):
        return Question()
    sentence = Sentence(text, cut(text))
    spotted, asked = spot(sentence), asked_in(sentence)
    left = leftovers(sentence, spotted)

    places = [run for run in spotted.places if run.first not in sentence.denials]
    home = home_among(sentence, places)
    queries = {run.first: as_query(sentence.words(run)) for run in asked_about(sentence, places, home)}
    times = [index for index, piece in enumerate(sentence.pieces) if piece.role is Role.TIME]
    times = [index for index in times if index not in sentence.denials and not _is_a_job(sentence, index)]

    is_weather = relevance.is_about_weather(sentence, asked, left, names_a_place=bool(places))
    is_fragment = relevance.is_fragment(sentence, asked, left, names_a_place=bool(places), tells_home=bool(home))
    return Question(
        is_weather=is_weather,
        is_fragment=is_fragment and not is_weather,
        can_open=relevance.can_open(sentence) and not left.unread,
        follows_on=Role.AGAIN in sentence.roles or sentence[0].role is Role.AND,
        asked=asked,
        stops=list(dict.fromkeys(stops(sentence, queries, times))),
        when=time_words(sentence, times),
        compares_with_its_time=bool(times) and sentence[times[0] - 1].role is Role.THAN,
        compares_with_a_place=_has_a_place_after_than(sentence, places),
        home=as_query(sentence.words(home)) if home else "",
        units=_units(sentence),
        language=sentence.last_of(Role.LANGUAGE).meaning,
        unread=left.unread,
        possible_place=next(iter(left.possible_places), ""),
        possible_time=next(iter(left.possible_times), ""),
        broken_time=next(iter(left.broken_times), ""),
        roles=sentence.roles if _is_in_the_past(sentence) else sentence.roles - {Role.PAST},
        words=frozenset(piece.plain for piece in sentence.pieces),
    )


def _is_a_job(sentence: Sentence, index: int) -> bool:
    """上班 is the morning's journey, but not in 我在深圳上班."""
    return sentence[index].plain == "上班" and sentence[index - 2].role in (Role.IN, Role.LIVES)


def _is_in_the_past(sentence: Sentence) -> bool:
    return any(
        piece.role is Role.PAST and not sentence.is_background(index) for index, piece in enumerate(sentence.pieces)
    )


def _has_a_place_after_than(sentence: Sentence, places: Sequence[Run]) -> bool:
    heres = [index for index, piece in enumerate(sentence.pieces) if piece.role is Role.HERE]
    for index in (*(run.first for run in places), *heres):
        before = sentence[index - 2] if sentence[index - 1].role is Role.IN else sentence[index - 1]
        if before.role is Role.THAN:
            return True
    return False


def _units(sentence: Sentence) -> str:
    named, ruled_out = [], []
    for index, piece in enumerate(sentence.pieces):
        if piece.role is Role.UNITS and index in sentence.denials:
            ruled_out.append("metric" if piece.meaning == "imperial" else "imperial")
        elif piece.role is Role.UNITS:
            named.append(piece.meaning)
    meant = named or ruled_out or [""]
    return meant[0] if sentence.says("prefer") else meant[-1]  # I prefer Fahrenheit to Celsius.
