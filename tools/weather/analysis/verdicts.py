"""Judging an hour or a period: is it wet, cold or windy. None means that the service does not say."""

from enum import Enum, IntEnum, auto
from statistics import fmean

from tools.weather.analysis.periods import Period
from tools.weather.analysis.stretches import Stretch
from tools.weather.conditions import SKIES, Condition
from tools.weather.forecast import HOUR, Step
from tools.weather.units import wind_force

_CERTAIN, _LIKELY, _POSSIBLE = 70, 50, 30
_TRACE_MM, _SOAKING_MM = 0.05, 1
_WINDY_FORCE, _GALE_FORCE, _GALE_GUST_KMH = 5, 8, 75
_MODERATE_UV = 2.95
FREEZING, GREAT_HEAT = 0, 35
DAMP = 85
SUNNY = 1.4
"""The cloudiness below which it is."""
NOTABLE_CHANGE = 3
"""Degrees between one day and the next."""


class Wetness(IntEnum):
    DRY = auto()
    PERHAPS = auto()
    WET = auto()


class Warmth(Enum):
    """Each holds below its value, in °C."""

    FREEZING = 0
    COLD = 10
    COOL = 18
    MILD = 25
    WARM = 30
    HOT = float("inf")


def wetness(stretch: Stretch) -> Wetness | None:
    """That of its wettest day."""
    now, is_past = stretch.at.now, stretch.is_past
    each = (_wetness(period, is_past=is_past or period.end <= now) for period in stretch.periods.values())
    return max((found for found in each if found), default=None)


def _wetness(period: Period, *, is_past: bool) -> Wetness | None:
    amount, chance = period.figures.precip, period.figures.precip_chance
    if amount is None and chance is None and not period.conditions:
        return None
    some_falls = any(each.is_wet for each in period.conditions) if amount is None else amount >= _TRACE_MM
    if is_past:
        return Wetness.WET if some_falls else Wetness.DRY
    if chance is None:
        return Wetness.WET if some_falls else Wetness.DRY
    if some_falls:
        is_expected = chance >= (_POSSIBLE if (amount or 0) >= _SOAKING_MM else _LIKELY)
        return Wetness.WET if is_expected else Wetness.PERHAPS
    if chance >= _CERTAIN:
        return Wetness.WET
    return Wetness.PERHAPS if chance >= _POSSIBLE or any(each.is_storm for each in period.conditions) else Wetness.DRY


def falls_as_snow(period: Period) -> bool:
    wet = [condition for condition in period.conditions if condition.is_wet]
    return bool(wet) and all(condition.is_snow for condition in wet)


def warmth(celsius: float) -> Warmth:
    return next(each for each in Warmth if celsius < each.value)


def cloudiness(period: Period) -> float | None:
    """From 0, for a clear sky, to 3."""
    conditions = [step.condition for step in period.steps if step.condition] or list(period.conditions)
    conditions = [each for each in conditions if each is not Condition.UNKNOWN]
    overcast = len(SKIES) - 1
    return fmean(SKIES.index(each) if each in SKIES else overcast for each in conditions) if conditions else None


def is_windy(kmh: float) -> bool:
    return wind_force(kmh) >= _WINDY_FORCE


def is_gale(wind: float | None, gust: float | None) -> bool:
    return wind_force(wind or 0) >= _GALE_FORCE or (gust or 0) >= _GALE_GUST_KMH


def needs_sunscreen(uv: float) -> bool:
    return uv >= _MODERATE_UV


def is_dark(period: Period) -> bool:
    """The sun is down all through it."""
    sunrise, sunset = period.figures.sunrise, period.figures.sunset
    if not (sunrise and sunset):
        return period.figures.polar == "night"
    next_sunrise = sunrise + 24 * HOUR
    return period.end <= sunrise or (sunset <= period.start and period.end <= next_sunrise + HOUR)


def is_wet(step: Step) -> bool:
    if step.precip is None:
        return bool(step.condition and step.condition.is_wet)
    return step.precip >= _TRACE_MM


def is_dry(step: Step) -> bool:
    return (step.precip is not None or step.condition is not None) and not is_wet(step)


def is_snowy(step: Step) -> bool:
    return bool(step.snowfall or (step.condition and step.condition.is_snow))


def is_stormy(step: Step) -> bool:
    return bool(step.condition and step.condition.is_storm)


def may_hail(step: Step) -> bool:
    return step.condition is Condition.SEVERE_THUNDERSTORM


def is_glazing(step: Step) -> bool:
    return step.condition in (Condition.FREEZING_RAIN, Condition.FREEZING_DRIZZLE)


def is_foggy(step: Step) -> bool:
    return bool(step.condition and step.condition.is_fog)


def is_clear(step: Step) -> bool:
    return step.condition in (Condition.CLEAR, Condition.MOSTLY_CLEAR)


def is_freezing(step: Step) -> bool:
    return step.temperature is not None and step.temperature < FREEZING


def is_muggy(step: Step) -> bool:
    return step.humidity is not None and step.humidity >= DAMP


def is_blowing(step: Step) -> bool:
    return step.wind is not None and is_windy(step.wind)
