import json
import time
from itertools import pairwise

import pytest
from langchain_core.tools import tool

from tests.servers import until
from tests.stand_ins.model import call, calling, refusal
from tests.stand_ins.server import Response
from tests.support import WAYS, Chat

FORECAST = "/v1/forecast"


@pytest.fixture
def fast(monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_FAST", "true")


def once_fetched(weather, reply):
    """A model that is still choosing until the forecast has been asked for."""
    return lambda body: until(lambda: weather.sent_to(FORECAST), seconds=10) and reply


@pytest.mark.parametrize("way", WAYS)
def test_the_forecast_is_fetched_while_the_model_chooses(model, weather, way):
    model.script = [once_fetched(weather, calling(call(city="Beijing", date="tomorrow")))]
    chat = Chat(way)
    chat.ask("北京今天天气怎么样？")
    assert "high" in json.loads(chat.results[0].text)["days"][0]
    assert (len(weather.requests), len(model.requests)) == (1, 2)


def test_a_wrong_guess_that_fails_shows_nothing(model, weather):
    weather.canned[FORECAST] = Response(status=400)
    model.script = [once_fetched(weather, "I will not look that up.")]
    parts = list(Chat(checkpointer=None).graph.stream({"messages": "北京天气"}, stream_mode=["custom", "updates"]))
    assert parts[-1][1]["model"]["messages"][0].text == "I will not look that up."
    assert [next(iter(data)) for _, data in parts] == ["model_request", "model_response", "model"]


@pytest.mark.parametrize(
    "question", ["Write a poem about rain in Paris", "Weather in Zzyzxville?", "Weather in Springfield?", "Hello"]
)
def test_nothing_is_fetched_without_a_sure_place(model, weather, question):
    model.script = [lambda body: time.sleep(0.1) or "No."]
    Chat().ask(question)
    assert weather.requests == []


@pytest.mark.parametrize("way", WAYS)
def test_fast_asks_the_model_once(model, fast, way):
    chat = Chat(way)
    assert chat.ask("北京和上海明天会下雨吗？").text == "All right."
    assert chat.calls == [{"city": city, "date": "tomorrow", "about": "rain"} for city in ("北京", "上海")]
    (request,) = model.bodies
    assert [message["role"] for message in request["messages"]] == ["system", "user", "assistant", "tool", "tool"]


def test_after_fast_the_model_may_call_again(model, fast):
    model.script, chat = [calling(call("get_air_quality", city="北京"))], Chat()
    chat.ask("北京今天天气怎么样？")
    assert [result.name for result in chat.results] == ["get_weather", "get_air_quality"]


@pytest.mark.parametrize(
    "questions",
    [
        ["What's the weather in Paris, and who is its mayor?"],
        ["Weather in Springfield"],
        ["北京我生日那天天气怎么样"],
        ["Will it rain tomorrow?"],
        ["I fly on Friday.", "What's the weather in Oslo?"],
    ],
)
def test_fast_leaves_the_rest_to_the_model(model, fast, questions):
    chat = Chat()
    for question in questions:
        chat.ask(question)
    assert chat.calls == []


def test_fast_never_calls_a_callers_own_tool(model, fast):
    @tool
    def get_weather(city: str) -> str:
        """Another one."""

    chat = Chat(tools=[get_weather])
    chat.ask("北京今天天气怎么样？")
    assert chat.calls == []


@pytest.mark.parametrize("way", WAYS)
def test_a_provider_that_refuses_the_planners_call_is_asked_the_usual_way(model, fast, way):
    def only_its_own(body):
        ids = {each["id"] for message in body["messages"] for each in message.get("tool_calls", ())}
        return refusal(400, "Function call is missing a thought_signature") if ids - {"call_1"} else None

    model.rule, model.script, chat = only_its_own, [calling(call(city="北京")), "晴。"], Chat(way)
    assert chat.ask("北京今天天气怎么样？").text == "晴。"
    assert chat.ask("上海明天天气怎么样？").text == "All right."
    assert len(model.requests) == 4


def test_a_request_mostly_begins_as_the_last_one_did(model):
    model.otherwise, chat = "Words. " * 200, Chat()
    for number in range(60):
        chat.ask(f"Question {number}")
    requests = [body["messages"] for body in model.bodies]
    assert len({json.dumps([body["messages"][0], body["tools"]]) for body in model.bodies}) == 1
    assert len(requests[-1]) < 50
    assert sum(later[: len(earlier)] == earlier for earlier, later in pairwise(requests[30:])) >= 21
