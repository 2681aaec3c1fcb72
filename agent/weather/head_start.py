"""What the planner can do for a question before any model has seen it. It reads files, so it may block."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from langchain_core.messages import AIMessage, BaseMessage, ToolCall

from agent import limits
from agent.client.history import takes_only_its_own_calls
from agent.planner import PLANNER
from agent.planner.calls import tool_calls
from agent.planner.dialogue import plan_for
from agent.planner.question import Question, read_question
from tools.places import resolve
from tools.runtime import context, debug
from tools.weather.prefetch import prefetch

_MOST_GUESSES = 4
"""As many as Open-Meteo takes at once, so that guesses do not queue ahead of a real call."""


def head_start(messages: Sequence[BaseMessage], weather_tools: Collection[str], *, fast: bool) -> AIMessage | None:
    """With `fast`, the first reply, if the planner is sure of it. Otherwise the likely weather is fetched ahead."""
    try:
        return _head_start(messages, weather_tools, fast=fast)
    except Exception as bug:
        debug.report_bug(bug)  # It only saves time, so the model can go on without it.
        return None


def _head_start(messages: Sequence[BaseMessage], weather_tools: Collection[str], *, fast: bool) -> AIMessage | None:
    question = read_question(messages[-1].text)
    calls = _likely_calls(question)
    if fast and calls and all(call["name"] in weather_tools for call in calls) and _is_sure(question, calls, messages):
        return AIMessage("", tool_calls=calls, response_metadata={"model_name": PLANNER})
    guesses = [(call["name"], call["args"]) for call in calls[:_MOST_GUESSES] if call["name"] in weather_tools]
    prefetch(guesses, may_block=not fast)  # With `fast`, the run is waiting for this.
    return None


def _likely_calls(question: Question) -> list[ToolCall]:
    plan = plan_for(question, "en", None, context.current().settings.home)
    with suppress(ValueError):
        return [] if plan.obstacle else tool_calls(plan)
    return []


def _is_sure(question: Question, calls: list[ToolCall], messages: Sequence[BaseMessage]) -> bool:
    is_whole = question.is_whole and isinstance(messages[-1].content, str)
    # Later in a conversation, a place or a day that is left out may be the one that was being talked about.
    stands_alone = len(messages) == 1 or (question.places and question.when)
    if not (is_whole and stands_alone) or takes_only_its_own_calls(messages):
        return False
    places_are_known = all(len(resolve(call["args"]["city"])) == 1 for call in calls)
    return places_are_known and len(calls) <= limits.CALLS_IN_A_STEP
