"""The tools that the settings ask for."""

from langchain_core.tools import BaseTool

from tools.runtime.context import CallContext, calling_with
from tools.runtime.settings import ToolSettings
from tools.weather.tools import WEATHER_TOOLS


def configured_tools(settings: ToolSettings) -> tuple[list[BaseTool], list[str]]:
    """The weather tools and the plugins, and a line for each plugin that did not load."""
    if not settings.plugins:
        return WEATHER_TOOLS, []
    from tools.plugins import load_plugins

    with calling_with(CallContext(settings)):
        plugins = load_plugins(settings.plugins, [tool.name for tool in WEATHER_TOOLS])
    return [*WEATHER_TOOLS, *plugins.tools], plugins.problems
