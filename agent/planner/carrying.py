"""What a question takes over from the one before: its topic, its place and its time."""

from dataclasses import replace

from agent.planner import comparing, tense
from agent.planner.itinerary import Stop
from agent.planner.plan import Plan
from agent.planner.question import Question
from agent.planner.shifting import in_the_future, shifted
from agent.planner.vocabulary import Role
from tools.times.when import followed_by, looking_back
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import Angle

_PARTS_OF_A_DAY = ("morning", "afternoon", "evening", "night")


def asked_of(question: Question, earlier: Plan) -> Asked:
    asked = question.asked
    if not (asked.topics or asked.limit):  # "And tomorrow?" asks the same, and "until when?" asks it another way.
        asked = replace(earlier.asked, angles=asked.angles or earlier.asked.angles - {Angle.SO_FAR})
    if comparing.chooses(question, asked) and comparing.names_several(question.when or earlier.when):
        asked = replace(asked, angles=asked.angles | {Angle.MOST})
    if tense.looks_back(question):
        asked = replace(asked, angles=asked.angles | {Angle.SO_FAR})
    return asked


def stops_of(question: Question, earlier: Plan, home: str | None) -> list[Stop]:
    if other := comparing.place_left_out(question, earlier, home):
        question = replace(question, stops=[Stop(other, question.when), *question.stops], follows_on=True)
    if question.stops:
        return [Stop(stop.place, when_of(question, stop, earlier)) for stop in question.stops]
    if question.possible_place:
        return []

    if earlier.places and Role.HERE not in question.roles:
        stops = (
            Stop(place, when_of(question, Stop(place, question.when), replace(earlier, when=when)))
            for place, when in earlier.stops
        )
        return list(dict.fromkeys(stops))
    if not home or (Role.THERE in question.roles and not question.says("there")):  # 我女儿那边 is not home.
        return []
    if question.compares_with_a_place and earlier.places:  # Is that colder than here?
        return [Stop(place, question.when or earlier.when) for place in (earlier.places[0], home)]
    return [Stop(home, when_of(question, Stop(home, question.when), earlier))]


def when_of(question: Question, stop: Stop, earlier: Plan) -> str:
    """Words for a tool's `date`."""
    said, before = stop.when, _time_before(question, earlier)
    if tense.is_about_now(question):
        return "now"
    if tense.is_timeless(question) and (said or not before):
        return f"usually {said}" if said else "climate"
    if not said:
        return before
    if Role.THAN in question.roles and question.says("last"):  # Was December colder than last?
        return f"{looking_back(said)} and last year"
    if question.compares_with_its_time:  # Is it colder than yesterday?
        return f"{before or 'today'} and {said}"
    if Role.WHICH in question.roles and said in _PARTS_OF_A_DAY:  # Which afternoon is best?
        return f"{before or 'next 7 days'} {said}"
    if moved := shifted(before, said, stop.place):
        return moved
    if tense.looks_back(question):
        said = looking_back(said)
    elif tense.looks_ahead(question):
        said = in_the_future(said, stop.place)
    return followed_by(before, said)


def _time_before(question: Question, earlier: Plan) -> str:
    """The last question's, if it still holds. A whole question about a new place starts afresh."""
    if earlier.when == "now":
        return "now" if question.is_fragment and not question.when else ""
    names_a_place = bool(question.places) or Role.HERE in question.roles
    if names_a_place and not (question.is_fragment or question.follows_on):
        return ""
    angles = question.asked.angles
    if Angle.WHICH_MONTH in angles:
        return ""
    has_several_days = comparing.names_several(earlier.when) or "week" in earlier.when or "周末" in earlier.when
    newly_asks_which_day = Angle.WHICH_DAY in angles - earlier.asked.angles and not question.when
    return "" if newly_asks_which_day and not has_several_days else earlier.when
