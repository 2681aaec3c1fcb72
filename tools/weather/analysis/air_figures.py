"""What some hours of air come to, and how bad that is."""

from bisect import bisect_left, bisect_right
from statistics import fmean
from typing import NamedTuple

from tools.weather.air import PARTICLES, POLLENS, AirSample, series
from tools.weather.analysis import china_aqi
from tools.weather.analysis.china_aqi import ChinaAqi

_GRADES_END_AT = (50, 100, 150, 200, 300)
"""On the US scale and China's alike."""
_MODERATE_AND_HIGH_FROM = {
    **dict.fromkeys(POLLENS, (10, 100)),
    **dict.fromkeys(("grass_pollen", "ragweed_pollen"), (3, 50)),
    "dust": (50, 150),
}
HIGH = 2


class AirFigures(NamedTuple):
    us_aqi: int | None
    """The highest, as are pollen and dust."""
    china: ChinaAqi | None
    particles: dict[str, float]
    """The mean of each kind."""
    pollen: dict[str, int]
    """The most troublesome first."""
    dust: int | None


def figures_of(samples: list[AirSample], *, in_china: bool, is_a_day: bool = False) -> AirFigures:
    def highest(name: str) -> int | None:
        return round(max(values)) if (values := series(samples, name)) else None

    china = china_aqi.of_a_day if is_a_day else china_aqi.of_the_worst_hour
    pollen = [(name, count) for name in POLLENS if (count := highest(name)) is not None]
    return AirFigures(
        us_aqi=highest("us_aqi"),
        china=china(samples) if in_china else None,
        particles={name: fmean(values) for name in PARTICLES if (values := series(samples, name))},
        pollen=dict(sorted(pollen, key=lambda each: burden(*each), reverse=True)),
        dust=highest("dust"),
    )


def grade(index: float) -> int:
    """From 0, for clean air, to 5."""
    return bisect_left(_GRADES_END_AT, round(index))


def amount(name: str, reading: float) -> int:
    """Of a pollen or of dust: 0 is low, 1 moderate and 2 high."""
    return bisect_right(_MODERATE_AND_HIGH_FROM[name], reading)


def burden(name: str, reading: float) -> float:
    """By which different kinds are compared."""
    return amount(name, reading) + reading / (reading + _MODERATE_AND_HIGH_FROM[name][1])
