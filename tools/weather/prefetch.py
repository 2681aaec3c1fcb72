"""Fetching ahead what a tool call would need. Only the cache shows that it happened."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from tools.places import resolve
from tools.runtime import context
from tools.runtime.deadline import detached
from tools.weather.analysis.weather_findings import from_open_meteo
from tools.weather.errors import WeatherError
from tools.weather.locate import MOST_DAYS, locate
from tools.weather.services import open_meteo
from tools.weather.services.http import ServiceError


def prefetch(calls: Iterable[tuple[str, dict[str, Any]]], *, may_block: bool) -> None:
    """Side by side. A caller that may block lends its thread to the last, which saves starting one."""
    fetches = [partial(_fetch, tool, arguments) for tool, arguments in calls if _is_worth_it(tool, arguments)]
    with context.calling_with(replace(context.current(), announce=context.unheard)):
        here = fetches.pop() if may_block and fetches else None
        for fetch in fetches:
            detached(fetch)
        if here:
            with suppress(ServiceError, WeatherError):  # The call, if it comes, will say so.
                here()


def _is_worth_it(tool: str, arguments: dict[str, Any]) -> bool:
    """A name that the gazetteer lacks may be any word of the user's, and a guess is no reason to send it anywhere."""
    return tool in ("get_weather", "get_air_quality") and len(resolve(arguments["city"])) == 1


def _fetch(tool: str, arguments: dict[str, Any]) -> None:
    at = locate(arguments["city"])
    days = at.days(arguments["date"], arguments.get("days", 1), open_meteo.FIRST_DAY, date.max)
    if tool == "get_weather":
        from_open_meteo(at, days[:MOST_DAYS])
    elif (days_back := (at.today - days[0]).days) <= open_meteo.AIR_PAST_DAYS:
        open_meteo.air_quality(at.place, days_back)
