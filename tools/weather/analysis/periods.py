"""The one aggregator: from a forecast's hours to the figures of a day, or of any part of one."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache
from math import ceil
from statistics import fmean
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tools.times.period import instant
from tools.weather.conditions import SKIES, Condition
from tools.weather.forecast import HOUR, Figures, Forecast, Step
from tools.weather.locate import Located

_WAKING_HOURS, _ALL_HOURS = range(7, 21), range(24)
_WET_MM = 2
# China's grades for a day's rain, in mm.
_RAIN_GRADES = ((50, Condition.RAINSTORM), (25, Condition.HEAVY_RAIN), (10, Condition.RAIN))
_SHARE_THAT_MAY_LACK = 1 / 6


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime
    figures: Figures
    conditions: frozenset[Condition]
    """Those of every hour. A shower that does not name the day still calls for an umbrella."""
    steps: Sequence[Step]

    @property
    def mean_temperature(self) -> float | None:
        """Midway between the extremes, as in the normals."""
        low, high = self.figures.low, self.figures.high
        return None if low is None or high is None else (low + high) / 2

    def readings(self, name: str) -> list[tuple[float, datetime]]:
        """Of one of a step's fields, each with its time. A step that began earlier counts only if it is alone."""
        within = [step for step in self.steps if step.start >= self.start] or self.steps
        return [(value, step.start) for step in within if (value := getattr(step, name)) is not None]


class _Overlap(NamedTuple):
    step: Step
    hours: float
    """How much of the step lies in the period."""


def whole_day(forecast: Forecast, day: date, at: Located) -> Period | None:
    """None if too little of the day is known."""
    known_since = at.now if forecast.lacks_the_past and day == at.today else None
    return _whole_day(forecast, day, at.zone, known_since)


@lru_cache(256)
def part_of_day(forecast: Forecast, day: date, start: datetime, end: datetime, zone: ZoneInfo) -> Period | None:
    """As much of it as is known, or None. A step of several hours cannot be cut, so it widens the period."""
    if not (steps := [step for step in forecast.between(start, end) if step.temperature is not None]):
        return None
    first, last = steps[0], steps[-1]
    start = first.start if first.hours > 1 else max(start, first.start)
    end = last.end if last.hours > 1 else min(end, last.end)
    period = _aggregate(forecast, start, end, zone, _ALL_HOURS)
    given = forecast.days.get(day, Figures())  # The sun's times come only by the day.
    return replace(
        period, figures=replace(period.figures, sunrise=given.sunrise, sunset=given.sunset, polar=given.polar)
    )


def combined(periods: Sequence[Period]) -> Period:
    """The totals and extremes of several, in order."""
    if len(periods) == 1:
        return periods[0]

    def overall(name: str, how: Callable[[list[float]], float]) -> float | None:
        known = [value for period in periods if (value := getattr(period.figures, name)) is not None]
        return how(known) if known else None

    figures = Figures(
        high=overall("high", max),
        low=overall("low", min),
        humidity=overall("humidity", fmean),
        precip=overall("precip", sum),
        precip_chance=overall("precip_chance", max),
        wind=overall("wind", max),
        gust=overall("gust", max),
        uv=overall("uv", max),
        snowfall=overall("snowfall", sum),
    )
    conditions = frozenset(condition for period in periods for condition in period.conditions)
    steps = [step for period in periods for step in period.steps]
    return Period(periods[0].start, periods[-1].end, figures, conditions, list(dict.fromkeys(steps)))


@lru_cache(256)
def _whole_day(forecast: Forecast, day: date, zone: ZoneInfo, known_since: datetime | None) -> Period | None:
    period = _aggregate(forecast, instant(day, 0, zone), instant(day, 24, zone), zone, _WAKING_HOURS, known_since)
    ours, given = period.figures, forecast.days.get(day, Figures())
    figures = replace(
        given,
        # The service's extremes also see what lies between the hours.
        high=_first(given.high, ours.high),
        low=_first(given.low, ours.low),
        wind=_first(given.wind, ours.wind),
        gust=_first(given.gust, ours.gust),
        # Its totals run from 23:00 to 23:00, because rain is stamped at the end of its hour.
        precip=_first(ours.precip, given.precip),
        precip_chance=_first(ours.precip_chance, given.precip_chance),
        condition=ours.condition if Condition.UNKNOWN in period.conditions else ours.condition or given.condition,
        humidity=ours.humidity,
        uv=_first(given.uv, ours.uv),
        snowfall=ours.snowfall,
    )
    if figures.high is None and figures.low is None:
        return None
    named = {figures.condition} if figures.condition else set()
    return replace(period, figures=figures, conditions=period.conditions | named)


def _aggregate(
    forecast: Forecast,
    start: datetime,
    end: datetime,
    zone: ZoneInfo,
    hours_out: Container[int],
    known_since: datetime | None = None,
) -> Period:
    """`hours_out` are the hours of the clock in which someone would notice the sky."""
    overlaps = [
        _Overlap(step, (min(step.end, end) - max(step.start, start)) / HOUR) for step in forecast.between(start, end)
    ]
    wanted = (end - (known_since or start)) / HOUR
    enough = wanted - ceil(wanted * _SHARE_THAT_MAY_LACK)

    def known(field: str) -> list[_Overlap]:
        found = [each for each in overlaps if getattr(each.step, field) is not None]
        return found if sum(each.hours for each in found) >= enough else []

    def values(field: str) -> list[float]:
        return [getattr(each.step, field) for each in known(field)]

    def total(field: str) -> float | None:
        amounts = [getattr(step, field) * hours / step.hours for step, hours in known(field)]
        return sum(amounts) if amounts else None

    temperatures = [reading for each in known("temperature") for reading in _readings(each, start)]
    humidities, precip = values("humidity"), total("precip")
    figures = Figures(
        condition=_condition(known("condition"), precip or 0, zone, hours_out),
        high=max(temperatures, default=None),
        low=min(temperatures, default=None),
        humidity=fmean(humidities) if humidities else None,
        precip=precip,
        precip_chance=max(values("precip_chance"), default=None),
        wind=max(values("wind"), default=None),
        gust=max(values("gust"), default=None),
        uv=max(values("uv"), default=None),
        snowfall=total("snowfall"),
    )
    steps = [step for step, _ in overlaps]
    return Period(start, end, figures, frozenset(step.condition for step in steps if step.condition), steps)


def _first(preferred: float | None, other: float | None) -> float | None:
    return other if preferred is None else preferred


def _readings(overlap: _Overlap, period_start: datetime) -> list[float]:
    """A long step's extremes count for the period that holds most of it."""
    step = overlap.step
    extremes = [step.high, step.low] if overlap.hours * 2 >= step.hours else []
    at_start = [step.temperature] if step.start >= period_start else []
    return [reading for reading in (*extremes, *at_start) if reading is not None]


def _condition(overlaps: list[_Overlap], precip: float, zone: ZoneInfo, hours_out: Container[int]) -> Condition | None:
    """What someone who was out then would call it."""
    by_hour = [
        ((step.start + offset * HOUR).astimezone(zone).hour, step.condition)
        for step, hours in overlaps
        for offset in range(max(1, round(hours)))
        if step.condition
    ]
    if not (every := [condition for _, condition in by_hour]):
        return None
    noticed = [condition for hour, condition in by_hour if hour in hours_out] or every
    if _is_wet(every, noticed, precip):
        worst = _worst(every)
        grades = [grade for least, grade in _RAIN_GRADES if precip >= least and not worst.is_snow]
        return _worst([worst, *grades])
    if Condition.UNKNOWN in every:
        return None
    fog = [condition for condition in noticed if condition.is_fog]
    if _lasts(fog, noticed, hours=3):
        return _worst(fog)
    cloudiness = [SKIES.index(condition if condition in SKIES else Condition.OVERCAST) for condition in noticed]
    return SKIES[round(fmean(cloudiness))]


def _is_wet(every: list[Condition], noticed: list[Condition], precip: float) -> bool:
    """One hour of drizzle, or a little rain while people sleep, does not make a day wet. A hazard always does."""
    if not (wet := [condition for condition in every if condition.is_wet]):
        return False
    if _worst(wet).is_hazard or precip >= _WET_MM or _lasts(wet, every, hours=4):
        return True
    wet_while_out = [condition for condition in noticed if condition.is_wet]
    return _lasts(wet_while_out, noticed, hours=2) or any(each is not Condition.DRIZZLE for each in wet_while_out)


def _lasts(some: list[Condition], every: list[Condition], *, hours: int) -> bool:
    """For that many hours, or for half of a shorter period."""
    return len(some) >= min(hours, len(every) / 2)


def _worst(conditions: Iterable[Condition]) -> Condition:
    return max(conditions, key=lambda condition: condition.severity)
