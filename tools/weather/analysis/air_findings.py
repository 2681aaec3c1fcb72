"""The air quality for a place and some days."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from tools.weather.analysis.findings import Findings, days_lacking
from tools.weather.errors import WeatherError
from tools.weather.forecast import HOUR, AirSample
from tools.weather.locate import MOST_DAYS, locate
from tools.weather.services import open_meteo
from tools.weather.services.http import ServiceError

_LEAST_HOURS = 12


class AirFigures(NamedTuple):
    """The highest index, and the mean of each kind of particle."""

    us_aqi: float
    pm2_5: float | None
    pm10: float | None


@dataclass(frozen=True)
class AirFindings(Findings):
    now: AirFigures | None
    days: dict[date, AirFigures]


def find_air(city: str, date_words: str, count: int) -> AirFindings:
    at = locate(city)
    first, last = at.today - timedelta(open_meteo.AIR_PAST_DAYS), at.today + timedelta(open_meteo.AIR_DAYS - 1)
    asked = at.days(date_words, count, first, last)
    try:
        air = open_meteo.air_quality(at.place, (at.today - asked[0]).days)
    except ServiceError as error:
        raise WeatherError("weather_unavailable", cause=str(error)) from None
    dated = [(hour.time.astimezone(at.zone).date(), hour) for hour in air.hours if hour.us_aqi is not None]
    by_day = {day: [hour for its_day, hour in dated if its_day == day] for day in asked[:MOST_DAYS]}
    days = {day: _figures(hours) for day, hours in by_day.items() if len(hours) >= _LEAST_HOURS}
    is_current = air.now and air.now.us_aqi is not None and abs(at.now - air.now.time) < 2 * HOUR
    now = _figures([air.now]) if air.now and is_current and at.today in days else None
    return AirFindings(at, air.source, now, days, lacking=days_lacking(asked, days, air.source))


def _figures(samples: Sequence[AirSample]) -> AirFigures:
    return AirFigures(
        us_aqi=max(sample.us_aqi or 0 for sample in samples),
        pm2_5=_mean(sample.pm2_5 for sample in samples),
        pm10=_mean(sample.pm10 for sample in samples),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
