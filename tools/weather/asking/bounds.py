"""A figure that a question holds the weather against: "above 15", "below zero", 超过30度."""

import re
from typing import Literal, NamedTuple, get_args

from tools.runtime.settings import WindUnit
from tools.times import numerals

type Side = Literal["above", "below", "at"]

_SIDES: dict[Side, str] = {
    "above": "above|over|exceed|exceeds|(?:more|higher|warmer|hotter|stronger) than|top|超过|高于|大于|突破|超|破",
    "at": "at least|reach|hit|(?:get|go) (?:up )?to|达到|能到|会到",
    "below": "below|under|(?:less|lower|colder|cooler) than|(?:drop|fall|dip|get down|go down) to"
    "|低于|小于|不到|跌破|降到|降至",
}
_SIDES_AFTER: dict[Side, str] = {"above": "or (?:more|above|higher)|以上", "below": "or (?:less|below|lower)|以下"}
_HOTTEST_CELSIUS = 55
_UNITS = {
    "°C": "(?:degrees? |° ?)?(?:celsius|c)|摄氏度",
    "°F": "(?:degrees? |° ?)?(?:fahrenheit|f)|华氏度",
    "°": "degrees?|°|度",
    "mm": "mm|millimet(?:er|re)s?|毫米",
    "cm": "cm|centimet(?:er|re)s?|厘米|公分",
    "inch": "inch(?:es)?|英寸",
    "km/h": "km/h|kmh|kph",
    "m/s": "m/s",
    "mph": "mph",
    "kn": "knots?|kn|kts?",
    "Bft": "bft|级",
    "%": "%|percent",
}


def _any(options: dict[Side, str] | dict[str, str]) -> str:
    return "|".join(options.values())


LIMIT = re.compile(
    rf"(?:(?P<side>{_any(_SIDES)}) ?)?(?P<minus>-|minus |零下)?(?P<number>\d{{1,3}}(?:\.\d+)?|{numerals.NUMBER})"
    rf"(?: ?(?P<unit>{_any(_UNITS)}))?(?: ?(?P<side_after>{_any(_SIDES_AFTER)}))?(?![a-z\d下点号])"
)
_FREEZING = re.compile("above freezing|零上|冰点以上")


class Limit(NamedTuple):
    side: Side
    value: float
    unit: str = ""
    """Its symbol. A bare ° or none is the user's own unit."""

    @property
    def is_imperial(self) -> bool:
        """Nowhere is it 70°C."""
        return self.unit in ("°F", "inch") or (self.unit in ("", "°") and _HOTTEST_CELSIUS < self.value < 130)

    @property
    def wind_unit(self) -> WindUnit | None:
        return next((unit for unit in get_args(WindUnit) if unit == self.unit.lower()), None)

    def __str__(self) -> str:
        return f"{'reach' if self.side == 'at' else self.side} {self.value:g}{self.unit}"


def limit_at(text: str, start: int) -> tuple[Limit, int] | None:
    """The limit that begins here, and its end. A number with neither a side nor a unit is none."""
    if freezing := _FREEZING.match(text, start):
        return Limit("above", 0, "°C"), freezing.end()
    found = LIMIT.match(text, start)
    if not found or not (found["side"] or found["unit"]):
        return None
    side = _key(_SIDES_AFTER, found["side_after"]) or _key(_SIDES, found["side"]) or "at"
    number = found["number"]
    value = float(number) if number[0].isdigit() else numerals.value(number)
    return Limit(side, -value if found["minus"] else value, _key(_UNITS, found["unit"]) or ""), found.end()


def _key[K](patterns: dict[K, str], words: str | None) -> K | None:
    return next((key for key, pattern in patterns.items() if words and re.fullmatch(pattern, words)), None)
