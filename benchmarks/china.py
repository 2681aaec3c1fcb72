"""Asks the gazetteer for each of its mainland prefectures and counties, by a name with no area beside it.

uv run python -m benchmarks.china
"""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing

from tools.places import gazetteer, resolve
from tools.places.coordinates import distance_km
from tools.places.folding import fold
from tools.places.gazetteer import Match, Row
from tools.places.place import Kind

_NEAR_KM = 30
_OUTCOMES = ("found", "asked", "higher level", "sight", "other place")


def short_name(unit: Row) -> str:
    beginnings = (unit.names.zh[:end] for end in range(1, len(unit.names.zh) + 1))
    return next(
        name for name in beginnings if {(unit, Match.OWN), (unit, Match.PINNED)} & set(gazetteer.named(fold(name)))
    )


def outcome(unit: Row, name: str) -> str:
    first, *others = resolve(name)
    if others:
        return "asked"
    if distance_km(first, unit) < _NEAR_KM:
        return "found"
    if first.kind in (Kind.SIGHT, Kind.AIRPORT):
        return "sight"
    return "higher level" if first.stands_for or first.kind < unit.kind else "other place"


def chinese_units() -> list[Row]:
    with closing(sqlite3.connect(f"{gazetteer.FILE.as_uri()}?immutable=1", uri=True)) as database:
        ids = database.execute("SELECT id FROM places WHERE kind IN (?, ?)", (Kind.PREFECTURE, Kind.COUNTY)).fetchall()
    return [gazetteer.by_id(each) for (each,) in ids]


def main() -> None:
    units = chinese_units()
    forms: dict[str, Callable[[Row], str]] = {
        "full name": lambda unit: unit.names.zh,
        "short name": short_name,
        "pinyin": lambda unit: unit.names.en.split()[0],
    }
    for form, name in forms.items():
        counts = Counter(outcome(unit, name(unit)) for unit in units)
        print(f"{form}, of {len(units)}: " + ", ".join(f"{each} {counts[each]}" for each in _OUTCOMES))


if __name__ == "__main__":
    main()
