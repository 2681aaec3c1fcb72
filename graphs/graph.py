"""The loop: the model and its tools take turns until the model calls none."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import SystemMessage
from langchain_core.tools import BaseTool, tool
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolCallTransformer, ToolNode
from langgraph.store.base import BaseStore
from langgraph.types import Checkpointer

from agent.assistant import Assistant
from agent.settings import Settings
from agent.weather.weather_assistant import WeatherAssistant
from graphs.approval import ApproveNode, writes
from graphs.model_node import ModelNode
from graphs.routing import ToTools, after_tools, to_approval
from graphs.run_context import RunContext
from graphs.state import ReviewedState, State
from graphs.tool_guard import ToolGuard
from graphs.turn_taking import Graph, taking_turns
from tools.runtime.marks import NEVER_PAUSES, mark
from tools.toolbox import configured_tools

AnyTool = BaseTool | Callable[..., Any] | dict[str, Any]


def wire(
    assistant: Assistant, settings: Settings, model: BaseChatModel | None = None, context_schema: type[Any] = RunContext
) -> StateGraph[State, Any, Any, State]:
    secrets = settings.secrets(model)
    guard = ToolGuard(assistant, settings, secrets)
    has_writers = any(map(writes, assistant.tools))
    to_tools = ToTools({each.name for each in assistant.tools if mark(each, NEVER_PAUSES)})

    graph = StateGraph(State, context_schema=context_schema)
    graph.add_node("model", ModelNode(assistant, settings, secrets, model))
    graph.add_node(
        "tools",
        ToolNode(assistant.tools, wrap_tool_call=guard.run, awrap_tool_call=guard.arun),
        input_schema=ReviewedState if has_writers else State,
    )
    graph.add_edge(START, "model")
    if has_writers:
        graph.add_node("approve", ApproveNode(assistant.tools, secrets))
        graph.add_conditional_edges("model", to_approval)
        graph.add_conditional_edges("approve", to_tools, ["tools", END])
    else:
        graph.add_conditional_edges("model", to_tools, ["tools", END])
    if any(each.return_direct for each in assistant.tools):
        graph.add_conditional_edges("tools", after_tools)
    else:
        graph.add_edge("tools", "model")
    return graph


def build_graph(
    *,
    model: BaseChatModel | None = None,
    tools: Sequence[AnyTool] | None = None,
    prompt: str | SystemMessage | None = None,
    checkpointer: Checkpointer = None,
    store: BaseStore | None = None,
    context_schema: type[Any] = RunContext,
    settings: Settings | None = None,
) -> Graph:
    """Compile the loop with the weather assistant.

    `settings` default to the environment's, and `model` to their endpoint or, with none, to the built-in planner.
    `tools` replaces the weather tools and the plugins, and `prompt` the system prompt.
    """
    settings = settings or Settings()
    if tools is None:
        tools, problems = configured_tools(settings)
        for problem in problems:
            logging.getLogger("weather_agent").warning(problem)
    offered = [each if isinstance(each, BaseTool | dict) else tool(each) for each in tools]
    text = prompt.text if isinstance(prompt, SystemMessage) else prompt
    graph = wire(WeatherAssistant(offered, text, fast=settings.fast), settings, model, context_schema)
    compiled = graph.compile(checkpointer, store=store, name="weather-agent", transformers=[ToolCallTransformer])
    return taking_turns(compiled, settings.secrets(model))
