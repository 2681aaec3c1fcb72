"""Splitting a query into a name and the areas that narrow it: "Paris, TX", 辽宁朝阳."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tools.places import gazetteer
from tools.places.coordinates import distance_km
from tools.places.folding import fold
from tools.places.gazetteer import Match, Row
from tools.places.place import Kind, Place
from tools.runtime.language import HAN, has_han

_TOKEN = re.compile(rf"(?!的)[{HAN}]|[^\s,;/()、{HAN}]+")
_MOST_TOKENS = 40
_LARGE_CITY = 500_000
# A town's prefecture or county is not recorded, so nearness to the seat stands in for it.
_REACH_KM = {Kind.PREFECTURE: 90, Kind.COUNTY: 40, Kind.TOWN: 30}
_AIRPORT_REACH_KM = 80
_LONGEST_CODE = 3


class Qualifier(NamedTuple):
    text: str
    areas: Sequence[Row]
    """Everything that it may mean: CA is California or Canada."""

    @property
    def is_shared_code(self) -> bool:
        """Whether it is a code that means an area in more than one country."""
        key = fold(self.text)
        return key.isascii() and len(key) <= _LONGEST_CODE and len({area.country_code for area in self.areas}) > 1


class Split(NamedTuple):
    name: str
    qualifiers: list[Qualifier]


def splits(query: str) -> Iterator[Split]:
    """Each way to read the query as a name with qualifiers before or after it, likeliest first."""
    text = unicodedata.normalize("NFKC", query)
    tokens = [token for token in _TOKEN.finditer(text) if fold(token[0])]
    if len(tokens) > _MOST_TOKENS:
        return

    def words(start: int, end: int) -> str:
        return text[tokens[start].start() : tokens[end - 1].end()]

    # Where a run of qualifiers can end, reading from the left, and where one can begin, from the right.
    before: dict[int, list[Qualifier]] = {0: []}
    after: dict[int, list[Qualifier]] = {len(tokens): []}
    for edge in range(1, len(tokens)):
        for start in list(before):
            if edge not in before and (found := qualifier(words(start, edge), codes=False)).areas:
                before[edge] = [*before[start], found]
        start = len(tokens) - edge
        for end in list(after):
            if start not in after and (found := qualifier(words(start, end))).areas:
                after[start] = [found, *after[end]]

    spans = [(start, end) for start in before for end in after if 0 < end - start < len(tokens)]
    # Chinese addresses end with the smallest place, and English ones begin with it.
    spans.sort(key=lambda span: (-span[1], span[0]) if has_han(text) else (span[0], -span[1]))
    for start, end in spans:
        yield Split(words(start, end), before[start] + after[end])


def qualifier(words: str, *, codes: bool = True) -> Qualifier:
    key = fold(words)
    codes = codes or not key.isascii()
    areas = [
        row
        for row, match in gazetteer.named(key)
        if (row.kind < Kind.TOWN or _is_large_city(row, match)) and (codes or match is not Match.CODE)
    ]
    return Qualifier(words, areas)


def _is_large_city(row: Row, match: Match) -> bool:
    return row.kind is Kind.TOWN and row.weight >= _LARGE_CITY and match < Match.ALTERNATE


def is_near(town: Row | Place, qualifier: Qualifier) -> bool:
    """Whether the town is a small neighbour of the city that qualifies it: 桐乡乌镇, "Camden Town, London"."""
    return any(
        area.country_code == town.country_code
        and area.kind in _REACH_KM
        and distance_km(town, area) <= (_AIRPORT_REACH_KM if town.kind is Kind.AIRPORT else _REACH_KM[area.kind])
        and (area.kind < Kind.TOWN or town.kind > Kind.TOWN or town.weight * 10 < area.weight)
        for area in qualifier.areas
    )


def lies_in(row: Row, qualifier: Qualifier) -> bool:
    around = {area.id for area in gazetteer.areas_around(row)}
    if row.seat is None:
        around.add(row.id)  # "Beijing, Beijing"
    inside = any(area.id in around for area in qualifier.areas)
    return inside or (row.kind >= Kind.TOWN and is_near(row, qualifier))
