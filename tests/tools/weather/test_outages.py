import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import free_port
from tests.stand_ins.server import Response
from tests.stand_ins.weather import MET_PATH
from tests.support import look_up, slow
from tools.runtime.context import CallContext, calling_with
from tools.runtime.settings import ToolSettings

DOWN = Response({"error": True, "reason": "The service is overloaded"}, 503)


@pytest.mark.parametrize(
    "fault",
    [
        DOWN,
        Response({"error": True, "reason": "Too many concurrent requests"}, 429),
        Response(b'{"latitude":39.9,Unexpected error while streaming data: timeoutReached'),
        Response({"error": True}),
        Response([]),
    ],
)
def test_a_passing_fault_is_retried(weather, fault):
    weather.canned["/v1/forecast"] = [fault]
    assert look_up("Beijing")["source"].startswith("Open-Meteo")
    assert len(weather.requests) == 2


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [(DOWN, 3), (Response({"reason": "Daily API request limit exceeded"}, 429), 1), (Response(status=400), 1)],
)
def test_met_norway_answers_when_open_meteo_does_not(weather, clock, fault, attempts):
    weather.canned["/v1/forecast"] = fault
    result = look_up("Beijing", days=12)
    assert len(weather.sent_to("/v1/forecast")) == attempts
    assert (result["source"], result["temperature"], result["wind"]) == ("MET Norway (CC BY 4.0)", 7.5, 18)
    for missing in ("UV", "only the hours still to come", "2027-01-15 to 2027-01-17"):
        assert missing in result["note"]
    # Hourly steps and six-hour blocks that straddle midnight add up to the same day.
    assert [day["precip"] for day in result["days"]] == [2.8, *[4.8] * 8]


def test_met_norways_terms(weather, clock, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_CONTACT", "ops@example.com")
    weather.canned["/v1/forecast"] = Response(status=400)
    look_up("39.123456,116.123456")
    look_up("39.123456,116.123456", date="tomorrow")
    (first,) = weather.sent_to(MET_PATH)
    assert "ops@example.com" in first.headers["User-Agent"]
    clock("2027-01-06T10:40+08:00")
    assert look_up("39.123456,116.123456")["temperature"] == 7.5
    assert weather.sent_to(MET_PATH)[1].headers["If-Modified-Since"] == "Fri, 01 Jan 2027 00:00:00 GMT"


def test_met_norway_is_not_asked_about_the_past(weather):
    weather.canned["/v1/forecast"] = Response(status=400)
    assert look_up("Beijing", date="yesterday")["error"] == "weather_unavailable"
    assert weather.sent_to(MET_PATH) == []


@slow
def test_when_both_hang_the_user_hears_within_ten_seconds(weather):
    weather.canned["/"] = weather.hang
    started = time.monotonic()
    result = look_up("Beijing")
    assert time.monotonic() - started < 10
    assert "Open-Meteo: timed out; MET Norway: timed out" in result["message"]
    assert result.keys() == {"summary", "error", "message"}


def test_a_refused_connection_shows_no_address(monkeypatch):
    for service in ("OPEN_METEO", "MET_NORWAY"):
        monkeypatch.setenv(f"WEATHER_AGENT_{service}_URL", f"http://user:hunter2@127.0.0.1:{free_port()}")
    assert "(Open-Meteo: no connection; MET Norway: no connection)" in look_up("Beijing")["message"]


def test_no_more_requests_at_once_than_open_meteo_takes(weather):
    weather.delay = 0.1
    with ThreadPoolExecutor(12) as pool:
        results = list(pool.map(look_up, [f"{latitude}.5,10.5" for latitude in range(40, 52)]))
    assert all(result["source"].startswith("Open-Meteo") for result in results)
    assert 1 < weather.most_at_once <= 5


def test_no_more_requests_a_second_than_met_norway_allows(weather):
    weather.canned["/v1/forecast"], started = Response(status=400), time.monotonic()
    with ThreadPoolExecutor(22) as pool:
        results = list(pool.map(look_up, [f"{latitude}.5,10.5" for latitude in range(40, 51)] * 2))
    assert all(result["source"].startswith("MET Norway") for result in results)
    assert len(weather.sent_to(MET_PATH)) == 11
    assert time.monotonic() - started >= 10 / 20


def test_met_norways_pace_holds_across_data_folders(weather, tmp_path):
    def look_up_in_a_new_folder(latitude):
        with calling_with(CallContext(ToolSettings(data_dir=tmp_path / str(latitude)))):
            return look_up(f"{latitude}.5,10.5")

    weather.canned["/v1/forecast"], started = Response(status=400), time.monotonic()
    with ThreadPoolExecutor(15) as pool:
        list(pool.map(look_up_in_a_new_folder, range(30, 45)))
    assert len(weather.sent_to(MET_PATH)) == 15
    assert time.monotonic() - started >= 14 / 20
