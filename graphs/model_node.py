"""The `model` node: one reply, with the run's context applied."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.tools import BaseTool
from langgraph.runtime import get_runtime

from agent.client.exchange import Exchange
from agent.client.models import choose_endpoint
from agent.client.waiting import Blocking, OnTheLoop, Waiting
from agent.settings import ModelSettings
from agent.weather.head_start import head_start
from agent.weather.prompt import GENERAL_PROMPT, WEATHER_PROMPT, system_prompt
from graphs.state import RunContext, State
from tools import WEATHER_TOOLS, get_weather
from tools.runtime.context import CallContext, calling_with
from tools.runtime.deadline import detached
from tools.runtime.settings import ToolSettings


class ModelNode(Runnable[State, State]):
    def __init__(
        self, given: BaseChatModel | None, tools: Sequence[BaseTool], prompt: str | None, settings: ToolSettings
    ) -> None:
        model_settings, names = ModelSettings(), [tool.name for tool in tools]
        self._endpoint = choose_endpoint(given, tools, model_settings)
        self.secrets = self._endpoint.secrets
        self._settings, self._may_rename = settings, given is None
        self._fast = model_settings.fast
        # By identity: a caller's own tool may have one of these names. The planner needs no head start on itself.
        has_model = given is not None or model_settings.has_endpoint
        self._guessable = {own.name for own in WEATHER_TOOLS if has_model and any(own is tool for tool in tools)}
        self._prompt = (WEATHER_PROMPT if get_weather.name in names else GENERAL_PROMPT) if prompt is None else prompt

    def invoke(self, input: State, config: RunnableConfig | None = None, **_: Any) -> State:
        return Blocking.run(self._step(input["messages"], Blocking()))

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **_: Any) -> State:
        return await self._step(input["messages"], OnTheLoop())

    async def _step(self, messages: Sequence[BaseMessage], waiting: Waiting) -> State:
        runtime = get_runtime(RunContext)
        context = runtime.context or RunContext()
        settings = context.applied_to(self._settings)
        name = context.model if context.model and self._may_rename else self._endpoint.name
        with calling_with(CallContext(settings, runtime.stream_writer)):
            if planned := await self._head_start(messages, waiting):
                return {"messages": [planned]}
            prompt = system_prompt(self._prompt, settings.home, context.instructions)
            return {"messages": [await Exchange(self._endpoint, name, messages, waiting).reply(prompt)]}

    async def _head_start(self, messages: Sequence[BaseMessage], waiting: Waiting) -> AIMessage | None:
        """The planner reads each new question on the side. Only `fast` waits for what it makes of it."""
        if not (self._guessable and messages and isinstance(messages[-1], HumanMessage)):
            return None
        read = partial(head_start, list(messages), self._guessable, fast=self._fast)
        if self._fast:
            return await waiting.call(read)
        detached(read)
        return None
