"""From a plan to tool calls."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from langchain_core.messages import ToolCall

from agent.client.replies import new_call_id
from agent.planner.dialogue import Plan
from tools.places import resolve
from tools.times.when import WEEKDAYS, read_when

_TOOL_FOR = {"air": "get_air_quality", "alerts": "get_weather_alerts"}
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_PLAIN_WEEKDAYS = [day.en.lower() for day in WEEKDAYS]


def tool_calls(plan: Plan) -> list[ToolCall]:
    """Raises ValueError if the plan's time cannot be read."""
    topics = plan.topics
    if "alerts" in topics:
        topics = [topic for topic in topics if topic in _TOOL_FOR]  # "Storm warning" asks for no forecast.
    names = dict.fromkeys(_TOOL_FOR.get(topic, "get_weather") for topic in topics)
    return [
        ToolCall(name=name, args=_arguments(name, place, plan), id=new_call_id(), type="tool_call")
        for place in plan.places
        for name in names
    ]


def _arguments(tool: str, city: str, plan: Plan) -> dict[str, Any]:
    arguments: dict[str, Any] = {"city": city}
    if tool == "get_weather_alerts":
        return arguments
    places = resolve(city)
    now = datetime.now(ZoneInfo(places[0].timezone) if len(places) == 1 else UTC)
    when = read_when(plan.when, now)
    if len(places) != 1 or plan.when in _PLAIN_WEEKDAYS:
        # Only the tool will learn this place's calendar, and it reads the same phrases.
        arguments["date"] = plan.when or "today"
    else:
        arguments["date"] = _NEAR_DAYS.get((when.first - now.date()).days, when.first.isoformat())
        if when.days > 1:
            arguments["days"] = when.days
    if tool == "get_weather":
        arguments |= {"hourly": True} if when.hours or plan.by_the_hour else {}
        arguments |= {"units": plan.units} if plan.units else {}
    return arguments
