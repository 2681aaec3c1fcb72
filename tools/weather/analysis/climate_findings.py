"""What is usual at a place on some days of the year."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import NamedTuple

from tools.times.period import Span
from tools.weather.analysis.findings import Findings
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import OF_SNOW, Topic
from tools.weather.errors import WeatherError
from tools.weather.forecast import NormalDay
from tools.weather.locate import Located
from tools.weather.services import normals
from tools.weather.services.http import ServiceError

_NEIGHBOURS = 3
"""Days on each side that smooth one day's mean, which has only thirty samples."""
_A_WEEK, _A_SEASON = 7, 80
_IDEAL_HIGH = 24


class Usual(NamedTuple):
    """The means of a day's extremes, and the totals of the span."""

    span: Span
    high: float
    low: float
    precip: float
    wet_days: float
    snowfall: float | None

    @property
    def mean(self) -> float:
        return (self.high + self.low) / 2

    @property
    def discomfort(self) -> float:
        """Five degrees from the ideal count as much as one more wet day in a week."""
        return abs(self.high - _IDEAL_HIGH) / 5 + self.wet_days / self.span.length * _A_WEEK


@dataclass(frozen=True)
class ClimateFindings(Findings):
    asked: Asked
    usual: list[Usual]
    months: list[Usual]
    """Of one span that is a season or longer."""
    forecast_ends: date | None
    """Set if the normals stand in for days past the forecast."""


def find_climate(at: Located, spans: Sequence[Span], asked: Asked, forecast_ends: date | None) -> ClimateFindings:
    months = _months(spans[0]) if len(spans) == 1 and spans[0].length >= _A_SEASON else []
    found = find_usual(at, [*spans, *months], asked.topics)
    return ClimateFindings(at, normals.SOURCE, asked, found[: len(spans)], found[len(spans) :], forecast_ends)


def find_usual(at: Located, spans: Sequence[Span], topics: Collection[Topic]) -> list[Usual]:
    months = {day.month for span in spans for day in span.days}
    try:
        known = normals.normals(at.place, months, snow=any(topic in OF_SNOW for topic in topics))
    except ServiceError as error:
        raise WeatherError("weather_unavailable", cause=str(error)) from None
    return [_usual(span._replace(hours=None), known) for span in spans]


def _usual(span: Span, known: dict[int, normals.Month]) -> Usual:
    reach = _NEIGHBOURS if span.length < _A_WEEK else 0
    days: list[NormalDay] = []
    for day in span.days:
        month = known.get(day.month, {})
        if not (near := [month[each] for each in range(day.day - reach, day.day + reach + 1) if each in month]):
            raise WeatherError("no_data", service=normals.SOURCE.name, date=str(day))
        days.append(normals.mean_of(near))
    high, low, precip, wet_share, snowfall = zip(*days, strict=True)
    snow = None if None in snowfall else sum(snowfall)
    return Usual(span, fmean(high), fmean(low), sum(precip), sum(wet_share), snow)


def _months(span: Span) -> list[Span]:
    by_month: dict[tuple[int, int], list[date]] = {}
    for day in span.days:
        by_month.setdefault((day.year, day.month), []).append(day)
    return [Span(days[0], days[-1]) for days in by_month.values()]
