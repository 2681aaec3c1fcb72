"""The clock stands at 10:00 on Wednesday 6 January in Beijing, which is 03:00 in Berlin."""

import json
from datetime import date

import pytest

from tests.support import look_up
from tools import get_air_quality
from tools.times.period import Span, When
from tools.weather.air import GASES, POLLENS
from tools.weather.analysis.air_findings import find_air, prefetch_air
from tools.weather.locate import Located, locate
from tools.weather.wording.air_report import AirReport

pytestmark = pytest.mark.usefixtures("clock")

CLEAN = {"us_aqi": 20, "pm2_5": 7, "pm10": 10} | dict.fromkeys(GASES, 1)
TODAY, TOMORROW = date(2027, 1, 6), date(2027, 1, 7)


def summary(city, about="", date="today", days=1, language="en"):
    return list(AirReport(find_air(city, date, days, about)).sentences(language))


@pytest.fixture
def period(monkeypatch):
    """What any phrase is read as."""
    return lambda *spans, **kind: monkeypatch.setattr(Located, "when", lambda *_: When(spans, **kind))


def test_china_has_its_own_index_beside_the_us_one():
    result = look_up("北京", get_air_quality)
    assert (result["us_aqi"], result["level"], result["pm2_5"]) == (112, "对敏感人群不健康", 40.2)
    assert (result["china_aqi"], result["china_level"], result["china_leading"]) == (60, "良", ["PM2.5"])
    assert all(words in result["scale"] for words in ("美国 AQI", "HJ 633-2026", "非官方"))
    assert "CAMS" in result["source"]
    answer, advice = summary("北京", language="zh")
    assert answer.startswith("北京市现在的空气质量：AQI 60（良），首要污染物为PM2.5")
    assert "非官方" in answer
    assert "敏感" in advice


@pytest.mark.parametrize(
    ("readings", "hourly", "daily"),
    [
        ({"pm2_5": 35.4}, 50, 50),
        ({"pm2_5": 60}, 100, 100),
        ({"pm2_5": 61}, 101, 101),
        ({"pm10": 121}, 101, 101),
        ({"pm2_5": 900}, 500, 500),
        ({"nitrogen_dioxide": 100}, 50, 110),
        ({"carbon_monoxide": 4040}, 40, 100),
        ({"sulphur_dioxide": 1600}, 200, 300),
        ({"ozone": 1000}, 400, 300),
        ({"ozone": None}, None, None),
        ({"ozone": None, "pm2_5": 115}, 150, 150),
    ],
)
def test_chinas_index(weather, readings, hourly, daily):
    weather.stamps = lambda stamp: CLEAN | readings
    result = look_up("Beijing", get_air_quality)
    assert (result.get("china_aqi"), result["days"][0].get("china_aqi")) == (hourly, daily)
    assert ("china_leading" in result) == ((hourly or 0) > 50)
    assert ("US scale" in summary("Beijing")[0]) == (hourly is None)


def test_a_days_ozone_is_its_worst_eight_hours(weather):
    weather.stamps = lambda stamp: CLEAN | {"ozone": 215 if 10 <= stamp.hour < 18 else 0}
    (day,) = look_up("Beijing", get_air_quality, date="tomorrow")["days"]
    assert (day["china_aqi"], day["china_leading"]) == (150, ["ozone"])


@pytest.mark.parametrize(
    ("city", "about", "more"),
    [("香港", "", ()), ("北京", "mask", GASES), ("Berlin", "hay fever", POLLENS), ("Cairo", "沙尘暴", ("dust",))],
)
def test_only_what_is_needed_is_fetched_and_a_prefetch_gets_it(weather, city, about, more):
    prefetch_air(locate(city), "today", 1, about)
    look_up(city, get_air_quality, about=about)
    assert [request.query["hourly"].split(",") for request in weather.requests] == [["us_aqi", "pm2_5", "pm10", *more]]


def test_another_day(weather):
    weather.stamps = lambda stamp: {"us_aqi": 180} if (stamp.day, stamp.hour) == (7, 9) else {}
    result = look_up("Delhi", get_air_quality, date="tomorrow")
    assert "us_aqi" not in result
    assert result["days"][0].items() >= {"date": "2027-01-07", "us_aqi": 180, "level": "unhealthy"}.items()
    assert look_up("Delhi", get_air_quality, date="in 9 days")["error"] == "out_of_range"


def test_only_the_hours_asked_for_count(weather, period):
    weather.stamps = lambda stamp: {"us_aqi": {(7, 8): 40, (7, 23): 90, (8, 2): 170}.get((stamp.day, stamp.hour), 10)}
    period(Span(TOMORROW, TOMORROW, (6, 12)), Span(TOMORROW, TOMORROW, (18, 30)))
    rows = look_up("Berlin", get_air_quality)["days"]
    assert [(row["hours"], row["us_aqi"]) for row in rows] == [("06:00–12:00", 40), ("18:00–06:00", 170)]


@pytest.mark.parametrize(
    ("about", "index", "verdict"),
    [
        ("mask", 100, "No mask is needed"),
        ("mask", 101, "Sensitive people should wear a mask"),
        ("should I wear masks?", 151, "Wear an N95 mask"),
        ("air, exercise", 40, "Outdoor exercise is fine"),
        ("跑步", 180, "Avoid outdoor exercise"),
        ("windows", 180, "Keep the windows closed"),
    ],
)
def test_a_verdict_comes_first_and_goes_by_the_hours_to_come(weather, about, index, verdict):
    weather.stamps = lambda stamp: {"us_aqi": {1: 400, 20: index}.get(stamp.hour, 10)}
    answer = summary("Berlin", about)[0]
    assert answer.startswith(verdict)
    assert f"Berlin, Germany for the rest of today: AQI up to {index}" in answer


def test_now_is_only_now_and_today_looks_ahead(weather, period):
    weather.stamps = lambda stamp: {"us_aqi": 180 if stamp.hour == 20 else 10}
    now, later, advice = summary("Berlin")
    assert ("now: AQI 10 (good)" in now, "180" in later, "cut down" in advice) == (True, True, True)
    period(Span(TODAY, TODAY), is_now=True)
    assert summary("Berlin", "mask")[0].startswith("No mask is needed")
    assert "now: AQI 10 (good)" in summary("Berlin", "mask")[0]


def test_the_past_gets_no_advice():
    (answer,) = summary("Berlin", "mask", "yesterday")
    assert answer.startswith("Air quality in Berlin")


def test_the_best_day_looks_ahead(weather):
    weather.stamps = lambda stamp: {"us_aqi": {8: 30, 9: 160}.get(stamp.day, 80)}
    best, worst = summary("Berlin", "best day")
    assert "is on Friday 8 Jan: AQI up to 30" in best
    assert "Saturday 9 Jan" in worst


def test_chinas_days_are_compared_by_their_daily_index(weather):
    weather.stamps = lambda stamp: CLEAN | {"pm2_5": 50 if stamp.day > 6 else 200 * (stamp.hour == 20)}
    assert "is today" in summary("Beijing", "best day")[0]


def test_a_long_period_stays_small(weather, period):
    weather.stamps = lambda stamp: {"us_aqi": {10: 20, 20: 140}.get(stamp.day, 80)}
    period(Span(date(2026, 12, 1), date(2026, 12, 31)))
    result = look_up("Berlin", get_air_quality)
    assert (result["period"]["mean_us_aqi"], [day["us_aqi"] for day in result["days"]]) == (80, [20, 140])
    assert len(json.dumps(result)) < 1200
    assert all(
        words in summary("Berlin")[0] for words in ("mean AQI 80", "worst on Sunday 20 Dec", "best on Thursday 10")
    )


def test_days_without_data_are_not_spoken_for():
    assert "to Sunday 10 Jan" in summary("Berlin", days=7)[0]
    assert "2027-01-11 to 2027-01-12" in look_up("Berlin", get_air_quality, days=7)["note"]


def test_the_usual_air_is_refused(weather, period):
    period(Span(TODAY, TODAY), is_usual=True)
    assert (look_up("Berlin", get_air_quality)["error"], weather.requests) == ("no_usual_air", [])


def test_pollen(weather):
    weather.stamps = lambda stamp: dict.fromkeys(POLLENS, 0) | {"birch_pollen": 80, "grass_pollen": 60}
    result = look_up("Berlin", get_air_quality, about="pollen")
    assert (result["pollen"], result["pollen_level"]) == ({"grass": 60, "birch": 80}, "high")
    assert "aqi" not in json.dumps(result).lower()
    assert ": high, grass up to 60, birch up to 80 grains/m³" in summary("Berlin", "pollen")[0]


def test_high_pollen_counts_in_a_verdict(weather):
    weather.stamps = lambda stamp: CLEAN | {"birch_pollen": 500}
    assert summary("Berlin", "pollen, mask")[0].startswith("Sensitive people should wear a mask")


def test_the_index_never_stands_in_for_pollen():
    assert look_up("北京", get_air_quality, about="花粉")["error"] == "no_pollen_data"
    for about in ("air, pollen", "pollen, mask"):
        assert summary("Boston", about)[0].startswith("There is no pollen data for Boston")


def test_dust(weather):
    weather.stamps = lambda stamp: {"dust": 420 if stamp.day == 7 else 0}
    (answer,) = summary("Cairo", "dust", "tomorrow")
    assert answer.startswith("Desert dust in Cairo")
    assert "high, up to 420 μg/m³" in answer


def test_what_was_not_read_is_said():
    assert '"radon"' in look_up("Berlin", get_air_quality, about="mask, radon")["note"]
