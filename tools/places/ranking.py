"""Choosing among places of one name, or leaving the choice to the user."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tools.places.coordinates import COORDINATES, distance_km, read_point
from tools.places.folding import fold
from tools.places.place import Place
from tools.places.qualifiers import Qualifier
from tools.runtime.language import Language

_CLEAR_LEAD = 3
"""A place is taken as meant when it outweighs every other this many times."""
_SMALL_TOWN = 5_000
_SAME_WEATHER_KM = 15
_MOST_CANDIDATES = 8
_LABEL_WITH_POINT = re.compile(rf"(.+)\(({COORDINATES.pattern})\)\s*")


def contenders(places: Iterable[Place], qualifiers: Sequence[Qualifier]) -> list[Place]:
    """The heaviest place, followed by those that it does not clearly lead.

    Size does not settle which country a code means, so "Ontario, CA" keeps a town of each.
    """
    country_in_doubt = any(qualifier.is_shared_code for qualifier in qualifiers)
    kept: list[Place] = []
    for place in sorted(places, key=lambda place: -place.weight):
        is_close = not kept or place.weight * _CLEAR_LEAD >= kept[0].weight
        is_other_reading = (
            country_in_doubt
            and place.weight >= _SMALL_TOWN
            and all(place.country_code != other.country_code for other in kept)
        )
        if (is_close or is_other_reading) and all(distance_km(place, other) > _SAME_WEATHER_KM for other in kept):
            kept.append(place)
    return kept[:_MOST_CANDIDATES]


def choices(candidates: Sequence[Place], language: Language) -> list[str]:
    """A query for each candidate that finds it alone. Namesakes in one region get their coordinates."""
    labels = [place.label(language) for place in candidates]
    uses = Counter(map(fold, labels))
    return [
        f"{label} ({place.latitude},{place.longitude})" if uses[fold(label)] > 1 else label
        for label, place in zip(labels, candidates, strict=True)
    ]


def split_off_point(query: str) -> tuple[str, Place | None]:
    """Undo what `choices` added."""
    if (match := _LABEL_WITH_POINT.fullmatch(query)) and (points := read_point(match[2])):
        return match[1], points[0]
    return query, None


def narrowed(places: list[Place], point: Place | None) -> list[Place]:
    return [place for place in places if point is None or distance_km(place, point) <= _SAME_WEATHER_KM]
