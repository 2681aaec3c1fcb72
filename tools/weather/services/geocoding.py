"""Open-Meteo's place search, for names that the gazetteer lacks, held to the gazetteer's rules."""

import re
import unicodedata
from typing import Any
from zoneinfo import ZoneInfo

from tools.places import Place, gazetteer
from tools.places.coordinates import official_zone, read_point
from tools.places.folding import fold
from tools.places.place import Kind
from tools.places.postcodes import postcode_forms
from tools.places.qualifiers import Qualifier, Split, is_near, qualifier, splits
from tools.places.ranking import contenders, narrowed, split_off_point
from tools.places.resolver import LONGEST_QUERY
from tools.runtime import context
from tools.runtime.language import Text, has_han
from tools.weather.services.cache import shared
from tools.weather.services.http import Service
from tools.weather.services.open_meteo import key_header, own_host

_SERVICE = Service("Open-Meteo geocoding", seconds=2.5)
_AREAS = ("admin4", "admin3", "admin2", "admin1", "country")
_SUFFIX = re.compile(
    r"(?<=..)(?:[省市区县镇乡村]|county|province|district|nationalpark|skiresort|skiarea|国家公园|风景区)$"
)
_PUNCTUATION = " \t\r\n\"'“”‘’「」.。?!"
# GeoNames' feature codes. Such places have no population to be weighed by.
_HEIGHTS = frozenset({"MT", "MTS", "PK", "PKS", "VLC", "PASS"})
_SIGHTS = _HEIGHTS | {"PRK", "RESN", "AMUS", "RSRT", "BCH", "ISL", "ISLS", "LK", "FLLS", "CNYN", "GLCR", "MNMT", "ANS"}
_KINDS = dict.fromkeys(_SIGHTS, Kind.SIGHT) | {"AIRP": Kind.AIRPORT}
_HAMLET_WEIGHT, _SIGHT_WEIGHT = 500, 3_000
_POSSIBLE_HEIGHTS = range(1, 8_850)


def search(query: str) -> list[Place]:
    if len(query) > LONGEST_QUERY or read_point(query) is not None:
        return []
    text, point = split_off_point(unicodedata.normalize("NFKC", query).strip(_PUNCTUATION))
    name, *areas = (part.strip() for part in text.split(","))
    at_commas = Split(name, [qualifier(area) for area in areas if area])
    # "Twin Falls Idaho" has no comma. Of the ways to split it, the shortest name leaves no qualifier in.
    at_known_areas = min(splits(text), key=lambda split: len(split.name), default=at_commas)
    for reading in [at_commas] if at_known_areas.name == name else [at_commas, at_known_areas]:
        # Of a British or Canadian postcode, the service often has only the district.
        for form in postcode_forms(reading.name) or [reading.name]:
            if len(fold(form)) > 1 and (places := _search(reading._replace(name=form))):
                return narrowed(places, point)
    return []


def _search(reading: Split) -> list[Place]:
    # Whether the service filters by a qualifier before or after `count` varies, so it gets the bare name.
    query = {"name": reading.name, "count": 100, "language": "zh" if has_han(reading.name) else "en"}
    url = f"{context.current().settings.geocoding_url or own_host('geocoding-api')}/v1/search"
    key = url, reading.name, *(each.text for each in reading.qualifiers)
    return shared(key, lambda: _SERVICE.get(url, query, lambda body: parse(body, reading), key_header()))


def parse(body: dict[str, Any], reading: Split) -> list[Place]:
    hits = ((hit, _place(hit)) for hit in body.get("results", []) if _is_called(hit, reading.name))
    fitting = (place for hit, place in hits if all(_fits(hit, place, each) for each in reading.qualifiers))
    return contenders(fitting, reading.qualifiers)


def _is_called(hit: dict[str, Any], name: str) -> bool:
    """The service also matches the beginnings of names and postcodes, which would turn a typo into some other place."""
    return _bare(hit["name"]) == _bare(name) or name in hit.get("postcodes", ())


def _bare(name: str) -> str:
    return _SUFFIX.sub("", fold(name))


def _fits(hit: dict[str, Any], place: Place, wanted: Qualifier) -> bool:
    names = [hit[area] for area in _AREAS if area in hit]
    known = {row.id for name in names for row, _ in gazetteer.named(fold(name))}
    return (
        _bare(wanted.text) in map(_bare, names)
        or is_near(place, wanted)
        or any(
            area.country_code == place.country_code and (area.kind is Kind.COUNTRY or area.id in known)
            for area in wanted.areas
        )
    )


def _place(hit: dict[str, Any]) -> Place:
    # A field that is exactly 0 is left out of the answer.
    latitude, longitude = (round(hit.get(axis, 0), 4) for axis in ("latitude", "longitude"))
    zone = hit.get("timezone") or (read_point(f"{latitude},{longitude}") or [])[0].timezone
    feature = hit.get("feature_code", "")
    kind, height = _KINDS.get(feature, Kind.TOWN), round(hit.get("elevation", 0))
    elevation = height if feature in _HEIGHTS and height in _POSSIBLE_HEIGHTS else None
    population = hit.get("population", _HAMLET_WEIGHT)
    # Of mountains that share a name, the higher is the better known.
    least_weight = _SIGHT_WEIGHT + 2 * (elevation or 0)
    return Place(
        names=Text(hit["name"], hit["name"]),
        latitude=latitude,
        longitude=longitude,
        timezone=ZoneInfo(official_zone(zone)).key,
        country_code=hit.get("country_code", ""),
        kind=kind,
        within=tuple(Text(hit[area], hit[area]) for area in ("admin1", "country") if area in hit),
        weight=population if kind is Kind.TOWN else max(population, least_weight),
        elevation=elevation,
    )
