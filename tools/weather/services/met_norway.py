"""MET Norway's Locationforecast, which answers when Open-Meteo cannot."""

import sqlite3
import threading
from datetime import datetime
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import requests
from cachetools import cached

from tools.places import Place
from tools.runtime import context
from tools.runtime.bounded_requests import bounded
from tools.weather.conditions import Condition
from tools.weather.forecast import HOUR, Forecast, Source, Step
from tools.weather.services.cache import shared
from tools.weather.services.http import Service
from tools.weather.services.request_queue import RequestQueue
from tools.weather.units import MS

SOURCE = Source("MET Norway", "https://www.met.no/", "CC BY 4.0")

# The first that a symbol contains.
_SYMBOLS = {
    "thunder": Condition.THUNDERSTORM,
    "sleet": Condition.SLEET,
    "heavysnow": Condition.HEAVY_SNOW,
    "snowshowers": Condition.SNOW_SHOWERS,
    "lightsnow": Condition.LIGHT_SNOW,
    "snow": Condition.SNOW,
    "heavyrain": Condition.HEAVY_RAIN,
    "rainshowers": Condition.SHOWERS,
    "lightrain": Condition.LIGHT_RAIN,
    "rain": Condition.RAIN,
    "fog": Condition.FOG,
    "partlycloudy": Condition.PARTLY_CLOUDY,
    "cloudy": Condition.OVERCAST,
    "fair": Condition.MOSTLY_CLEAR,
    "clearsky": Condition.CLEAR,
}


@cached({}, condition=threading.Condition())  # functools.cache would open one for each thread of a burst.
def _caching_session(data_dir: Path) -> requests.Session:
    """Its terms forbid asking again before `Expires`, and each command is a new process."""
    from requests_cache import CachedSession

    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        session = CachedSession(str(data_dir / "met-norway"), serializer="json", cache_control=True, expire_after=1800)
    except OSError, sqlite3.Error:
        session = CachedSession(backend="memory", cache_control=True, expire_after=1800)
    return bounded(session)


def _session() -> requests.Session:
    return _caching_session(context.current().settings.data_dir)


# Its terms allow 20 requests a second. One is spare, since they do not all take as long to arrive.
_SERVICE = Service(SOURCE.name, seconds=3, retries=1, queue=RequestQueue(at_once=20, per_second=19), session=_session)
_FROM_OUR_DISK = Service(SOURCE.name, seconds=3, retries=0, session=_session)


def forecast(place: Place) -> Forecast:
    url = f"{context.current().settings.met_norway_url}/weatherapi/locationforecast/2.0/complete"
    query = {"lat": round(place.latitude, 4), "lon": round(place.longitude, 4)}
    if place.elevation is not None:
        query["altitude"] = place.elevation
    return shared((url, *query.values()), partial(_fetch, url, query))


def _fetch(url: str, query: dict[str, float]) -> Forecast:
    is_kept = _session().get(url, params=query, headers={"Cache-Control": "only-if-cached"}).ok
    return (_FROM_OUR_DISK if is_kept else _SERVICE).get(url, query, parse)


def parse(body: dict[str, Any]) -> Forecast:
    series = [(datetime.fromisoformat(item["time"]), item["data"]) for item in body["properties"]["timeseries"]]
    steps = [_step(start, round((end - start) / HOUR), data) for (start, data), (end, _) in pairwise(series)]
    return Forecast(SOURCE, steps, now=steps[0], lacks_the_past=True)


def _step(start: datetime, hours: int, data: dict[str, Any]) -> Step:
    """The periods overlap, so only the one that reaches the next stamp is read."""
    instant = data["instant"]["details"]
    period = data.get(f"next_{hours}_hours", {})
    details, symbol = period.get("details", {}), period.get("summary", {}).get("symbol_code", "")
    wind, gust = instant.get("wind_speed"), instant.get("wind_speed_of_gust")
    return Step(
        start,
        hours,
        condition=next((condition for part, condition in _SYMBOLS.items() if part in symbol), None),
        temperature=instant.get("air_temperature"),
        high=details.get("air_temperature_max"),
        low=details.get("air_temperature_min"),
        humidity=instant.get("relative_humidity"),
        precip=details.get("precipitation_amount"),
        precip_chance=details.get("probability_of_precipitation"),
        wind=None if wind is None else MS.to_metric(wind),
        gust=None if gust is None else MS.to_metric(gust),
        wind_from=instant.get("wind_from_direction"),
    )
