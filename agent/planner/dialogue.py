"""What the conversation so far adds to a question: follow-ups, preferences, "which one?" and the home setting."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from agent.planner.choosing import chosen
from agent.planner.itinerary import Stop
from agent.planner.plan import Plan
from agent.planner.question import Question, is_too_long, read_question
from agent.planner.shifting import looking_ahead, shifted
from agent.planner.tidying import tidy
from agent.planner.vocabulary import CALLS_FOR_HELP, COURTESIES, IN_THE_FUTURE, IN_THE_PAST, UNDER_WAY, Role
from tools.places import resolve
from tools.runtime.language import Language, Text, has_han, language_of
from tools.times.months import HAN_MONTH, MONTH
from tools.times.when import followed_by, looking_back
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

NO_PART_OF_THE_TALK = ("beyond", "courtesy", "help", "too_long")
"""After these obstacles, a follow-up goes back to the question before."""
_WANTS_A_PLACE = ("which_place", "unclear_place", "no_search")
_A_MONTH_OR_SEASON = re.compile(
    rf"(?:in |during )?(?:the )?(?:{MONTH}|spring|summer|autumn|fall|winter)|(?:{HAN_MONTH})月份?|[春夏秋冬][天季]"
)
_MAY_BE_UNDER_WAY = {Topic.RAIN, Topic.SNOW, Topic.STORM}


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
    earlier = _with_both(question, earlier)
    result = Plan(
        language,
        units=question.units or earlier.units,
        wind_unit=question.asked.wind_unit or earlier.wind_unit,
        home=question.home or earlier.home,
    )
    if _only_tells_a_preference(question, earlier):
        return replace(result, places=question.places or earlier.places, obstacle="noted")
    if not (question.is_weather or earlier.topics or (question.places and (question.can_open or question.home))):
        return _beyond(question, language, earlier)

    asked = _asked(question, earlier)
    stops = _stops(question, earlier, result.home or home)
    times = [stop.when for stop in stops] or [_when(question, Stop("", question.when), earlier)]
    compares_places = _compares_places(question, asked, stops)
    if compares_places:
        asked = replace(asked, angles=asked.angles - {Angle.CHANGE, Angle.MOST})
    result = replace(
        result,
        topics=[str(each) for each in (*(asked.topics or [Topic.WEATHER]), *sorted(asked.angles), asked.limit) if each],
        places=[stop.place for stop in stops],
        when=times[-1],
        own_times=times if len(set(times)) > 1 else [],
        stop_before=list(earlier.stops[0]) if len(earlier.places) == 1 else [],
        compares_places=compares_places,
        unread=", ".join(question.unread),
        remarks=_remarks(question, asked),
    )
    return _checked(result, question, earlier)


def _beyond(question: Question, language: Language, earlier: Plan) -> Plan:
    """After "I'm off to Oslo on Friday", "will it rain?" is about that."""
    if len(question.places) != 1 or len(resolve(question.places[0])) != 1:
        return Plan(language, obstacle="beyond")
    kept = {"units": earlier.units, "wind_unit": earlier.wind_unit, "home": question.home or earlier.home}
    return replace(
        Plan.saved_as(kept), language=language, places=question.places, when=question.when, obstacle="beyond"
    )


def _with_both(question: Question, earlier: Plan) -> Plan:
    """ "Which is warmer?" is about the last two places, or the last two times."""
    asks_which = Role.WHICH in question.roles or {Angle.WHICH_DAY, Angle.CHANGE} <= question.asked.angles
    if not (asks_which and earlier.stop_before and len(earlier.places) == 1) or question.places or question.when:
        return earlier
    place, when = earlier.stop_before
    if place != earlier.places[0]:
        return replace(earlier, places=[place, *earlier.places])
    return (
        replace(earlier, when=f"{when or 'today'} and {earlier.when or 'today'}") if when != earlier.when else earlier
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
    return bool(question.units or question.asked.wind_unit) and not (question.places or earlier.topics)


def _asked(question: Question, earlier: Plan) -> Asked:
    asked = question.asked
    if not (asked.topics or asked.limit):  # "And tomorrow?" asks the same, and "until when?" asks it another way.
        asked = replace(earlier.asked, angles=asked.angles or earlier.asked.angles - {Angle.SO_FAR})
    if _chooses_a_time(question, asked) and " and " in (question.when or earlier.when):
        asked = replace(asked, angles=asked.angles | {Angle.MOST})
    return replace(asked, angles=asked.angles | {Angle.SO_FAR}) if _looks_back(question) else asked


def _chooses_a_time(question: Question, asked: Asked) -> bool:
    """明天冷还是后天冷 does. "Will it rain on Monday or Tuesday?" asks about each."""
    if Role.WHICH in question.roles or {Angle.WHICH_DAY, Angle.CHANGE} <= asked.angles:
        return True
    is_of_degree = set(asked.topics) <= {Topic.COLD, Topic.HEAT, *ACTIVITIES} and not asked.limit
    return is_of_degree and not question.words.isdisjoint({"or", "还是"})


def _looks_back(question: Question) -> bool:
    is_past_tense = Role.PAST in question.roles or not IN_THE_PAST.isdisjoint(question.words)
    return is_past_tense and not _is_about_now(question)


def _is_about_now(question: Question) -> bool:
    """ "Is it raining?", 下雨了吗"""
    is_under_way = not UNDER_WAY.isdisjoint(question.words) and question.words.isdisjoint({"be", "was", "been", "will"})
    is_plain = not (question.when or question.asked.angles)
    return is_under_way and is_plain and not _MAY_BE_UNDER_WAY.isdisjoint(question.asked.topics)


def _stops(question: Question, earlier: Plan, home: str | None) -> list[Stop]:
    named = list(question.stops)
    means_home = Role.HERE in question.roles
    if not named and means_home and question.compares_with_a_place and earlier.places and home:
        return [Stop(place, question.when or earlier.when) for place in (earlier.places[0], home)]
    if not named and Role.THERE in question.roles and "there" not in question.words and not earlier.places:
        return []  # 我女儿那边 is not home.
    if not named and not question.possible_place:
        if not means_home and earlier.places:
            return list(dict.fromkeys(_carried_on(question, earlier)))
        named = [Stop(home, question.when)] if home else []
    elif _leaves_a_place_out(question, earlier):
        question = replace(question, follows_on=True)
        other = earlier.places[0] if earlier.places and not means_home else home
        named = [Stop(other, question.when), *named] if other and other != named[0].place else named
    return [Stop(place, _when(question, Stop(place, when), earlier)) for place, when in named]


def _leaves_a_place_out(question: Question, earlier: Plan) -> bool:
    """After the weather in Rome, "is Oslo warmer?" compares the two."""
    follows_another = Angle.CHANGE in question.asked.angles and bool(earlier.places) and not question.when
    is_open = question.compares_with_a_place or (follows_another and Angle.START not in question.asked.angles)
    return is_open and len(question.stops) == 1


def _carried_on(question: Question, earlier: Plan) -> list[Stop]:
    return [
        Stop(place, _when(question, Stop(place, question.when), replace(earlier, when=when)))
        for place, when in earlier.stops
    ]


def _when(question: Question, stop: Stop, earlier: Plan) -> str:
    said = stop.when
    if _is_about_now(question):
        return "now"
    carries_on = question.is_fragment or question.follows_on or not (question.places or Role.HERE in question.roles)
    before = earlier.when if carries_on and earlier.when != "now" else ""
    if Angle.WHICH_MONTH in question.asked.angles:
        before = ""
    if Angle.WHICH_DAY in question.asked.angles and not said and Angle.WHICH_DAY not in earlier.asked.angles:
        before = before if " and " in before or "week" in before or "周末" in before else ""
    if Role.THAN in question.roles and "last" in question.unread and said:  # "Was December colder than last?"
        return f"{looking_back(said)} and last year"
    if question.compares_with_its_time:
        return f"{before or 'today'} and {said}"
    if Role.WHICH in question.roles and said in ("morning", "afternoon", "evening", "night"):
        return f"{before or 'next 7 days'} {said}"
    if moved := shifted(before, said, stop.place):
        return moved
    if _looks_back(question) and said:
        said = looking_back(said)
    elif said and not IN_THE_FUTURE.isdisjoint(question.words):
        said = looking_ahead(said, stop.place)
    if _asks_what_is_usual(question) and (said or not before):
        return f"usually {said}" if said else "climate"
    return followed_by(before, said) if said else before or (earlier.when if question.is_fragment else "")


def _asks_what_is_usual(question: Question) -> bool:
    """ "The average rainfall in Seattle" and "how cold does it get in May" are about no particular day."""
    is_habitual = "does" in question.words and not question.words.isdisjoint({"get", "ever", "much", "how much"})
    is_average = not question.words.isdisjoint({"average", "平均"})
    is_timeless = not question.when or bool(_A_MONTH_OR_SEASON.fullmatch(question.when))
    return (
        (is_habitual or is_average)
        and is_timeless
        and Angle.START not in question.asked.angles
        and not _looks_back(question)
    )


def _compares_places(question: Question, asked: Asked, stops: list[Stop]) -> bool:
    is_asked = not question.roles.isdisjoint({Role.WHICH, Role.WHERE}) or bool(
        {Angle.CHANGE, Angle.MOST} & asked.angles
    )
    is_asked = is_asked or ("还是" in question.words and not set(asked.topics).isdisjoint({Topic.COLD, Topic.HEAT}))
    has_one_time = len({stop.when for stop in stops}) == 1 and " and " not in stops[0].when
    return len(stops) > 1 and has_one_time and is_asked and Angle.WHICH_DAY not in asked.angles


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
