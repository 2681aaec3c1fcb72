"""What the model reads of a report: one language, and few characters."""

import json
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from tools.runtime.language import Language
from tools.times.when import WEEKDAYS
from tools.weather.analysis.weather_findings import DAYS_WITH_HOURS
from tools.weather.conditions import BY_NAME
from tools.weather.units import COMPASS

Json = dict[str, Any]

_ONE_DAY, _EACH_FURTHER_DAY, _A_DAY_OF_HOURS = 600, 200, 1400
_DISPENSABLE = (("humidity",), ("wind_from",), ("gust",), ("sunrise", "sunset"), ("uv",), ("wind",))
"""The figures that days give up, in this order, until the result is within its budget."""
_HOUR_COLUMNS = ("time", "hours", "temperature", "condition", "precip", "precip_chance", "wind")


def compact(result: Json) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":"))


def digest(report: Json, language: Language, *, hourly: bool = False) -> str:
    source = report["source"]
    result = {
        "place": ", ".join(report["place"][language]),
        "local_time": f"{datetime.fromisoformat(report['local_time']):%Y-%m-%d %H:%M}",
        "note": " ".join(note[language] for note in report["notes"]),
        **_BODIES[report["kind"]](report, language),
        "source": f"{source['name']} ({source['licence']})" if source["licence"] else source["name"],
    }
    if not result["note"]:
        del result["note"]
    if report["kind"] == "weather":
        _fit(result, _add_hours(result, report, language) if hourly else 0)
    return compact(result)


def _worded(figures: Json, language: Language) -> Json:
    worded = dict(figures)
    if "date" in figures:
        weekday = WEEKDAYS[date.fromisoformat(figures["date"]).weekday()]
        worded = {"date": figures["date"], "weekday": weekday.say(language)} | worded
    if "condition" in figures:
        worded["condition"] = BY_NAME[figures["condition"]].words.say(language)
    if "level" in figures:
        worded["level"] = figures["level"][language]
    if "wind_from" in figures and language == "zh":
        worded["wind_from"] = COMPASS[figures["wind_from"]]
    return worded


def _now_and_days(report: Json, language: Language) -> Json:
    return {**_worded(report["now"] or {}, language), "days": [_worded(day, language) for day in report["days"]]}


def _weather(report: Json, language: Language) -> Json:
    units = report["units"] | {"wind_force": "级" if language == "zh" else "Bft", "humidity,precip_chance": "%"}
    return {"units": units, **_now_and_days(report, language)}


def _air(report: Json, language: Language) -> Json:
    units = {"pm2_5,pm10": "μg/m³", "days": "highest us_aqi, mean pm"}
    return {"scale": report["scale"][language], "units": units, **_now_and_days(report, language)}


_BODIES: dict[str, Callable[[Json, Language], Json]] = {
    "weather": _weather,
    "air": _air,
    "alerts": lambda report, language: {"alerts": report["alerts"]},
}


def _add_hours(result: Json, report: Json, language: Language) -> int:
    """Give the first days their hours as rows, which costs half as much as objects. Returns how many days."""
    hours = [_worded(hour, language) for hour in report["hours"]]
    columns = [column for column in _HOUR_COLUMNS if any(column in hour for hour in hours)]
    days = result["days"][:DAYS_WITH_HOURS]
    for day in days:
        its_hours = (hour | {"time": hour["time"][11:16]} for hour in hours if hour["time"][:10] == day["date"])
        day["hours"] = [
            [hour.get(column, 1 if column == "hours" else None) for column in columns] for hour in its_hours
        ]
    result["hour_columns"] = columns
    return len(days)


def _fit(result: Json, days_with_hours: int) -> None:
    budget = _ONE_DAY + _EACH_FURTHER_DAY * (len(result["days"]) - 1) + _A_DAY_OF_HOURS * days_with_hours
    for names in _DISPENSABLE:
        if len(compact(result)) <= budget:
            return
        for day in result["days"]:
            for name in names:
                day.pop(name, None)
