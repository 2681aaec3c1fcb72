import asyncio
import sys

import pytest
from langchain_core.tools import ToolException, tool

from tests.stand_ins.model import call, calling
from tests.support import KEY, WAYS, Chat, run, slow


def result_of(function, model, way):
    model.script = [calling(call("subject"))]
    chat = Chat(way, tools=[tool("subject", description="Under test.")(function)])
    assert chat.ask("Go").text == "All right."
    (result,) = chat.results
    assert chat.ask("Again").text == "All right."
    saved = str(chat.graph.checkpointer.storage) + str(chat.graph.checkpointer.writes) + str(model.bodies)
    assert KEY not in saved
    assert "hunter2" not in saved
    return result


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("error", "text"),
    [
        (RuntimeError("The password is hunter2"), "Error: the tool failed with RuntimeError."),
        (SystemExit(3), "Error: the tool failed with SystemExit."),
        (ToolException(f"No access with {KEY}"), "Error: No access with [hidden]"),
    ],
)
def test_a_tool_that_raises(model, way, error, text):
    def subject():
        raise error

    result = result_of(subject, model, way)
    assert (result.text, result.status) == (text, "error")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("is_async", [False, True])
def test_a_tool_that_hangs(model, monkeypatch, way, is_async):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "0.1")

    async def waits():
        await asyncio.sleep(30)

    assert "timed out" in result_of(waits if is_async else lambda: model.hang(), model, way).text


@pytest.mark.parametrize("way", WAYS)
def test_a_huge_result_is_cut_and_marked(model, way):
    text = result_of(lambda: "雨" * 2_000_000, model, way).text
    assert len(text) <= 16_000
    assert text.endswith("more characters]")


def test_secrets_in_a_result_are_hidden_and_chinese_is_not_escaped(model):
    returned = {"城市": "北京", "key": KEY}
    assert result_of(lambda: returned, model, "invoke").text == '{"城市": "北京", "key": "[hidden]"}'


@slow
def test_a_timed_out_call_does_not_delay_exit(model, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "0.1")
    model.script = [calling(call("stuck")), "Sync.", calling(call("stuck")), "Async."]
    program = """
import asyncio, threading
from graphs import build_graph
def stuck():
    "Never returns."
    threading.Event().wait()
graph, inputs = build_graph(tools=[stuck]), {"messages": [("user", "Go")]}
print(graph.invoke(inputs)["messages"][-1].text, asyncio.run(graph.ainvoke(inputs))["messages"][-1].text)
"""
    assert run(sys.executable, "-c", program).stdout == "Sync. Async.\n"
