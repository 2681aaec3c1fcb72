"""Reading one question. Every piece is either given a meaning or listed as unread: none is dropped in silence."""

from dataclasses import dataclass, field
from functools import lru_cache

from agent.planner.itinerary import Stop, stops, time_words
from agent.planner.names import as_query
from agent.planner.pieces import Piece, cut
from agent.planner.sentence import CONTENT, Run, Sentence
from agent.planner.spotting import spot
from agent.planner.subject import asked_in, is_about_weather
from agent.planner.tidying import tidy
from agent.planner.vocabulary import OPENING_WORDS, OTHER_QUESTIONS, TIME_ENDINGS, Role
from agent.planner.whereabouts import asked_about, home_among
from tools.weather.asking.asked import Asked

LONGEST_QUESTION = 500
_MOST_CHINESE_CHARACTERS = 200
_EXCEPT = ("except", "other than", "除了")
_UNREAD_ROLES = (*CONTENT, Role.ASIDE, Role.ODD_TIME, Role.RELATION, Role.NUMBER, Role.ELSEWHERE)


@dataclass(frozen=True)
class Question:
    is_weather: bool = False
    is_fragment: bool = False
    """Nothing but a place, a time, a preference or "until when", as a follow-up is."""
    asked: Asked = field(default_factory=Asked)
    stops: list[Stop] = field(default_factory=list)
    when: str = ""
    """All its time phrases."""
    home: str = ""
    """Where the user says that they live."""
    units: str = ""
    language: str = ""
    roles: frozenset[Role] = frozenset()
    words: frozenset[str] = frozenset()
    can_open: bool = False
    """As a fragment, it would do for a first question: "Paris tomorrow"."""
    follows_on: bool = False
    compares_with_its_time: bool = False
    """ "Colder than yesterday" leaves out the day that is asked about."""
    compares_with_a_place: bool = False
    """ "Colder than Oslo" and "is Oslo colder than here" each leave one out."""
    unread: list[str] = field(default_factory=list)
    possible_place: str = ""
    possible_time: str = ""
    """Unread words that look like one. Home and today must not stand in for them."""
    broken_time: str = ""
    """A time of which only a part was read: 13月5号."""

    @property
    def places(self) -> list[str]:
        return list(dict.fromkeys(stop.place for stop in self.stops))

    @property
    def is_whole(self) -> bool:
        """A weather question with no word left unread, and nothing in it but what a tool does."""
        is_plain = self.roles.isdisjoint({Role.NOT, Role.ERRAND, Role.WHERE, Role.LIVES})
        return self.is_weather and is_plain and not (self.unread or self.possible_place or self.possible_time)


def is_too_long(question: str) -> bool:
    return len(question) > LONGEST_QUESTION or sum(not each.isascii() for each in question) > _MOST_CHINESE_CHARACTERS


@lru_cache(64)  # One turn reads it to fetch ahead, and again for each call.
def read_question(question: str) -> Question:
    if is_too_long(question) or is_too_long(text := tidy(question)):
        return Question()
    sentence = Sentence(text, cut(text))
    pieces, roles = sentence.pieces, frozenset(piece.role for piece in sentence.pieces)
    spotted = spot(sentence)
    denied = {index: word for index in range(len(pieces)) if (word := sentence.denial(index)) is not None}
    meant = [piece for index, piece in enumerate(pieces) if index not in denied]

    named = [run for run in spotted.places if run.first not in denied]
    home = home_among(sentence, named)
    destinations = {run.first: as_query(sentence.words(run)) for run in asked_about(sentence, named, home)}
    times = [index for index, piece in enumerate(pieces) if piece.role is Role.TIME and index not in denied]

    in_a_name = {index for run in spotted.places for index in run.indexes}
    spare = [index for index, piece in enumerate(pieces) if piece.role in _UNREAD_ROLES and index not in in_a_name]
    spare = [index for index in spare if not _is_the_next_one(sentence, index)]
    ruled_out = [Run(denied[run.first], run.last) for run in spotted.places if run.first in denied]
    ruled_out += [Run(word, index) for index, word in denied.items() if pieces[index].role is Role.HERE]
    odd_times = [Run(word, index) for index, word in denied.items() if pieces[index].role is Role.TIME]
    odd_times += filter(None, (_odd_time(sentence, index) for index in spare))

    beside_a_time = (run for run in odd_times if run.first not in denied.values() and run.last + 1 in times)
    broken_time = next(
        (sentence.words(Run(run.first, run.last + 1)) for run in beside_a_time if _is_figures(sentence, run)), ""
    )

    asked, units = asked_in(sentence), _units(meant, [pieces[index] for index in denied])
    # No call can leave a day out of a week.
    exceptions = [
        Run(word, index) for index, word in denied.items() if pieces[word].plain in _EXCEPT and index not in in_a_name
    ]
    unread = _phrases(sentence, spare) + list(map(sentence.words, exceptions))
    settings = bool(named or Role.HERE in roles) + bool(times)
    is_weather = is_about_weather(sentence, asked, len(unread) if settings else len(spare), settings=settings)
    asks_else = any(piece.plain in OTHER_QUESTIONS for piece in pieces)
    language = next((piece.meaning for piece in meant if piece.role is Role.LANGUAGE), "")
    has_a_part = bool(settings or units or language or odd_times or asked != Asked() or Role.WHICH in roles)
    is_bare = len(spare) <= len(odd_times) + bool(home) and (
        Role.AGAIN in roles or not (named and (asks_else or Role.ANGLE in roles))
    )
    return Question(
        is_weather=is_weather,
        is_fragment=not is_weather and has_a_part and is_bare and roles.isdisjoint({Role.OFF_TOPIC, Role.ASIDE}),
        asked=asked,
        stops=list(dict.fromkeys(stops(sentence, destinations, times))),
        when=time_words(sentence, times),
        home=as_query(sentence.words(home)) if home else "",
        units=units,
        language=language,
        roles=roles,
        words=frozenset(piece.plain for piece in pieces),
        can_open=not unread and all(each.plain in OPENING_WORDS for each in pieces if each.role is Role.FILLER),
        follows_on=Role.AGAIN in roles or sentence[0].role is Role.AND,
        compares_with_its_time=bool(times) and sentence[times[0] - 1].role is Role.THAN,
        compares_with_a_place=Role.THAN in roles and _follows_than(sentence, {run.first for run in named}),
        unread=unread,
        possible_place=next(map(sentence.words, ruled_out or ([] if Role.HERE in roles else spotted.doubts)), ""),
        broken_time=broken_time,
        possible_time=next(map(sentence.words, odd_times), ""),
    )


def _is_the_next_one(sentence: Sentence, index: int) -> bool:
    """ "When will it rain next?" and "when did it last snow?" name no time."""
    beside = {sentence[index - 1].role, sentence[index + 1].role}
    return (
        sentence[index].plain in ("next", "last")
        and not beside.isdisjoint({Role.TOPIC, Role.HINT})
        and sentence[index + 1].role not in CONTENT
    )


def _follows_than(sentence: Sentence, places: set[int]) -> bool:
    than = next(index for index, piece in enumerate(sentence.pieces) if piece.role is Role.THAN)
    other = than + 2 if sentence[than + 1].role is Role.IN else than + 1
    return other in places or sentence[other].role is Role.HERE


def _is_figures(sentence: Sentence, run: Run) -> bool:
    return Role.NUMBER in (sentence[run.first].role, sentence[run.first - 1].role)


def _units(meant: list[Piece], denied: list[Piece]) -> str:
    named = [piece.meaning for piece in meant if piece.role is Role.UNITS]
    others = ["metric" if piece.meaning == "imperial" else "imperial" for piece in denied if piece.role is Role.UNITS]
    prefers = any(piece.plain == "prefer" for piece in meant)  # I prefer Fahrenheit to Celsius.
    return (named or others or [""])[0 if prefers else -1]


def _odd_time(sentence: Sentence, index: int) -> Run | None:
    """A spare piece that looks like a time, with the word that it goes with."""
    piece, before, after = sentence[index], sentence[index - 1], sentence[index + 1]
    if piece.role is Role.NUMBER and after.text in ("/", "-", ".", ":") and sentence[index + 2].role is Role.NUMBER:
        return Run(index, index + 2)  # 31/31
    if piece.role is Role.NUMBER:
        return None if after.role in (*CONTENT, Role.TOPIC, Role.HINT, Role.FILLER) else Run(index, index)
    if before.plain in ("next", "last") or (before.plain == "this" and piece.role is not Role.WORD):
        return Run(index - 1, index)  # next semester
    if after.plain == "day" and piece.role in CONTENT and sentence.is_namelike(index):
        return Run(index, index + 1)  # Founders Day
    is_time_word = piece.role in (Role.WORD, Role.UNKNOWN) and piece.plain.endswith(TIME_ENDINGS)
    return Run(index, index) if is_time_word or piece.role is Role.ODD_TIME else None


def _phrases(sentence: Sentence, spare: list[int]) -> list[str]:
    """Neighbours are joined, and a "before" takes the word that follows it: "before the game"."""
    runs: list[Run] = []
    for index in spare:
        first = runs.pop().first if runs and runs[-1].last >= index - 1 else index
        takes_the_next = sentence[index].role is Role.RELATION and sentence[index + 1].role is Role.FILLER
        runs.append(Run(first, index + takes_the_next))
    return list(dict.fromkeys(map(sentence.words, runs)))
