"""From a forecast's hours to one of the place's days."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from statistics import fmean
from zoneinfo import ZoneInfo

from tools.weather.conditions import SKIES, Condition
from tools.weather.forecast import HOUR, Day, Forecast, Step

_WAKING_HOURS = range(7, 21)
_WET_DAY_MM = 2
# China's grades for a day's rain, in mm.
_RAIN_GRADES = ((50, Condition.RAINSTORM), (25, Condition.HEAVY_RAIN), (10, Condition.RAIN))
_HOURS_THAT_MAY_LACK = 4


def midnight(day: date, zone: ZoneInfo) -> datetime:
    """In UTC, where differences between times stay true across a change of the clocks."""
    return datetime.combine(day, time(), zone).astimezone(UTC)


def summarise(forecast: Forecast, day: date, now: datetime, zone: ZoneInfo) -> Day | None:
    """None if too little of the day is known. Today may lack the hours that have passed."""
    return _summary(forecast, day, zone, now if now.astimezone(zone).date() == day and not forecast.days else None)


@lru_cache(256)
def _summary(forecast: Forecast, day: date, zone: ZoneInfo, known_since: datetime | None) -> Day | None:
    start, end = midnight(day, zone), midnight(day + timedelta(1), zone)
    spans = [(step, (min(step.end, end) - max(step.start, start)) / HOUR) for step in forecast.between(start, end)]
    wanted = (end - (known_since or start)) / HOUR

    def known(field: str) -> list[tuple[Step, float]]:
        found = [(step, hours) for step, hours in spans if getattr(step, field) is not None]
        return found if sum(hours for _, hours in found) >= wanted - _HOURS_THAT_MAY_LACK else []

    def values(field: str) -> list[float]:
        return [getattr(step, field) for step, _ in known(field)]

    given = forecast.days.get(day, Day())
    temperatures = [reading for step, hours in known("temperature") for reading in _readings(step, hours, start)]
    high, low = (
        _first(given.high, max(temperatures, default=None)),
        _first(given.low, min(temperatures, default=None)),
    )
    if high is None and low is None:
        return None
    # The service's own totals run from 23:00 to 23:00, because rain is stamped at the end of its hour.
    amounts = [(step.precip or 0) * hours / step.hours for step, hours in known("precip")]
    precip = sum(amounts) if amounts else given.precip
    return replace(
        given,
        high=high,
        low=low,
        condition=_condition(known("condition"), precip or 0, zone) or given.condition,
        humidity=fmean(values("humidity")) if known("humidity") else None,
        precip=precip,
        precip_chance=max(values("precip_chance"), default=given.precip_chance),
        wind=_first(given.wind, max(values("wind"), default=None)),
        gust=_first(given.gust, max(values("gust"), default=None)),
    )


def _first(preferred: float | None, other: float | None) -> float | None:
    return other if preferred is None else preferred


def _readings(step: Step, hours: float, day_start: datetime) -> list[float]:
    """A long step's extremes count for the day that holds most of it."""
    extremes = [step.high, step.low] if hours * 2 >= step.hours else []
    at_start = [step.temperature] if step.start >= day_start else []
    return [reading for reading in (*extremes, *at_start) if reading is not None]


def worst(conditions: Iterable[Condition]) -> Condition:
    return max(conditions, key=lambda condition: condition.severity)


def _condition(spans: Sequence[tuple[Step, float]], precip: float, zone: ZoneInfo) -> Condition | None:
    """What someone who was out that day would call it. A hazard at any hour always counts."""
    hours = [
        ((step.start + offset * HOUR).astimezone(zone).hour, step.condition)
        for step, overlap in spans
        for offset in range(max(1, round(overlap)))
        if step.condition
    ]
    if not hours:
        return None
    daytime = [condition for hour, condition in hours if hour in _WAKING_HOURS] or [each for _, each in hours]
    wet = [condition for _, condition in hours if condition.is_wet]
    wet_by_day = [condition for condition in daytime if condition.is_wet]
    if wet and (
        worst(wet).is_hazard
        or precip >= _WET_DAY_MM
        or len(wet) >= 4
        or len(wet_by_day) >= 2
        or any(condition is not Condition.DRIZZLE for condition in wet_by_day)
    ):
        graded = [grade for least, grade in _RAIN_GRADES if precip >= least and not worst(wet).is_snow]
        return worst([*wet, *graded])
    if len(fog := [condition for condition in daytime if condition.is_fog]) >= 3:
        return worst(fog)
    return SKIES[round(fmean(min(condition.severity, len(SKIES) - 1) for condition in daytime))]
