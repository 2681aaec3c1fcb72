"""What a question sets against what: two places, two times, or the last two that were talked about."""

from collections.abc import Sequence
from dataclasses import replace

from agent.planner.itinerary import Stop
from agent.planner.plan import Plan
from agent.planner.question import Question
from agent.planner.vocabulary import Role
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_OF_DEGREE = {Topic.COLD, Topic.HEAT, *ACTIVITIES}


def names_several(when: str) -> bool:
    return " and " in when


def with_the_one_before(question: Question, earlier: Plan) -> Plan:
    """A bare "which is warmer?" is about the last two places, or the last two times."""
    if question.places or question.when or len(earlier.places) != 1 or not earlier.stop_before:
        return earlier
    if not _asks_which(question, question.asked):
        return earlier
    place, when = earlier.stop_before
    if place != earlier.places[0]:
        return replace(earlier, places=[place, *earlier.places])
    if when != earlier.when:
        return replace(earlier, when=f"{when or 'today'} and {earlier.when or 'today'}")
    return earlier


def place_left_out(question: Question, earlier: Plan, home: str | None) -> str | None:
    """Is it colder than Oslo? After the weather in Rome: is Oslo warmer?"""
    angles = question.asked.angles
    follows_another = bool(earlier.places) and Angle.CHANGE in angles and not (question.when or Angle.START in angles)
    if len(question.stops) != 1 or not (question.compares_with_a_place or follows_another):
        return None
    other = earlier.places[0] if earlier.places and Role.HERE not in question.roles else home
    return None if other in question.places else other


def chooses(question: Question, asked: Asked) -> bool:
    """明天冷还是后天冷 does. "Will it rain on Monday or Tuesday?" asks about each."""
    is_of_degree = _OF_DEGREE.issuperset(asked.topics) and not asked.limit
    return _asks_which(question, asked) or (is_of_degree and question.says("or", "还是"))


def compares_places(question: Question, asked: Asked, stops: Sequence[Stop]) -> bool:
    times = {stop.when for stop in stops}
    if len(stops) < 2 or len(times) > 1 or names_several(stops[0].when) or Angle.WHICH_DAY in asked.angles:
        return False
    is_comparative = not asked.angles.isdisjoint({Angle.CHANGE, Angle.MOST})
    return is_comparative or Role.WHERE in question.roles or chooses(question, asked)


def _asks_which(question: Question, asked: Asked) -> bool:
    return Role.WHICH in question.roles or {Angle.WHICH_DAY, Angle.CHANGE} <= asked.angles
