"""The `model` node: one reply, with the run's context applied."""

from collections.abc import Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.runtime import get_runtime

from agent.assistant import Assistant
from agent.choose_model import choose_endpoint
from agent.client.endpoint import OwnEndpoint
from agent.client.exchange import Exchange
from agent.client.turns import is_question
from agent.client.waiting import Blocking, OnTheLoop, Waiting
from agent.metadata import AWAITS_APPROVAL, NOT_BY_A_MODEL
from agent.settings import Settings
from graphs.run_context import RunContext
from graphs.state import State
from tools.runtime.context import CallContext, calling_with
from tools.runtime.marks import NEEDS_APPROVAL, mark
from tools.runtime.secrets import Secrets


class ModelNode(Runnable[State, State]):
    def __init__(self, assistant: Assistant, settings: Settings, secrets: Secrets, given: BaseChatModel | None) -> None:
        self._assistant, self._settings, self._secrets = assistant, settings, secrets
        self._endpoint = choose_endpoint(given, assistant, settings)
        self._may_rename = given is None
        self._asking_first = {tool.name for tool in assistant.tools if mark(tool, NEEDS_APPROVAL)}

    def invoke(self, input: State, config: RunnableConfig | None = None, **_: Any) -> State:
        return Blocking.run(self._step(input["messages"], Blocking()))

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **_: Any) -> State:
        return await self._step(input["messages"], OnTheLoop())

    async def _step(self, messages: Sequence[BaseMessage], waiting: Waiting) -> State:
        runtime = get_runtime(RunContext)
        context = RunContext.within(runtime.context)
        settings = context.applied_to(self._settings)
        name = context.model if context.model and self._may_rename else self._endpoint.name
        prompt = "\n".join(filter(None, (self._assistant.prompt(settings), context.instructions)))

        with calling_with(CallContext(settings, self._secrets, runtime.stream_writer)):
            reply = await self._head_start(messages, waiting)
            if reply is None:
                reply = await Exchange(self._endpoint, name, messages, settings, waiting).reply(prompt)
        if any(call["name"] in self._asking_first for call in reply.tool_calls):
            reply.response_metadata[AWAITS_APPROVAL] = True
        return {"messages": [reply]}

    async def _head_start(self, messages: Sequence[BaseMessage], waiting: Waiting) -> AIMessage | None:
        """Only for a new question. The assistant needs none on its own model."""
        if not (messages and is_question(messages[-1])) or isinstance(self._endpoint, OwnEndpoint):
            return None
        if reply := await self._assistant.head_start(messages, waiting):
            reply.response_metadata[NOT_BY_A_MODEL] = True
        return reply
