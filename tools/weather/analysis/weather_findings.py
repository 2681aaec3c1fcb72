"""The weather for a place and some days: the tool's artifact, from which every wording is made."""

from dataclasses import fields
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from tools.runtime.language import Text
from tools.runtime.settings import Units
from tools.weather.analysis.periods import midnight, summarise
from tools.weather.errors import WeatherError
from tools.weather.forecast import HOUR, Day, Forecast, Step
from tools.weather.locate import MOST_DAYS, Located, gap_note, locate
from tools.weather.services import met_norway, open_meteo
from tools.weather.services.http import ServiceError
from tools.weather.units import INDEX, PERCENT, SYSTEMS, compass_point, wind_force

DAYS_WITH_HOURS = 3
_OUTLOOK_DAYS = 5
"""A card shows the days after those asked for, up to this many in all."""
_RECENT_DAYS = 21
"""Older days come from the archive. The longest span then ends before the archive's five-day lag."""
_QUANTITIES = {
    "temperature": ("temperature", "feels_like", "high", "low"),
    "wind": ("wind", "gust"),
    "precip": ("precip",),
}
_NOW = ("temperature", "feels_like", "condition", "humidity", "wind", "wind_from")
_HOUR = ("temperature", "condition", "precip", "precip_chance", "wind")
_OUTLOOK = ("condition", "high", "low", "precip", "precip_chance")
_REST_OF_TODAY = Text("Today's figures cover only the hours still to come.", "今天的数据只含剩余时段。")


def weather_report(city: str, date_words: str, count: int, units: Units) -> dict[str, Any]:
    at = locate(city)
    today, zone = at.now.date(), at.zone
    asked = at.days(date_words, count, open_meteo.FIRST_DAY, today + timedelta(open_meteo.FORECAST_DAYS - 1))
    wanted = asked[:MOST_DAYS]
    forecast = _fetch(at, wanted)
    following = [wanted[0] + timedelta(offset) for offset in range(len(wanted), _OUTLOOK_DAYS) if wanted[0] >= today]
    days, ahead = (
        {day: summary for day in group if (summary := summarise(forecast, day, at.now, zone))}
        for group in (wanted, following)
    )
    if not days and forecast.caveat:
        raise WeatherError("weather_unavailable", cause=f"Open-Meteo failed; MET Norway lacks {wanted[0]}")
    gap = gap_note(asked, list(days), forecast.source.name)
    partial = _REST_OF_TODAY if forecast.caveat and today in days else None

    # The hours run on to the next morning, so that the last night is whole.
    start = midnight(wanted[0], zone)
    end = midnight(wanted[:DAYS_WITH_HOURS][-1] + timedelta(1), zone) + 6 * HOUR
    steps = [step for step in forecast.between(start, end) if start <= step.start and step.temperature is not None]
    present = _present(forecast, at) if today in days else None
    return at.heading("weather", forecast.source, forecast.caveat, partial, gap) | {
        "units": {quantity: unit.symbol for quantity, unit in SYSTEMS[units].items()},
        "now": _figures(present, _NOW, units, zone) if present else None,
        "days": [
            {"date": day.isoformat(), **_figures(summary, tuple(f.name for f in fields(Day)), units, zone)}
            for day, summary in days.items()
        ],
        "ahead": [{"date": day.isoformat(), **_figures(each, _OUTLOOK, units, zone)} for day, each in ahead.items()],
        "hours": [
            {"time": step.start.astimezone(zone).isoformat(timespec="minutes"), **_figures(step, _HOUR, units, zone)}
            | ({"hours": step.hours} if step.hours > 1 else {})
            for step in steps
        ],
    }


def from_open_meteo(at: Located, days: list[date]) -> Forecast:
    if (days_back := (at.now.date() - days[0]).days) > _RECENT_DAYS:
        return open_meteo.archive(at.place, days[0], days[-1])
    return open_meteo.forecast(at.place, days_back)


def _fetch(at: Located, days: list[date]) -> Forecast:
    try:
        return from_open_meteo(at, days)
    except ServiceError as error:
        causes = [str(error)]
    if days[-1] >= at.now.date():
        try:
            return met_norway.forecast(at.place)
        except ServiceError as error:
            causes.append(str(error))
    raise WeatherError("weather_unavailable", cause="; ".join(causes))


def _present(forecast: Forecast, at: Located) -> Step | None:
    near = forecast.between(at.now - HOUR, at.now + HOUR)
    options = (step for step in (forecast.now, *near) if step and step.temperature is not None)
    return next((step for step in options if abs(at.now - step.start) < HOUR), None)


def _figures(record: Step | Day, names: tuple[str, ...], units: Units, zone: ZoneInfo) -> dict[str, Any]:
    """The named values that are known, in the user's units."""
    unit_of = {name: SYSTEMS[units][quantity] for quantity, group in _QUANTITIES.items() for name in group}
    figures: dict[str, Any] = {}
    for name in names:
        match name, getattr(record, name):
            case _, None:
                continue
            case "condition", condition:
                figures[name] = condition.words.en
            case "wind_from", degrees:
                figures[name] = compass_point(degrees)
            case "sunrise" | "sunset", instant:
                figures[name] = f"{instant.astimezone(zone):%H:%M}"
            case "polar", kind:
                figures[name] = kind
            case _, number:
                figures[name] = unit_of.get(name, INDEX if name == "uv" else PERCENT).from_metric(number)
                if name == "wind":
                    figures["wind_force"] = wind_force(number)
    return figures
