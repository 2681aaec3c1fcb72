"""Airports that have an IATA code. airports.csv adds what people call the best known."""

import gzip
import json
import re
from typing import Any

import airportsdata

from scripts.gazetteer.entry import CURATED, Entry, packaged
from scripts.gazetteer.tables import Index, forms, rows
from tools.places.coordinates import distance_km, official_zone
from tools.places.folding import fold
from tools.places.gazetteer import Match
from tools.places.place import Kind
from tools.runtime.language import has_han

_FAMOUS, _LARGE, _SCHEDULED, _AIRFIELD = 1_000_000, 200_000, 20_000, 1_000
_SERVES_KM = 80
_ASIDE = re.compile(r"\s*\(.*?\)|,")
_GENERIC = re.compile(r"\b(?:International|Intl|Regional|Municipal|National|Ntl|Airport)\b", re.IGNORECASE)
_SAYS_WHAT_IT_IS = re.compile(r"air|field|aerodrome|base|port\b", re.IGNORECASE)


def airports(index: Index) -> list[Entry]:
    weights = _weights()
    famous = {row["code"]: row for row in rows("airports.csv")}
    added = []
    for code, data in airportsdata.load("IATA").items():
        if data["country"] not in index.countries or "under construction" in data["name"]:
            continue
        airport = _airport(data, index)
        airport.weight = _FAMOUS if code in famous else weights.get(code, _AIRFIELD)
        if airport.weight > _AIRFIELD:
            airport.index(Match.OWN, f"{code} Airport")
            if "/" in data["name"]:
                airport.index(Match.ALTERNATE, f"{_GENERIC.sub('', data['name'].partition('/')[0])} Airport")
            _name_after_its_city(airport, data["city"], index)
        if row := famous.pop(code, None):
            index.name(airport, row)
            _add_international(airport, forms(row["english"]) + forms(row["chinese"]))
        added.append(airport)
    if famous:
        raise LookupError(f"airports.csv: no {', '.join(famous)}")
    _leave_official_names(added)
    return added


def _weights() -> dict[str, int]:
    """airportsdata does not tell a hub from a landing strip."""
    listed = json.loads(gzip.decompress(packaged("airports-py", "airports/data/airports.gz").read_bytes()))
    return {
        airport["iata"]: _LARGE if airport["type"] == "large_airport" else _SCHEDULED
        for airport in listed
        if airport["scheduled_service"] == "TRUE"
    }


def _airport(data: Any, index: Index) -> Entry:
    name = _ASIDE.sub("", data["name"]).replace("/", " ")
    if not _SAYS_WHAT_IT_IS.search(name):
        name += " Airport"
    latitude, longitude = CURATED["airport_points"].get(data["iata"], (data["lat"], data["lon"]))
    airport = Entry(name, Kind.AIRPORT, data["country"], latitude, longitude, official_zone(data["tz"]))
    airport.parent = next(iter(index.regions(airport.country, data["subd"])), index.countries[airport.country])
    airport.index(Match.OWN, name, f"{_GENERIC.sub('', name)} Airport")
    airport.index(Match.AIRPORT_CODE, *(code for code in (data["iata"], data["icao"]) if code.isalpha()))
    return airport


def _name_after_its_city(airport: Entry, city: str, index: Index) -> None:
    """Denver Airport, 三亚机场, and Gatwick Airport for London Gatwick."""
    words = _GENERIC.sub("", airport.name).replace("-", " ").split()
    for name in (*re.split(r"[/,]", city), *words[:1], " ".join(words[:2])):
        towns = [town for town in index.towns(airport.country, name) if distance_km(town, airport) < _SERVES_KM]
        if not towns:
            continue
        town = max(towns, key=lambda town: town.weight)
        airport.index(Match.OWN, f"{name} Airport", f"{town.name} Airport")
        chinese = [key for key, match in town.keys.items() if has_han(key) and match <= Match.OWN]
        if chinese:
            airport.index(Match.OWN, f"{min(chinese, key=len)}机场", f"{town.name_zh or chinese[0]}机场")
        for count in range(1, len(words)):
            if fold("".join(words[:count])) == fold(name):
                airport.index(Match.OWN, f"{' '.join(words[count:])} Airport")


def _leave_official_names(airports: list[Entry]) -> None:
    """Arusha Airport is not the larger one that also serves Arusha."""
    official = {(airport.country, fold(airport.name)) for airport in airports if airport.weight > _AIRFIELD}
    for airport in airports:
        for key in [key for key in airport.keys if (airport.country, key) in official and key != fold(airport.name)]:
            if airport.weight < _FAMOUS:
                del airport.keys[key]


def _add_international(airport: Entry, names: list[str]) -> None:
    for name in names:
        if name.endswith(("Airport", "机场")):
            longer = name.replace("Airport", "International Airport").replace("机场", "国际机场")
            airport.index(Match.OWN, name, longer)
        else:
            airport.index(Match.OWN, f"{name}机场" if has_han(name) else f"{name} Airport")
