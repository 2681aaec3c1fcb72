"""The loop on real Ollama, with a model that chooses its own call. So small a model's answers are not judged."""

import json
from types import SimpleNamespace

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.tools import tool

from tests.servers import ollama
from tests.support import COMMAND, Chat, run

WINDOW = 4096
QUESTIONS = {"北京今天天气怎么样？": "Beijing", "What's the weather in Tokyo today?": "Tokyo"}


@pytest.fixture(scope="module")
def server(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ollama")
    with ollama(installed, folder) as url:
        yield SimpleNamespace(url=url, log=folder / "ollama.log")


@pytest.fixture(autouse=True)
def only_its_address_and_name(server, monkeypatch, weather):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("WEATHER_AGENT_MODEL", "granite")


@pytest.fixture
def patient(monkeypatch):
    """Two cores read a full window slowly."""
    monkeypatch.setenv("WEATHER_AGENT_MODEL_TIMEOUT", "600")


def assert_it_went_round_the_loop(chat, place):
    assert [message.type for message in chat.turn] == ["human", "ai", "tool", "ai"]
    _, calling, result, answer = chat.turn
    assert (calling.response_metadata["model_name"], result.name) == ("granite", "get_weather")
    assert result.artifact["place"]["en"][0] == place
    assert answer.text.strip() and "error" not in answer.response_metadata
    assert answer.usage_metadata["input_tokens"] > calling.usage_metadata["input_tokens"] > 500


@pytest.mark.parametrize("way", ["invoke", "astream"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_the_model_chooses_its_call_and_answers(way, question):
    chat = Chat(way)
    chat.ask(question)
    assert_it_went_round_the_loop(chat, QUESTIONS[question])


@pytest.mark.parametrize("way", ["ainvoke", "stream"])
def test_the_same_on_its_responses_api(monkeypatch, way):
    monkeypatch.setenv("WEATHER_AGENT_MODEL_OPTIONS", '{"use_responses_api": true, "temperature": 0}')
    chat = Chat(way)
    chat.ask("北京今天天气怎么样？")
    assert_it_went_round_the_loop(chat, "Beijing")
    assert chat.turn[-1].response_metadata["id"].startswith("resp_")


def test_the_command():
    printed = json.loads(run(*COMMAND, "--json", "北京今天天气怎么样？").stdout)
    assert ([call["name"] for call in printed["tool_calls"]], printed["error"]) == (["get_weather"], None)


def test_a_model_that_it_does_not_have():
    assert "It lists: granite:latest." in Chat(context={"model": "granit"}).ask("Hello").text


def test_a_question_past_its_window_is_refused_and_not_cut(server):
    chat = Chat()
    chat.ask("Hello")
    refused = chat.ask("What's the weather in Oslo? " + "Some more words. " * 1500)
    assert (refused.response_metadata["error"], refused.usage_metadata) == ("context_overflow", None)
    assert "4,096 tokens" in refused.text
    assert "truncating" not in server.log.read_text()


def test_a_long_result_and_a_long_history_leave_room_for_the_question(server, patient):
    @tool
    def get_weather(city: str) -> str:
        """Weather for one place."""
        return json.dumps([{"hour": hour, "temperature": hour / 7} for hour in range(400)])

    chat = Chat(tools=[get_weather])
    chat.ask("Hello")
    earlier = [HumanMessage("A question."), AIMessage("A long answer. " * 2000)]
    # The call is given, because this model makes none after a window full of talk.
    made = {"type": "tool_call", "name": "get_weather", "args": {"city": "Tokyo"}, "id": "call_1"}
    step = [AIMessage("", tool_calls=[made]), get_weather.invoke(made)]
    inputs = {"messages": [*earlier, HumanMessage("What's the weather in Tokyo today?"), *step]}
    events = chat.graph.stream(inputs, chat.config, stream_mode="custom")
    *_, last_request = (event["model_request"] for event in events if "model_request" in event)

    assert [message["role"] for message in last_request["messages"][-3:]] == ["user", "assistant", "tool"]
    assert last_request["messages"][-1]["content"].endswith("more characters]")
    # Ollama drops whole messages without logging it, but only from a request that is larger than its window.
    assert WINDOW / 3 < chat.turn[-1].usage_metadata["input_tokens"] < WINDOW - 300
    assert "truncating" not in server.log.read_text()
