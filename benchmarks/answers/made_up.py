"""Made-up weather: a pure function of place and local hour. It is plausible, and describes nowhere real.

In a half-hour zone, hour 10 runs from 10:30 to 11:30, as a weather model's hours do.
"""

import math
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from benchmarks.answers.sites import Site, site_at
from tests.stand_ins.weather import WeatherServer

FOG, SNOW, STORM = 45, 73, 95
_LIGHT_RAIN, _RAIN = 61, 63
_CM_OF_SNOW_IN_A_MM = 0.7
_HOUR = timedelta(hours=1)


class Hour(NamedTuple):
    """In Open-Meteo's units. What falls, falls in the hour that begins here."""

    temperature: float
    feels_like: float
    humidity: int
    dew_point: float
    code: int
    precipitation: float
    snowfall: float
    snow_depth: float
    wind: float
    gust: float
    pressure: float
    visibility: float
    uv: float
    sea: float
    waves: float
    pm2_5: float


def hour_at(site: Site, day: date, hour: int) -> Hour:
    """The hour may lie before the day or after it."""
    return _day(site.latitude, site.longitude, day + timedelta(hour // 24))[hour % 24]


@lru_cache(maxsize=4096)
def _day(latitude: float, longitude: float, day: date) -> list[Hour]:
    dice = Random(f"{latitude} {longitude} {day}")
    summer = math.cos((day.timetuple().tm_yday - 200) / 365 * math.tau) * math.copysign(1, latitude)
    usual = 33 - 0.52 * abs(latitude) + 0.31 * abs(latitude) * summer + 2 * math.sin(longitude)
    mean, swing = usual + dice.uniform(-5, 5), dice.uniform(3, 6)
    wet, rate = _wet_hours(dice), dice.uniform(0.8, 3.5)
    is_stormy, is_foggy = mean > 14 and dice.random() < 0.4, dice.random() < 0.3
    breeze, sky, sun = dice.choice((8, 12, 16, 42)) + dice.uniform(0, 6), dice.randrange(4), dice.uniform(0.6, 1)
    damp, pressure, sight = dice.uniform(45, 75), dice.uniform(996, 1030), dice.uniform(9, 30)
    sea, waves, dust = max(2, usual + dice.uniform(1, 4)), dice.uniform(0.3, 2.6), dice.uniform(6, 120)
    lying = dice.uniform(0.05, 0.7) if usual < 2 else 0

    hours = []
    for hour in range(24):
        daytime = math.cos((hour - 15) / 24 * math.tau)
        temperature, wind = mean + swing * daytime, breeze * (0.8 + 0.2 * daytime)
        falls = round(rate * (0.8 + 0.2 * (hour % 3)), 1) if hour in wet else 0.0
        if not falls:
            code = FOG if is_foggy and 4 <= hour < 9 else sky
        elif mean < 1:
            code = SNOW
        else:
            code = STORM if is_stormy else _RAIN if falls > 2.5 else _LIGHT_RAIN
        snowfall = round(falls * _CM_OF_SNOW_IN_A_MM, 2) if code == SNOW else 0.0
        lying += snowfall / 100
        humidity = 94 if falls or code == FOG else round(damp - 12 * daytime)
        height_of_sun = max(0, math.cos((hour - 12) / 12 * math.pi))
        hours.append(
            Hour(
                temperature=round(temperature, 1),
                feels_like=round(temperature + (3 if mean > 24 else -2 - wind / 10), 1),
                humidity=humidity,
                dew_point=round(temperature - (100 - humidity) / 5, 1),
                code=code,
                precipitation=falls,
                snowfall=snowfall,
                snow_depth=round(lying, 2),
                wind=round(wind, 1),
                gust=round(wind * 1.6, 1),
                pressure=round(pressure + hour / 6, 1),
                visibility=300 if code == FOG else 4000 if falls else round(sight) * 1000,
                uv=round(max(1, usual / 2.8) * sun * height_of_sun, 1),
                sea=round(sea + 0.3 * daytime, 1),
                waves=round(waves * (1 + hour / 80), 1),
                pm2_5=round(dust * (1 - 0.1 * daytime), 1),
            )
        )
    return hours


def _wet_hours(dice: Random) -> set[int]:
    """Never the last hour, which Open-Meteo's daily total counts in the next day."""
    hours: set[int] = set()
    for _ in range(dice.choice((0, 0, 0, 1, 1, 2))):
        start = dice.randrange(21)
        hours.update(range(start, min(23, start + dice.randint(3, 7))))
    return hours


class MadeUpServer(WeatherServer):
    def row(self, latitude: float, longitude: float, stamp: datetime) -> dict[str, Any]:
        site = site_at(latitude, longitude)
        zone = ZoneInfo(site.zone)
        # Stamps keep today's offset across a change of the clocks.
        offset = datetime.now(zone).utcoffset() or timedelta()
        local = stamp.replace(tzinfo=timezone(offset)).astimezone(zone)
        if is_the_present := stamp.minute > 0:
            local -= offset % _HOUR
        at = hour_at(site, local.date(), local.hour)
        ended = at if is_the_present else hour_at(site, local.date(), local.hour - 1)
        return super().row(latitude, longitude, stamp) | {
            "weather_code": ended.code,
            "precipitation": ended.precipitation,
            "precipitation_probability": 85 if ended.precipitation else 5,
            "snowfall": ended.snowfall,
            "wind_gusts_10m": ended.gust,
            "temperature_2m": at.temperature,
            "apparent_temperature": at.feels_like,
            "relative_humidity_2m": at.humidity,
            "dew_point_2m": at.dew_point,
            "wind_speed_10m": at.wind,
            "uv_index": at.uv,
            "snow_depth": at.snow_depth,
            "pressure_msl": at.pressure,
            "visibility": at.visibility,
            "sea_surface_temperature": at.sea,
            "wave_height": at.waves,
            "pm2_5": at.pm2_5,
            "pm10": round(at.pm2_5 * 1.4, 1),
            "us_aqi": round(25 + at.pm2_5 * 1.5),
        }
