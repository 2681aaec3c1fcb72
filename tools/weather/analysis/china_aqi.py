"""China's air quality index, by the standard HJ 633-2026."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from tools.weather.air import GASES, PARTICLES, AirSample, series

_INDEXES = (0, 50, 100, 150, 200, 300, 400, 500)
# The concentration at each index, in μg/m³. Past the end of a row, its last index holds.
_OF_PARTICLES = {
    "pm2_5": (0, 35, 60, 115, 150, 250, 350, 500),
    "pm10": (0, 50, 120, 250, 350, 420, 500, 600),
}
_OF_A_DAY = _OF_PARTICLES | {
    "sulphur_dioxide": (0, 50, 150, 475, 800, 1600, 2100, 2620),
    "nitrogen_dioxide": (0, 40, 80, 180, 280, 565, 750, 940),
    "carbon_monoxide": (0, 2000, 4000, 14_000, 24_000, 36_000, 48_000, 60_000),
    "ozone": (0, 100, 160, 215, 265, 800),
}
_OF_AN_HOUR = _OF_PARTICLES | {
    "sulphur_dioxide": (0, 150, 500, 650, 800),
    "nitrogen_dioxide": (0, 100, 200, 700, 1200, 2340, 3090, 3840),
    "carbon_monoxide": (0, 5000, 10_000, 35_000, 60_000, 90_000, 120_000, 150_000),
    "ozone": (0, 160, 200, 300, 400, 800, 1000, 1200),
}
_OZONE_HOURS = 8
_CLEAN_UP_TO, _UNPOLLUTED_UP_TO = 50, 100


class ChinaAqi(NamedTuple):
    value: int
    leading: tuple[str, ...]
    """The pollutants that set it. Clean air has none."""


def of_the_worst_hour(samples: list[AirSample]) -> ChinaAqi | None:
    return max(filter(None, (_index(sample.readings, _OF_AN_HOUR) for sample in samples)), default=None)


def of_a_day(samples: list[AirSample]) -> ChinaAqi | None:
    """From the day's means, but ozone's highest mean of 8 hours."""
    means = {}
    for name in (*PARTICLES, *GASES):
        values = series(samples, name)
        if 2 * len(values) >= len(samples):
            hours = min(_OZONE_HOURS, len(values)) if name == "ozone" else len(values)
            means[name] = max(fmean(values[first : first + hours]) for first in range(len(values) - hours + 1))
    return _index(means, _OF_A_DAY)


def _index(readings: Mapping[str, float], table: Mapping[str, tuple[int, ...]]) -> ChinaAqi | None:
    each = {name: _sub_index(_rounded(name, readings[name]), row) for name, row in table.items() if name in readings}
    highest = max(each.values(), default=0)
    if len(each) < len(table) and highest <= _UNPOLLUTED_UP_TO:
        return None  # The missing pollutant might have been worse.
    leading = tuple(name for name, index in each.items() if index == highest > _CLEAN_UP_TO)
    return ChinaAqi(highest, leading)


def _rounded(name: str, concentration: float) -> int:
    """The standard has carbon monoxide in mg/m³, to one decimal."""
    return int(round(max(concentration, 0), -2 if name == "carbon_monoxide" else 0))


def _sub_index(concentration: int, row: tuple[int, ...]) -> int:
    for (low, high), (low_index, high_index) in zip(pairwise(row), pairwise(_INDEXES), strict=False):
        if concentration <= high:
            return low_index + ceil((high_index - low_index) * (concentration - low) / (high - low))
    return _INDEXES[len(row) - 1]
