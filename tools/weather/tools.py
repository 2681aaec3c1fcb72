"""The weather tools. Each finds something out, and words it as one kind of report."""

from typing import Annotated, Any

from langchain_core.tools import BaseTool, tool
from pydantic import BaseModel, Field, model_validator

from tools.runtime import context
from tools.runtime.context import Brief
from tools.runtime.marks import NEVER_PAUSES
from tools.runtime.settings import Units
from tools.times.when import LONGEST_SPAN
from tools.weather.analysis.air_findings import find_air
from tools.weather.analysis.alert_findings import find_alerts
from tools.weather.analysis.weather_findings import find_weather
from tools.weather.asking.asked import read_about
from tools.weather.results import Result, result_for
from tools.weather.wording.air_report import AirReport
from tools.weather.wording.alert_report import AlertReport
from tools.weather.wording.climate_report import ClimateReport
from tools.weather.wording.weather_report import WeatherReport, weather_report

City = Annotated[
    str, Field(description='As the user wrote it, with any region: "北京", "辽宁朝阳", "Portland, ME" or "lat,lon"')
]
Days = Annotated[int, Field(description="How many days", ge=1, le=LONGEST_SPAN)]


class _WeatherArguments(BaseModel, coerce_numbers_to_str=True):
    city: City
    # Required, because a small model leaves an optional date out, gets today, and calls that tomorrow.
    date: str = Field(
        description="The days or hours as the user said them: today, tomorrow, 后天, 今晚,"
        ' "friday 9am to 6pm", "next 7 days", "last month", april, 春节 or YYYY-MM-DD'
    )
    days: Days = 1
    hourly: bool = Field(False, description="Add hours, for the first 3 days")
    units: Units | None = Field(None, description="Only if the user asks")
    about: str = Field(
        "", description='What was asked, if more than the weather: umbrella, "snow depth", waves, "warmest day"'
    )

    @model_validator(mode="before")
    @classmethod
    def _blanks_are_left_out(cls, values: Any) -> Any:
        """And so may the date be, whatever the schema says."""
        if not isinstance(values, dict):
            return values
        return {"date": ""} | {
            name: value for name, value in values.items() if name == "city" or value not in (None, "")
        }


@tool(args_schema=_WeatherArguments, response_format="content_and_artifact")
def get_weather(
    city: str, date: str = "", days: int = 1, hourly: bool = False, units: Units | None = None, about: str = ""
) -> Result:
    """Weather for one place: now, up to 16 days ahead, or back to 1940. Later dates get the usual climate."""

    def report(brief: Brief) -> WeatherReport | ClimateReport:
        found = find_weather(city, date or brief.date, days, read_about(about or brief.about))
        return weather_report(found, context.current().settings, units, hourly=hourly)

    return result_for(city, report)


@tool(response_format="content_and_artifact")
def get_air_quality(
    city: City,
    date: Annotated[str, Field(description="As for get_weather")] = "",
    days: Days = 1,
    about: Annotated[str, Field(description="pollen, dust, mask, exercise, windows, best day")] = "",
) -> Result:
    """Air quality (AQI, PM2.5), pollen or dust for one place, up to 5 days ahead."""
    return result_for(city, lambda brief: AirReport(find_air(city, date or brief.date, days, about or brief.about)))


@tool(response_format="content_and_artifact")
def get_weather_alerts(city: City) -> Result:
    """Official weather warnings in force for one place. An error means unknown, not none."""
    return result_for(city, lambda brief: AlertReport(find_alerts(city, brief.language)))


WEATHER_TOOLS: list[BaseTool] = [get_weather, get_air_quality, get_weather_alerts]
"""The one place where a kind of result is registered."""

for _tool in WEATHER_TOOLS:
    _tool.metadata = {NEVER_PAUSES: True}
