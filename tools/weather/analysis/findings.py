"""What every kind of finding has."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from tools.weather.errors import WeatherError
from tools.weather.forecast import Source
from tools.weather.locate import Located


@dataclass(frozen=True)
class Findings:
    at: Located
    source: Source
    lacking: list[date] = field(default_factory=list, kw_only=True)
    """Days that were asked for and have no data."""


def days_lacking(asked: list[date], answered: Collection[date], source: Source) -> list[date]:
    """Raises if all are."""
    if not answered:
        raise WeatherError("no_data", service=source.name, date=str(asked[0]))
    return [day for day in asked if day not in answered]
