"""What the loop needs to know of weather."""

from collections.abc import Sequence
from functools import partial

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.tools import BaseTool

from agent.assistant import Assistant
from agent.client.endpoint import Tools
from agent.client.waiting import Waiting
from agent.planner.model import BuiltInPlanner
from agent.weather.briefing import brief
from agent.weather.head_start import head_start
from agent.weather.prompt import AT_HOME, WEATHER_PROMPT
from tools import WEATHER_TOOLS, get_weather
from tools.runtime.context import Brief
from tools.runtime.deadline import detached
from tools.runtime.settings import ToolSettings
from tools.weather.results import is_error


class WeatherAssistant(Assistant):
    def __init__(self, tools: Tools, prompt: str | None, *, fast: bool) -> None:
        has_weather = any(getattr(tool, "name", None) == get_weather.name for tool in tools)
        super().__init__(tools, WEATHER_PROMPT if prompt is None and has_weather else prompt)
        self._fast = fast
        # By function: a caller's own tool may have one of our names.
        functions = list(map(_function, WEATHER_TOOLS))
        self._weather_tools = {tool.name for tool in self.tools if _function(tool) in functions}

    def prompt(self, settings: ToolSettings) -> str:
        at_home = AT_HOME.format(home=settings.home) if settings.home else None
        return "\n".join(filter(None, (super().prompt(settings), at_home)))

    def own_model(self) -> BaseChatModel:
        return BuiltInPlanner()

    async def head_start(self, messages: Sequence[BaseMessage], waiting: Waiting) -> AIMessage | None:
        """The planner reads the question on the side. Only `fast` waits for what it makes of it."""
        if not self._weather_tools:
            return None
        read = partial(head_start, list(messages), self._weather_tools, fast=self._fast)
        if self._fast:
            return await waiting.call(read)
        detached(read)
        return None

    def brief(self, messages: Sequence[BaseMessage]) -> Brief | None:
        return brief(messages)

    def is_failure(self, result: ToolMessage) -> bool:
        return result.name in self._weather_tools and is_error(result.artifact)


def _function(tool: BaseTool) -> object:
    return getattr(tool, "func", None)
