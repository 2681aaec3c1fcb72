"""The file's layout. tools/places/gazetteer.py reads it."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from scripts.gazetteer.entry import Entry
from tools.places.gazetteer import COORDINATE_SCALE

_SCHEMA = """
CREATE TABLE zones (id INTEGER PRIMARY KEY, zone TEXT, country TEXT);
CREATE TABLE places (
    id INTEGER PRIMARY KEY, name TEXT, name_zh TEXT, latitude INTEGER, longitude INTEGER, zone INTEGER,
    kind INTEGER, weight INTEGER, parent INTEGER, seat INTEGER, is_capital INTEGER, elevation INTEGER
);
CREATE TABLE names (key TEXT, place INTEGER, match INTEGER, PRIMARY KEY (key, place)) WITHOUT ROWID;
CREATE TABLE words (word TEXT PRIMARY KEY) WITHOUT ROWID;
"""


def write(file: Path, entries: list[Entry], words: set[str]) -> None:
    ids: dict[Entry | None, int] = {entry: number for number, entry in enumerate(entries, 1)}
    # Most used first, so that a zone's first row has the country that the zone belongs to.
    uses = Counter((entry.zone, entry.country) for entry in entries)
    zones = {zone: number for number, (zone, _) in enumerate(uses.most_common())}
    places = (
        (
            *(ids[entry], entry.name, entry.name_zh or None),
            *(round(entry.latitude * COORDINATE_SCALE), round(entry.longitude * COORDINATE_SCALE)),
            *(zones[entry.zone, entry.country], entry.kind, entry.weight),
            *(ids.get(entry.parent), ids.get(entry.seat), entry.is_capital, entry.elevation),
        )
        for entry in entries
    )
    names = ((key, ids[entry], match) for entry in entries for key, match in entry.keys.items())

    file.unlink(missing_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO zones VALUES (?, ?, ?)", ((n, *zone) for zone, n in zones.items()))
        database.executemany("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", places)
        database.executemany("INSERT INTO names VALUES (?, ?, ?)", names)
        database.executemany("INSERT INTO words VALUES (?)", ((word,) for word in sorted(words)))
        database.commit()
        database.execute("VACUUM")
