"""From a plan to tool calls."""

from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolCall

from agent.client.replies import new_call_id
from agent.planner.itinerary import Stop
from agent.planner.plan import Plan
from tools.places import resolve
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import OF_THE_AIR, OF_WARNINGS, Angle, Topic
from tools.weather.errors import WeatherError
from tools.weather.locate import located

_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_MOST_DAYS_TO_COUNT = 16


def tool_calls(plan: Plan) -> list[ToolCall]:
    """Raises ValueError if the plan's time cannot be read."""
    return [
        ToolCall(name=name, args=_arguments(name, stop, asked, plan.units), id=new_call_id(), type="tool_call")
        for stop in plan.stops
        for name, asked in _by_tool(plan.asked).items()
    ]


def _by_tool(asked: Asked) -> dict[str, Asked]:
    """Each tool's share of the question, in the order in which it was asked."""
    about_the_air = not set(OF_THE_AIR).isdisjoint(asked.topics)
    shares: dict[str, list[Topic]] = {}
    for topic in asked.topics or [Topic.WEATHER]:
        is_of_the_air = topic in OF_THE_AIR or (topic is Topic.OUTDOORS and about_the_air)
        tool = "get_weather_alerts" if topic in OF_WARNINGS else "get_air_quality" if is_of_the_air else "get_weather"
        shares.setdefault(tool, []).append(topic)
    return {tool: replace(asked, topics=tuple(topics)) for tool, topics in shares.items()}


def _arguments(tool: str, stop: Stop, asked: Asked, units: str) -> dict[str, Any]:
    if tool == "get_weather_alerts":
        return {"city": stop.place}
    arguments = {"city": stop.place, **_period(stop)}
    if tool == "get_air_quality":
        about = str(Asked(asked.topics, asked.angles & {Angle.MOST, Angle.WHICH_DAY}))
        return arguments if about == Topic.AIR else arguments | {"about": about}
    about = str(replace(asked, angles=asked.angles - {Angle.HOURLY}))
    options = {"about": about, "hourly": Angle.HOURLY in asked.angles, "units": units}
    return arguments | {name: value for name, value in options.items() if value}


def _period(stop: Stop) -> dict[str, Any]:
    """Plain days are given as dates, which are easier to check. The tool reads the same phrases as the planner."""
    as_said = {"date": stop.when or "today"}
    if len(places := resolve(stop.place)) != 1:
        return as_said  # Only the tool will learn this place's calendar.
    at = located(places[0])
    try:
        when = at.when(stop.when, 1)
    except WeatherError:
        raise ValueError(stop.when) from None
    span, *others = when.spans
    if others or span.hours or when.is_now or when.is_usual or span.length > _MOST_DAYS_TO_COUNT:
        return as_said
    first = {"date": _NEAR_DAYS.get((span.first - at.today).days, span.first.isoformat())}
    return first | {"days": span.length} if span.length > 1 else first
