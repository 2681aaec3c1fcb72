"""The weather for a place and a period."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from tools.times.months import year_span
from tools.times.period import Span, When, instant
from tools.weather.analysis.climate_findings import ClimateFindings, Usual, find_climate, find_usual
from tools.weather.analysis.fetching import extras_for, fetch_each
from tools.weather.analysis.findings import Findings
from tools.weather.analysis.periods import Period
from tools.weather.analysis.stretches import Stretch, present
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import Angle
from tools.weather.errors import WeatherError
from tools.weather.forecast import Forecast, Step
from tools.weather.locate import Located, locate
from tools.weather.services import met_norway, open_meteo

DAYS_WITH_HOURS = 3
_NEXT_MORNING = 30
_OUTLOOK_DAYS = 5
"""A card shows the days after those asked for, up to this many in all."""
_DAYS_TO_CHOOSE_FROM, _DAYS_TO_LOOK_BACK = 7, 20
_DAYS_WORTH_THE_NORMALS = 7
"""A few days past the forecast are not worth thirty calls."""


@dataclass(frozen=True)
class WeatherFindings(Findings):
    asked: Asked
    stretches: list[Stretch]
    """One for each span that has data."""
    is_about_now: bool
    usual: list[Usual]
    """For spans past the forecast, or to hold the first stretch against."""

    @property
    def forecast(self) -> Forecast:
        return self.stretches[0].forecast

    @cached_property
    def periods(self) -> list[tuple[date, Period]]:
        return [each for stretch in self.stretches for each in stretch.periods.items()]

    @cached_property
    def now(self) -> Step | None:
        """Only if the days include today."""
        today = next((each for each in self.stretches if self.at.today in each.periods), None)
        return present(today.forecast, self.at.now) if today else None

    @property
    def ahead(self) -> dict[date, Period]:
        first, last = min(day for day, _ in self.periods), max(day for day, _ in self.periods)
        following = Span(last + timedelta(1), first + timedelta(_OUTLOOK_DAYS - 1))
        found = Stretch.of(following, self.at, self.forecast) if first >= self.at.today else None
        return found.periods if found else {}

    @property
    def hours(self) -> list[Step]:
        """Of the first days, and on to the next morning, so that the last night is whole."""
        days, zone = [day for day, _ in self.periods][:DAYS_WITH_HOURS], self.at.zone
        start = instant(min(days), 0, zone)
        end = max(instant(max(days), _NEXT_MORNING, zone), self.periods[0][1].end)
        return [s for s in self.forecast.between(start, end) if start <= s.start and s.temperature is not None]

    @property
    def is_from_the_fallback(self) -> bool:
        return self.source == met_norway.SOURCE


def find_weather(city: str, date_words: str, count: int, asked: Asked) -> WeatherFindings | ClimateFindings:
    at = locate(city)
    when = at.when(date_words, count)
    known, beyond = split_at_the_horizon(at, when, asked)
    if not known:
        is_too_far = not when.is_usual and when.first > at.today
        return find_climate(at, beyond, asked, forecast_end(at) if is_too_far else None)

    forecasts = fetch_each(at, known, extras_for(asked))
    found = (Stretch.of(span, at, forecast) for span, forecast in zip(known, forecasts, strict=True))
    stretches, source = list(filter(None, found)), forecasts[0].source
    if not stretches and source == met_norway.SOURCE:
        raise WeatherError("weather_unavailable", cause=f"Open-Meteo failed; MET Norway lacks {known[0].first}")
    if not stretches:
        raise WeatherError("no_data", service=source.name, date=str(known[0].first))

    usual = []
    if Angle.USUAL in asked.angles:
        usual = find_usual(at, [stretches[0].span], asked.topics)
    elif beyond:
        with suppress(WeatherError):  # The forecast is still worth having, and a note names the days without.
            usual = find_usual(at, beyond, asked.topics)
    answered = {day for stretch in stretches for day in stretch.periods} | {
        day for each in usual for day in each.span.days
    }
    lacking = sorted({day for span in (*when.spans, *known) for day in span.days} - answered)
    return WeatherFindings(at, stretches[0].forecast.source, asked, stretches, when.is_now, usual, lacking=lacking)


def forecast_end(at: Located) -> date:
    return at.today + timedelta(open_meteo.FORECAST_DAYS - 1)


def split_at_the_horizon(at: Located, when: When, asked: Asked) -> tuple[list[Span], list[Span]]:
    """The spans that have weather, and those that have only normals."""
    if when.is_usual and Angle.USUAL not in asked.angles:
        return [], list(when.spans)
    if Angle.WHICH_MONTH in asked.angles and when.spans == (Span(at.today, at.today),):
        return [], [year_span(at.today.year)]
    end = forecast_end(at)
    if when.first < open_meteo.FIRST_DAY:
        raise WeatherError("out_of_range", date=str(when.first), first=str(open_meteo.FIRST_DAY), last=str(end))
    known, beyond = [], []
    for span in _widened(when, asked, at.today):
        if span.first <= end:
            known.append(span._replace(last=min(span.last, end)))
        rest = span._replace(first=max(span.first, end + timedelta(1)))
        if rest.length * 2 > span.length or rest.length >= _DAYS_WORTH_THE_NORMALS:
            beyond.append(rest)
    return known, beyond


def _widened(when: When, asked: Asked, today: date) -> tuple[Span, ...]:
    """An open "which day" or "when did it last" is not about today alone, and "Friday and Saturday" has one total."""
    days = sorted({day for span in when.spans for day in span.days})
    is_unbroken = len(days) == Span(when.first, when.last).length and not any(span.hours for span in when.spans)
    if is_unbroken and asked.angles - {Angle.SO_FAR} == {Angle.AMOUNT}:
        return (Span(when.first, when.last),)
    if when.spans != (Span(today, today),):
        return when.spans
    if Angle.SO_FAR in asked.angles and {Angle.START, Angle.WHICH_DAY} & asked.angles:
        return (Span(today - timedelta(_DAYS_TO_LOOK_BACK), today),)
    if Angle.WHICH_DAY in asked.angles:
        return (Span(today, today + timedelta(_DAYS_TO_CHOOSE_FROM - 1)),)
    return when.spans
