"""What works in `create_agent` works here."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

import pytest
from langchain_core.messages import HumanMessage, RemoveMessage, SystemMessage, ToolMessage
from langchain_core.tools import ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.prebuilt import ToolRuntime
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, interrupt

from agent.assistant import Assistant
from agent.settings import Settings
from graphs import build_graph
from graphs.graph import wire
from tests.stand_ins.model import call, calling
from tests.stand_ins.server import Response
from tests.support import KEY, PICTURE, PIXELS, Chat, returning
from tools import get_weather

GO = {"messages": [("user", "Go")]}
BOTH_WAYS = pytest.mark.parametrize("way", ["invoke", "astream"])


@dataclass
class Ctx:
    user: str
    units: str = "imperial"
    model: str = "elsewhere/large"
    home: int = 7


@tool
def whoami(runtime: ToolRuntime[Any]) -> str:
    """Who is asking."""
    return runtime.context["user"] if isinstance(runtime.context, dict) else runtime.context.user


def parent_of(graph, context_schema=None):
    parent = StateGraph(MessagesState, context_schema=context_schema).add_node("agent", graph)
    return parent.add_node("other", lambda state: {"messages": [("ai", "Other.")]}).add_edge(START, "agent")


def test_the_loop_runs_any_assistant(model):
    class Sums(Assistant):
        def is_failure(self, result):
            return result.text == "nan"

    model.script = [calling(call("subject"))]
    messages = wire(Sums([returning("nan")], "Do sums."), Settings()).compile().invoke(GO)["messages"]
    assert (model.bodies[0]["messages"][0]["content"], messages[2].status) == ("Do sums.", "error")


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize(("schema", "context"), [(Ctx, Ctx("Ana")), (None, {"user": "Ana", "units": "imperial"})])
def test_as_a_subgraph_with_its_parents_context(model, schema, context, is_async):
    model.script = [calling(call("whoami", "1"), call(id="2", city="Oslo"))]
    parent = parent_of(build_graph(tools=[whoami, get_weather]), schema).compile()
    state = asyncio.run(parent.ainvoke(GO, context=context)) if is_async else parent.invoke(GO, context=context)
    _, _, user, weather, answer = state["messages"]
    assert (user.text, "°F" in weather.text, answer.text) == ("Ana", True, "All right.")
    assert model.bodies[0]["model"] == "gpt-6-luna"


def test_a_subgraph_asks_for_approval_through_its_parent(model):
    writer = returning("Written.")
    writer.metadata = {"needs_approval": True}
    model.script, config = [calling(call("subject"))], {"configurable": {"thread_id": "1"}}
    parent = parent_of(build_graph(tools=[writer])).compile(InMemorySaver())
    assert "__interrupt__" in parent.invoke(GO, config)
    state = parent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), config)
    assert [message.text for message in state["messages"]] == ["Go", "", "Written.", "All right."]


def test_a_callers_own_context_keys_and_store(model):
    @tool
    def remember(runtime: ToolRuntime[Any]) -> str:
        """Remember the user."""
        context = runtime.context
        runtime.store.put(("users",), context["user"], json.loads(json.dumps(context)))
        return f"{context.user} {context.get('age', 0)} {'user' in context}"

    model.script, store = [calling(call("remember"))], InMemoryStore()
    chat = Chat(tools=[remember], store=store, context={"user": "Ana", "home": "Oslo"})
    chat.ask("Go")
    assert (chat.results[0].text, store.get(("users",), "Ana").value) == ("Ana 0 True", {"user": "Ana", "home": "Oslo"})


def test_a_context_schema_of_the_callers_own(model):
    model.script, chat = [calling(call("whoami"))], Chat(tools=[whoami], context_schema=Ctx, context={"user": "Ana"})
    chat.ask("Go")
    assert chat.results[0].text == "Ana"


@BOTH_WAYS
def test_return_direct_ends_the_turn_with_the_whole_result(model, way):
    model.script, chat = [calling(call("subject"))], Chat(way, tools=[returning("x" * 20_000, return_direct=True)])
    assert (chat.ask("Go").text, len(model.bodies)) == ("x" * 20_000, 1)
    assert chat.ask("Next").text == "All right."
    assert "withdrawn" not in str(model.bodies[-1])


def test_return_direct_goes_on_beside_another_tool_or_after_a_failure(model):
    @tool(return_direct=True)
    def failing() -> str:
        """Fails."""
        raise ToolException("No.")

    chat = Chat(tools=[returning("Direct.", return_direct=True), failing, get_weather])
    for calls in ([call("subject", "1"), call(id="2", city="Oslo")], [call("subject", "1"), call("failing", "2")]):
        model.script = [calling(*calls)]
        assert chat.ask("Go").text == "All right."


@BOTH_WAYS
@pytest.mark.parametrize("in_a_list", [False, True])
def test_a_command_is_guarded(model, way, in_a_list):
    @tool
    def subject(runtime: ToolRuntime[Any]):
        """Under test."""
        fields = {"content": KEY + "x" * 50_000, "tool_call_id": runtime.tool_call_id}
        if in_a_list:
            return [Command(update={"messages": [ToolMessage(**fields)]})]
        return Command(update={"messages": [{"role": "tool", **fields}]})

    model.script, chat = (
        [calling(call("subject", "1"), call(id="2", city="Oslo"))],
        Chat(way, tools=[subject, get_weather]),
    )
    assert chat.ask("Go").text == "All right."
    result, weather = chat.results
    assert (result.text[:9], len(result.text) <= 16_000, "Norway" in weather.text) == ("[hidden]x", True, True)
    assert KEY not in str(chat.graph.checkpointer.writes)


def test_a_users_message_from_a_command_begins_no_turn(model):
    @tool
    def subject(runtime: ToolRuntime[Any]):
        """Under test."""
        return Command(
            update={"messages": [ToolMessage("See.", tool_call_id=runtime.tool_call_id), HumanMessage(PICTURE)]}
        )

    model.script = [calling(call("subject", "1"), call(id="2", city="Oslo"))]
    Chat(tools=[subject, get_weather]).ask("Go")
    request = str(model.bodies[-1])
    assert ("Norway" in request, PIXELS in request, "withdrawn" in request) == (True, True, False)


def test_a_command_may_rewrite_the_conversation(model):
    @tool
    def subject(runtime: ToolRuntime[Any]):
        """Under test."""
        step = [runtime.state["messages"][-1], ToolMessage("Done.", tool_call_id=runtime.tool_call_id)]
        return Command(update={"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), HumanMessage("In short."), *step]})

    model.script, chat = [calling(call("subject"))], Chat(tools=[subject])
    assert (chat.ask("Go").text, model.bodies[-1]["messages"][1]["content"]) == ("All right.", "In short.")
    chat.graph.update_state(chat.config, {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES)]})
    assert chat.messages == []


@BOTH_WAYS
def test_each_call_that_pauses_gets_its_own_answer_and_no_other_runs_again(model, way):
    done = []

    @tool
    def delete(path: str) -> str:
        """Delete a file."""
        done.extend([path] if path == "log" or interrupt(path) == "yes" else [])
        return "Handled."

    delete.metadata = {"writes": True}
    model.script = [calling(*(call("delete", path, path=path) for path in ("tmp", "log", "thesis")))]
    chat = Chat(way, tools=[delete])
    chat.ask("Go")
    answers = {each.id: "yes" if each.value == "tmp" else "no" for each in chat.graph.get_state(chat.config).interrupts}
    chat.graph.invoke(Command(resume=answers, update={"messages": [("user", "Be careful.")]}), chat.config)
    results = [message["content"] for message in model.bodies[-1]["messages"][3:]]
    assert (done, results) == (["log", "tmp"], ["Handled.\nBe careful.", "Handled.", "Handled."])


def test_a_call_that_the_caller_has_answered_does_not_run(model, weather):
    model.script, chat = [calling(call(id="1", city="Oslo"), call(id="2", city="Rome"))], Chat()
    chat.graph.invoke(GO, chat.config, interrupt_before=["tools"])
    chat.graph.update_state(chat.config, {"messages": [ToolMessage("Mine.", tool_call_id="1")]})
    chat.graph.invoke(None, chat.config)
    assert ([result.text[:12] for result in chat.results], len(weather.requests)) == (["Mine.", '{"summary":"'], 1)


def test_the_graph_as_a_tool_with_the_same_saver(model, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "5")
    inner = Chat(prompt=SystemMessage("Inner.")).graph

    @tool
    def subject(runtime: ToolRuntime[Any]) -> str:
        """Under test."""
        return inner.invoke(GO, runtime.config)["messages"][-1].text

    model.script, chat = (
        [calling(call("subject")), "From within."],
        Chat(tools=[subject], checkpointer=inner.checkpointer),
    )
    chat.ask("Go")
    assert (chat.results[0].text, model.bodies[1]["messages"][0]["content"]) == ("From within.", "Inner.")


def test_an_artifact_that_cannot_be_saved_costs_only_itself(model):
    subject = returning(("Found.", object()), response_format="content_and_artifact")
    model.script, chat = [calling(call("subject")), "Done.", calling(call("subject"))], Chat(tools=[subject])
    assert (chat.ask("Go").text, chat.results[0].text, chat.results[0].artifact) == ("Done.", "Found.", None)
    assert type(build_graph(tools=[subject]).invoke(GO)["messages"][2].artifact) is object


@BOTH_WAYS
@pytest.mark.parametrize("bad", [[5], [None], [{"role": "nobody", "content": "Hi"}], [("user", "Hi"), {}]])
def test_what_is_no_message_is_refused_and_the_thread_goes_on(model, way, bad):
    chat = Chat(way)
    with pytest.raises(ValueError, match="no message"):
        chat.ask(bad)
    with pytest.raises(ValueError, match="no message"):
        chat.graph.update_state(chat.config, {"messages": bad}, as_node="model")
    chat.ask([RemoveMessage("unknown"), ("user", "Hi")])
    assert [message.text for message in chat.messages] == ["Hi", "All right."]


def test_a_context_of_ours_that_is_not_valid_is_refused():
    with pytest.raises(ValueError, match="the context's units"):
        build_graph().invoke(GO, context={"units": "kelvin"})


def test_a_command_hands_over_to_the_parent(model):
    @tool
    def subject(runtime: ToolRuntime[Any]):
        """Under test."""
        messages = [*runtime.state["messages"], ToolMessage(KEY, tool_call_id=runtime.tool_call_id)]
        return Command(goto="other", graph=Command.PARENT, update={"messages": messages})

    model.script = [calling(call("subject"))]
    messages = parent_of(build_graph(tools=[subject])).compile().invoke(GO)["messages"]
    assert ([message.text for message in messages], messages[0].response_metadata) == (
        ["Go", "", "[hidden]", "Other."],
        {},
    )


def test_another_tools_artifact_is_its_own_business(model):
    subject = returning(("Found.", {"kind": "error"}), response_format="content_and_artifact")
    model.script, chat = (
        [calling(call("subject", "1"), call(id="2", city="Nowhere, Japan"))],
        Chat(tools=[subject, get_weather]),
    )
    chat.ask("Go")
    assert [result.status for result in chat.results] == ["success", "error"]


def test_a_tool_that_the_provider_runs(model):
    cited = {"type": "url_citation", "url": "https://example.com/", "start_index": 0, "end_index": 5}
    part = {"type": "output_text", "text": "Found.", "annotations": [cited]}
    output = [{"type": "web_search_call", "id": "ws_1", "status": "completed"}, {"type": "message", "content": [part]}]
    model.script, chat = (
        [Response({"status": "completed", "output": output})],
        Chat(tools=[{"type": "web_search"}, get_weather]),
    )
    reply = chat.ask("News?")
    assert (reply.text, reply.additional_kwargs["annotations"]) == ("Found.", [cited])
    assert (model.requests[0].path, model.bodies[0]["tools"][0]) == ("/v1/responses", {"type": "web_search"})
    assert chat.ask("More?").text == "All right."


def test_the_planner_beside_a_providers_tool():
    assert "°C" in Chat(tools=[{"type": "web_search"}, get_weather]).ask("Oslo weather").text
