"""Open-Meteo's names for things, and its replies as typed data."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta, timezone
from math import fmod
from typing import Any
from zoneinfo import ZoneInfo

from tools.weather.air import GASES, PARTICLES, POLLENS, Air, AirSample
from tools.weather.conditions import Condition
from tools.weather.forecast import HOUR, Figures, Forecast, Source, Step
from tools.weather.units import BY_SYMBOL, Unit

SOURCE = Source("Open-Meteo.com", "https://open-meteo.com/", "CC BY 4.0")
AIR_SOURCE = SOURCE._replace(name="CAMS via Open-Meteo.com")

_AT_THE_STAMP = {
    "temperature": "temperature_2m",
    "feels_like": "apparent_temperature",
    "humidity": "relative_humidity_2m",
    "wind": "wind_speed_10m",
    "wind_from": "wind_direction_10m",
}
_BEFORE_THE_STAMP = {
    "condition": "weather_code",
    "precip": "precipitation",
    "precip_chance": "precipitation_probability",
    "gust": "wind_gusts_10m",
}
EXTRAS = {
    "uv": "uv_index",
    "snowfall": "snowfall",
    "snow_depth": "snow_depth",
    "dew_point": "dew_point_2m",
    "pressure": "pressure_msl",
    "visibility": "visibility",
}
OF_THE_SEA = {
    "sea_temperature": "sea_surface_temperature",
    "wave_height": "wave_height",
    "sea_level": "sea_level_height_msl",
}
_OVER_THE_HOUR = {*_BEFORE_THE_STAMP, "snowfall"}
_FROM_METRES = {"snow_depth": 100, "visibility": 0.001}
CURRENT = _AT_THE_STAMP | {"condition": "weather_code"}
DAILY = {
    "condition": "weather_code",
    "high": "temperature_2m_max",
    "low": "temperature_2m_min",
    "precip": "precipitation_sum",
    "precip_chance": "precipitation_probability_max",
    "wind": "wind_speed_10m_max",
    "gust": "wind_gusts_10m_max",
    "wind_from": "wind_direction_10m_dominant",
    "uv": "uv_index_max",
    "sunrise": "sunrise",
    "sunset": "sunset",
}
HOURLY = _AT_THE_STAMP | _BEFORE_THE_STAMP
SNOWFALL_BY_THE_DAY = {"snowfall": "snowfall_sum"}
_AIR = {name: name for name in ("us_aqi", *PARTICLES, *GASES, *POLLENS, "dust")}

_WMO_CODES = {
    Condition.CLEAR: [0],
    Condition.MOSTLY_CLEAR: [1],
    Condition.PARTLY_CLOUDY: [2],
    Condition.OVERCAST: [3],
    Condition.FOG: [45],
    Condition.FREEZING_FOG: [48],
    Condition.DRIZZLE: [51, 53, 55],
    Condition.FREEZING_DRIZZLE: [56, 57],
    Condition.LIGHT_RAIN: [61],
    Condition.RAIN: [63],
    Condition.HEAVY_RAIN: [65],
    Condition.FREEZING_RAIN: [66, 67],
    Condition.LIGHT_SNOW: [71],
    Condition.SNOW: [73],
    Condition.HEAVY_SNOW: [75, 86],
    Condition.SNOW_GRAINS: [77],
    Condition.SHOWERS: [80, 81],
    Condition.VIOLENT_SHOWERS: [82],
    Condition.SNOW_SHOWERS: [85],
    Condition.THUNDERSTORM: [95],
    Condition.SEVERE_THUNDERSTORM: [96, 97, 99],
}
_CONDITIONS = {code: condition for condition, codes in _WMO_CODES.items() for code in codes}


def parse_forecast(body: dict[str, Any], zone: str) -> Forecast:
    hours = dict(_rows(body, "hourly", HOURLY | EXTRAS | OF_THE_SEA))
    steps = [_step(time, row, hours.get(time + HOUR, {})) for time, row in hours.items()]
    now = next((Step(time, **row) for time, row in _rows(body, "current", CURRENT)), None)
    days = {
        (midnight + 12 * HOUR).astimezone(ZoneInfo(zone)).date(): _day(row)
        for midnight, row in _rows(body, "daily", DAILY | SNOWFALL_BY_THE_DAY)
        if _is_local_midnight(midnight, zone)
    }
    if not (steps or now or days):
        raise ValueError("no weather in the answer")
    return Forecast(SOURCE, steps, now, days)


def parse_ranges(body: Any) -> dict[date, Figures]:
    """By their labels, since a place may have changed its zone since: Lisbon was two hours ahead in 1993."""
    return {
        (midnight + timedelta(seconds=part["utc_offset_seconds"])).date(): Figures(**row)
        for part in (body if isinstance(body, list) else [body])
        for midnight, row in _rows(part, "daily", DAILY | SNOWFALL_BY_THE_DAY)
    }


def parse_air(body: dict[str, Any]) -> Air:
    def samples(block: str) -> Iterator[AirSample]:
        for time, row in _rows(body, block, _AIR):
            yield AirSample(time, {name: value for name, value in row.items() if value is not None})

    return Air(AIR_SOURCE, next(samples("current"), None), list(samples("hourly")))


def _step(start: datetime, row: dict[str, Any], next_row: dict[str, Any]) -> Step:
    at_start = {key: value for key, value in row.items() if key not in _OVER_THE_HOUR}
    return Step(start, **at_start, **{key: value for key, value in next_row.items() if key in _OVER_THE_HOUR})


def _is_local_midnight(instant: datetime, zone: str) -> bool:
    """Give or take daylight saving. A row that covers another zone's day is not this place's day."""
    local = instant.astimezone(ZoneInfo(zone))
    minutes_after = local.hour * 60 + local.minute
    return min(minutes_after, 24 * 60 - minutes_after) <= 60


def _day(row: dict[str, Any]) -> Figures:
    sunrise, sunset = row.get("sunrise"), row.get("sunset")
    if sunrise and sunset and (sunset - sunrise) / HOUR in (0, 24):
        row = row | {"sunrise": None, "sunset": None, "polar": "night" if sunset == sunrise else "day"}
    return Figures(**row)


def _rows(body: dict[str, Any], block: str, names: dict[str, str]) -> Iterator[tuple[datetime, dict[str, Any]]]:
    """A block's rows under our names, in metric units, by the instant of their stamp."""
    # One offset labels the whole answer, even across a change of the clocks.
    offset = timezone(timedelta(seconds=body["utc_offset_seconds"]))
    columns, units = body.get(block, {"time": []}), body.get(f"{block}_units", {})
    if block == "current" and block in body:
        columns = {name: [value] for name, value in columns.items()}

    def instant(stamp: str | int) -> datetime:
        if isinstance(stamp, str):
            return datetime.fromisoformat(stamp).replace(tzinfo=offset).astimezone(UTC)
        return datetime.fromtimestamp(stamp, UTC)

    def column(key: str, name: str) -> list[Any]:
        if key == "condition":
            return [None if code is None else _CONDITIONS.get(code, Condition.UNKNOWN) for code in columns[name]]
        read: Callable[[Any], Any] = float
        if key in ("sunrise", "sunset"):
            read = instant
        elif key in _FROM_METRES:
            read = Unit("m", _FROM_METRES[key]).to_metric
        elif unit := BY_SYMBOL.get(units.get(name)):
            read = unit.to_metric
        return [None if value is None else read(value) for value in columns[name]]

    # It reads its hours at the offset cut to whole hours, so India's "10:00" holds the values of 10:30.
    skew = timedelta(seconds=fmod(body["utc_offset_seconds"], 3600) if block == "hourly" else 0)
    present = {key: column(key, name) for key, name in names.items() if name in columns}
    for stamp, *values in zip(columns["time"], *present.values(), strict=True):
        yield instant(stamp) + skew, dict(zip(present, values, strict=True))
