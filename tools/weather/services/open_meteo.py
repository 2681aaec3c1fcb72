"""Open-Meteo: the forecast, the archive, the sea and air quality."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta, timezone
from functools import partial
from math import fmod
from typing import Any
from zoneinfo import ZoneInfo

from tools.places import Place
from tools.runtime import context
from tools.weather.air import GASES, PARTICLES, POLLENS, Air, AirSample
from tools.weather.conditions import Condition
from tools.weather.forecast import HOUR, Figures, Forecast, Source, Step
from tools.weather.services.cache import shared
from tools.weather.services.http import Service
from tools.weather.services.place_lists import PlaceLists
from tools.weather.services.request_queue import RequestQueue
from tools.weather.units import BY_SYMBOL, Unit

SOURCE = Source("Open-Meteo.com", "https://open-meteo.com/", "CC BY 4.0")
AIR_SOURCE = SOURCE._replace(name="CAMS via Open-Meteo.com")
FORECAST_DAYS, AIR_DAYS, AIR_PAST_DAYS = 16, 5, 90
FIRST_DAY = date(1940, 1, 1)

# It runs one request for an address and queues four. The next is refused.
_QUEUE = RequestQueue(at_once=4, most_together=16)
_SERVICE = Service("Open-Meteo", seconds=4, queue=_QUEUE, batching=PlaceLists())
_SLOW_SERVICE = Service("Open-Meteo", seconds=7, queue=_QUEUE, batching=PlaceLists())
_SEA_SERVICE = Service("Open-Meteo", seconds=4, queue=_QUEUE)
_SLOWEST_SERVICE = Service("Open-Meteo", seconds=15, retries=1, queue=_QUEUE)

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
_EXTRAS = {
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
_CURRENT = _AT_THE_STAMP | {"condition": "weather_code"}
_DAILY = {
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
_HOURLY = _AT_THE_STAMP | _BEFORE_THE_STAMP
_SUMMED_FROM_THE_HOURS = ("condition", "precip", "precip_chance")
"""So a forecast does not ask for them by the day. Each variable costs quota."""
_NOT_IN_THE_ARCHIVE = ("precip_chance", "uv", "visibility")
_SNOWFALL_BY_THE_DAY = {"snowfall": "snowfall_sum"}
_SEA_DAYS = 8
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


def forecast(place: Place, days_back: int, extras: Collection[str] = ()) -> Forecast:
    """Days are counted, not dated: the service checks dates against UTC's calendar, not the place's."""
    query = _on_the_ground(place) | {
        "current": ",".join(_CURRENT.values()),
        "hourly": ",".join(_hourly(extras).values()),
        "daily": ",".join(name for key, name in _DAILY.items() if key not in _SUMMED_FROM_THE_HOURS),
        # One more, because its first row can be a day late in a half-hour zone.
        "past_days": max(days_back, 1) + 1,
        "forecast_days": FORECAST_DAYS,
    }
    return _get(_SERVICE, _url("api", "forecast"), query, partial(parse_forecast, zone=place.timezone))


def archive(place: Place, first: date, last: date, extras: Collection[str] = (), *, by_the_hour: bool) -> Forecast:
    hourly = {"hourly": ",".join(name for key, name in _hourly(extras).items() if key not in _NOT_IN_THE_ARCHIVE)}
    # A day each side: the last hour's rain is stamped on the next day, and labels ignore daylight saving.
    query = _on_the_ground(place) | {
        **(hourly if by_the_hour else {}),
        "daily": ",".join(name for key, name in _DAILY.items() if key not in _NOT_IN_THE_ARCHIVE),
        "start_date": max(first - timedelta(1), FIRST_DAY).isoformat(),
        "end_date": (last + timedelta(1)).isoformat(),
    }
    return _get(_SLOW_SERVICE, _url("archive-api", "archive"), query, partial(parse_forecast, zone=place.timezone))


def days_of_many_years(place: Place, ranges: Sequence[tuple[date, date]], *, snow: bool) -> dict[date, Figures]:
    """Each range counts as one call, up to about a month long. All thirty years as one range count as 235."""
    names = [_DAILY[key] for key in ("high", "low", "precip")] + (list(_SNOWFALL_BY_THE_DAY.values()) if snow else [])
    query = _on_the_ground(place) | {
        "daily": ",".join(names),
        "models": "era5_seamless",  # The default mixes in another model from 2017.
        "start_date": ",".join(first.isoformat() for first, _ in ranges),
        "end_date": ",".join(last.isoformat() for _, last in ranges),
    }

    def parse(body: Any) -> dict[date, Figures]:
        # By their labels, since a place may have changed its zone since: Lisbon was two hours ahead in 1993.
        return {
            (midnight + timedelta(seconds=part["utc_offset_seconds"])).date(): Figures(**row)
            for part in (body if len(ranges) > 1 else [body])
            for midnight, row in _rows(part, "daily", _DAILY | _SNOWFALL_BY_THE_DAY)
        }

    return _get(_SLOWEST_SERVICE, _url("archive-api", "archive"), query, parse)


def sea(place: Place, days_back: int, extras: Collection[str]) -> Forecast:
    """Of the nearest stretch of sea. Far inland, every value is None."""
    query = _where(place) | {
        "hourly": ",".join(name for key, name in OF_THE_SEA.items() if key in extras),
        "past_days": max(days_back, 1) + 1,
        "forecast_days": _SEA_DAYS,
    }
    return _get(_SEA_SERVICE, _url("marine-api", "marine"), query, partial(parse_forecast, zone=place.timezone))


def air_quality(place: Place, days_back: int, *, pollen: bool = False, dust: bool = False) -> Air:
    wanted = ["us_aqi", *PARTICLES]
    if place.country_code == "CN":
        wanted += GASES  # China's index needs them.
    if pollen:
        wanted += POLLENS
    if dust:
        wanted.append("dust")
    names = ",".join(wanted)
    days = {"past_days": max(days_back, 0) + 1, "forecast_days": AIR_DAYS}
    query = _where(place) | {"current": names, "hourly": names} | days
    return _get(_SLOW_SERVICE, _url("air-quality-api", "air-quality"), query, parse_air)


def _get[T](service: Service, url: str, query: dict[str, Any], parse: Callable[[Any], T]) -> T:
    # The same query means other days after the place's midnight.
    today = datetime.now(ZoneInfo(query["timezone"])).date()
    return shared((url, today, *query.items()), partial(service.get, url, query, parse, key_header()))


def key_header() -> dict[str, str] | None:
    key = context.current().settings.open_meteo_key
    return {"X-Api-Key": key.get_secret_value()} if key else None


def own_host(name: str) -> str:
    is_paid = context.current().settings.open_meteo_key is not None
    return f"https://{'customer-' if is_paid else ''}{name}.open-meteo.com"


def _url(host: str, endpoint: str) -> str:
    return f"{context.current().settings.open_meteo_url or own_host(host)}/v1/{endpoint}"


def _where(place: Place) -> dict[str, Any]:
    return {"latitude": place.latitude, "longitude": place.longitude, "timezone": place.timezone}


def _on_the_ground(place: Place) -> dict[str, Any]:
    """Without its elevation, a summit would get the temperature of the slopes around it."""
    return _where(place) | ({} if place.elevation is None else {"elevation": place.elevation})


def _hourly(extras: Collection[str]) -> dict[str, str]:
    return _HOURLY | {key: name for key, name in _EXTRAS.items() if key in extras}


def parse_forecast(body: dict[str, Any], zone: str) -> Forecast:
    hours = dict(_rows(body, "hourly", _HOURLY | _EXTRAS | OF_THE_SEA))
    steps = [_step(time, row, hours.get(time + HOUR, {})) for time, row in hours.items()]
    now = next((Step(time, **row) for time, row in _rows(body, "current", _CURRENT)), None)
    days = {
        (midnight + 12 * HOUR).astimezone(ZoneInfo(zone)).date(): _day(row)
        for midnight, row in _rows(body, "daily", _DAILY | _SNOWFALL_BY_THE_DAY)
        if _is_local_midnight(midnight, zone)
    }
    if not (steps or now or days):
        raise ValueError("no weather in the answer")
    return Forecast(SOURCE, steps, now, days)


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
