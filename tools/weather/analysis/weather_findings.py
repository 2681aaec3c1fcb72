"""The weather for a place and some days."""

from dataclasses import dataclass
from datetime import date, timedelta

from tools.weather.analysis.findings import Findings, days_lacking
from tools.weather.analysis.periods import Period, instant, whole_day
from tools.weather.errors import WeatherError
from tools.weather.forecast import HOUR, Forecast, Step
from tools.weather.locate import MOST_DAYS, Located, locate
from tools.weather.services import met_norway, open_meteo
from tools.weather.services.http import ServiceError

DAYS_WITH_HOURS = 3
_NEXT_MORNING = 30
_OUTLOOK_DAYS = 5
"""A card shows the days after those asked for, up to this many in all."""
_RECENT_DAYS = 21
"""Older days come from the archive. The longest span then ends before the archive's five-day lag."""


@dataclass(frozen=True)
class WeatherFindings(Findings):
    forecast: Forecast
    now: Step | None
    """Only if the days include today."""
    days: dict[date, Period]
    ahead: dict[date, Period]
    hours: list[Step]
    """Of the first days, and on to the next morning, so that the last night is whole."""

    @property
    def is_from_the_fallback(self) -> bool:
        return self.source == met_norway.SOURCE


def find_weather(city: str, date_words: str, count: int) -> WeatherFindings:
    at = locate(city)
    asked = at.days(date_words, count, open_meteo.FIRST_DAY, at.today + timedelta(open_meteo.FORECAST_DAYS - 1))
    wanted = asked[:MOST_DAYS]
    forecast = _fetch(at, wanted)
    days = _known_days(forecast, wanted, at)
    if not days and forecast.source == met_norway.SOURCE:
        raise WeatherError("weather_unavailable", cause=f"Open-Meteo failed; MET Norway lacks {wanted[0]}")
    following = [wanted[0] + timedelta(offset) for offset in range(len(wanted), _OUTLOOK_DAYS)]
    return WeatherFindings(
        at,
        forecast.source,
        forecast,
        now=_present(forecast, at) if at.today in days else None,
        days=days,
        ahead=_known_days(forecast, following, at) if wanted[0] >= at.today else {},
        hours=_hours(forecast, wanted[:DAYS_WITH_HOURS], at),
        lacking=days_lacking(asked, days, forecast.source),
    )


def from_open_meteo(at: Located, days: list[date]) -> Forecast:
    if (days_back := (at.today - days[0]).days) > _RECENT_DAYS:
        return open_meteo.archive(at.place, days[0], days[-1])
    return open_meteo.forecast(at.place, days_back)


def _fetch(at: Located, days: list[date]) -> Forecast:
    try:
        return from_open_meteo(at, days)
    except ServiceError as error:
        causes = [str(error)]
    if days[-1] >= at.today:
        try:
            return met_norway.forecast(at.place)
        except ServiceError as error:
            causes.append(str(error))
    raise WeatherError("weather_unavailable", cause="; ".join(causes))


def _known_days(forecast: Forecast, days: list[date], at: Located) -> dict[date, Period]:
    return {day: period for day in days if (period := whole_day(forecast, day, at))}


def _hours(forecast: Forecast, days: list[date], at: Located) -> list[Step]:
    start, end = instant(days[0], 0, at.zone), instant(days[-1], _NEXT_MORNING, at.zone)
    return [step for step in forecast.between(start, end) if start <= step.start and step.temperature is not None]


def _present(forecast: Forecast, at: Located) -> Step | None:
    near = forecast.between(at.now - HOUR, at.now + HOUR)
    options = (step for step in (forecast.now, *near) if step and step.temperature is not None)
    return next((step for step in options if abs(at.now - step.start) < HOUR), None)
