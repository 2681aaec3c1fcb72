"""Points on the globe: reading them from text, and the distance between two."""

import math
import re
import unicodedata
from typing import Protocol

from tools.places import gazetteer
from tools.places.place import Kind, Place
from tools.runtime.language import Text

_DEGREES = r"([-+−]?\d{1,3}(?:\.\d+)?)\s*°?\s*"
COORDINATES = re.compile(rf"{_DEGREES}([ns])?(?:\s*[,;、]\s*|\s+){_DEGREES}([ew])?", re.IGNORECASE)
_EARTH_RADIUS_KM = 6371


class Point(Protocol):
    @property
    def latitude(self) -> float: ...
    @property
    def longitude(self) -> float: ...


def distance_km(a: Point, b: Point) -> float:
    lat_a, lat_b, across = map(math.radians, (a.latitude, b.latitude, a.longitude - b.longitude))
    half_chord = math.sin((lat_a - lat_b) / 2) ** 2 + math.cos(lat_a) * math.cos(lat_b) * math.sin(across / 2) ** 2
    return 2 * _EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(half_chord)))


def official_zone(zone: str) -> str:
    """Clocks in Xinjiang show Beijing time, whatever the zone database says."""
    return "Asia/Shanghai" if zone == "Asia/Urumqi" else zone


def read_point(query: str) -> list[Place] | None:
    """The point that `lat,lon` names; an empty list if it is off the globe; None if these are not coordinates."""
    match = COORDINATES.fullmatch(unicodedata.normalize("NFKC", query).strip(" \t\r\n\"'“”‘’()[].。"))
    if not match:
        return None
    latitude, longitude = _signed(match[1], match[2]), _signed(match[3], match[4])
    if abs(latitude) > 90 or abs(longitude) > 180:
        return []
    from tzfpy import get_tz  # Its polygons take time and memory that names do not need.

    zone = official_zone(get_tz(longitude, latitude) or "UTC")
    name = f"{latitude},{longitude}"
    return [Place(Text(name, name), latitude, longitude, zone, gazetteer.country_of_zone(zone), Kind.POINT)]


def _signed(degrees: str, hemisphere: str | None) -> float:
    value = round(float(degrees.replace("−", "-")), 4)
    return -abs(value) if hemisphere in ("s", "S", "w", "W") else value
