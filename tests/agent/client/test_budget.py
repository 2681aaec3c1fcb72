"""What a long conversation still tells the model."""

import json

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool

from agent.client.budget import Budget
from agent.client.dialects import Dialect
from agent.client.history import LEFT_OUT
from agent.client.request import Request
from agent.client.tokens import tokens_in_messages
from tests.stand_ins.model import call, calling, refusal
from tests.support import Chat
from tools.runtime.deadline import within

PASTED = f"Read this. {'Lorem ipsum. ' * 2700}What does the end say?"


@tool
def read(file: str, size: int = 20_000) -> str:
    """Read a file."""
    return f"File {file}: " + "x" * size


@tool
def write(text: str) -> str:
    """Write a file."""
    return "Written."


def sent(model):
    return [message["content"] or "" for message in model.bodies[-1]["messages"][1:]]


def small_talk(turns):
    return [each for number in range(turns) for each in (HumanMessage(f"Turn {number}"), AIMessage("Words. " * 50))]


def test_the_offer_is_still_there_after_two_full_results(model):
    model.script = ["Hello, Ana.", calling(call("read", "1", file="A"), call("read", "2", file="B")), "Shall I fix A?"]
    chat = Chat(tools=[read])
    for question in ("I am Ana.", "Check A and B", "yes, do it"):
        chat.ask(question)
    name, _, asked, _, first, second, offer, consent = sent(model)
    assert (name, asked, offer, consent) == ("I am Ana.", "Check A and B", "Shall I fix A?", "yes, do it")
    assert all(15_000 < len(each) < 16_000 and each.endswith("more characters]") for each in (first, second))
    assert LEFT_OUT not in str(model.bodies[-1])


def test_old_results_and_arguments_give_way_before_any_turn(model):
    chat = Chat(tools=[read, write])
    for number in range(8):
        model.script = [calling(call("read", "1", file=str(number), size=6000), call("write", "2", text="y" * 5000))]
        chat.ask(f"Turn {number}")
    chat.ask("Now")
    texts = sent(model)
    assert [text for text in texts if text.startswith("Turn")] == [f"Turn {number}" for number in range(8)]
    lengths = [len(text) for text in texts if text.startswith("File")]
    assert (lengths == sorted(lengths), lengths[0] <= 200, lengths[-1]) == (True, True, 6008)
    assert len(json.dumps(model.bodies[-1]["messages"])) < 36_000


def test_a_pasted_text_is_whole_for_the_next_question_and_then_loses_only_its_middle(model):
    chat = Chat()
    for question in ("I am Ana.", PASTED, "And the start?"):
        chat.ask(question)
    assert sent(model)[::2] == ["I am Ana.", PASTED, "And the start?"]
    chat.ask("Once more")
    name, pasted, *_ = sent(model)[::2]
    assert (name, pasted[:10], pasted[-22:]) == ("I am Ana.", "Read this.", "What does the end say?")
    assert ("characters are left out here]" in pasted, 30_000 < len(pasted) < 32_000) == (True, True)


def test_the_last_exchange_outlasts_a_failed_question_after_it(model):
    model.script, chat = ["Done.", *[refusal(401)] * 4], Chat()
    questions = [PASTED, "And the start?", *["Try again"] * 4]
    for question in questions:
        chat.ask(question)
    assert sent(model)[::2] == questions


def test_a_turn_that_loses_its_calls_says_so(model):
    model.script = [calling(call("write", text="A"), fields={"reasoning_content": "Hm. " * 5000}), "Saved."]
    chat = Chat(tools=[write])
    for question in ("Save it", PASTED, "Where is it?"):
        chat.ask(question)
    assert sent(model)[:2] == ["Save it", "[cut: the tool calls of this turn are left out]\nSaved."]


def test_a_server_with_no_room_for_the_last_exchange_gets_part_of_it(model):
    chat = Chat()
    chat.ask(PASTED)
    model.rule = lambda body: len(str(body)) > 12_000 and refusal(400, "This exceeds the context length.")
    assert chat.ask("And the start?").text == "All right."
    assert sent(model)[0].startswith("Read this.")


def test_the_model_is_told_when_turns_are_left_out_and_a_setting_keeps_them(model, monkeypatch):
    Chat().ask([*small_talk(100), HumanMessage("Now")])
    assert (sent(model)[0].startswith(f"[{LEFT_OUT}]"), "Turn 0" in sent(model)) == (True, False)
    monkeypatch.setenv("WEATHER_AGENT_HISTORY_CHARACTERS", "100,000")
    Chat().ask([*small_talk(100), HumanMessage("Now")])
    assert (sent(model)[0], LEFT_OUT in str(model.bodies[-1])) == ("Turn 0", False)


def test_trimming_ends_when_only_the_question_fits(model):
    earlier = [each for number in range(5) for each in (HumanMessage(f"Turn {number}"), AIMessage("Fine."))]
    request = Request([*earlier, HumanMessage("Now")], "The prompt", Dialect(), Budget(32_000))
    fitted = within(5, lambda: request.fitted(tokens_in_messages(request.alone.messages)))
    assert [message.text for message in fitted.messages[1:]] == ["Now"]

    model.rule = lambda body: len(body["messages"]) > 2 and refusal(400, "This exceeds the context length.")
    assert (Chat().ask(request.saved).text, sent(model)) == ("All right.", ["Now"])


def test_the_model_is_told_of_a_question_that_was_refused(model):
    chat = Chat()
    chat.ask("x" * 100_001)
    chat.ask("Sum that up")
    assert (model.bodies[-1]["messages"][0]["content"].endswith(LEFT_OUT), sent(model)) == (True, ["Sum that up"])


@pytest.mark.parametrize("steps", [2, 30])
def test_the_step_limit_is_a_setting(model, monkeypatch, steps):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_STEPS", str(steps))
    model.otherwise, chat = calling(call("read", file="A", size=1)), Chat(tools=[read])
    assert f"limit of {steps} steps" in chat.ask("Go").text
    assert len(chat.results) == steps
