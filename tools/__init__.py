"""What a model can call."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tools.weather.tools import WEATHER_TOOLS, get_air_quality, get_weather, get_weather_alerts

__all__ = ["WEATHER_TOOLS", "get_air_quality", "get_weather", "get_weather_alerts"]


def __getattr__(name: str) -> object:
    # LangChain is slow to import, and the gazetteer and the `forecast` command do not need it.
    if name in __all__:
        return getattr(import_module("tools.weather.tools"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
