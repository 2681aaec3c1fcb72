from datetime import date

import pytest

from tests.support import Chat
from tools.weather.analysis.periods import part_of_day
from tools.weather.analysis.weather_findings import find_weather

pytestmark = pytest.mark.usefixtures("clock")
DRIZZLE = {"weather_code": 51, "precipitation": 0.1}


def lead(question):
    return Chat().ask(question).text.split(": ", 1)[1]


def test_a_day_and_its_24_hours_have_the_same_figures(weather):
    weather.stamps = lambda stamp: {"weather_code": 63, "precipitation": stamp.hour / 7} if stamp.hour % 3 else {}
    found, day = find_weather("Beijing", "tomorrow", 1), date(2027, 1, 7)
    whole, hours = found.days[day].figures, part_of_day(found.forecast, day, (0, 24), found.at.zone).figures
    for name in ("condition", "high", "low", "humidity", "precip", "precip_chance", "wind", "gust", "uv"):
        assert getattr(whole, name) == getattr(hours, name)


def test_an_hour_of_drizzle_names_that_hour_and_not_the_night(weather):
    weather.stamps = lambda stamp: DRIZZLE if (stamp.day, stamp.hour) == (7, 22) else {}
    assert lead("Beijing weather tomorrow 9pm").startswith("drizzle")
    assert lead("Beijing weather tomorrow night").startswith("partly cloudy")
    assert lead("Will it rain in Beijing tomorrow night?").startswith("rain is possible")


@pytest.mark.parametrize("units", ["celsius", "fahrenheit"])
def test_a_verdict_does_not_depend_on_the_units(weather, units):
    weather.stamps = lambda stamp: {"precipitation": 0.1} if (stamp.day, stamp.hour) == (5, 12) else {}
    assert lead(f"Did it rain in Beijing yesterday, in {units}?").startswith("it rained")


def test_hours_are_answered_on_any_day_of_a_span(weather):
    weather.stamps = lambda stamp: {"temperature_2m": -8} if (stamp.day, stamp.hour) == (11, 8) else {}
    assert "Monday 11 Jan 06:00–12:00: partly cloudy, -8 to" in Chat().ask("Beijing weather, next 7 days mornings").text
