"""The weather services on one port. Open-Meteo's part honours its query and refuses what the real one refuses.

A day's low is its day of the month and its high is 8 more, so a test can tell which day it was given.
"""

import threading
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import formatdate
from typing import Any
from zoneinfo import ZoneInfo

from tests.stand_ins.server import Request, Response, StandIn
from tests.stand_ins.warning_services import WARNING_SERVICES, no_warnings
from tools.weather.air import GASES, POLLENS

Json = dict[str, Any]
MET_PATH = "/weatherapi/locationforecast/2.0/complete"

_HOURLY = {
    "temperature_2m": ("°C", None),
    "apparent_temperature": ("°C", None),
    "relative_humidity_2m": ("%", 55),
    "weather_code": ("wmo code", 2),
    "precipitation": ("mm", 0.0),
    "precipitation_probability": ("%", 5),
    "wind_speed_10m": ("km/h", 14.4),
    "wind_gusts_10m": ("km/h", 28.8),
    "wind_direction_10m": ("°", 315),
    "uv_index": ("", 4.5),
    "snowfall": ("cm", 0.0),
    "snow_depth": ("m", 0.0),
    "dew_point_2m": ("°C", 1.5),
    "pressure_msl": ("hPa", 1016.2),
    "visibility": ("m", 24000.0),
    "sea_surface_temperature": ("°C", 23.4),
    "wave_height": ("m", 0.8),
    "sea_level_height_msl": ("m", 0.0),
    "us_aqi": ("USAQI", 112),
    "pm2_5": ("μg/m³", 40.2),
    "pm10": ("μg/m³", 61.0),
    **dict.fromkeys((*GASES, "dust"), ("μg/m³", 20.0)),
    **dict.fromkeys(POLLENS, ("grains/m³", None)),
}
_DAILY: dict[str, tuple[str, Callable[[list[float]], float]]] = {
    "weather_code": ("weather_code", max),
    "temperature_2m_max": ("temperature_2m", max),
    "temperature_2m_min": ("temperature_2m", min),
    "precipitation_sum": ("precipitation", sum),
    "snowfall_sum": ("snowfall", sum),
    "precipitation_probability_max": ("precipitation_probability", max),
    "wind_speed_10m_max": ("wind_speed_10m", max),
    "wind_gusts_10m_max": ("wind_gusts_10m", max),
    "wind_direction_10m_dominant": ("wind_direction_10m", max),
    "uv_index_max": ("uv_index", max),
}
_OF_THE_SEA = {"sea_surface_temperature", "wave_height", "sea_level_height_msl"}
_SUN = {"sunrise": "06:30", "sunset": "18:10"}
_PARAMETERS = {"latitude", "longitude", "timezone", "current", "hourly", "daily"}
_PARAMETERS |= {"past_days", "forecast_days", "start_date", "end_date", "models", "elevation"}


class WeatherServer(StandIn):
    def __init__(self) -> None:
        super().__init__()
        self.stamps: Callable[[datetime], Json] = lambda stamp: {}
        """Values that replace the usual ones at a local time stamp."""
        self.canned: dict[str, Any] = {}
        """By the start of a path: a body, a Response, a function that gives one, or a list to use up."""
        self.at_place: Callable[[float, float], Json] = lambda latitude, longitude: {}
        """Values that replace the usual ones at a place."""
        self.instead: Callable[[Request], Response | None] = lambda request: None
        """A reply that depends on what was asked."""
        self.delay, self.most_at_once = 0.0, 0
        self.violations: list[str] = []
        self._running, self._lock = 0, threading.Lock()

    def environment(self) -> dict[str, str]:
        names = ("OPEN_METEO", "GEOCODING", "MET_NORWAY", *WARNING_SERVICES)
        return {f"WEATHER_AGENT_{name}_URL": self.url for name in names}

    def sent_to(self, path: str) -> list[Request]:
        return [request for request in self.requests if request.path.startswith(path)]

    def respond(self, request: Request) -> Response:
        with self._lock:
            self._running += 1
            self.most_at_once = max(self.most_at_once, self._running)
        time.sleep(self.delay)
        with self._lock:
            self._running -= 1
        if response := self.instead(request):
            return response
        for path, canned in self.canned.items():
            if request.path.startswith(path) and canned != []:
                step = canned.pop(0) if isinstance(canned, list) else canned
                step = step() if callable(step) else step
                return step if isinstance(step, Response) else Response(step)
        try:
            return self.usual(request)
        except (KeyError, ValueError, AssertionError) as error:
            self.violations.append(repr(error))
            return Response({"error": True, "reason": repr(error)}, 400)

    def usual(self, request: Request) -> Response:
        assert request.headers["User-Agent"].startswith("weather-agent/")
        if request.path == "/v1/search":
            return Response({"generationtime_ms": 0.1})
        if response := no_warnings(request):
            return response
        if request.path == MET_PATH:
            return _met_norway(request)
        first, *others = (self._open_meteo(request.path.removeprefix("/v1/"), each) for each in _places(request.query))
        numbered = [body | {"location_id": number} for number, body in enumerate(others, 1)]
        return Response([first, *numbered] if others else first)

    def _open_meteo(self, endpoint: str, query: dict[str, str]) -> Json:
        assert query.keys() <= _PARAMETERS, "a parameter that this stand-in would ignore"
        latitude, longitude = float(query["latitude"]), float(query["longitude"])
        assert abs(latitude) <= 90 and abs(longitude) <= 180
        assert endpoint == "marine" or not _OF_THE_SEA & set(query.get("hourly", "").split(","))
        # One offset labels the whole answer: the one in force now.
        offset = datetime.now(ZoneInfo(query["timezone"])).utcoffset() or timedelta()
        now = datetime.now(timezone(offset)).replace(tzinfo=None)
        days = _days(endpoint, query, offset)
        stamps = [datetime.fromisoformat(f"{day}T{hour:02}:00") for day in days for hour in range(24)]
        rows = [self.row(latitude, longitude, stamp) for stamp in stamps]
        body: Json = {"utc_offset_seconds": int(offset.total_seconds()), "timezone": query["timezone"]}
        body |= {"latitude": round(latitude, 1), "longitude": round(longitude, 1)}
        for block in {"current", "hourly"} & query.keys():
            body[f"{block}_units"] = {name: _HOURLY[name][0] for name in query[block].split(",")}
        if "current" in query:
            assert endpoint != "archive"
            time_now = now.replace(minute=now.minute // 15 * 15).isoformat(timespec="minutes")
            present = self.row(latitude, longitude, now)
            body["current"] = {"time": time_now} | {name: present[name] for name in body["current_units"]}
        if "hourly" in query:
            body["hourly"] = {"time": [stamp.isoformat(timespec="minutes") for stamp in stamps]}
            body["hourly"] |= {name: [row[name] for row in rows] for name in body["hourly_units"]}
        if "daily" in query:
            body["daily"], body["daily_units"] = {"time": list(map(str, days))}, {}
            for name in query["daily"].split(","):
                body["daily"][name] = [_daily(name, day, rows[n * 24 : n * 24 + 24]) for n, day in enumerate(days)]
                body["daily_units"][name] = "iso8601" if name in _SUN else _HOURLY[_DAILY[name][0]][0]
        return body

    def row(self, latitude: float, longitude: float, stamp: datetime) -> Json:
        temperature = stamp.day + max(0, 8 - abs(stamp.hour - 14))
        usual = {name: value for name, (_, value) in _HOURLY.items()}
        usual |= {"temperature_2m": temperature, "apparent_temperature": temperature - 2}
        return usual | self.stamps(stamp) | self.at_place(latitude, longitude)


def _places(query: dict[str, str]) -> list[dict[str, str]]:
    """A query for each place in the lists. One zone may stand for all, and one place may have many ranges."""
    if "," in query.get("start_date", ""):
        ranges = zip(query["start_date"].split(","), query["end_date"].split(","), strict=True)
        return [query | {"start_date": first, "end_date": last} for first, last in ranges]
    assert query.get("elevation", query["latitude"]).count(",") == query["latitude"].count(",")
    latitudes, longitudes, zones = (query[name].split(",") for name in ("latitude", "longitude", "timezone"))
    places = zip(latitudes, longitudes, zones * len(latitudes) if len(zones) == 1 else zones, strict=True)
    return [query | {"latitude": north, "longitude": east, "timezone": zone} for north, east, zone in places]


def _days(endpoint: str, query: dict[str, str], offset: timedelta) -> list[date]:
    if endpoint == "archive":
        first, last = date.fromisoformat(query["start_date"]), date.fromisoformat(query["end_date"])
        assert date(1940, 1, 1) <= first <= last <= datetime.now(UTC).date() - timedelta(5), "out of range"
        return [first + timedelta(number) for number in range((last - first).days + 1)]
    back, ahead = int(query.get("past_days", 0)), int(query["forecast_days"])
    assert 0 <= back <= 92 and 0 <= ahead <= {"forecast": 16, "air-quality": 7, "marine": 16}[endpoint], "out of range"
    # The first day is chosen with the offset cut to whole hours.
    today = (datetime.now(UTC) + timedelta(hours=int(offset / timedelta(hours=1)))).date()
    return [today + timedelta(number) for number in range(-back, ahead)]


def _daily(name: str, day: date, rows: list[Json]) -> Any:
    if name in _SUN:
        return f"{day}T{_SUN[name]}"
    source, combine = _DAILY[name]
    values = [row[source] for row in rows]
    return None if None in values else combine(values)


def _met_norway(request: Request) -> Response:
    assert all(len(request.query[axis].partition(".")[2]) <= 4 for axis in ("lat", "lon"))
    headers = {"Expires": formatdate(time.time() + 1800, usegmt=True), "Last-Modified": "Fri, 01 Jan 2027 00:00:00 GMT"}
    if request.headers["If-Modified-Since"] == headers["Last-Modified"]:
        return Response(status=304, headers=headers)
    start = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    times = [
        start + timedelta(hours=hour) for hour in range(216) if start.hour + hour < 60 or (start.hour + hour) % 6 == 0
    ]
    data = {
        "instant": {"details": {"air_temperature": 7.5, "relative_humidity": 60, "wind_speed": 5.0}},
        "next_1_hours": {"summary": {"symbol_code": "lightrain"}, "details": {"precipitation_amount": 0.2}},
        "next_6_hours": {"summary": {"symbol_code": "lightrain"}, "details": {"precipitation_amount": 1.2}},
    }
    series = [{"time": f"{each:%Y-%m-%dT%H:%M:%SZ}", "data": data} for each in times]
    return Response({"properties": {"timeseries": series}}, headers=headers)
