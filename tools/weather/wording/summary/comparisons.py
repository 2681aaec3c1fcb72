"""Questions that set times against each other: which is warmest, is it colder, when does it turn."""

from collections.abc import Sequence

from tools.runtime.language import Text
from tools.weather.analysis.rankings import ranked_by
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic
from tools.weather.wording.summary import choices, warmth
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.voice import Voice

OF_WARMTH = (Topic.TEMPERATURE, Topic.COLD, Topic.HEAT, Topic.HIGH, Topic.LOW, Topic.WEATHER)
_EXTREMES = {Topic.HEAT: Topic.HIGH, Topic.COLD: Topic.LOW}


def comparison_of(topic: Topic, asked: Asked, stretches: Sequence[Stretch], voice: Voice) -> Statement | None:
    """None if the question is not one of these."""
    angles, first, is_alone = asked.angles - {Angle.SO_FAR, Angle.AMOUNT}, stretches[0], len(stretches) == 1
    if topic in OF_WARMTH and Angle.CHANGE in angles:
        if is_alone:
            return _change(topic, angles, first, voice)
        if len(stretches) == 2 and topic is not Topic.WEATHER and Angle.MOST not in angles:
            return warmth.difference(voice, *stretches)
    if topic in _EXTREMES and Angle.END in angles:  # The cold ends when it turns warmer.
        return warmth.next_change(choices.OPPOSITES[topic], voice, first.onwards() or first)
    if topic in _EXTREMES and angles == {Angle.MOST} and is_alone and first.is_one_day:
        return warmth.extreme(_EXTREMES[topic], voice, first)

    # "Which day does it rain" asks for the days on which it does, and "which day is hot" for the hottest.
    asks_when = topic in (*OF_WARMTH, *ACTIVITIES) and not angles.isdisjoint({Angle.WHICH_DAY, Angle.START})
    is_a_choice = asks_when or Angle.MOST in angles or (Angle.CHANGE in angles and not is_alone)
    measure = ranked_by(topic)
    if measure is Topic.RAIN and not any(each.whole.figures.precip for each in stretches):
        return None  # No day is the wettest.
    return choices.pick(measure, voice, stretches, least=Angle.LEAST in angles) if measure and is_a_choice else None


def _change(topic: Topic, angles: frozenset[Angle], stretch: Stretch, voice: Voice) -> Statement:
    if Angle.START in angles and stretch.is_one_day and stretch.is_under_way:
        stretch = stretch.onwards() or stretch
    if len(days := stretch.each_day()) == 2 and not angles & {Angle.START, Angle.WHICH_DAY}:  # From Thursday to Friday.
        return warmth.difference(voice, days[1], days[0])
    if not stretch.is_one_day:
        return warmth.next_change(topic, voice, stretch, greatest=Angle.MOST in angles)
    if before := stretch.shifted(-1):
        return warmth.difference(voice, stretch, before)
    return no_figure(voice, Text("the change", "气温变化"), stretch)
