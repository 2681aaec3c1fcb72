import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.stand_ins.server import Response
from tests.support import look_up
from tools import get_weather
from tools.weather import units

pytestmark = pytest.mark.usefixtures("clock")


def report(city, **arguments):
    return get_weather.invoke(
        {"type": "tool_call", "id": "1", "name": "", "args": {"city": city, **arguments}}
    ).artifact


def at_hours(values, *hours, day=7):
    return lambda stamp: values if stamp.day == day and stamp.hour in hours else {}


def test_today(weather):
    result = look_up("北京")
    assert result["place"] == "北京市, 中国"
    assert result["local_time"] == "2027-01-06 10:00"
    assert (result["temperature"], result["condition"], result["humidity"], result["wind_force"]) == (10, "多云", 55, 3)
    assert result["units"]["temperature"] == "°C"
    assert result["source"] == "Open-Meteo.com (CC BY 4.0)"
    (day,) = result["days"]
    assert day.items() >= {"date": "2027-01-06", "weekday": "周三", "condition": "多云", "high": 14, "low": 6}.items()
    (request,) = weather.requests
    assert (
        request.query.items() >= {"latitude": "39.9042", "longitude": "116.4074", "timezone": "Asia/Shanghai"}.items()
    )


def test_another_day_has_no_present_conditions():
    result = look_up("Paris", date="tomorrow")
    assert not {"temperature", "condition", "humidity"} & result.keys()
    assert result["days"][0].items() >= {"weekday": "Thursday", "condition": "partly cloudy", "low": 7}.items()


def test_the_chart_data_is_in_the_artifact_alone():
    hours = report("北京")["hours"]
    assert hours[14].items() >= {"time": "2027-01-06T14:00+08:00", "temperature": 14, "precip": 0}.items()
    assert "hours" not in get_weather.invoke({"city": "北京"})


@pytest.mark.parametrize(
    ("instant", "city", "date", "expected"),
    [
        ("2027-01-06T23:59+08:00", "北京", "tomorrow", "2027-01-07"),
        ("2027-01-07T00:01+08:00", "北京", "today", "2027-01-07"),
        ("2027-01-07T00:01+08:00", "北京", "2027-01-22", "2027-01-22"),
        ("2027-01-06T10:30+00:00", "Apia", "today", "2027-01-06"),
        ("2027-01-06T11:30+00:00", "Apia", "today", "2027-01-07"),
        ("2027-01-06T10:30+00:00", "Pago Pago", "today", "2027-01-05"),
        ("2027-01-07T00:10+05:30", "Mumbai", "today", "2027-01-07"),
        ("2027-01-07T00:10+05:45", "Kathmandu", "yesterday", "2027-01-06"),
        ("2027-01-06T23:45-03:30", "St. John's, Canada", "yesterday", "2027-01-05"),
        ("2027-03-13T23:30-05:00", "New York", "tomorrow", "2027-03-14"),
        ("2027-03-13T23:30-05:00", "New York", "Monday", "2027-03-15"),
        ("2027-11-06T12:00-04:00", "New York", "Monday", "2027-11-08"),
        ("2027-01-09T12:00+08:00", "北京", "Saturday", "2027-01-09"),
        ("2027-01-06T12:00+08:00", "北京", "2026-12-16", "2026-12-16"),
        ("2027-01-06T12:00+08:00", "北京", "2026-12-15", "2026-12-15"),
        ("2027-01-06T12:00+08:00", "London", "1940-01-01", "1940-01-01"),
        ("2027-01-06T12:00+08:00", "London", "1976-07-03", "1976-07-03"),
    ],
)
@pytest.mark.parametrize("machine_zone", ["Pacific/Kiritimati", "America/Los_Angeles"])
def test_days_are_the_places_own(clock, monkeypatch, machine_zone, instant, city, date, expected):
    clock(instant)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", machine_zone)
        time.tzset()
        (day,) = look_up(city, date=date)["days"]
    time.tzset()
    assert (day["date"], day["low"]) == (expected, int(expected[-2:]))


@pytest.mark.parametrize(
    ("instant", "day", "hours", "sunrise"),
    [("2027-03-13T12:00-05:00", "2027-03-14", 23, "07:30"), ("2027-11-06T12:00-04:00", "2027-11-07", 25, "05:30")],
)
def test_hours_follow_the_wall_clock_over_a_change(clock, instant, day, hours, sunrise):
    clock(instant)
    (result,) = look_up("New York", date=day, hourly=True)["days"]
    assert (len(result["hours"]), result["sunrise"]) == (hours, sunrise)


def test_a_day_out_of_range_gets_the_range(weather):
    result = look_up("Beijing", date="1939-12-31")
    assert result["error"] == "out_of_range"
    assert "1940-01-01 to 2027-01-21" in result["message"]
    assert weather.requests == []


@pytest.mark.parametrize(
    "date", ["someday", "2027-02-30", "4/3", "in 9999 weeks ago", "0000-01-01", "今天" * 999 + "?"]
)
def test_an_unreadable_date_is_never_taken_for_today(date):
    assert look_up("Beijing", date=date)["error"] == "bad_date"


def test_days_past_the_end_are_named():
    result = look_up("Beijing", date="2027-01-20", days=4)
    assert [day["date"] for day in result["days"]] == ["2027-01-20", "2027-01-21"]
    assert "2027-01-22 to 2027-01-23" in result["note"]


def test_imperial_units(monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_UNITS", " Imperial ")
    result = look_up("Boston")
    assert result["units"].items() >= {"temperature": "°F", "wind": "mph", "precip": "inch"}.items()
    assert (result["temperature"], result["days"][0]["high"], result["wind"]) == (42.8, 55.4, 8.9)
    assert look_up("Boston", units="metric")["temperature"] == 6


@given(st.sampled_from(list(units.BY_SYMBOL.values())), st.floats(-90, 300))
def test_units_convert_there_and_back(unit, value):
    assert unit.from_metric(unit.to_metric(value)) == pytest.approx(value, abs=0.51 * 10**-unit.digits)


@pytest.mark.parametrize(("kmh", "force"), [(0, 0), (1.1, 1), (12, 2), (12.3, 3), (19.4, 3), (20, 4), (118, 12)])
def test_wind_force(kmh, force):
    assert units.wind_force(kmh) == force


def test_a_missing_value_is_left_out(weather):
    weather.stamps = lambda stamp: dict.fromkeys(["precipitation", "precipitation_probability", "relative_humidity_2m"])
    result = look_up("Oslo")
    assert "humidity" not in result
    assert not {"precip", "precip_chance"} & result["days"][0].keys()


def test_a_day_of_nulls_has_no_data(weather):
    weather.stamps = at_hours({"temperature_2m": None}, *range(24))
    assert look_up("Beijing", date="tomorrow")["error"] == "no_data"


def test_rain_belongs_to_the_hour_before_its_stamp(weather):
    weather.stamps = at_hours({"precipitation": 3.0, "weather_code": 63}, 0)
    result = look_up("Beijing", days=2, hourly=True)
    assert [day["precip"] for day in result["days"]] == [3, 0]
    last_hour = dict(zip(result["hour_columns"], result["days"][0]["hours"][-1], strict=True))
    assert last_hour.items() >= {"time": "23:00", "precip": 3, "condition": "moderate rain"}.items()


@pytest.mark.parametrize(
    ("values", "hours", "condition"),
    [
        ({"weather_code": 51, "precipitation": 0.2}, [3], "多云"),
        ({"weather_code": 3}, [1, 2, 3], "多云"),
        ({"weather_code": 61, "precipitation": 1.5}, [15], "小雨"),
        ({"weather_code": 95, "precipitation": 0.5}, [3], "雷雨"),
        ({"weather_code": 66, "precipitation": 0.1}, [3], "冻雨"),
        ({"weather_code": 63, "precipitation": 4.0}, range(1, 15), "暴雨"),
        ({"weather_code": 45}, range(7, 12), "雾"),
    ],
)
def test_a_days_condition_describes_the_day(weather, values, hours, condition):
    weather.stamps = at_hours(values, *hours)
    assert look_up("北京", date="tomorrow")["days"][0]["condition"] == condition


def test_heavy_snow_outranks_light_showers(weather):
    weather.stamps = lambda stamp: {"weather_code": 75 if stamp.hour < 12 else 80}
    assert look_up("Harbin")["days"][0]["condition"] == "heavy snow"


@pytest.mark.parametrize("city", ["北京", "Texas", "积石山", "Hillsborough, New Jersey", "United Arab Emirates"])
@pytest.mark.parametrize("system", ["metric", "imperial"])
@pytest.mark.parametrize(("arguments", "most"), [({}, 600), ({"days": 7}, 1800), ({"hourly": True}, 2000)])
def test_what_the_model_reads_is_small(weather, city, system, arguments, most):
    worst = {"temperature_2m": -27.3, "apparent_temperature": -38.4, "weather_code": 82, "precipitation": 12.3}
    worst |= {"precipitation_probability": 100, "relative_humidity_2m": 100, "wind_speed_10m": 104.3}
    weather.stamps = lambda stamp: worst
    content = get_weather.invoke({"city": city, "units": system, **arguments})
    assert len(content) <= most
    assert {"high", "low", "condition", "precip"} <= json.loads(content)["days"][0].keys()


def test_an_ambiguous_name_gives_candidates_and_no_weather(weather):
    result = look_up("朝阳")
    assert result["candidates"] == ["朝阳市, 辽宁省, 中国", "朝阳区, 北京市, 中国"]
    assert "days" not in result
    assert weather.requests == []


def test_an_area_says_that_its_capital_answers():
    result = look_up("Texas")
    assert (result["place"], result["note"]) == (
        "Austin, Texas, United States",
        "Texas is a large area; this is its capital.",
    )


def test_no_such_place_is_not_an_outage(weather):
    assert look_up("Xyzzyville")["error"] == "unknown_place"
    weather.canned["/"] = Response(status=503)
    assert look_up("Plughville")["error"] == "geocoding_unavailable"
    assert look_up("Paris")["error"] == "weather_unavailable"
