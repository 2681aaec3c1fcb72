"""The one aggregator: from a forecast's hours to the figures of a day, or of any part of one."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from functools import lru_cache
from math import ceil
from statistics import fmean
from typing import NamedTuple
from zoneinfo import ZoneInfo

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


class _Overlap(NamedTuple):
    step: Step
    hours: float
    """How much of the step lies in the period."""


def instant(day: date, hour: int, zone: ZoneInfo) -> datetime:
    """By the wall clock, where 30 is 06:00 the next day. In UTC, so that a difference holds when the clocks change."""
    return (datetime.combine(day, time(), zone) + hour * HOUR).astimezone(UTC)


def whole_day(forecast: Forecast, day: date, at: Located) -> Period | None:
    """None if too little of the day is known."""
    known_since = at.now if forecast.lacks_the_past and day == at.today else None
    return _whole_day(forecast, day, at.zone, known_since)


def part_of_day(forecast: Forecast, day: date, hours: tuple[int, int], zone: ZoneInfo) -> Period | None:
    """The period is that of the steps that touch these hours, which may be longer or shorter. None if there is none."""
    touching = forecast.between(instant(day, hours[0], zone), instant(day, hours[1], zone))
    if not (steps := [step for step in touching if step.temperature is not None]):
        return None
    period = _aggregate(forecast, steps[0].start, steps[-1].end, zone, _ALL_HOURS)
    given = forecast.days.get(day, Figures())  # The sun's figures come only by the day.
    figures = replace(period.figures, uv=given.uv, sunrise=given.sunrise, sunset=given.sunset, polar=given.polar)
    return replace(period, figures=figures)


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
        condition=ours.condition or given.condition,
        humidity=ours.humidity,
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

    temperatures = [reading for each in known("temperature") for reading in _readings(each, start)]
    amounts = [(step.precip or 0) * hours / step.hours for step, hours in known("precip")]
    humidities = values("humidity")
    figures = Figures(
        condition=_condition(known("condition"), sum(amounts), zone, hours_out),
        high=max(temperatures, default=None),
        low=min(temperatures, default=None),
        humidity=fmean(humidities) if humidities else None,
        precip=sum(amounts) if amounts else None,
        precip_chance=max(values("precip_chance"), default=None),
        wind=max(values("wind"), default=None),
        gust=max(values("gust"), default=None),
    )
    return Period(start, end, figures, frozenset(step.condition for step, _ in overlaps if step.condition))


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
