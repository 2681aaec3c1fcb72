"""Mountains, resorts, landmarks and informal regions, which no source package has.

A row of sights.csv names a town `near` it, against which its point is checked. A row with no point is that town.
"""

from tzfpy import get_tz

from scripts.gazetteer.entry import Entry
from scripts.gazetteer.tables import Index, forms, rows
from tools.places.coordinates import distance_km, official_zone
from tools.places.gazetteer import Match
from tools.places.place import Kind

_WEIGHT = 300_000
_FARTHEST_NEIGHBOUR_KM = 120
_SIGHT_SUFFIXES = ("景区", "风景区", "风景名胜区")
_SUMMIT_SUFFIXES = ("顶", "山顶", "山上")


def sights(index: Index) -> list[Entry]:
    added = []
    for row in rows("sights.csv"):
        if row["latitude"]:
            added.append(sight := _at_its_point(row, index))
        else:
            sight = index.largest_town(row["country"], row["near"])
        sight.weight = max(sight.weight, _WEIGHT)
        sight.elevation = int(row["elevation"]) if row["elevation"] else None
        index.name(sight, row)
        if sight.country == "CN":
            _add_suffixes(sight, forms(row["chinese"]))
    return added


def regions(index: Index) -> list[Entry]:
    added = []
    for row in rows("regions.csv"):
        country = row["country"]
        if official := index.regions(country, forms(row["english"])[0]):
            region = official[0]
        else:
            added.append(region := Entry("", Kind.REGION, country, parent=index.countries[country]))
        seat = index.largest_town(country, row["seat"])
        region.seat_at(seat, is_capital=region.is_capital and region.seat is seat)
        region.weight = max(region.weight, _WEIGHT)
        index.name(region, row)
    return added


def _at_its_point(row: dict[str, str], index: Index) -> Entry:
    sight = Entry(row["english"], Kind.SIGHT, row["country"], float(row["latitude"]), float(row["longitude"]))
    towns = [town for town in index.towns(sight.country, row["near"]) if _is_neighbour(town, sight)]
    if not towns:
        raise LookupError(f"sights.csv: no {row['near']} near {sight.name}")
    town = min(towns, key=lambda town: distance_km(town, sight))
    sight.zone = town.zone
    sight.parent = town if town.kind in (Kind.REGION, Kind.PREFECTURE) else town.parent
    if (zone := official_zone(get_tz(sight.longitude, sight.latitude))) != town.zone:
        print(f"{sight.name}: its point is in {zone}, and {town.name} in {town.zone}")
    return sight


def _is_neighbour(town: Entry, sight: Entry) -> bool:
    return distance_km(town, sight) <= _FARTHEST_NEIGHBOUR_KM


def _add_suffixes(sight: Entry, names: list[str]) -> None:
    for name in (name for name in names if not name.endswith(_SIGHT_SUFFIXES)):
        is_summit = sight.elevation and name.endswith("山")
        suffixes = _SIGHT_SUFFIXES + _SUMMIT_SUFFIXES if is_summit else _SIGHT_SUFFIXES
        sight.index(Match.OWN, *(name + suffix for suffix in suffixes))
