"""Reads the CSV tables beside this file, and finds the places that they refer to.

Names are separated by `|`, and the first is the one shown. A part in brackets may be left out: `(Mount) Fuji`.
A name after `~` belongs to another place first: 黄山 is the city, unless the mountain is asked for.
A name after `!` is taken even from a notable place.
"""

import csv
import re
from collections import defaultdict
from pathlib import Path

from scripts.gazetteer.entry import Entry
from tools.places.coordinates import distance_km
from tools.places.folding import fold
from tools.places.gazetteer import NOTABLE, Match
from tools.places.place import Kind

_OPTIONAL = re.compile(r"\(.*?\)")
_SAME_PLACE_KM = 30


def rows(file: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(file).open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def forms(names: str) -> list[str]:
    """Each name with and without its optional part."""
    return [form for name in names.split("|") if name for form in (_in_full(name), _OPTIONAL.sub("", name).strip())]


def _in_full(name: str) -> str:
    return name.replace("(", "").replace(")", "")


class Index:
    """Countries, regions and towns by name, as they were before any table was applied."""

    def __init__(self, entries: list[Entry]) -> None:
        self.countries = {entry.country: entry for entry in entries if entry.kind is Kind.COUNTRY}
        self._named: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            for key, match in entry.keys.items():
                if match is not Match.CODE:
                    self._named[key].append(entry)

    def regions(self, country: str, name: str) -> list[Entry]:
        return [entry for entry in self._named[fold(name)] if entry.country == country and entry.kind is Kind.REGION]

    def towns(self, country: str, target: str) -> list[Entry]:
        """A target is `name` or `name/its area`."""
        name, _, area = target.partition("/")
        found = [entry for entry in self._named[fold(name)] if entry.country == country and entry.seat is None]
        return [entry for entry in found if not area or (entry.parent and fold(area) in entry.parent.keys)]

    def largest_town(self, country: str, target: str) -> Entry:
        if not (towns := self.towns(country, target)):
            raise LookupError(f"no {target} in {country}")
        return max(towns, key=lambda town: town.weight)

    def name(self, entry: Entry, row: dict[str, str]) -> None:
        """Give a place its row's names. It takes them from obscure namesakes, and shares them with notable ones."""
        english, chinese = forms(row["english"]), forms(row["chinese"])
        entry.name = english[0].removeprefix("!")
        if chinese:
            entry.name_zh = chinese[0].removeprefix("!")
        for name in english + chinese:
            if name.startswith("~"):
                entry.index(Match.ALTERNATE, name)
            elif name.startswith("!") or not self._has_rival(entry, fold(name)):
                entry.index(Match.PINNED, name)
            else:
                entry.index(Match.OWN, name)

    def _has_rival(self, entry: Entry, key: str) -> bool:
        # A county's weight is mostly a floor, and it keeps its full name: 西湖区.
        return any(
            other.weight >= NOTABLE
            and other.keys[key] <= Match.OWN
            and other.kind is not Kind.COUNTY
            and distance_km(entry, other) > _SAME_PLACE_KM
            for other in self._named[key]
        )
