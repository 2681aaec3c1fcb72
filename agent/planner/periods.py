"""The part of a day that a question asks about: all of it, 明早, tonight."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from tools.times.when import read_when
from tools.weather.analysis.periods import worst
from tools.weather.conditions import BY_NAME, Condition
from tools.weather.wording.phrasing import Json, Phrasing

_FROM_HOURS: dict[str, tuple[str, Callable[[list[float]], float]]] = {
    "high": ("temperature", max),
    "low": ("temperature", min),
    "precip": ("precip", lambda amounts: round(sum(amounts), 2)),
    "precip_chance": ("precip_chance", max),
    "wind": ("wind", max),
    "wind_force": ("wind_force", max),
}
_FROM_THE_DAY = ("uv", "sunrise", "sunset", "polar", "humidity")


class Period(NamedTuple):
    """A day, or some of its hours."""

    figures: Json
    conditions: list[Condition]
    """Those of every hour. A shower that does not name the day still calls for an umbrella."""
    units: Json
    is_past: bool = False
    rest: "Period | None" = None
    """For today, the hours that are left."""


def period_of(day: Json, when: str, words: Phrasing) -> tuple[str, Period]:
    """The period's label, and the period. It is the whole day where the report has no such hours."""
    label, window, today = words.day(day["date"]), read_when(when, words.now).hours, words.now.date().isoformat()
    if window and (hours := _hours(day, words, *window)):
        first, last = _hour_of(hours[0], day), _hour_of(hours[-1], day) + hours[-1].get("hours", 1)
        is_over = (date.fromisoformat(day["date"]) - words.now.date()).days * 24 + last <= words.now.hour
        period = _combined(hours, day, words)._replace(is_past=is_over)
        return f"{label} {_clock(first, words)}–{_clock(last, words)}", period
    left = _hours(day, words, words.now.hour, 24) if day["date"] == today else []
    whole = Period(
        day,
        _conditions([day, *_hours(day, words, 0, 24)]),
        words.report["units"],
        is_past=day["date"] < today,
        rest=_combined(left, day, words) if left else None,
    )
    return label + (words.say(", the whole day", "全天") if window else ""), whole


def _hours(day: Json, words: Phrasing, start: int, end: int) -> list[Json]:
    return [hour for hour in words.report["hours"] if start - hour.get("hours", 1) < _hour_of(hour, day) < end]


def _conditions(records: list[Json]) -> list[Condition]:
    return [BY_NAME[record["condition"]] for record in records if "condition" in record]


def _combined(hours: list[Json], day: Json, words: Phrasing) -> Period:
    figures: Json = {name: day[name] for name in _FROM_THE_DAY if name in day}
    for name, (source, combine) in _FROM_HOURS.items():
        if values := [hour[source] for hour in hours if source in hour]:
            figures[name] = combine(values)
    if conditions := _conditions(hours):
        notable = [each for each in conditions if each.is_wet or each.is_fog]
        figures["condition"] = (worst(notable) if notable else max(conditions, key=conditions.count)).words.en
    return Period(figures, conditions, words.report["units"])


def _hour_of(hour: Json, day: Json) -> int:
    time = datetime.fromisoformat(hour["time"])
    return (time.date() - date.fromisoformat(day["date"])).days * 24 + time.hour


def _clock(hour: int, words: Phrasing) -> str:
    return f"{hour:02}:00" if hour <= 24 else words.say("{hour:02}:00 next day", "次日{hour:02}:00", hour=hour - 24)
