"""What the conversation so far adds to a question: follow-ups, preferences, "which one?" and the home setting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from agent.planner.carrying import asked_of, stops_of, when_of
from agent.planner.choosing import chosen
from agent.planner.comparing import compares_places, with_the_one_before
from agent.planner.itinerary import Stop
from agent.planner.plan import Plan
from agent.planner.question import Question, is_too_long, read_question
from agent.planner.tidying import tidy
from agent.planner.vocabulary import CALLS_FOR_HELP, COURTESIES, Role
from tools.places import resolve
from tools.runtime.language import Language, Text, has_han, language_of
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import Angle, Topic

NO_PART_OF_THE_TALK = ("beyond", "courtesy", "help", "too_long")
"""After these obstacles, a follow-up goes back to the question before."""
_WANTS_A_PLACE = ("which_place", "unclear_place", "no_search")


def plan(text: str, previous: Plan | None, offered: Sequence[Text], home: str | None) -> Plan:
    language, bare = language_of(text), text.lower().strip(" .,?!。，？！~")
    if is_too_long(text):
        return Plan(language, obstacle="too_long")
    if previous and (choice := chosen(text, offered, previous.language)):
        return _with_choice(previous, choice)
    if bare in COURTESIES or bare in CALLS_FOR_HELP:
        return Plan(language, obstacle="courtesy" if bare in COURTESIES else "help")
    question, name = read_question(text), tidy(text).strip("?!.。 ")
    if previous and previous.obstacle in _WANTS_A_PLACE and not (question.is_weather or question.places):
        # After "which place?", a name needs no other cue.
        question = Question(is_fragment=True, stops=[Stop(name, "")]) if resolve(name) else question
    if previous and question.is_fragment and not has_han(text) and name in question.places:
        language = previous.language  # A bare name is in no language.
    if previous and (meant := _namesake(previous, question)):
        question = replace(question, stops=[Stop(meant, question.when)])
    return plan_for(question, cast(Language, question.language) or language, previous, home)


def plan_for(question: Question, language: Language, previous: Plan | None, home: str | None) -> Plan:
    earlier = previous or Plan()
    if not (question.is_weather or question.is_fragment):
        return _beyond(question, language, earlier)
    earlier = with_the_one_before(question, earlier)
    result = _preferences(question, language, earlier)
    if _only_tells_a_preference(question, earlier):
        return replace(result, places=question.places or earlier.places, obstacle="noted")
    if not (question.is_weather or earlier.topics or (question.places and (question.can_open or question.home))):
        return _beyond(question, language, earlier)

    asked = asked_of(question, earlier)
    stops = stops_of(question, earlier, result.home or home)
    times = [stop.when for stop in stops] or [when_of(question, Stop("", question.when), earlier)]
    if is_between_places := compares_places(question, asked, stops):  # So no tool is to compare its days.
        asked = replace(asked, angles=asked.angles - {Angle.CHANGE, Angle.MOST})
    result = replace(
        result,
        topics=[str(each) for each in (*(asked.topics or [Topic.WEATHER]), *sorted(asked.angles), asked.limit) if each],
        places=[stop.place for stop in stops],
        when=times[-1],
        own_times=times if len(set(times)) > 1 else [],
        stop_before=list(earlier.stops[0]) if len(earlier.places) == 1 else [],
        compares_places=is_between_places,
        unread=", ".join(question.unread),
        remarks=_remarks(question, asked),
    )
    return _checked(result, question, earlier)


def _beyond(question: Question, language: Language, earlier: Plan) -> Plan:
    """After "I'm off to Oslo on Friday", "will it rain?" is about that."""
    if len(question.places) != 1 or len(resolve(question.places[0])) != 1:
        return Plan(language, obstacle="beyond")
    return replace(
        _preferences(question, language, earlier),
        places=question.places,
        when=question.when or earlier.when,
        obstacle="beyond",
    )


def _preferences(question: Question, language: Language, earlier: Plan) -> Plan:
    wind_unit = question.asked.wind_unit or earlier.wind_unit
    return Plan(
        language, units=question.units or earlier.units, wind_unit=wind_unit, home=question.home or earlier.home
    )


def _checked(result: Plan, question: Question, earlier: Plan) -> Plan:
    """A word that may be the time or the place stops the answer, unless one was read. Any other is only reported."""
    still_unread = earlier.unread if earlier.obstacle == "unreadable_time" and question.is_fragment else ""
    if unread := question.broken_time or ("" if question.when else question.possible_time or still_unread):
        return replace(result, when="", own_times=[], obstacle="unreadable_time", unread=unread)
    if Role.WHERE in question.roles and len(result.places) < 2:
        return replace(result, places=[], own_times=[], obstacle="no_search")
    if not result.places and question.possible_place:
        return replace(result, obstacle="unclear_place", unread=question.possible_place)
    return result if result.places else replace(result, obstacle="which_place")


def _only_tells_a_preference(question: Question, earlier: Plan) -> bool:
    """ "I live in Leeds" asks nothing, unless a question is waiting for a place."""
    if question.is_weather or question.when:
        return False
    if question.home:
        return earlier.obstacle not in _WANTS_A_PLACE
    return bool(question.units or question.asked.wind_unit) and not (
        question.places or question.asked.angles or earlier.topics
    )


def _remarks(question: Question, asked: Asked) -> list[str]:
    due = {"no_errands": Role.ERRAND in question.roles, "no_tracks": Topic.CYCLONE in asked.topics}
    return [remark for remark, is_due in due.items() if is_due]


def _with_choice(previous: Plan, choice: str) -> Plan:
    """The one place that was in doubt, at its own time."""
    when = next((stop.when for stop in previous.stops if len(resolve(stop.place)) != 1), previous.when)
    home = choice if previous.home in previous.places else previous.home
    return replace(previous, places=[choice], when=when, own_times=[], home=home, unread="")


def _namesake(previous: Plan, question: Question) -> str | None:
    """After the weather for Portland, "Maine" asks for the Portland that is there."""
    if not question.is_fragment or question.follows_on or not len(previous.places) == len(question.places) == 1:
        return None
    query = f"{previous.places[0]}, {question.places[0]}"
    is_area = any(place.stands_for for place in resolve(question.places[0]))
    return query if is_area and resolve(query) not in ([], resolve(previous.places[0])) else None
