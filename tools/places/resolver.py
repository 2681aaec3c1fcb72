"""From what someone typed to the places that it can mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tools.places import gazetteer
from tools.places.coordinates import read_point
from tools.places.folding import fold, fold_keeping_apostrophes
from tools.places.gazetteer import NOTABLE, Match, Row
from tools.places.place import Kind, Place
from tools.places.qualifiers import Split, lies_in, splits
from tools.places.ranking import contenders, narrowed, split_off_point
from tools.runtime.language import Text, has_han

LONGEST_QUERY = 200

_SET_OFF_QUALIFIER = re.compile(r"[,，]|\s[A-Za-z]{2}\W*$")
_GENERIC_WORDS = re.compile(
    r"^\W*(?:the\s+)?(?:(?:city|state|province) of\s+|downtown\s+)?"
    r"|(?:\s(?:city|shi|ski resort|ski area)|市区?|城区)\W*$",
    re.IGNORECASE,
)
_ALTERNATE_DISCOUNT = 10
_OBSCURE = 10_000
"""Below this weight, a town gives way to a major airport's code in capitals: ORD is not Ord, Nebraska."""
_COUNTY_WEIGHT = 500_000
_USUAL_COUNTY = 450_000


def resolve(query: str) -> list[Place]:
    """Look a place up offline. One place means sure, several mean ambiguous, none means unknown."""
    return [] if len(query) > LONGEST_QUERY else list(_resolved(query))


@lru_cache(256)  # One turn looks the same name up four times: to read it, to plan, to fetch ahead and in the tool.
def _resolved(query: str) -> list[Place]:
    if (points := read_point(query)) is not None:
        return points
    name, point = split_off_point(query)
    for reading in _readings(name):
        if places := _places(reading):
            return narrowed(places, point)
    return []


def _readings(query: str) -> Iterator[Split]:
    whole = Split(query, [])
    # "Ada, MI" folds to the same key as Adami, so a qualifier that is set off is tried first.
    if not _SET_OFF_QUALIFIER.search(query):
        yield whole
    yield from splits(query)
    yield whole
    if (bare := _GENERIC_WORDS.sub("", query)) != query:
        yield from _readings(bare)


def _places(reading: Split) -> list[Place]:
    key = fold(reading.name)
    found = [
        (row, match)
        for row, match in gazetteer.named(key)
        if match is not Match.CODE and all(lies_in(row, qualifier) for qualifier in reading.qualifiers)
    ]
    coded = [row for row, match in found if match is Match.AIRPORT_CODE]
    named = _as_spaced([(row, match) for row, match in found if match is not Match.AIRPORT_CODE], reading.name)
    if coded and _means_airport(reading.name, coded[0], [row for row, _ in named]):
        return [_place(coded[0], key)]
    if pinned := [row for row, match in named if match is Match.PINNED]:
        return [_place(row, key) for row in sorted(pinned, key=lambda row: -row.weight)]
    rows = _weighed(_as_spelled(named, reading.name), key)
    return contenders((_place(row, key) for row in rows if not _gives_way(row, rows, key)), reading.qualifiers)


def _means_airport(code: str, airport: Row, namesakes: Sequence[Row]) -> bool:
    """A code has to be written as one, or be a major airport's, and both to beat a word or a village."""
    in_capitals, is_major = code.isupper(), airport.weight >= NOTABLE
    if namesakes or gazetteer.is_ordinary_word(fold(code)):
        return in_capitals and is_major and all(row.weight < _OBSCURE for row in namesakes)
    return in_capitals or is_major


def _as_spaced(found: Sequence[tuple[Row, Match]], name: str) -> Sequence[tuple[Row, Match]]:
    """Keys have no spaces, but the town of Westlake is not West Lake."""
    typed = name.casefold().strip()
    if " " in typed or not any(row.names.en.casefold() == typed for row, _ in found):
        return found
    return [(row, match) for row, match in found if row.kind is not Kind.SIGHT or not _is_spaced(row, typed)]


def _is_spaced(row: Row, typed: str) -> bool:
    return " " in row.names.en and fold(row.names.en) == fold(typed)


def _as_spelled(found: Sequence[tuple[Row, Match]], name: str) -> Sequence[tuple[Row, Match]]:
    """Keys lose what tells pinyin names apart: Jin'an is not Jinan, and Jianshi is not Ji'an Shi."""
    typed, words = fold_keeping_apostrophes(name), [word for word in name.split() if fold(word)]
    mainland = (row for row, _ in found if row.kind in (Kind.PREFECTURE, Kind.COUNTY))
    units = {row: fold_keeping_apostrophes(row.names.en) for row in mainland if " " not in row.names.en}
    if len(words) > 1 or typed not in units.values():
        return found
    others = {row for row, own in units.items() if typed not in (own, fold(own))}
    return [(row, match) for row, match in found if row not in others]


def _weighed(found: Sequence[tuple[Row, Match]], key: str) -> list[Row]:
    own = [row for row, match in found if match is Match.OWN]
    if own and (has_han(key) or any(row.weight >= NOTABLE for row in own)):
        rows = own
    else:
        alternates = (row for row, match in found if match is Match.ALTERNATE)
        rows = own + [row._replace(weight=row.weight // _ALTERNATE_DISCOUNT) for row in alternates]
    if has_han(key):
        # People name a small county as readily as a large one, or as a city abroad: 泗水 is also Surabaya.
        weight = max([_COUNTY_WEIGHT, *(row.weight for row in rows if row.country_code != "CN")])
        return [row._replace(weight=weight) if row.kind is Kind.COUNTY else row for row in rows]
    if rows and (heaviest := max(rows, key=lambda row: row.weight)).kind is Kind.COUNTY:
        # Few counties have a known population, so having one is no lead.
        least = min(heaviest.weight, _USUAL_COUNTY)
        return [row._replace(weight=max(row.weight, least)) if row.kind is Kind.COUNTY else row for row in rows]
    return rows


def _gives_way(row: Row, rivals: Sequence[Row], key: str) -> bool:
    """Whether a namesake comes first by its level, whatever the two weigh."""
    for rival in rivals:
        if row.seat == rival.id:
            return True
        in_mainland = row.country_code == rival.country_code == "CN"
        if in_mainland and rival.kind < row.kind and (has_han(key) or row.kind is Kind.TOWN):
            return True
    return False


def _place(row: Row, key: str) -> Place:
    if row.seat is not None:
        seat = _place(gazetteer.by_id(row.seat), "")
        return replace(seat, weight=row.weight, stands_for=row.names, is_capital=row.is_capital)
    names = Text(row.names.en, key) if has_han(key) and not has_han(row.names.zh) else row.names
    within = tuple(area.names for area in gazetteer.areas_around(row))
    point = row.latitude, row.longitude
    return Place(names, *point, row.timezone, row.country_code, row.kind, within, row.weight, elevation=row.elevation)
