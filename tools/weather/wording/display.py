"""Typed figures as they are shown: in the user's units and language, rounded, and by the place's clock."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from tools.runtime.language import Language
from tools.runtime.settings import Units, WindUnit
from tools.weather.conditions import Condition
from tools.weather.forecast import Figures, Step
from tools.weather.units import BEAUFORT, COMPASS, INDEX, PERCENT, SYSTEMS, WIND_UNITS, Unit, compass_point, wind_force

Json = dict[str, Any]

EVERY_FIGURE = tuple(each.name for each in fields(Figures))
OF_THE_PRESENT = ("temperature", "feels_like", "condition", "humidity", "wind", "wind_from")
OF_AN_HOUR = ("temperature", "condition", "precip", "precip_chance", "wind")

_QUANTITY_OF = {
    **dict.fromkeys(("temperature", "feels_like", "high", "low", "dew_point", "sea_temperature"), "temperature"),
    **dict.fromkeys(("wind", "gust"), "wind"),
    **dict.fromkeys(("snowfall", "snow_depth"), "snow"),
    **dict.fromkeys(("wave_height", "sea_level", "elevation"), "height"),
    **{name: name for name in ("precip", "pressure", "visibility")},
}
_IN_ANY_SYSTEM = {"humidity": PERCENT, "precip_chance": PERCENT, "uv": INDEX}


@dataclass(frozen=True)
class Display:
    units: Units
    zone: ZoneInfo
    language: Language
    wind_unit: WindUnit | None = None

    @property
    def symbols(self) -> dict[str, str]:
        return {name: self.unit(name).symbol for name in ("temperature", "wind", "precip")}

    @property
    def gives_wind_as_force(self) -> bool:
        return self.wind_unit == "bft" or (self.language == "zh" and not self.wind_unit)

    def unit(self, name: str) -> Unit:
        """Of a field of a step or of a day."""
        if name in _IN_ANY_SYSTEM:
            return _IN_ANY_SYSTEM[name]
        if _QUANTITY_OF[name] == "wind" and self.wind_unit:
            return WIND_UNITS[self.wind_unit]
        return SYSTEMS[self.units][_QUANTITY_OF[name]]

    def number(self, name: str, metric: float) -> float:
        unit = self.unit(name)
        return wind_force(metric) if unit is BEAUFORT else unit.from_metric(metric)

    def clock(self, instant: datetime) -> str:
        return f"{instant.astimezone(self.zone):%H:%M}"

    def values(self, record: Step | Figures, names: Iterable[str] = EVERY_FIGURE) -> Json:
        """Of those named, the ones that are known."""
        values: Json = {}
        for name in names:
            match name, getattr(record, name):
                case _, None | Condition.UNKNOWN:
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
