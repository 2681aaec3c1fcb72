"""Fetching ahead what a tool call would need. Only the cache shows that it happened."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from tools.places import resolve
from tools.runtime import context
from tools.runtime.deadline import detached
from tools.weather.analysis.air_findings import prefetch_air
from tools.weather.analysis.fetching import extras_for, from_open_meteo
from tools.weather.analysis.weather_findings import split_at_the_horizon
from tools.weather.asking.asked import read_about
from tools.weather.errors import WeatherError
from tools.weather.locate import locate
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
    date, count, about = arguments["date"], arguments.get("days", 1), arguments.get("about", "")
    if tool == "get_air_quality":
        prefetch_air(at, date, count, about)
        return
    asked = read_about(about)
    known, _ = split_at_the_horizon(at, at.when(date, count), asked)  # The normals cost too much for a guess.
    for span in known[:1]:
        from_open_meteo(at, span, extras_for(asked))
