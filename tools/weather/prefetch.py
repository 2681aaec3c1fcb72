"""Fetching ahead what a tool call would need. Only the cache shows that it happened."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from tools.places import resolve
from tools.runtime import context
from tools.runtime.deadline import detached
from tools.weather.analysis.weather_findings import from_open_meteo
from tools.weather.locate import MOST_DAYS, locate
from tools.weather.services import open_meteo


def prefetch(tool: str, arguments: dict[str, Any]) -> None:
    # A name that the gazetteer lacks may be any word of the user's, and a guess is no reason to send it anywhere.
    if tool in ("get_weather", "get_air_quality") and len(resolve(arguments["city"])) == 1:
        with context.calling_with(replace(context.current(), announce=context.unheard)):
            detached(partial(_fetch, tool, arguments))


def _fetch(tool: str, arguments: dict[str, Any]) -> None:
    at = locate(arguments["city"])
    days = at.days(arguments["date"], arguments.get("days", 1), open_meteo.FIRST_DAY, date.max)
    if tool == "get_weather":
        from_open_meteo(at, days[:MOST_DAYS])
    elif (days_back := (at.today - days[0]).days) <= open_meteo.AIR_PAST_DAYS:
        open_meteo.air_quality(at.place, days_back)
