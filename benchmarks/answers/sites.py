"""The places that the cases name, with coordinates that do not come from the product's gazetteer."""

import csv
import math
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

_NEAR = 0.3
"""Degrees."""


class Site(NamedTuple):
    english: str
    chinese: str
    latitude: float
    longitude: float
    zone: str

    def position_in(self, text: str) -> int | None:
        found = (_plain(text).find(_plain(name)) for name in (self.english, self.chinese) if name)
        return min((position for position in found if position >= 0), default=None)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def sites() -> dict[str, Site]:
    """By either name."""
    with Path(__file__).with_name("sites.csv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    listed = [Site(english, chinese, float(north), float(east), zone) for english, chinese, north, east, zone in rows]
    return {name: site for site in listed for name in (site.english, site.chinese) if name}


@cache
def site_at(latitude: float, longitude: float) -> Site:
    """Two maps put a town a few miles apart, so its surroundings share its weather. Anywhere else has its own."""

    def distance(site: Site) -> float:
        return math.dist((site.latitude, site.longitude), (latitude, longitude))

    nearest = min(sites().values(), key=distance)
    return nearest if distance(nearest) < _NEAR else Site("", "", latitude, longitude, "UTC")
