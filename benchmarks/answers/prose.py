"""Dates, clock times and figures, found loosely in an answer's text."""

import re
from datetime import date
from typing import NamedTuple

type Day = tuple[int, int]
"""A month and a day."""

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = rf"\b({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b"
_DATE = re.compile(rf"(\d+) {_MONTH}|(\d+)月(\d+)日")
_NUMBER = r"(?<![\d.:])-?\d+(?:\.\d+)?"
_UNITS = {
    # What each measures, its size in the made-up weather's unit, and its zero.
    "°C": ("degrees", 1, 0),
    "°F": ("degrees", 5 / 9, 32),
    "km/h": ("speed", 1, 0),
    "m/s": ("speed", 3.6, 0),
    "mph": ("speed", 1.609, 0),
    "kn": ("speed", 1.852, 0),
    "mm": ("metres", 0.001, 0),
    "cm": ("metres", 0.01, 0),
    "km": ("metres", 1000, 0),
    "m": ("metres", 1, 0),
    "inch": ("metres", 0.0254, 0),
    "in": ("metres", 0.0254, 0),
    "ft": ("metres", 0.3048, 0),
    "mi": ("metres", 1609, 0),
    "hPa": ("pressure", 1, 0),
    "inHg": ("pressure", 33.86, 0),
    "%": ("percent", 1, 0),
}
_FIGURE = re.compile(rf"(?:({_NUMBER})(?: to |～))?({_NUMBER}) ?({'|'.join(_UNITS)})(?![A-Za-z/])")
_TOPS_OF_THE_FORCES = (0, 1, 5.5, 11.5, 19.5, 28.5, 38.5, 49.5, 61.5, 74.5, 88.5, 102.5, 117.5, 200)


class Figure(NamedTuple):
    kind: str
    value: float
    slack: float
    """What rounding may have cost."""


def says(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def day_of(day: date) -> Day:
    return day.month, day.day


def dates(text: str) -> list[Day]:
    return [
        (_MONTHS.index(name) + 1, int(day)) if name else (int(month), int(chinese_day))
        for day, name, month, chinese_day in _DATE.findall(text)
    ]


def months(text: str) -> list[int]:
    """Those named with no day."""
    found = re.findall(rf"{_MONTH}|(\d+) ?月", _DATE.sub("", text))
    return [_MONTHS.index(name) + 1 if name else int(number) for name, number in found]


def has_clock(text: str, hour: float, slack: float = 0.5) -> bool:
    """Half an hour of slack is for the zones whose hours begin at half past."""
    stated = (int(hours) + int(minutes) / 60 for hours, minutes in re.findall(r"(\d\d?):(\d\d)", text))
    return any(min((each - hour) % 24, (hour - each) % 24) <= slack for each in stated)


def hours_beside_the_date(text: str) -> str:
    """The hours that a sentence is about, as against those at which something happens."""
    after_date = r"(?:\)|）|(?<=\d )[A-Z][a-z]{2}|\d日)"
    clock = r"(?:次日)?\d\d?:\d\d"
    found = re.search(rf"{after_date},? ?(?:at |from )?({clock}(?:(?:–| to ){clock})?)", text)
    return found[1] if found else ""


def figures(text: str) -> list[Figure]:
    found = []
    for *numbers, symbol in _FIGURE.findall(text.replace("−", "-")):
        kind, size, zero = _UNITS[symbol]
        for number in filter(None, numbers):
            last_digit = 10 ** -len(number.partition(".")[2])
            found.append(Figure(kind, (float(number) - zero) * size, last_digit * size * 0.51))
    for force in re.findall(r"(\d+) ?级|force (\d+)", text):
        least, most = _TOPS_OF_THE_FORCES[int("".join(force)) :][:2]
        found.append(Figure("speed", (least + most) / 2, (most - least) / 2 + 0.5))
    return found


def has_figure(text: str, kind: str, value: float, slack: float = 0) -> bool:
    return any(each.kind == kind and abs(each.value - value) <= each.slack + slack for each in figures(text))


def number_after(label: str, text: str) -> float | None:
    found = re.search(rf"(?:{label})\D{{0,12}}(\d+(?:\.\d+)?)", text)
    return float(found[1]) if found else None
