"""Applies the names in curated.toml, and fails on one that no longer finds its place."""

from collections import defaultdict

from scripts.gazetteer.entry import CURATED, Entry
from tools.places.folding import fold
from tools.places.gazetteer import Match
from tools.places.place import Kind
from tools.runtime.language import has_han


def apply(entries: list[Entry]) -> None:
    named = defaultdict(list)
    for entry in entries:
        for key, match in entry.keys.items():
            if match is not Match.CODE:
                named[entry.country, key].append(entry)

    def find(country: str, target: str) -> Entry:
        """A target is `name` or `name/its area`; a leading @ asks for the area, not a town of that name."""
        if not target.strip("@"):
            return next(entry for entry in entries if entry.country == country and entry.kind is Kind.COUNTRY)
        name, _, area = target.partition("/")
        key = fold(name)
        found = [entry for entry in named[country, key] if (entry.seat is not None) == target.startswith("@")]
        found = [entry for entry in found if not area or (entry.parent and fold(area) in entry.parent.keys)]
        if not found:
            raise LookupError(f"curated.toml: no {target} in {country}")
        return max(found, key=lambda entry: (entry.keys[key] <= Match.OWN or entry.weight > 1e6, entry.weight))

    for table, match in (("names", Match.OWN), ("pinned", Match.PINNED), ("qualifiers", Match.CODE)):
        for country, places in CURATED[table].items():
            for target, names in places.items():
                entry = find(country, target)
                entry.index(match, *names.split("|"))
                if table == "names" and country != "CN" and has_han(first := names.partition("|")[0]):
                    entry.name_zh = first
