"""The form that modelled air takes: μg/m³, and grains/m³ for pollen."""

from datetime import datetime
from typing import NamedTuple

from tools.weather.forecast import Source

PARTICLES = ("pm2_5", "pm10")
GASES = ("sulphur_dioxide", "nitrogen_dioxide", "carbon_monoxide", "ozone")
POLLENS = ("alder_pollen", "birch_pollen", "grass_pollen", "mugwort_pollen", "olive_pollen", "ragweed_pollen")


class AirSample(NamedTuple):
    time: datetime
    readings: dict[str, float]
    """Those that are known, of the names above, `us_aqi` and `dust`."""


class Air(NamedTuple):
    source: Source
    now: AirSample | None
    hours: list[AirSample]


def series(samples: list[AirSample], name: str) -> list[float]:
    return [sample.readings[name] for sample in samples if name in sample.readings]
