"""Judging a period: is it wet, cold or windy. None means that the service does not say."""

from enum import Enum, auto

from tools.weather.analysis.periods import Period
from tools.weather.forecast import Figures
from tools.weather.units import wind_force

_LIKELY, _POSSIBLE = 60, 30
_TRACE_MM = 0.05
_WINDY_FORCE = 5
_MODERATE_UV = 2.95


class Wetness(Enum):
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


def wetness(period: Period, *, is_past: bool) -> Wetness | None:
    figures = period.figures
    if figures.precip is None and figures.precip_chance is None and not period.conditions:
        return None
    some_falls = (figures.precip or 0) >= _TRACE_MM or any(condition.is_wet for condition in period.conditions)
    if is_past:
        return Wetness.WET if some_falls else Wetness.DRY
    chance = figures.precip_chance or 0
    if chance >= _LIKELY or (figures.condition and figures.condition.is_wet):
        return Wetness.WET
    return Wetness.PERHAPS if some_falls or chance >= _POSSIBLE else Wetness.DRY


def falls_as_snow(period: Period) -> bool:
    wet = [condition for condition in period.conditions if condition.is_wet]
    return bool(wet) and all(condition.is_snow for condition in wet)


def mean_temperature(figures: Figures) -> float | None:
    return None if figures.low is None or figures.high is None else (figures.low + figures.high) / 2


def warmth(celsius: float) -> Warmth:
    return next(each for each in Warmth if celsius < each.value)


def is_windy(figures: Figures) -> bool | None:
    return None if figures.wind is None else wind_force(figures.wind) >= _WINDY_FORCE


def needs_sunscreen(figures: Figures) -> bool | None:
    return None if figures.uv is None else figures.uv >= _MODERATE_UV
