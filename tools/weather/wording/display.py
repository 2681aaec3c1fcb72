"""Typed figures as they are shown: in the user's units and language, rounded, and by the place's clock."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from tools.runtime.language import Language
from tools.runtime.settings import Units
from tools.weather.forecast import Figures, Step
from tools.weather.units import COMPASS, INDEX, PERCENT, SYSTEMS, Unit, compass_point, wind_force

Json = dict[str, Any]

EVERY_FIGURE = tuple(each.name for each in fields(Figures))
OF_THE_PRESENT = ("temperature", "feels_like", "condition", "humidity", "wind", "wind_from")
OF_AN_HOUR = ("temperature", "condition", "precip", "precip_chance", "wind")

_UNIT_OF: dict[Units, dict[str, Unit]] = {
    name: {
        **dict.fromkeys(("temperature", "feels_like", "high", "low"), system["temperature"]),
        **dict.fromkeys(("wind", "gust"), system["wind"]),
        **dict.fromkeys(("humidity", "precip_chance"), PERCENT),
        "precip": system["precip"],
        "uv": INDEX,
    }
    for name, system in SYSTEMS.items()
}


@dataclass(frozen=True)
class Display:
    units: Units
    zone: ZoneInfo
    language: Language

    @property
    def symbols(self) -> dict[str, str]:
        return {quantity: unit.symbol for quantity, unit in SYSTEMS[self.units].items()}

    def number(self, name: str, metric: float) -> float:
        return _UNIT_OF[self.units][name].from_metric(metric)

    def clock(self, instant: datetime) -> str:
        return f"{instant.astimezone(self.zone):%H:%M}"

    def values(self, record: Step | Figures, names: Iterable[str] = EVERY_FIGURE) -> Json:
        """Of those named, the ones that are known."""
        values: Json = {}
        for name in names:
            match name, getattr(record, name):
                case _, None:
                    continue
                case "condition", condition:
                    values[name] = condition.words.say(self.language)
                case "wind_from", degrees:
                    point = compass_point(degrees)
                    values[name] = COMPASS[point] if self.language == "zh" else point
                case "sunrise" | "sunset", instant:
                    values[name] = self.clock(instant)
                case "polar", kind:
                    values[name] = kind
                case "wind", speed:
                    values |= {name: self.number(name, speed), "wind_force": wind_force(speed)}
                case _, number:
                    values[name] = self.number(name, number)
        return values
