"""The result covers exactly the period that `date` names. Today is Wednesday 6 January, 10:00 in Beijing."""

import json
from datetime import date, timedelta

import pytest

from tests.stand_ins.server import Response
from tests.support import look_up
from tools import get_weather

pytestmark = pytest.mark.usefixtures("clock")
RAIN = {"weather_code": 61, "precipitation": 1.0, "precipitation_probability": 90}


def test_a_day_and_its_24_hours_have_the_same_figures(weather):
    weather.stamps = lambda stamp: {"weather_code": 63, "precipitation": stamp.hour / 7} if stamp.hour % 3 else {}
    whole, hours = (look_up("Beijing", date=words)["days"][0] for words in ("tomorrow", "tomorrow 00:00 to 24:00"))
    for name in ("condition", "high", "low", "precip", "precip_chance", "wind"):
        assert whole[name] == hours[name]


def test_tonight_runs_to_the_morning(weather):
    weather.stamps = lambda stamp: {"temperature_2m": -8} if (stamp.day, stamp.hour) == (7, 3) else {}
    result = look_up("Beijing", date="tonight")
    assert result["days"][0].items() >= {"from": "18:00", "until": "06:00", "low": -8, "high": 10}.items()
    assert "frost, down to -8°C at 03:00 next day" in result["summary"]


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("周五早上9点到晚上6点", [("2027-01-08", "09:00", "18:00", 7)]),
        ("friday before 6pm", [("2027-01-08", "00:00", "18:00", 7)]),
        ("friday between 2 and 5pm", [("2027-01-08", "14:00", "17:00", 3)]),
        ("friday 8am and 4pm", [("2027-01-08", "08:00", "09:00", 0), ("2027-01-08", "16:00", "17:00", 1)]),
        ("wednesday evening next week", [("2027-01-13", "18:00", "24:00", 0)]),
    ],
)
def test_hours(weather, words, parts):
    weather.stamps = lambda stamp: RAIN if stamp.day == 8 and 11 <= stamp.hour <= 17 else {}
    days = look_up("Beijing", date=words)["days"]
    assert [(day["date"], day["from"], day["until"].replace("00:00", "24:00"), day["precip"]) for day in days] == parts


def test_an_hour_of_drizzle_names_that_hour_and_not_the_night(weather):
    weather.stamps = lambda stamp: {"weather_code": 51, "precipitation": 0.1} if stamp.hour == 22 else {}
    assert look_up("Beijing", date="tomorrow 9pm")["days"][0]["condition"] == "drizzle"
    assert look_up("Beijing", date="tomorrow night")["days"][0]["condition"] == "partly cloudy"


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("past 30 days", date(2026, 12, 7), date(2027, 1, 5)),
        ("last month", date(2026, 12, 1), date(2026, 12, 31)),
        ("2025", date(2025, 1, 1), date(2025, 12, 31)),
        ("past 100 days", date(2026, 9, 28), date(2027, 1, 5)),
    ],
)
def test_a_long_period_has_every_day_in_its_totals_and_stays_small(weather, words, first, last):
    weather.stamps = lambda stamp: RAIN if stamp.hour == 12 and stamp.day % 2 else {}
    days = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    content = get_weather.invoke({"city": "Beijing", "date": words})
    result, wet = json.loads(content), sum(day.day % 2 for day in days)
    (totals,) = result["totals"]
    assert totals.items() >= {"first": str(first), "last": str(last), "precip": wet, "wet_days": wet}.items()
    assert (totals["high"], totals["low"]) == (39, 1)
    assert totals["mean"] == pytest.approx(sum(day.day for day in days) / len(days) + 4, abs=0.06)
    assert (len(content) <= 1000, "note" in result, f"{wet} mm" in result["summary"]) == (True, False, True)


def test_days_does_not_cut_a_month_short():
    assert look_up("Beijing", date="last month", days=30)["totals"][0]["last"] == "2026-12-31"


@pytest.mark.parametrize(("city", "start"), [("Mumbai", "10:30"), ("Kathmandu", "10:45"), ("St. John's, NL", "09:30")])
def test_hours_lie_where_they_belong_in_a_half_hour_zone(weather, city, start):
    weather.stamps = lambda stamp: RAIN if stamp.hour == 11 else {}
    assert f"rain {start}–" in look_up(city, date="tomorrow")["summary"]


def test_a_call_without_a_date_is_for_today():
    assert get_weather.tool_call_schema.model_json_schema()["required"] == ["city", "date"]
    assert look_up("Beijing")["days"][0]["date"] == "2027-01-06"


@pytest.mark.parametrize("words", ["april", "usually in april", "四月一般"])
def test_a_month_past_the_forecast_gets_its_normals(weather, words):
    weather.stamps = lambda stamp: RAIN if stamp.hour == 12 and stamp.year % 2 else {}
    result = look_up("Lisbon", date=words)
    assert result["normals"] == [
        {"first": "04-01", "last": "04-30", "high": 23.5, "low": 15.5, "precip": 15, "wet_days": 15}
    ]
    assert "1991–2020 normals, not a forecast" in result["summary"]
    assert not {"temperature", "days"} & result.keys()


def test_the_normals_cost_thirty_ranges_once(weather):
    from tools.weather.services.cache import forget

    first = look_up("北京", date="春节")
    forget()
    assert look_up("北京", date="2027-02-20")["normals"][0]["low"] == 20
    assert (first["normals"][0]["first"], "不是预报" in first["summary"]) == ("02-06", True)
    (request,) = weather.requests
    assert (request.query["start_date"].count(","), request.query["daily"].count(",")) == (29, 2)


def test_damaged_normals_are_fetched_again(weather, tmp_path):
    first = look_up("Lisbon", date="usually in february")
    (file,) = (tmp_path / "data/normals").iterdir()
    file.write_text('{"1": [1,')
    assert look_up("Lisbon", date="usually in february") == first


def test_the_normals_against_bostons_januaries(weather, recorded):
    body = recorded("open-meteo/normals/boston-januaries-1991-2020.json")
    weather.canned["/v1/archive"] = Response([body] * 30)
    highs = body["daily"]["temperature_2m_max"]
    assert look_up("Boston", date="usually")["normals"][0]["high"] == pytest.approx(sum(highs) / len(highs), abs=0.06)


def test_no_normals_is_an_error_and_never_todays_weather(weather):
    weather.canned["/v1/archive"] = Response(status=429)
    assert look_up("Lisbon", date="climate")["error"] == "weather_unavailable"
