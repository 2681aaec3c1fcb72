"""The loop: the model and its tools take turns until the model calls none."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool, tool
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Checkpointer

from graphs.approval import ApproveNode, writes
from graphs.model_node import ModelNode
from graphs.state import ReviewedState, RunContext, State
from graphs.tool_guard import ToolGuard
from graphs.turn_taking import Graph, taking_turns
from tools.runtime.schema_rules import checker
from tools.runtime.settings import ToolSettings
from tools.toolbox import configured_tools


def route(state: State) -> Literal["tools", "__end__"]:
    return "tools" if getattr(state["messages"][-1], "tool_calls", None) else "__end__"


def build_graph(
    *,
    model: BaseChatModel | None = None,
    tools: Sequence[BaseTool | Callable[..., Any]] | None = None,
    prompt: str | None = None,
    checkpointer: Checkpointer = None,
) -> Graph:
    """Read the settings and compile the loop.

    `model` defaults to the configured endpoint, or to the built-in planner if there is none.
    `tools` replaces the weather tools and the plugins, and `prompt` the system prompt.
    """
    settings = ToolSettings()
    toolbox = _configured(settings) if tools is None else [t if isinstance(t, BaseTool) else tool(t) for t in tools]
    ask = ModelNode(model, toolbox, prompt, settings)
    checks = {each.name: checker(each.args_schema) for each in toolbox if isinstance(each.args_schema, dict)}
    guard = ToolGuard(settings, ask.secrets, checks)
    has_writers = any(map(writes, toolbox))

    graph = StateGraph(State, context_schema=RunContext)
    graph.add_node("model", ask)
    graph.add_node(
        "tools",
        ToolNode(toolbox, wrap_tool_call=guard.run, awrap_tool_call=guard.arun),
        input_schema=ReviewedState if has_writers else State,
    )
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", route, {"tools": "approve" if has_writers else "tools", END: END})
    if has_writers:
        graph.add_node("approve", ApproveNode(toolbox))
        graph.add_edge("approve", "tools")
    graph.add_edge("tools", "model")
    return taking_turns(graph.compile(checkpointer, name="weather-agent"))


def _configured(settings: ToolSettings) -> list[BaseTool]:
    tools, problems = configured_tools(settings)
    for problem in problems:
        logging.getLogger("weather_agent").warning(problem)
    return tools
