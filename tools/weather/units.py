"""Every conversion: from what a service sent to metric, and from metric to what the user asked for."""

from bisect import bisect_right
from typing import NamedTuple

from tools.runtime.settings import Units, WindUnit


class Unit(NamedTuple):
    symbol: str
    size: float = 1
    """One of these, in the metric unit."""
    zero: float = 0
    digits: int = 1

    def to_metric(self, value: float) -> float:
        return (value - self.zero) * self.size

    def from_metric(self, value: float) -> float:
        rounded = round(value / self.size + self.zero, self.digits)
        return int(rounded) if rounded == int(rounded) else rounded


CELSIUS, FAHRENHEIT = Unit("°C"), Unit("°F", 5 / 9, 32)
KMH, MPH, MS, KNOTS = Unit("km/h"), Unit("mph", 1.609344), Unit("m/s", 3.6), Unit("kn", 1.852)
MM, INCH = Unit("mm"), Unit("inch", 25.4, digits=2)
CM, SNOW_INCH = Unit("cm"), Unit("inch", 2.54)
HPA, INCH_OF_MERCURY = Unit("hPa", digits=0), Unit("inHg", 33.8639, digits=2)
KM, MILE = Unit("km"), Unit("mi", 1.609344)
METRE, FOOT = Unit("m"), Unit("ft", 0.3048)
PERCENT, INDEX = Unit("%", digits=0), Unit("")
BEAUFORT = Unit("Bft")
"""It is no multiple of km/h: `wind_force` converts to it."""

BY_SYMBOL = {unit.symbol: unit for unit in (CELSIUS, FAHRENHEIT, KMH, MPH, MS, KNOTS, MM, INCH)} | {"mp/h": MPH}
SYSTEMS: dict[Units, dict[str, Unit]] = {
    "metric": {"temperature": CELSIUS, "wind": KMH, "precip": MM}
    | {"snow": CM, "pressure": HPA, "visibility": KM, "height": METRE},
    "imperial": {"temperature": FAHRENHEIT, "wind": MPH, "precip": INCH}
    | {"snow": SNOW_INCH, "pressure": INCH_OF_MERCURY, "visibility": MILE, "height": FOOT},
}
WIND_UNITS: dict[WindUnit, Unit] = {"km/h": KMH, "m/s": MS, "mph": MPH, "kn": KNOTS, "bft": BEAUFORT}

# Where each force of the Beaufort scale begins, in m/s, extended to 17 as in China.
_FORCES = (0.3, 1.6, 3.4, 5.5, 8, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7, 37, 41.5, 46.2, 51, 56.1)
COMPASS = dict(
    zip(
        ("N", "NE", "E", "SE", "S", "SW", "W", "NW"),
        ("北", "东北", "东", "东南", "南", "西南", "西", "西北"),
        strict=True,
    )
)


def wind_force(kmh: float) -> int:
    return bisect_right(_FORCES, MS.from_metric(kmh))


def compass_point(degrees: float) -> str:
    return list(COMPASS)[round(degrees / 45) % 8]
