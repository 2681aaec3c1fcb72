"""Read-only access to the SQLite file that scripts/gazetteer builds."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tools.places.place import Kind
from tools.runtime.language import Text

FILE = Path(__file__).with_name("gazetteer.sqlite")
COORDINATE_SCALE = 10_000
NOTABLE = 100_000
"""The weight from which a place is widely known."""

_COLUMNS = """places.id, name, name_zh, latitude, longitude, zones.zone, country,
    kind, weight, parent, seat, is_capital, elevation"""
_PLACES = "places JOIN zones ON zones.id = places.zone"
_lock = threading.Lock()


class Match(IntEnum):
    """How a name belongs to a place."""

    PINNED = 0  # What people mean by it, whatever else has that name.
    OWN = 1
    ALTERNATE = 2
    CODE = 3  # Good only as a qualifier: ME, FR.
    AIRPORT_CODE = 4  # LAX, EGLL. Many are also words.


class Row(NamedTuple):
    id: int
    names: Text
    latitude: float
    longitude: float
    timezone: str
    country_code: str
    kind: Kind
    weight: int
    parent: int | None
    seat: int | None
    is_capital: bool
    elevation: int | None


@cache
def _connection() -> sqlite3.Connection:
    return sqlite3.connect(f"{FILE.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _select(sql: str, value: str | int) -> list[Any]:
    with _lock:
        return _connection().execute(sql, (value,)).fetchall()


def _row(values: list[Any]) -> Row:
    id_, name, name_zh, latitude, longitude, zone, country, kind, weight, parent, seat, is_capital, elevation = values
    point = latitude / COORDINATE_SCALE, longitude / COORDINATE_SCALE
    names = Text(name, name_zh or name)
    return Row(id_, names, *point, zone, country, Kind(kind), weight, parent, seat, bool(is_capital), elevation)


@lru_cache(maxsize=4096)
def named(key: str) -> tuple[tuple[Row, Match], ...]:
    sql = f"SELECT {_COLUMNS}, match FROM {_PLACES} JOIN names ON place = places.id WHERE key = ?"
    return tuple((_row(values), Match(match)) for *values, match in _select(sql, key))


def known_keys(keys: Iterable[str]) -> list[str]:
    sql = "SELECT DISTINCT key FROM names WHERE key IN (SELECT value FROM json_each(?))"
    return [key for (key,) in _select(sql, json.dumps(list(keys)))]


@lru_cache(maxsize=4096)
def begins_a_name(key: str) -> bool:
    following = _select("SELECT key FROM names WHERE key >= ? LIMIT 1", key)
    return bool(following) and following[0][0].startswith(key)


@lru_cache(maxsize=4096)
def by_id(place_id: int) -> Row:
    return _row(_select(f"SELECT {_COLUMNS} FROM {_PLACES} WHERE places.id = ?", place_id)[0])


def areas_around(row: Row) -> list[Row]:
    """Its prefecture, region and country, smallest first."""
    if row.parent is None:
        return []
    parent = by_id(row.parent)
    return [parent, *areas_around(parent)]


@cache
def country_of_zone(zone: str) -> str:
    found = _select("SELECT country FROM zones WHERE zone = ? ORDER BY id", zone)
    return found[0][0] if found else ""


@lru_cache(maxsize=4096)
def is_ordinary_word(key: str) -> bool:
    """Whether a dictionary has it as something other than a name: nice, reading, 和平."""
    return bool(_select("SELECT 1 FROM words WHERE word = ?", key))
