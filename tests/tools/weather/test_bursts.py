"""Many places at once. At each, the stand-in's temperature is the latitude, so a test can tell whose it was given."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import requests

from graphs import build_graph
from tests.servers import serving
from tests.stand_ins import unending
from tests.stand_ins.server import Response
from tests.stand_ins.weather import MET_PATH
from tests.support import look_up, slow
from tools.runtime.context import CallContext, calling_with
from tools.runtime.settings import ToolSettings
from tools.weather.services.cache import shared
from tools.weather.services.http import Service, ServiceError
from tools.weather.services.request_queue import RequestQueue

FORECAST = "/v1/forecast"


@pytest.fixture(autouse=True)
def _own_temperatures(weather):
    weather.at_place = lambda latitude, longitude: {"temperature_2m": latitude}


def places(count):
    return [f"{-39.5 + 0.4 * number:.1f},{10.5 + number * 37 % 130}" for number in range(count)]


def side_by_side(function, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(function, items))


def is_its_own(place, result):
    return result.get("source", "").startswith("Open-Meteo") and result["temperature"] == float(place.split(",")[0])


def latitudes(request):
    return request.query.get("latitude", "").split(",")


def behind_four_others(weather, ask, items):
    """Every slot is taken while these are asked, so they all wait."""
    instead, freed = weather.instead, threading.Event()
    weather.instead = lambda request: instead(request) if freed.is_set() else freed.wait(5) and None
    with ThreadPoolExecutor(4) as pool:
        pool.map(look_up, [f"60.5,{number}.5" for number in range(4)])
        while len(weather.requests) < 4:
            time.sleep(0.005)
        threading.Timer(0.2, freed.set).start()
        return side_by_side(ask, items)


def only_the_first(weather, request):
    first = {name: request.query[name].split(",")[0] for name in ("latitude", "longitude", "timezone")}
    return weather.usual(replace(request, query=request.query | first))


ANSWERS_TO_A_LIST = {
    "400": lambda weather, request: Response(status=400),
    "500": lambda weather, request: Response(status=500),
    "one object": only_the_first,
    "one too few": lambda weather, request: Response(weather.usual(request).body[:-1]),
    "another order": lambda weather, request: Response(
        [part | {"location_id": number} for number, part in enumerate(weather.usual(request).body[::-1])]
    ),
}


def answer_lists_with(weather, kind):
    answer = ANSWERS_TO_A_LIST[kind]
    weather.instead = lambda request: answer(weather, request) if len(latitudes(request)) > 1 else None


def test_those_who_wait_go_together_and_see_only_their_own(weather):
    def ask(place):
        events = []
        with calling_with(CallContext(ToolSettings(), announce=events.append)):
            assert is_its_own(place, look_up(place))
        (sent,) = (event["service_request"] for event in events)
        assert "{latitude},{longitude}".format(**sent["query"]) == place
        assert "," not in sent["query"]["timezone"]

    behind_four_others(weather, ask, places(3))
    assert max(len(latitudes(request)) for request in weather.requests) > 1


def test_other_days_and_settings_are_not_mixed(weather):
    def ask(item):
        place, date, contact = item
        with calling_with(CallContext(ToolSettings(contact=contact))):
            look_up(place, date=date)

    asked = [("1.5,1.5", "today", "a@example.com"), ("2.5,1.5", "today", "b@example.com")]
    behind_four_others(weather, ask, [*asked, ("3.5,1.5", "5 days ago", "a@example.com")])
    assert [len(latitudes(request)) for request in weather.requests] == [1] * 7


@pytest.mark.parametrize(
    "kind", [kind if kind == "another order" else pytest.param(kind, marks=slow) for kind in ANSWERS_TO_A_LIST]
)
def test_after_a_bad_answer_to_a_list_each_is_asked_alone(weather, kind):
    answer_lists_with(weather, kind)
    asked = places(3)
    assert all(map(is_its_own, asked, behind_four_others(weather, look_up, asked), strict=True))


def test_one_bad_place_does_not_fail_its_company(weather):
    weather.instead = lambda request: Response(status=400) if "-39.5" in latitudes(request) else None
    asked = places(3)
    bad, *others = behind_four_others(weather, look_up, asked)
    assert "MET Norway" in bad["source"]
    assert all(map(is_its_own, asked[1:], others, strict=True))


def test_waiting_does_not_count_against_the_limit(weather):
    weather.delay, service = 0.1, Service("Test", seconds=0.5, queue=RequestQueue(at_once=1))
    assert side_by_side(lambda _: service.get(f"{weather.url}/alerts/active", {}, len), range(8)) == [1] * 8


def test_a_burst_does_not_push_a_request_in_flight_out_of_the_cache():
    answer = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        begun = threading.Event()
        pool.submit(shared, "slow", lambda: begun.set() or (answer.wait(5) and "first"))
        begun.wait()
        for number in range(300):
            shared(number, int)
        threading.Timer(0.05, answer.set).start()
        assert shared("slow", lambda: "again") == "first"


@slow
def test_waiting_has_an_end(weather, monkeypatch):
    def ask(_):
        try:
            return service.get(f"{weather.url}/alerts/active", {}, len)
        except ServiceError as error:
            return str(error)

    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "4")
    weather.delay, service = 0.2, Service("Test", seconds=1, queue=RequestQueue(at_once=1))
    assert set(side_by_side(ask, range(30))) == {1, "Test: too many of our requests are waiting"}


def on_threads(questions, folder):
    return [state["messages"][2].text for state in side_by_side(build_graph().invoke, questions)]


def gathered(questions, folder):
    async def ask(graph):
        return await asyncio.gather(*map(graph.ainvoke, questions))

    return [state["messages"][2].text for state in asyncio.run(ask(build_graph()))]


def served(questions, folder):
    def ask(question):
        return requests.post(f"{url}/runs/wait", json={"assistant_id": "agent", "input": question}, timeout=90).json()

    with serving(folder) as (url, _):
        return [state["messages"][2]["content"] for state in side_by_side(ask, questions)]


@slow
@pytest.mark.parametrize(("way", "lists"), [(on_threads, None), (gathered, None), (served, None), (gathered, "400")])
def test_200_places_are_answered_by_the_first_source(weather, tmp_path, way, lists):
    weather.delay, asked = 0.2, places(200)
    if lists:
        answer_lists_with(weather, lists)
    results = way([{"messages": [{"role": "user", "content": f"weather at {place}"}]} for place in asked], tmp_path)
    assert all(map(is_its_own, asked, map(json.loads, results), strict=True))
    assert weather.most_at_once <= 4


@slow
def test_200_fall_back_together_when_it_hangs(weather):
    weather.canned[FORECAST], started = weather.hang, time.monotonic()
    assert all("MET Norway" in result["source"] for result in side_by_side(look_up, places(200)))
    assert 199 / 20 < time.monotonic() - started < 30
    assert len(weather.sent_to(MET_PATH)) == 200


@slow
def test_four_dripping_replies_give_up_their_slots_to_those_who_wait(weather):
    weather.canned[FORECAST], asked = [unending.dripping_body] * 4, places(12)
    assert sum(map(is_its_own, asked, side_by_side(look_up, asked), strict=True)) == 8


def test_200_forecasts_fit_a_minute_of_the_free_quota(weather):
    look_up("Rome")
    (request,) = weather.sent_to("/v1/forecast")
    variables = sum(len(request.query[block].split(",")) for block in ("current", "hourly", "daily"))
    days = int(request.query["past_days"]) + int(request.query["forecast_days"])
    assert 200 * variables / 10 * days / 14 <= 600
