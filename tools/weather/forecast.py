"""The form that every service's answer takes: °C, km/h, mm and aware times. None means not known.

Snow is in cm, pressure in hPa, visibility in km, and the sea in m.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from tools.weather.conditions import Condition

HOUR = timedelta(hours=1)


class Source(NamedTuple):
    name: str
    url: str
    licence: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """Readings at `start`, and what falls in the `hours` that follow it."""

    start: datetime
    hours: int = 1
    condition: Condition | None = None
    temperature: float | None = None
    feels_like: float | None = None
    high: float | None = None
    low: float | None = None
    humidity: float | None = None
    precip: float | None = None
    precip_chance: float | None = None
    wind: float | None = None
    gust: float | None = None
    wind_from: float | None = None
    # The rest are fetched only when they are asked for.
    uv: float | None = None
    snowfall: float | None = None
    snow_depth: float | None = None
    dew_point: float | None = None
    pressure: float | None = None
    visibility: float | None = None
    sea_temperature: float | None = None
    wave_height: float | None = None
    sea_level: float | None = None

    @property
    def end(self) -> datetime:
        return self.start + self.hours * HOUR


@dataclass(frozen=True, slots=True)
class Figures:
    """Of a day, or of some hours."""

    condition: Condition | None = None
    high: float | None = None
    low: float | None = None
    humidity: float | None = None
    precip: float | None = None
    precip_chance: float | None = None
    wind: float | None = None
    gust: float | None = None
    wind_from: float | None = None
    uv: float | None = None
    sunrise: datetime | None = None
    sunset: datetime | None = None
    polar: Literal["day", "night"] | None = None
    snowfall: float | None = None


@dataclass(frozen=True, eq=False)
class Forecast:
    source: Source
    steps: list[Step]
    """In order."""
    now: Step | None = None
    days: dict[date, Figures] = field(default_factory=dict)
    """The service's own daily figures, where it has them."""
    lacks_the_past: bool = False
    """It begins now, so today is only what is left of it."""

    def between(self, start: datetime, end: datetime) -> list[Step]:
        """The steps that overlap this period."""
        first = bisect_right(self.steps, start, key=lambda step: step.end)
        return self.steps[first : bisect_left(self.steps, end, key=lambda step: step.start)]


class NormalDay(NamedTuple):
    """The means of one day of the year over 1991-2020."""

    high: float
    low: float
    precip: float
    wet_share: float
    """Of the years, those with 1 mm or more."""
    snowfall: float | None
