"""Which days can answer a topic. What is not known must never pass for dry, calm or good."""

from collections.abc import Callable

from tools.weather.analysis.periods import Period
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.topics import ACTIVITIES, Topic
from tools.weather.conditions import Condition


def _knows_the_sky(period: Period) -> bool:
    return bool(period.conditions - {Condition.UNKNOWN})


def _knows_the_rain(period: Period) -> bool:
    return period.figures.precip is not None or period.figures.precip_chance is not None or _knows_the_sky(period)


def _has(field: str) -> Callable[[Period], bool]:
    return lambda period: getattr(period.figures, field, None) is not None or bool(period.readings(field))


_NEEDS: dict[Topic, Callable[[Period], bool]] = {
    **dict.fromkeys((Topic.RAIN, Topic.DRY, Topic.UMBRELLA, *ACTIVITIES), _knows_the_rain),
    **dict.fromkeys((Topic.SKY, Topic.STARS, Topic.STORM, Topic.HAIL, Topic.FREEZING_RAIN, Topic.FOG), _knows_the_sky),
    Topic.VISIBILITY: _has("visibility"),
    Topic.SNOW_DEPTH: _has("snow_depth"),
    Topic.SEA_TEMPERATURE: _has("sea_temperature"),
    Topic.WAVES: _has("wave_height"),
    Topic.UV: _has("uv"),
}


def known_part(topic: Topic, stretch: Stretch, *, for_a_total: bool) -> Stretch | None:
    if for_a_total and topic is Topic.RAIN:
        return stretch.where(lambda period: period.figures.precip is not None)
    return stretch.where(_NEEDS[topic]) if topic in _NEEDS else stretch
