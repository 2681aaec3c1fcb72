"""What the conversation so far adds to a question: follow-ups, "which one?" and the home setting."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.planner.pieces import cut, tidy
from agent.planner.question import LONGEST_QUESTION, Question, read_question
from agent.planner.vocabulary import Role
from tools.places import resolve
from tools.places.folding import fold
from tools.places.qualifiers import qualifier
from tools.runtime.language import Language, Text, has_han, language_of
from tools.times import numerals
from tools.weather.wording.report import Asked

_CHOICE = re.compile(
    rf"\W*(?:the |number |no\.? ?|option |第|选)*(?P<number>{numerals.ORDINAL}|{numerals.NUMBER})"
    r"(?: one| please|[个号项吧])*\W*"
)


@dataclass(frozen=True)
class Plan:
    """What to look up. It is saved with the planner's message, and the next question builds on it."""

    language: Language = "en"
    topics: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    when: str = ""
    units: str = ""
    by_the_hour: bool = False
    looks_back: bool = False
    obstacle: str = ""
    """Why nothing can be looked up: beyond, which_place, unclear_place or unreadable_time."""
    unread: str = ""

    @property
    def asked(self) -> Asked:
        return Asked(self.language, self.topics, self.when, self.by_the_hour, self.looks_back)


def plan(text: str, previous: Plan | None, offered: Sequence[Text], home: str | None) -> Plan:
    if previous and (choice := _chosen(text, offered, previous.language)):
        return replace(previous, places=[choice])
    question = read_question(text)
    language = language_of(text)
    if previous and previous.obstacle in ("which_place", "unclear_place") and not question.topics:
        question = _as_place(text, question)
    if previous and (meant := _namesake(previous, question)):
        question = replace(question, places=[meant])
    if previous and question.is_fragment and not has_han(text) and tidy(text).strip("?!. ") in question.places:
        language = previous.language  # A bare name is in no language.
    return plan_for(question, language, previous, home)


def plan_for(question: Question, language: Language, previous: Plan | None, home: str | None) -> Plan:
    if not (question.topics or question.is_fragment):
        return Plan(language, obstacle="beyond")
    if not (question.topics or question.places or previous):
        return Plan(language, obstacle="beyond")

    earlier = previous or Plan()
    carries_on = question.is_fragment or question.follows_on or not (question.places or question.means_home)
    places = question.places or ([] if question.means_home or question.doubts else earlier.places)
    if not places and home and not question.doubts:
        places = [home]
    result = Plan(
        language,
        topics=question.topics or earlier.topics or ["weather"],
        places=places,
        when=question.when or (earlier.when if carries_on else ""),
        units=question.units or earlier.units,
        by_the_hour=question.by_the_hour,
        looks_back=question.looks_back,
    )
    still_unread = earlier.unread if earlier.obstacle == "unreadable_time" and question.is_fragment else ""
    if unread := question.unreadable_time or ("" if question.when else still_unread):
        return replace(result, when="", obstacle="unreadable_time", unread=unread)
    if not places and question.doubts:
        return replace(result, obstacle="unclear_place", unread=question.doubts[0])
    return result if places else replace(result, obstacle="which_place")


def _namesake(previous: Plan, question: Question) -> str | None:
    """After the weather for Portland, "Maine" asks for the Portland that is there."""
    if not question.is_fragment or question.follows_on or not len(previous.places) == len(question.places) == 1:
        return None
    query = f"{previous.places[0]}, {question.places[0]}"
    is_area = any(place.stands_for for place in resolve(question.places[0]))
    return query if is_area and resolve(query) not in ([], resolve(previous.places[0])) else None


def _as_place(text: str, question: Question) -> Question:
    """After "which place?", a name needs no other cue."""
    name = tidy(text).strip("?!.。 ")
    return Question(places=[name], is_fragment=True) if not question.is_fragment and resolve(name) else question


def _chosen(text: str, offered: Sequence[Text], language: Language) -> str | None:
    """The one candidate that a reply picks, by its number or by any part of its label."""
    if not offered or len(text) > LONGEST_QUESTION:
        return None
    text = tidy(text)
    choice = _CHOICE.fullmatch(text.lower())
    if choice and 1 <= (number := numerals.value(choice["number"])) <= len(offered):
        return offered[number - 1].say(language)
    pieces = cut(text)
    if any(piece.role in (Role.TOPIC, Role.HINT, Role.TIME, Role.AGAIN) and piece.text != "那" for piece in pieces):
        return None
    clues = [piece.text for piece in pieces if piece.role in (Role.NAME, Role.WORD, Role.UNKNOWN)] or [text]
    for fits in (_is_named, _is_mentioned):
        matches = [label for label in offered if all(fits(clue, label) for clue in clues)]
        if len(matches) == 1:
            return matches[0].say(language)
    # It may be a namesake that was too small to be offered.
    query = ", ".join([offered[0].say(language).partition(",")[0], *clues])
    return query if len(resolve(query)) == 1 else None


def _is_named(clue: str, label: Text) -> bool:
    """Also by another name or a code of one of its areas: IL, 英国."""
    parts = {fold(part) for name in label for part in name.split(",")}
    return any(fold(name) in parts for name in (clue, *(area.names.en for area in qualifier(clue).areas)))


def _is_mentioned(clue: str, label: Text) -> bool:
    return (has_han(clue) and fold(clue) in fold(label.zh)) or _is_named(clue, label)
