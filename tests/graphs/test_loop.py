import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.prebuilt import ToolNode

from graphs import build_graph
from tests.stand_ins.model import call, calling, refusal
from tests.support import KEY, WAYS, Chat, slow


def echo(body):
    return f"Echo: {body['messages'][-1]['content']}"


def test_the_graph_is_a_model_and_a_tool_node():
    graph = build_graph()
    edges = {(edge.source, edge.target) for edge in graph.get_graph().edges}
    assert edges == {("__start__", "model"), ("model", "tools"), ("model", "__end__"), ("tools", "model")}
    assert isinstance(graph.builder.nodes["tools"].runnable, ToolNode)


@pytest.mark.parametrize("way", WAYS)
def test_a_question_goes_round_the_loop(model, clock, way):
    model.script = [calling(call(city="北京")), "北京今天多云。"]
    reply = Chat(way).ask("北京今天天气怎么样？")
    assert (reply.text, reply.usage_metadata["total_tokens"]) == ("北京今天多云。", 120)
    first, second = model.bodies
    assert (first["model"], first["stream"], "tool_choice" in first) == ("gpt-6-luna", "stream" in way, False)
    assert first["tools"][0]["function"]["name"] == "get_weather"
    assert first["tools"][0]["function"]["parameters"]["required"] == ["city", "date"]
    assert [message["role"] for message in second["messages"]] == ["system", "user", "assistant", "tool"]
    result = second["messages"][-1]["content"]
    assert '"place":"北京市, 中国"' in result
    assert json.loads(result)["days"][0]["high"] == 14
    assert model.requests[0].headers["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("way", WAYS)
def test_calls_in_one_reply_run_side_by_side(model, weather, way):
    together = threading.Barrier(3, timeout=3)
    weather.canned["/v1/forecast"] = lambda: together.wait() * 0 or refusal(400)
    model.script = [calling(*(call(id=city, city=city) for city in ("Rome", "Oslo", "Lima")))]
    chat = Chat(way)
    chat.ask("Go")
    assert not together.broken
    assert [result.tool_call_id for result in chat.results] == ["Rome", "Oslo", "Lima"]


def test_the_run_context(model):
    model.script = [calling(call(city="Boston"))]
    context = {"units": "imperial", "home": "Boston", "model": "small", "instructions": "Rhyme."}
    Chat(context=context).ask("Cold?")
    system, *_, result = model.bodies[1]["messages"]
    assert model.bodies[1]["model"] == "small"
    assert system["content"].endswith("the user means Boston.\nRhyme.")
    assert "°F" in result["content"]


def test_settings_are_read_when_the_graph_is_built(monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_UNITS", "imperial")
    chat = Chat()
    monkeypatch.setenv("WEATHER_AGENT_UNITS", "metric")
    assert "°F" in chat.ask("Boston weather").text


def test_a_local_endpoint_needs_no_key(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "")
    assert Chat().ask("Hello").text == "All right."


def test_a_given_model_wins_over_the_context(model):
    Chat(model=ChatOpenAI(model="mine"), context={"model": "theirs"}).ask("Hello")
    assert model.bodies[0]["model"] == "mine"


@pytest.mark.parametrize("way", WAYS)
def test_the_loop_without_weather(model, way):
    def add(a: int, b: int) -> int:
        """Add two numbers."""
        return a + b

    @tool
    async def negate(a: int) -> int:
        """Negate a number."""
        return -a

    model.script = [calling(call("add", a=2, b=3), call("negate", id="call_2", a=4))]
    chat = Chat(way, tools=[add, negate], prompt="Do sums.")
    chat.ask("2 + 3?")
    assert [result.text for result in chat.results] == ["5", "-4"]
    assert model.bodies[0]["messages"][0]["content"] == "Do sums."


def test_any_chat_model():
    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools):
            return self

    replies = [AIMessage("", tool_calls=[{"name": "get_weather", "args": {"city": "Oslo"}, "id": None}]), "Cold."]
    chat = Chat(model=Scripted(messages=iter(replies)))
    assert chat.ask("Oslo?").text == "Cold."
    assert "Norway" in chat.results[0].text


def test_the_planner_never_stands_in_for_a_model_that_fails(model):
    model.script = [refusal(401)]
    chat = Chat()
    assert chat.ask("北京今天天气怎么样？").response_metadata["error"] == "auth"
    assert chat.calls == []


@pytest.mark.parametrize("given", [False, True])
def test_one_graph_serves_many_event_loops(model, given):
    chat = Chat("ainvoke", model=ChatOpenAI(max_retries=0) if given else None)
    assert [chat.ask("Hello").text for _ in range(4)] == ["All right."] * 4
    assert len(model.requests) == 4


def test_many_threads_at_once_stay_apart(model):
    model.otherwise, graph = echo, build_graph(checkpointer=InMemorySaver())

    def converse(name):
        for turn in range(3):
            inputs, config = {"messages": [("user", f"{name} {turn}")]}, {"configurable": {"thread_id": name}}
            state = asyncio.run(graph.ainvoke(inputs, config)) if turn % 2 else graph.invoke(inputs, config)
        return [message.text for message in state["messages"][1::2]]

    with ThreadPoolExecutor(8) as pool:
        answers = dict(zip("abcdefgh", pool.map(converse, "abcdefgh"), strict=True))
    assert answers == {name: [f"Echo: {name} {turn}" for turn in range(3)] for name in "abcdefgh"}


def test_runs_on_one_thread_queue_and_none_is_lost(model):
    model.otherwise, chat = echo, Chat()

    def ask(number):
        inputs = {"messages": [("user", str(number))]}
        return (
            asyncio.run(chat.graph.ainvoke(inputs, chat.config))
            if number % 2
            else chat.graph.invoke(inputs, chat.config)
        )

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, range(6)))
    texts = [message.text for message in chat.messages]
    assert sorted(zip(texts[::2], texts[1::2], strict=True)) == [(str(n), f"Echo: {n}") for n in range(6)]


@slow
def test_storage_grows_in_line_with_the_thread(model, tmp_path):
    file, sizes = tmp_path / "thread.sqlite", {}
    model.otherwise = lambda body: (
        "北京今天多云。" * 10 if body["messages"][-1]["role"] == "tool" else calling(call(city="北京"))
    )
    with SqliteSaver.from_conn_string(str(file)) as saver:
        saver.conn.execute("PRAGMA synchronous = OFF")
        chat = Chat(checkpointer=saver)
        for turn in range(1, 201):
            chat.graph.invoke({"messages": [("user", f"北京今天天气怎么样？{turn}")]}, chat.config)
            if turn in (20, 200):
                saver.conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                sizes[turn] = file.stat().st_size
        assert len(chat.messages) == 800
    assert sizes[200] <= min(5_000_000, 12 * sizes[20]), sizes
    assert len(json.dumps(model.bodies[-1])) < 1.05 * len(json.dumps(model.bodies[199]))


def test_a_run_with_no_new_question_answers_again(model):
    model.script, chat = ["First.", "Second.", "Third."], Chat()
    assert [chat.ask(question).text for question in ("Hello", [], "Go on")] == ["First.", "Second.", "Third."]
