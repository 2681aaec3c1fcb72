"""Several places in one request to Open-Meteo: lists of coordinates and zones, answered by a list in their order."""

from collections.abc import Hashable, Sequence
from typing import Any

from tools.weather.services.http import Query

_OF_THE_PLACE = ("latitude", "longitude", "timezone", "elevation")
_FURTHEST_CELL = 0.5
"""Degrees. An answer names its grid cell, and those of air quality are 0.4 wide."""


class PlaceLists:
    def common_part(self, query: Query) -> Hashable:
        return tuple((name, None if name in _OF_THE_PLACE else value) for name, value in query.items())

    def joined(self, queries: Sequence[Query]) -> Query:
        listed = (name for name in _OF_THE_PLACE if name in queries[0])
        return {**queries[0], **{name: ",".join(str(query[name]) for query in queries) for name in listed}}

    def split(self, body: Any, queries: Sequence[Query]) -> list[Any]:
        if not isinstance(body, list):
            raise ValueError("the answer is not a list")
        for number, (part, query) in enumerate(zip(body, queries, strict=True)):
            if part.get("location_id", number) != number or not _is_about(part, query):
                raise ValueError("the answers are not in the order of the places")
        return body


def _is_about(part: dict[str, Any], query: Query) -> bool:
    return all(abs(part.get(axis, query[axis]) - query[axis]) <= _FURTHEST_CELL for axis in ("latitude", "longitude"))
