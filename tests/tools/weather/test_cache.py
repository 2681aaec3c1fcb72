from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stand_ins.server import Response
from tests.support import look_up, slow
from tools.runtime.deadline import within

FORECAST = "/v1/forecast"


def test_one_request_serves_any_day_hour_and_units(weather, clock):
    look_up("北京")
    assert look_up("Beijing", date="2027-01-21")["days"][0]["low"] == 21
    assert look_up("北京市", date="yesterday", units="imperial")["days"][0]["low"] == 41
    assert len(look_up("北京", date="saturday", hourly=True)["days"][0]["hours"]) == 24
    assert len(weather.sent_to(FORECAST)) == 1


def test_places_do_not_share(weather):
    look_up("北京")
    look_up("上海")
    assert len({request.query["latitude"] for request in weather.sent_to(FORECAST)}) == 2


@pytest.mark.parametrize(
    ("first", "second", "requests"),
    [
        ("2027-01-06T10:00+08:00", "2027-01-06T10:04+08:00", 1),
        ("2027-01-06T10:00+08:00", "2027-01-06T10:05+08:00", 2),
        ("2027-01-06T10:00+08:00", "2027-01-06T09:59+08:00", 2),
        ("2027-01-06T23:59+08:00", "2027-01-07T00:01+08:00", 2),
    ],
)
def test_an_answer_lasts_five_minutes_and_ends_at_the_places_midnight(weather, clock, first, second, requests):
    for instant in (first, second):
        clock(instant)
        result = look_up("北京")
        assert (result["local_time"][:10], result["days"][0]["low"]) == (instant[:10], int(instant[8:10]))
    assert len(weather.sent_to(FORECAST)) == requests


def test_askers_share_a_request_in_flight(weather):
    weather.delay = 0.2
    with ThreadPoolExecutor(20) as pool:
        assert all("temperature" in result for result in pool.map(look_up, ["北京"] * 20))
    assert len(weather.sent_to(FORECAST)) == 1


def test_one_askers_time_limit_does_not_fail_the_next(weather):
    weather.delay = 0.3
    with pytest.raises(TimeoutError):
        within(0.1, lambda: look_up("北京"))
    assert "Open-Meteo" in look_up("北京")["source"]
    assert len(weather.sent_to(FORECAST)) == 1


def test_a_failure_is_not_kept(weather):
    weather.canned[FORECAST] = [Response(status=400)]
    assert "MET Norway" in look_up("北京")["source"]
    assert "Open-Meteo" in look_up("北京")["source"]


@slow
def test_the_cache_is_bounded(weather):
    cities = [f"Nowhereville {chr(97 + number // 26)}{chr(97 + number % 26)}x" for number in range(300)]
    for city in (*cities, cities[0], cities[-1]):
        look_up(city)
    names = [request.query["name"] for request in weather.requests]
    assert (names.count(cities[0]), names.count(cities[-1])) == (2, 1)
