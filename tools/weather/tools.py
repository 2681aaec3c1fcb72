"""The weather tools. Each finds something out, and words it as one kind of report."""

from typing import Annotated

from langchain_core.tools import BaseTool, tool
from pydantic import Field

from tools.runtime import context
from tools.runtime.marks import NEVER_PAUSES
from tools.runtime.settings import Units
from tools.times.when import LONGEST_SPAN
from tools.weather.analysis.air_findings import find_air
from tools.weather.analysis.alert_findings import find_alerts
from tools.weather.analysis.weather_findings import find_weather
from tools.weather.results import Result, language_for, result_for
from tools.weather.wording.air_report import AirReport
from tools.weather.wording.alert_report import AlertReport
from tools.weather.wording.weather_report import WeatherReport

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
    return result_for(city, lambda: WeatherReport(find_weather(city, date, days), system, hourly))


@tool(response_format="content_and_artifact")
def get_air_quality(
    city: City,
    date: Annotated[str, Field(description="As for get_weather")] = "today",
    days: Days = 1,
    about: Annotated[str, Field(description="pollen, dust, mask, exercise, windows, best day")] = "",
) -> Result:
    """Air quality (AQI, PM2.5), pollen or dust for one place, up to 5 days ahead."""
    return result_for(city, lambda: AirReport(find_air(city, date, days, about)))


@tool(response_format="content_and_artifact")
def get_weather_alerts(city: City) -> Result:
    """Official weather warnings in force for one place. An error means unknown, not none."""
    return result_for(city, lambda: AlertReport(find_alerts(city, language_for(city))))


WEATHER_TOOLS: list[BaseTool] = [get_weather, get_air_quality, get_weather_alerts]
"""The one place where a kind of result is registered."""

for _tool in WEATHER_TOOLS:
    _tool.metadata = {NEVER_PAUSES: True}
