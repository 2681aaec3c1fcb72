"""Errors name their real cause."""

import logging

import httpx2
import pytest
from langchain_core import exceptions
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.tools import tool

from tests import faults
from tests.servers import free_port
from tests.stand_ins.model import Reply, call, calling, refusal
from tests.stand_ins.server import Response
from tests.support import KEY, WAYS, Chat

pytestmark = pytest.mark.usefixtures("short_pauses")


def gemini(quota_id, message="Please retry in 0.01s.", delay="0.01s"):
    details = [{"violations": [{"quotaId": quota_id}]}, {"retryDelay": delay}]
    error = {"code": 429, "message": f"{faults.QUOTA} {message}", "status": "RESOURCE_EXHAUSTED", "details": details}
    return Response([{"error": error}], 429)


@pytest.mark.parametrize(
    ("refused", "error", "requests"),
    [
        (refusal(429, faults.QUOTA, "insufficient_quota"), "quota", 1),
        (refusal(429, code="credit_balance_exhausted"), "quota", 1),
        (refusal(400, "Your credit balance is too low to access the Anthropic API."), "quota", 1),
        (refusal(429, "Free allocated quota exceeded.", "insufficient_quota"), "quota", 1),
        (refusal(429, "余额不足或无可用资源包,请充值。", "1113"), "quota", 1),
        (gemini("GenerateRequestsPerDayPerProjectPerModel-FreeTier"), "quota", 1),
        (gemini("GenerateRequestsPerMinute", "limit: 0, model: gemini. Please retry in 0.01s."), "quota", 1),
        (gemini("GenerateRequestsPerMinutePerProjectPerModel-FreeTier"), "rate_limit", 3),
        (gemini("GenerateRequestsPerMinute", "", delay="90s"), "rate_limit", 1),
        (refusal(429, f"{faults.QUOTA} {faults.DASHSCOPE_LIMITS}", "insufficient_quota"), "rate_limit", 3),
        (refusal(429, "Allocated quota exceeded, please increase it.", "insufficient_quota"), "rate_limit", 3),
        (refusal(429, faults.QUOTA, "insufficient_quota", Retry_After="0.01"), "rate_limit", 3),
        (refusal(429, "Exceeded the token limit of your tier. Please retry after 86400 seconds."), "rate_limit", 1),
        (refusal(402, "In-flight budget exhausted.", Retry_After="0.01"), "rate_limit", 3),
        (refusal(429, "Limit on tokens per day (TPD). Please try again in 10ms."), "rate_limit", 3),
        (refusal(400, "You have reached your specified API usage limits."), "quota", 1),
        (refusal(400, "Invalid schema for function 'get_credentials'"), "rejected", 1),
        (refusal(400, "Extra inputs are not permitted, value: 'my credit balance'"), "rejected", 1),
        (refusal(503, "No available credentials for this model"), "server_error", 3),
        (refusal(400, "x/y is not a valid model ID"), "model_not_found", 1),
        (refusal(400, "The supported API model names are a, b, but you passed c."), "model_not_found", 1),
        (Response([{"error": {"message": "API key not valid."}}], 400), "auth", 1),
        (Response({"detail": [{"msg": "Not permitted", "input": "the context window"}]}, 422), "rejected", 1),
        (Response({"choices": [{"message": {"tool_calls": ["x"]}}]}), "model_failed", 3),
    ],
)
def test_a_providers_words_and_status(model, refused, error, requests):
    model.otherwise = refused
    assert (Chat().ask("Go").response_metadata["error"], len(model.bodies)) == (error, requests)


@pytest.mark.parametrize("way", WAYS)
def test_a_model_that_is_not_found_gets_the_servers_list(model, way):
    model.otherwise = refusal(404, "model 'qwen' not found")
    model.pages["/v1/models"] = {"data": [{"id": "llama3:8b"}, {"id": "models/qwen3"}]}
    text = Chat(way, context={"model": "qwen"}).ask("Go").text
    assert 'no model "qwen"' in text
    assert "It lists: qwen3, llama3:8b." in text


def test_a_long_list_is_cut_to_the_nearest(model):
    model.otherwise = refusal(404)
    model.pages["/v1/models"] = {"data": [{"id": name} for name in (*map(str, range(500)), "gpt-6-lunar")]}
    text = Chat().ask("去").text
    assert "501 个模型，最接近的有：gpt-6-lunar, " in text
    assert len(text) < 400


@pytest.mark.parametrize("listing", [b"<html>", {"data": None}, [1], {"data": [{}]}])
def test_a_list_that_cannot_be_read(model, listing):
    model.otherwise, model.pages["/v1/models"] = refusal(404), listing
    assert Chat().ask("Go").response_metadata["error"] == "model_not_found"


class NoCredentialsError(Exception):
    pass


class UnauthorizedError(Exception):
    status_code = 401


class ClientError(Exception):
    def __init__(self, status):
        self.response = {"ResponseMetadata": {"HTTPStatusCode": status}}


class SomeConnectionTimeoutError(Exception):
    """Its name is no evidence."""


def refused_connection():
    with pytest.raises(httpx2.ConnectError) as caught:
        httpx2.get(f"http://127.0.0.1:{free_port()}")
    return caught.value


@pytest.mark.parametrize(
    ("make_error", "code", "words", "calls"),
    [
        (lambda: NoCredentialsError("Unable to locate AWS credentials"), "auth", "NoCredentialsError", 1),
        (lambda: UnauthorizedError("invalid x-api-key"), "auth", "credentials for ChatOther", 1),
        (lambda: exceptions.ModelAuthenticationError("No."), "auth", "credentials for ChatOther", 1),
        (lambda: exceptions.ModelPermissionDeniedError("No."), "forbidden", "denied", 1),
        (lambda: exceptions.ModelNotFoundError("No."), "model_not_found", "ChatOther", 1),
        (lambda: exceptions.ModelInvalidRequestError("No."), "rejected", "rejected", 1),
        (lambda: exceptions.ContextOverflowError("No."), "context_overflow", "window", 1),
        (lambda: exceptions.ModelRefusalError(), "moderation", "filter", 1),
        (lambda: exceptions.ModelTimeoutError("No."), "model_timeout", "timed out", 1),
        (lambda: exceptions.ModelRateLimitError("No."), "rate_limit", "Wait", 3),
        (lambda: exceptions.ModelAPIError("No."), "server_error", "failed", 3),
        (lambda: exceptions.ModelConnectionError("No."), "model_unreachable", "ChatOther", 3),
        (lambda: ClientError(403), "forbidden", "HTTP 403", 1),
        (lambda: ClientError(503), "server_error", "HTTP 503", 3),
        (refused_connection, "model_unreachable", "ChatOther", 3),
        (lambda: SomeConnectionTimeoutError("hunter2"), "model_failed", "SomeConnectionTimeoutError", 1),
    ],
)
def test_a_callers_model_is_not_blamed_on_our_settings(make_error, code, words, calls):
    raised = []

    class ChatOther(GenericFakeChatModel):
        def _generate(self, *arguments, **options):
            raised.append(make_error())
            raise raised[-1]

    answer = Chat(model=ChatOther(messages=iter(())), tools=[]).ask("Go")
    assert (answer.response_metadata["error"], len(raised)) == (code, calls)
    assert words in answer.text
    assert not any(wrong in answer.text for wrong in ("OPENAI_", "hunter2"))


@pytest.fixture
def bug(monkeypatch):
    """Our date code raises what it should not."""
    raised = []

    def broken(*arguments):
        raised.append(arguments)
        raise StopIteration

    monkeypatch.setattr("tools.times.when.read_mentions", broken)
    return raised


@pytest.mark.parametrize("way", WAYS)
def test_a_bug_in_the_planner(bug, caplog, capsys, way):
    chat = Chat(way)
    answer = chat.ask("北京明天天气")
    assert (answer.response_metadata["error"], len(bug)) == ("internal_error", 1)
    assert "自身出错" in answer.text
    assert "in broken" in caplog.text
    assert capsys.readouterr().err == ""
    assert "error" not in chat.ask("Hello").response_metadata


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("fast", ["true", "false"])
def test_a_bug_in_the_head_start_fails_no_turn(bug, model, monkeypatch, way, fast):
    monkeypatch.setenv("WEATHER_AGENT_FAST", fast)
    assert Chat(way).ask("北京明天天气").text == "All right."


@pytest.mark.parametrize("way", WAYS)
def test_a_bug_in_a_weather_tool(bug, model, way):
    model.script, chat = [calling(call(city="Oslo"))], Chat(way)
    chat.ask("Go")
    assert (chat.results[0].artifact["error"], chat.results[0].status) == ("internal_error", "error")


@pytest.mark.parametrize("where", ["exchange.mend", "history.request_for", "openai.chat_completions.announced_body"])
def test_a_bug_in_the_client(model, monkeypatch, caplog, where):
    monkeypatch.setattr(f"agent.client.{where}", lambda *arguments: {}["missing"])
    assert Chat().ask("Go").response_metadata["error"] == "internal_error"
    assert len(model.requests) <= 1
    assert "KeyError: 'missing'" in caplog.text


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", [KeyError, StopIteration])
def test_a_tools_traceback_goes_to_the_log_and_not_to_the_model(model, caplog, way, kind):
    @tool
    def lookup() -> str:
        """Fails."""
        raise kind(f"row 7 with {KEY}")

    model.script = [calling(call("lookup"))]
    with caplog.at_level(logging.WARNING):
        Chat(way, tools=[lookup]).ask("Go")
    assert "row 7 with [hidden]" in caplog.text
    assert "in lookup" in caplog.text
    assert "row 7" not in str(model.bodies)
    assert model.bodies[1]["messages"][-1]["content"].startswith("Error: the tool failed with")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", [faults.ON_CHAT, faults.ON_RESPONSES])
def test_usage_counts_every_request(model, way, name):
    def total():
        return sum(each.usage_metadata["total_tokens"] for each in chat.turn if each.type == "ai")

    model.script = [Reply(""), calling(call(city="Oslo")), "<tool_call>get_weather", "Cold."]
    chat = Chat(way, context={"model": name})
    assert (chat.ask("Oslo?").text, total()) == ("Cold.", 480)
    model.otherwise = Reply("")
    assert (chat.ask("Again").response_metadata["error"], total()) == ("empty_reply", 360)
