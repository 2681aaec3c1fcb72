"""The `model` node: one reply, with the run's context applied."""

from collections.abc import Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import BaseTool
from langgraph.runtime import get_runtime
from pydantic import SecretStr

from agent.exchange import Caller
from agent.head_start import head_start
from agent.models import choose_model
from agent.prompt import GENERAL_PROMPT, WEATHER_PROMPT, system_prompt
from agent.settings import ModelSettings
from graphs.state import RunContext, State
from tools import WEATHER_TOOLS, get_weather
from tools.context import CallContext, calling_with
from tools.redaction import Secrets
from tools.settings import ToolSettings


class ModelNode:
    def __init__(
        self,
        given: BaseChatModel | None,
        tools: Sequence[BaseTool],
        prompt: str | None,
        settings: ToolSettings,
    ) -> None:
        model_settings, names = ModelSettings(), [tool.name for tool in tools]
        model = choose_model(given, model_settings)
        self.secrets = Secrets(each.get_secret_value() for each in vars(model).values() if isinstance(each, SecretStr))
        self._settings, self._may_rename = settings, given is None
        self._fast = model_settings.fast
        # By identity: a caller's own tool may have one of these names. The planner needs no head start on itself.
        has_model = given is not None or model_settings.has_endpoint
        self._guessable = {own.name for own in WEATHER_TOOLS if has_model and any(own is tool for tool in tools)}
        self._prompt = (WEATHER_PROMPT if get_weather.name in names else GENERAL_PROMPT) if prompt is None else prompt
        self._caller = Caller(
            model=model.bind_tools(tools) if tools else model,
            tool_names=names,
            timeout=model_settings.model_timeout,
            retries_itself=getattr(model, "max_retries", 0) != 0,
            secrets=self.secrets,
        )

    def as_runnable(self) -> RunnableLambda[State, State]:
        return RunnableLambda(self._run, self._arun, name="reply")

    def _run(self, state: State) -> State:
        call, options = self._for_this_run()
        with calling_with(call):
            return {"messages": [self._head_start(state) or self._caller.reply(state["messages"], **options)]}

    async def _arun(self, state: State) -> State:
        call, options = self._for_this_run()
        with calling_with(call):
            return {"messages": [self._head_start(state) or await self._caller.areply(state["messages"], **options)]}

    def _head_start(self, state: State) -> AIMessage | None:
        return head_start(state["messages"], self._guessable, fast=self._fast)

    def _for_this_run(self) -> tuple[CallContext, dict[str, Any]]:
        runtime = get_runtime(RunContext)
        context = runtime.context or RunContext()
        settings = context.applied_to(self._settings)
        options = {"prompt": system_prompt(self._prompt, settings.home, context.instructions)}
        if context.model and self._may_rename:
            options["model"] = context.model
        return CallContext(settings, runtime.stream_writer), options
