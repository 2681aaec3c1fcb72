"""The weather tools. Each gives the model a digest, and gives UIs the whole report as the artifact."""

from collections.abc import Callable
from typing import Annotated, Any

from langchain_core.tools import BaseTool, tool
from pydantic import Field

from tools.runtime import context, debug
from tools.runtime.language import Language, has_han
from tools.runtime.settings import Units
from tools.times.when import LONGEST_SPAN
from tools.weather.analysis.air_findings import air_report
from tools.weather.analysis.alert_findings import alerts_report
from tools.weather.analysis.weather_findings import weather_report
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.wording.digest import compact, digest

Result = tuple[str, dict[str, Any]]

City = Annotated[
    str, Field(description='As the user wrote it, with any region: "北京", "辽宁朝阳", "Portland, ME" or "lat,lon"')
]
Date = Annotated[
    str,
    Field(
        description="First day, by the place's calendar: today, tomorrow, yesterday, a weekday,"
        ' "in 3 days", "next monday", weekend, MM-DD or YYYY-MM-DD'
    ),
]
Days = Annotated[int, Field(description="How many days", ge=1, le=LONGEST_SPAN)]


@tool(response_format="content_and_artifact")
def get_weather(
    city: City,
    date: Date = "today",
    days: Days = 1,
    hourly: Annotated[bool, Field(description="Add hours, for the first 3 days")] = False,
    units: Annotated[Units | None, Field(description="Only if the user asks")] = None,
) -> Result:
    """Weather for one place: now, up to 16 days ahead, or back to 1940."""
    system = units or context.current().settings.units
    return _result(city, lambda: weather_report(city, date, days, system), hourly=hourly)


@tool(response_format="content_and_artifact")
def get_air_quality(
    city: City, date: Annotated[str, Field(description="As for get_weather")] = "today", days: Days = 1
) -> Result:
    """Air quality for one place (US AQI, PM2.5, PM10): now, or up to 5 days ahead."""
    return _result(city, lambda: air_report(city, date, days))


@tool(response_format="content_and_artifact")
def get_weather_alerts(city: City) -> Result:
    """Official weather warnings in force for one place. An error means unknown, not none."""
    return _result(city, lambda: alerts_report(city, _language(city)))


WEATHER_TOOLS: list[BaseTool] = [get_weather, get_air_quality, get_weather_alerts]


def _language(city: str) -> Language:
    return "zh" if has_han(city) else "en"


def _result(city: str, make_report: Callable[[], dict[str, Any]], *, hourly: bool = False) -> Result:
    language = _language(city)
    try:
        report = make_report()
        return digest(report, language, hourly=hourly), report
    except AmbiguousPlaceError as ambiguous:
        candidates = ambiguous.candidates
        content = {"candidates": [each.say(language) for each in candidates], "note": "Ask the user which one."}
        return compact(content), {"kind": "candidates", "candidates": [each._asdict() for each in candidates]}
    except WeatherError as error:
        return _error(error, language)
    except TimeoutError:
        raise  # The call's own time limit.
    except Exception as bug:
        debug.report_bug(bug)
        return _error(WeatherError("internal_error"), language)


def _error(error: WeatherError, language: Language) -> Result:
    result = error.as_result(language)
    return compact({key: result[key] for key in ("error", "message")}), {"kind": "error", **result}
