"""Each model works from its name alone, and a server that wants something else is asked its way."""

import inspect
import re
from typing import get_args

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_openai import ChatOpenAI
from openai.types.shared import chat_model

from agent.settings import Settings
from tests import faults
from tests.stand_ins.model import CHAT, RESPONSES, call, calling, refusal
from tests.stand_ins.server import Response
from tests.support import WAYS, Chat

REASONED = {"reasoning_content": "I need the weather."}


def routes(model):
    return [(request.path, request.body.get("reasoning_effort")) for request in model.requests]


def shut_down():
    _, found, deprecated = inspect.getsource(chat_model).partition("Deprecated values:")
    assert found, "the SDK now announces shutdowns in another way"
    return set(re.findall(r'"([\w.-]+)"', deprecated))


def test_the_sdk_announces_no_shutdown_of_our_default():
    default = Settings().model
    assert shut_down()
    assert default in set(get_args(chat_model.ChatModel)) - shut_down()


def test_every_model_that_openai_still_serves_is_right_the_first_time(model):
    chat, names = Chat(checkpointer=None), set(get_args(chat_model.ChatModel)) - shut_down()
    for name in names:
        answer = chat.graph.invoke({"messages": "Hello"}, context={"model": name})["messages"][-1]
        assert (name, answer.text) == (name, "All right.")
    assert len(model.requests) == len(names) > 1


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("gpt-6-luna", (CHAT, "none")),
        ("gpt-6-sol", (CHAT, "none")),
        ("gpt-5.6", (CHAT, "none")),
        ("openai/gpt-5.6-terra", (CHAT, "none")),
        ("gpt-6-astra", (RESPONSES, None)),
        ("gpt-6.1-terra", (RESPONSES, None)),
        ("gpt-6.2-sol", (RESPONSES, None)),
        ("gpt-5.5-pro", (RESPONSES, None)),
        ("gpt-5.5", (CHAT, None)),
        ("gpt-4o", (CHAT, None)),
        ("gpt-35-turbo", (CHAT, None)),
        ("gpt-oss:20b", (CHAT, None)),
        ("deepseek-v4-pro", (CHAT, None)),
    ],
)
def test_the_name_chooses_the_api(model, monkeypatch, name, route):
    monkeypatch.setenv("WEATHER_AGENT_MODEL", name)
    model.behind[name] = name.removeprefix("openai/")
    assert Chat().ask("Hello").text == "All right."
    assert routes(model) == [route]


@pytest.mark.parametrize(
    ("alias", "real", "tried"),
    [
        ("my-deployment", "gpt-6-luna", [(CHAT, None), (CHAT, "none")]),
        ("my-deployment", "gpt-6-astra", [(CHAT, None), (CHAT, "none"), (RESPONSES, None)]),
        ("gpt-6-luna", "a-local-model", [(CHAT, "none"), (CHAT, None)]),
    ],
)
def test_a_name_that_misleads_is_paid_for_once(model, alias, real, tried):
    model.behind[alias], chat = real, Chat(context={"model": alias})
    assert [chat.ask("Hello").text for _ in range(2)] == ["All right."] * 2
    assert routes(model) == [*tried, tried[-1]]


def test_a_gateway_with_no_responses_api(model):
    model.behind["gpt-6-astra"], model.pages[RESPONSES] = "converted", lambda request: refusal(404, "Not found.")
    assert Chat(context={"model": "gpt-6-astra"}).ask("Hello").text == "All right."


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ({"model": "gpt-5.6-luna"}, (CHAT, "none")),
        ({"model": "gpt-6-luna"}, (RESPONSES, None)),
        ({"model": "gpt-6-luna", "use_responses_api": False}, (CHAT, "none")),
        ({"model": "gpt-5.6-luna", "reasoning_effort": "high"}, (RESPONSES, None)),
    ],
)
def test_a_callers_chat_openai(model, options, route):
    assert Chat(model=ChatOpenAI(**options)).ask("Hello").text == "All right."
    assert routes(model) == [route]


@pytest.mark.parametrize(
    "refused",
    [
        refusal(400, faults.ONLY_STREAMED),
        refusal(400, "This model only support stream mode, please enable the stream parameter to access the model."),
        refusal(400, "current user api does not support http call."),
        refusal(400, "enable thinking can not be support when `stream=False`."),
        refusal(400, "当前模型仅支持流式调用"),
        refusal(422, "Streaming is the one mode here."),
        Response({"detail": "Stream must be set to true"}, 400),
    ],
)
def test_a_server_that_only_streams(model, refused):
    model.rule, chat = lambda body: None if body["stream"] else refused, Chat()
    assert chat.ask("Hello").usage_metadata["total_tokens"] == 120
    model.requests.clear()
    assert (chat.ask("Again").text, len(model.requests)) == ("All right.", 1)


def moved_thread(model, way, first_reply, rule):
    """The last request, after a turn with one model and two with another."""
    model.script, chat = [first_reply, "Rome is mild."], Chat(way, context={"model": "first"})
    chat.ask("Rome?")
    model.rule, chat.context = rule, {"model": "second"}
    assert chat.ask("Sure?").text == "All right."
    model.requests.clear()
    chat.graph = Chat(checkpointer=chat.graph.checkpointer).graph  # What was learnt is saved with the thread.
    assert chat.ask("Really?").text == "All right."
    (body,) = model.bodies
    return body["messages"]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("reply", "field"),
    [
        (calling(faults.ROME, fields=REASONED), "reasoning_content"),
        (calling(faults.ROME, fields={"reasoning_details": [{"text": "Hmm."}]}), "reasoning_details"),
        (calling(faults.ROME | {"extra_content": faults.SIGNATURE}), "extra_content"),
    ],
)
def test_a_thread_moves_to_a_model_that_refuses_the_first_ones_fields(model, way, reply, field):
    messages = moved_thread(model, way, reply, lambda body: refusal(422) if field in str(body) else None)
    assert [each["role"] for each in messages[1:5]] == ["user", "assistant", "tool", "assistant"]


def test_a_thread_moves_to_a_model_that_wants_its_own_reasoning(model):
    messages = moved_thread(
        model, "invoke", calling(faults.ROME), faults.needs(lambda each: "reasoning_content" in each)
    )
    assert [each["content"] for each in messages[1:]] == ["Rome?", "Rome is mild.", "Sure?", "All right.", "Really?"]


def test_one_stray_refusal_teaches_other_threads_nothing(model):
    model.script, chat = [calling(faults.ROME, fields=REASONED), refusal(400)], Chat()
    chat.ask("Rome?")
    model.script, model.rule = (
        [calling(faults.ROME, fields=REASONED)],
        faults.needs(lambda each: "reasoning_content" in each),
    )
    chat.config = {"configurable": {"thread_id": "another"}}
    assert chat.ask("Rome?").text == "All right."


def test_the_second_models_own_reasoning_still_goes_back(model):
    model.script, chat = [calling(faults.ROME, fields=REASONED)], Chat()
    chat.ask("Rome?")
    model.rule, model.script = faults.refuses_reasoning, [calling(faults.OSLO, fields={"reasoning": "Mine."})]
    chat.ask("Oslo?")
    assert model.bodies[-1]["messages"][-2]["reasoning"] == "Mine."


@pytest.mark.parametrize("names", [(faults.ON_CHAT, faults.ON_RESPONSES), (faults.ON_RESPONSES, faults.ON_CHAT)])
def test_a_thread_moves_between_the_apis(model, names):
    model.script, chat = [calling(call(city="Rome"), fields=REASONED), "Mild."], Chat(context={"model": names[0]})
    chat.ask("Rome?")
    chat.context = {"model": names[1]}
    assert (chat.ask("Sure?").text, len(model.requests)) == ("All right.", 3)
    assert [each["role"] for each in model.bodies[-1]["messages"][1:]] == [
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]


@pytest.mark.parametrize("name", [faults.ON_CHAT, faults.ON_RESPONSES])
def test_another_providers_blocks_go_as_text(model, name):
    blocks = [{"type": "thinking", "thinking": "Hmm.", "signature": "c2ln"}, {"type": "text", "text": "Mild."}]
    Chat(context={"model": name}).ask([HumanMessage("Rome?"), AIMessage(blocks), HumanMessage("Sure?")])
    assert model.bodies[0]["messages"][2]["content"] == "Mild."
