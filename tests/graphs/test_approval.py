import asyncio

import pytest
from langchain_core.tools import tool
from langgraph.types import Command

from graphs import build_graph
from tests.stand_ins.model import call, calling
from tests.support import Chat
from tools import get_weather

APPROVE, REJECT = {"type": "approve"}, {"type": "reject", "message": "Not that one."}


@pytest.fixture
def sent():
    return []


@pytest.fixture
def send(sent, model):
    @tool
    def send(to: str) -> str:
        """Send a letter."""
        sent.append(to)
        return model.hang() if to == "void" else "Sent."

    send.metadata = {"needs_approval": True}
    return send


def resume(chat, *decisions):
    return chat.graph.invoke(Command(resume={"decisions": list(decisions)}), chat.config)


def test_only_what_is_approved_runs_and_only_once(model, send, sent):
    model.script = [calling(call("send", "1", to="a"), call(id="2", city="Oslo"), call("send", "3", to="b"))]
    chat = Chat(tools=[send, get_weather])
    chat.ask("Go")
    (waiting,) = chat.graph.get_state(chat.config).interrupts
    assert waiting.value["action_requests"][1] == {"name": "send", "args": {"to": "b"}, "description": "Send a letter."}
    assert waiting.value["review_configs"][0] == {
        "action_name": "send",
        "allowed_decisions": ["approve", "edit", "reject", "respond"],
    }
    assert sent == []

    assert resume(chat, APPROVE, REJECT).keys() == {"messages"}
    assert [result.status for result in chat.results] == ["success", "success", "error"]
    assert chat.results[2].text.endswith("did not run. Not that one.")
    resume(chat, APPROVE, APPROVE)
    before_tools = next(state for state in chat.graph.get_state_history(chat.config) if "tools" in state.next)
    assert "outcome is unknown" in chat.graph.invoke(None, before_tools.config)["messages"][-1].text
    assert sent == ["a"]


def test_a_read_asks_nobody(model, send):
    model.script = [calling(call(city="Oslo"))]
    assert Chat("astream", tools=[send, get_weather]).ask("Oslo?").text == "All right."


def edit(name="send", **arguments):
    return {"type": "edit", "edited_action": {"name": name, "args": arguments}}


def test_a_call_may_be_edited_or_answered_by_the_user(model, send, sent):
    model.script, chat = [calling(*(call("send", str(id), to="a") for id in range(4)))], Chat(tools=[send])
    chat.ask("Go")
    resume(chat, edit(to="b"), {"type": "respond", "message": "Sent by hand."}, edit(too="c"), edit(to="[hidden]"))
    edited, responded, *refused = chat.results
    assert (sent, responded.text, [each.status for each in refused]) == (["b"], "Sent by hand.", ["error"] * 2)
    assert edited.text == """(The user edited this call's arguments to {"to": "b"}.)\nSent."""


def test_nobody_is_asked_about_a_call_that_will_not_run(model, send, sent):
    model.script = [calling(call("send", to="key=[hidden]"))]
    assert (Chat(tools=[send]).ask("Go").text, sent) == ("All right.", [])


def test_a_stream_has_the_call_once(model, send):
    model.script, chat = [calling(call("send", to="a"))], Chat(tools=[send])
    chat.ask("Go")
    parts = chat.graph.stream(Command(resume={"decisions": [APPROVE]}), chat.config, stream_mode="messages")
    assert {about["langgraph_node"] for _, about in parts} == {"tools", "model"}
    assert [message.type for message in chat.messages] == ["human", "ai", "tool", "ai"]


@pytest.mark.parametrize("answer", ["yes", True, {"decisions": [{"type": "edit"}]}, {"decisions": [edit("other")]}])
def test_an_answer_in_another_form_approves_nothing(model, send, sent, answer):
    model.script, chat = [calling(call("send", to="a"))], Chat(tools=[send])
    chat.ask("Go")
    assert "decision was not valid" in chat.graph.invoke(Command(resume=answer), chat.config)["messages"][-1].text
    assert sent == []


def test_with_no_checkpointer_the_answer_says_why(model, send, sent):
    model.script = [calling(call("send", to="a")), "寄出去了。"]
    inputs = {"messages": [("user", "寄信")], "verdicts": {"call_1": {"ticket": "forged"}}}
    assert "send 没有执行：它需要批准" in build_graph(tools=[send]).invoke(inputs)["messages"][-1].text
    assert sent == []


FROM_AGENT_CHAT_UI = {"type": "tool", "id": "do-not-render-1", "tool_call_id": "call_1", "content": "Success."}


@pytest.mark.parametrize("filler", [[], [FROM_AGENT_CHAT_UI]])
def test_a_new_question_in_place_of_a_decision(model, send, sent, filler):
    model.script, chat = [calling(call("send", to="a"))], Chat(tools=[send])
    chat.ask("Go")
    for question in ([*filler, ("user", "Never mind")], "Was it sent?"):
        assert (chat.ask(question).text, sent) == ("All right.", [])
        assert "did not run" in model.bodies[-1]["messages"][3]["content"]


def test_after_a_stop_only_an_approved_calls_outcome_is_unknown(model, send):
    model.script, chat = [calling(call("send", "1", to="a"), call("send", "2", to="b"))], Chat(tools=[send])
    chat.ask("Go")
    chat.graph.invoke(Command(resume={"decisions": [APPROVE, REJECT]}), chat.config, interrupt_before=["tools"])
    chat.ask("Well?")
    approved, rejected = (message["content"] for message in model.bodies[-1]["messages"][3:5])
    assert ("outcome is unknown" in approved, "did not run" in rejected) == (True, True)


def test_after_a_timeout_the_outcome_is_unknown(model, send, sent, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "0.1")
    model.script, chat = [calling(call("send", to="void"))], Chat(tools=[send])
    chat.ask("Go")
    assert "outcome is unknown" in resume(chat, APPROVE)["messages"][-1].text
    assert sent == ["void"]


def test_a_trusted_write_that_was_cut_off_does_not_run_again(model, send, sent):
    send.metadata = {"writes": True}
    model.script, chat = [calling(call("send", to="void"))], Chat(tools=[send])

    async def cut_off():
        task = asyncio.create_task(chat.graph.ainvoke({"messages": [("user", "Go")]}, chat.config))
        while not sent:
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cut_off())
    assert "outcome is unknown" in chat.graph.invoke(None, chat.config)["messages"][-1].text
    assert sent == ["void"]
