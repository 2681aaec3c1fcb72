"""A reply that drips is closed at its time limit, and one that floods at its size, wherever it comes from."""

import pytest
from langchain_openai import ChatOpenAI

from tests.servers import until
from tests.stand_ins import unending
from tests.stand_ins.api import ApiServer
from tests.stand_ins.server import Response
from tests.stand_ins.unending import LARGE, SLOW
from tests.stand_ins.weather import MET_PATH
from tests.support import WAYS, Chat, look_up, result_of, slow
from tools import get_air_quality, get_weather_alerts
from tools.plugins import load_plugins
from tools.weather.services.http import Service, ServiceError


def mostly_slow(faults, *quick):
    return [fault if fault in quick else pytest.param(fault, marks=slow) for fault in faults]


def is_hung_up_on(server):
    return until(lambda: not server.unfinished, seconds=4)


@pytest.fixture
def api():
    with ApiServer() as server:
        yield server


@pytest.mark.parametrize("fault", mostly_slow(SLOW, unending.dripping_headers))
def test_a_service_that_drips_on_a_connection_that_was_used_before(api, fault):
    service, api.pages["/drip"] = Service("Test", seconds=0.2), fault
    Service("Test", seconds=5).get(f"{api.url}/fine", {}, len)
    with pytest.raises(ServiceError, match="timed out"):
        service.get(f"{api.url}/drip", {}, len)
    assert is_hung_up_on(api)


@pytest.mark.parametrize("fault", mostly_slow(LARGE, unending.gzip_bomb))
def test_both_forecasts_flood(weather, fault):
    weather.canned["/"] = fault
    assert "(Open-Meteo: answer too large; MET Norway: answer too large)" in look_up("Beijing")["message"]
    assert is_hung_up_on(weather)


@slow
def test_met_norway_drips_beneath_its_cache(weather):
    weather.canned |= {"/v1/forecast": Response(status=400), MET_PATH: unending.dripping_body}
    assert "MET Norway: timed out" in look_up("Beijing")["message"]
    assert is_hung_up_on(weather)


@slow
def test_every_other_service_floods(weather, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_HOST", weather.url)
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_KEY", "qweather-0123456789")
    weather.canned["/"] = unending.endless_redirect
    for result in (
        look_up("Beijing", date="2020-01-01"),
        look_up("Beijing", get_air_quality),
        look_up("Nowhereville"),
        look_up("Chicago", get_weather_alerts),
        look_up("Beijing", get_weather_alerts),
    ):
        assert "answer too large" in result["message"]


@pytest.mark.parametrize("way", mostly_slow(["invoke", "ainvoke"], "ainvoke"))
@pytest.mark.parametrize("fault", mostly_slow(SLOW + LARGE, unending.dripping_body))
def test_an_openapi_call(api, model, plug_in, monkeypatch, fault, way):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "0.2" if fault in SLOW else "10")
    spec = {"openapi": "3.0.0", "servers": [{"url": api.url}], "paths": {"/x": {"get": {"operationId": "x"}}}}
    plug_in({"openapi": {"a": {"spec": "spec.json"}}}, spec_json=spec)
    api.pages["/x"] = fault
    assert ("timed out" in result_of(model, "a_x", way).text) == (fault in SLOW)
    assert is_hung_up_on(api)


@slow
@pytest.mark.parametrize(
    ("fault", "words"), [(unending.dripping_headers, "did not arrive in 20 s"), *((each, "larger") for each in LARGE)]
)
def test_a_description(api, plug_in, fault, words):
    api.pages["/spec"] = fault
    (problem,) = load_plugins(plug_in({"openapi": {"a": {"spec": f"{api.url}/spec"}}})).problems
    assert words in problem
    assert is_hung_up_on(api)


@pytest.mark.parametrize("way", mostly_slow(WAYS, "invoke"))
@pytest.mark.parametrize("fault", mostly_slow(SLOW + LARGE, unending.dripping_headers, unending.endless_redirect))
def test_a_models_reply(model, monkeypatch, fault, way):
    Chat(way).ask("Hello")  # The first request also imports much, which would use up a short limit.
    monkeypatch.setenv("WEATHER_AGENT_MODEL_TIMEOUT", "0.3" if fault in SLOW else "20")
    model.script, chat = [fault()], Chat(way)
    assert chat.ask("Hello").response_metadata["error"] == ("model_timeout" if fault in SLOW else "reply_too_long")
    assert is_hung_up_on(model)
    assert len(model.bodies) == 2


@slow
def test_a_model_that_streams_short_events_for_ever(model):
    model.script = [unending.endless_event(b"", b'data: {"choices":[{"delta":{"content":"a"}}]}\n\n' * 100)]
    assert Chat("stream").ask("Hello").response_metadata["error"] == "reply_too_long"


@slow
@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
def test_a_model_that_the_caller_made(model, way):
    model.script = [unending.endless_body()]
    reply = Chat(way, model=ChatOpenAI(model="any", max_retries=0)).ask("Hello")
    assert reply.response_metadata["error"] == "reply_too_long"
