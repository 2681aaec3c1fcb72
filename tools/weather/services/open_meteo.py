"""Requests to Open-Meteo: the forecast, the archive, the sea and air quality."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from tools.places import Place
from tools.runtime import context
from tools.weather.air import GASES, PARTICLES, POLLENS, Air
from tools.weather.forecast import Figures, Forecast
from tools.weather.services.cache import shared
from tools.weather.services.http import Service
from tools.weather.services.open_meteo_replies import (
    CURRENT,
    DAILY,
    EXTRAS,
    HOURLY,
    OF_THE_SEA,
    SNOWFALL_BY_THE_DAY,
    parse_air,
    parse_forecast,
    parse_ranges,
)
from tools.weather.services.place_lists import PlaceLists
from tools.weather.services.request_queue import RequestQueue

FORECAST_DAYS, AIR_DAYS, AIR_PAST_DAYS = 16, 5, 90
FIRST_DAY = date(1940, 1, 1)

# It runs one request for an address and queues four. The next is refused.
_QUEUE = RequestQueue(at_once=4, most_together=16)
_SERVICE = Service("Open-Meteo", seconds=4, queue=_QUEUE, batching=PlaceLists())
_SLOW_SERVICE = Service("Open-Meteo", seconds=7, queue=_QUEUE, batching=PlaceLists())
_SEA_SERVICE = Service("Open-Meteo", seconds=4, queue=_QUEUE)
_SLOWEST_SERVICE = Service("Open-Meteo", seconds=15, retries=1, queue=_QUEUE)

_SUMMED_FROM_THE_HOURS = ("condition", "precip", "precip_chance")
"""So a forecast does not ask for them by the day. Each variable costs quota."""
_NOT_IN_THE_ARCHIVE = ("precip_chance", "uv", "visibility")
_SEA_DAYS = 8


def forecast(place: Place, days_back: int, extras: Collection[str] = ()) -> Forecast:
    """Days are counted, not dated: the service checks dates against UTC's calendar, not the place's."""
    query = _on_the_ground(place) | {
        "current": ",".join(CURRENT.values()),
        "hourly": ",".join(_hourly(extras).values()),
        "daily": ",".join(name for key, name in DAILY.items() if key not in _SUMMED_FROM_THE_HOURS),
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
        "daily": ",".join(name for key, name in DAILY.items() if key not in _NOT_IN_THE_ARCHIVE),
        "start_date": max(first - timedelta(1), FIRST_DAY).isoformat(),
        "end_date": (last + timedelta(1)).isoformat(),
    }
    return _get(_SLOW_SERVICE, _url("archive-api", "archive"), query, partial(parse_forecast, zone=place.timezone))


def days_of_many_years(place: Place, ranges: Sequence[tuple[date, date]], *, snow: bool) -> dict[date, Figures]:
    """Each range counts as one call, up to about a month long. All thirty years as one range count as 235."""
    names = [DAILY[key] for key in ("high", "low", "precip")] + (list(SNOWFALL_BY_THE_DAY.values()) if snow else [])
    query = _on_the_ground(place) | {
        "daily": ",".join(names),
        "models": "era5_seamless",  # The default mixes in another model from 2017.
        "start_date": ",".join(first.isoformat() for first, _ in ranges),
        "end_date": ",".join(last.isoformat() for _, last in ranges),
    }

    return _get(_SLOWEST_SERVICE, _url("archive-api", "archive"), query, parse_ranges)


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
    return HOURLY | {key: name for key, name in EXTRAS.items() if key in extras}
