"""The loop: the model and its tools take turns until the model calls none."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool, tool
from langgraph.graph import START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Checkpointer

from graphs.model_node import ModelNode
from graphs.state import RunContext, State
from graphs.tool_guard import ToolGuard
from graphs.turn_taking import Graph, taking_turns
from tools import WEATHER_TOOLS
from tools.settings import ToolSettings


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
    `tools` replaces the weather tools, and `prompt` the system prompt.
    """
    settings = ToolSettings()
    toolbox = [
        each if isinstance(each, BaseTool) else tool(each) for each in (WEATHER_TOOLS if tools is None else tools)
    ]
    ask = ModelNode(model, toolbox, prompt, settings)
    guard = ToolGuard(settings, ask.secrets)

    graph = StateGraph(State, context_schema=RunContext)
    graph.add_node("model", ask.as_runnable())
    graph.add_node("tools", ToolNode(toolbox, wrap_tool_call=guard.run, awrap_tool_call=guard.arun))
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", route)
    graph.add_edge("tools", "model")
    return taking_turns(graph.compile(checkpointer, name="weather-agent"))
