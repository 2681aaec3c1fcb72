"""The warmest, wettest or best of several days, hours or places."""

from collections.abc import Callable, Sequence

from tools.weather.analysis import activities, verdicts
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.topics import ACTIVITIES, Topic
from tools.weather.forecast import HOUR

_SAME = 0.05
_AN_OUTING, _TOO_LATE = 2, 7 * HOUR


def _least(value: float | None) -> float | None:
    return None if value is None else -value


def _highest(name: str) -> Callable[[Stretch], float | None]:
    return lambda stretch: max((value for value, _ in stretch.whole.readings(name)), default=None)


def _dryness(stretch: Stretch) -> float | None:
    figures = stretch.whole.figures
    return None if figures.precip is None else -figures.precip - (figures.precip_chance or 0) / 100


def _swing(stretch: Stretch) -> float | None:
    low, high = stretch.whole.figures.low, stretch.whole.figures.high
    return None if low is None or high is None else high - low


def _suits(activity: Topic) -> Callable[[Stretch], float]:
    return lambda stretch: -activities.outlook(activity, activities.hours_for(activity, stretch)).penalty


MEASURES: dict[Topic, Callable[[Stretch], float | None]] = {
    Topic.HEAT: lambda stretch: stretch.whole.figures.high,
    Topic.COLD: lambda stretch: _least(stretch.whole.figures.low),
    Topic.SWING: _swing,
    Topic.GUSTS: lambda stretch: stretch.whole.figures.gust,
    Topic.RAIN: lambda stretch: stretch.whole.figures.precip,
    Topic.DRY: _dryness,
    Topic.SNOW: lambda stretch: stretch.whole.figures.snowfall,
    Topic.WIND: lambda stretch: stretch.whole.figures.wind,
    Topic.SKY: lambda stretch: _least(verdicts.cloudiness(stretch.whole)),
    Topic.HUMIDITY: lambda stretch: stretch.whole.figures.humidity,
    Topic.UV: lambda stretch: stretch.whole.figures.uv,
    Topic.SNOW_DEPTH: _highest("snow_depth"),
    Topic.WAVES: _highest("wave_height"),
    Topic.SEA_TEMPERATURE: _highest("sea_temperature"),
    **{activity: _suits(activity) for activity in ACTIVITIES},
}
"""How much of each topic a stretch has."""
_RANKED_AS = {
    Topic.WEATHER: Topic.OUTDOORS,
    Topic.TEMPERATURE: Topic.HEAT,
    Topic.HIGH: Topic.HEAT,
    Topic.LOW: Topic.COLD,
    Topic.FROST: Topic.COLD,
}


def ranked_by(topic: Topic) -> Topic | None:
    """The topic whose measure ranks this one."""
    return topic if topic in MEASURES else _RANKED_AS.get(topic)


def candidates(stretches: Sequence[Stretch], topic: Topic) -> list[Stretch]:
    """Several spans themselves, the days of one span, or the hours of one day."""
    first, is_a_plan = stretches[0], topic in ACTIVITIES
    if len(stretches) > 1:
        return list(stretches)
    if first.is_one_day:
        windows = activities.hours_for(topic, first).windows(_AN_OUTING) if is_a_plan else first.windows(1)
        return list(windows) or [first]
    if is_a_plan and not first.is_past:  # Nobody can plan for a day that is nearly over.
        return [day for day in first.each_day() if day.whole.end - first.at.now > _TOO_LATE] or [first]
    return first.each_day()


def foremost(candidates: Sequence[Stretch], topic: Topic, *, least: bool = False) -> list[Stretch]:
    """All that tie for the most, in their order. None if there is no figure."""
    measured = [
        (-value if least else value, each) for each in candidates if (value := MEASURES[topic](each)) is not None
    ]
    most = max((value for value, _ in measured), default=0)
    return [each for value, each in measured if most - value < _SAME]
