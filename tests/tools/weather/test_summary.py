"""What the summary says. Today is Wednesday 6 January, 10:00 in Beijing. A day's low is its date; its high, 8 more."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stand_ins.model import call, calling
from tests.stand_ins.server import Response
from tests.support import Chat, look_up
from tools import WEATHER_TOOLS, get_weather
from tools.weather.asking.asked import read_about
from tools.weather.asking.lexicon import SENSES
from tools.weather.asking.topics import Angle, Topic

pytestmark = pytest.mark.usefixtures("clock")
RAIN = {"weather_code": 61, "precipitation": 1.0, "precipitation_probability": 90}


def week(stamp):
    """Rain at dawn today and on Friday from 10:00 to 17:00, snow on Sunday, and a gale and a storm on Monday."""
    if (stamp.day, stamp.hour) == (6, 5) or (stamp.day == 8 and 11 <= stamp.hour <= 17):
        return RAIN
    if stamp.day == 10:
        snow = RAIN | {"weather_code": 73, "snowfall": 0.7} if 7 <= stamp.hour <= 9 else {}
        return snow | {"temperature_2m": -3, "snow_depth": 0.42}
    if (stamp.day, stamp.hour) == (11, 16):
        return RAIN | {"weather_code": 97, "wind_speed_10m": 70, "wind_gusts_10m": 95}
    return {"weather_code": 0} if stamp.day == 9 else {}


@pytest.fixture
def summary(weather):
    weather.stamps = week
    return lambda date, about="", city="Beijing", **more: look_up(city, date=date, about=about, **more)["summary"]


@pytest.mark.parametrize(
    ("date", "about", "beginning"),
    [
        ("today", "umbrella", "No umbrella is needed in Beijing, China for the rest of today"),
        ("today", "rain, so far", "It rained in Beijing, China so far today (Wednesday 6 Jan): 04:00–05:00, 1 mm"),
        ("friday 9am to 6pm", "umbrella", "Take an umbrella"),
        ("friday after 5pm", "rain", "No rain is expected"),
        ("friday", "when does the rain start", "Rain starts at 10:00"),
        ("friday", "when does the rain stop", "The rain stops at 17:00 on Friday 8 Jan"),
        ("friday", "dry window", "It is dry 00:00–10:00 and 17:00–24:00"),
        ("today", "when will it rain", "The next rain is expected on Friday 8 Jan 10:00–17:00"),
        ("today", "when will it snow", "The next snow is expected on Sunday 10 Jan 06:00–09:00"),
        ("today", "when will there be fog", "No fog is expected in Beijing, China from Wednesday 6 Jan to Thursday 21"),
        ("now", "rain", "There is no rain now"),
        ("thursday to saturday", "how much rain", "7 mm of rain is expected"),
        ("sunday", "rain", "Snow, not rain, is expected"),
        ("sunday", "how much snow", "2.1 cm of snow is expected"),
        ("sunday", "snow depth", "The snow depth is 42 cm"),
        ("sunday", "frost", "Frost is expected"),
        ("this week", "warmest day", "It is warmest on Saturday 9 Jan"),
        ("today", "which day is coldest", "It is coldest on Sunday 10 Jan"),
        ("next 7 days", "wettest", "It is wettest on Friday 8 Jan"),
        ("next 7 days", "windiest", "It is windiest on Monday 11 Jan"),
        ("this week", "best day", "It is best for being outdoors on Saturday 9 Jan"),
        ("tomorrow", "when is it warmest", "It is warmest tomorrow (Thursday 7 Jan) at 14:00"),
        ("friday", "laundry", "The weather is poor for drying laundry"),
        ("tomorrow", "wash the car", "The weather is poor for washing the car"),
        ("tomorrow", "colder", "It is 1°C warmer"),
        ("today", "when will it turn cold", "It turns 16°C colder on Sunday 10 Jan"),
        ("tomorrow", "above 14", "Yes, the temperature goes above 14°C"),
        ("tomorrow", "above 60°F", "No, the temperature does not go above 60°F"),
        ("monday", "wind over 40 mph", "Yes, the wind goes above 40 mph"),
        ("monday", "gusts over 80 km/h", "Yes, the strongest gust goes above 80 km/h"),
        ("tomorrow", "rain over 50%", "No, the chance of precipitation does not go above 50%"),
        ("tomorrow", "above 10, throughout", "No, the temperature does not stay above 10°C"),
        ("yesterday", "above 10", "Yes, the temperature went above 10°C"),
        ("today", "how much rain", "1 mm of rain fell"),
        ("sunday to tuesday", "least windy", "It is calmest on Sunday 10 Jan and on Tuesday 12 Jan"),
        ("monday", "hail", "Risk of hail is expected"),
        ("today", "soil temperature", "There is no figure for the soil"),
        ("9pm", "sunscreen", "No sunscreen is needed"),
        ("noon", "sunscreen", "Use sun protection"),
        ("tomorrow", "feels like", "The feels-like temperature is 5 to 13°C"),
        ("today", "air pressure", "The sea-level pressure is 1016 hPa"),
        ("today", "visibility", "The visibility is 24 km"),
        ("today", "dew point", "The dew point is 1.5°C"),
        ("today", "how warm is the water", "The sea temperature is 23.4°C"),
        ("today", "waves", "The wave height is 0.8 m"),
        ("today", "northern lights", "There is no figure for the aurora"),
        ("tomorrow", "warmer than usual", "Against the usual, it is 2.4°C warmer"),
    ],
)
def test_it_begins_with_what_was_asked(summary, date, about, beginning):
    assert summary(date, about).startswith(beginning)


def test_with_nothing_asked_it_states_the_findings(summary):
    assert "rain 04:00–05:00, 1 mm in all, dry from now on" in summary("today")
    assert all(words in summary("sunday") for words in ("snow 06:00–09:00", "frost", "16°C colder than the day before"))
    assert all(words in summary("monday") for words in ("Severe thunderstorm", "storms 15:00–16:00", "95 km/h"))
    standouts = (
        "Warmest on Tuesday 12",
        "coldest on Sunday 10",
        "wettest on Friday 8",
        "windiest on Monday 11",
        "12 mm",
    )
    assert [words for words in standouts if words not in summary("next 7 days")] == []


def test_a_wet_code_with_no_rain_and_no_chance_is_not_rain(weather):
    weather.stamps = lambda stamp: {"weather_code": 61, "precipitation_probability": 0}
    assert look_up("Beijing", date="tomorrow", about="rain")["summary"].startswith("No rain is expected")


@pytest.mark.parametrize("hours", [range(24), [15]])
def test_an_unknown_code_is_never_clear(weather, hours):
    weather.stamps = lambda stamp: {"weather_code": 42 if stamp.hour in hours else 0}
    result = look_up("Beijing", date="tomorrow")
    assert ("condition" in result["days"][0], "lear" in result["summary"]) == (False, False)


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_a_verdict_does_not_depend_on_the_units(weather, units):
    weather.stamps = lambda stamp: {"precipitation": 0.1} if (stamp.day, stamp.hour) == (5, 12) else {}
    assert look_up("Beijing", date="yesterday", about="rain", units=units)["summary"].startswith("It rained")


def test_more_is_fetched_only_when_it_is_asked_for(weather):
    look_up("Miami")
    result = look_up("Miami", about="pressure, waves")
    plain, more, sea = (set(request.query["hourly"].split(",")) for request in weather.requests)
    assert (more - plain, sea) == ({"pressure_msl"}, {"wave_height"})
    assert result["days"][0].items() >= {"pressure": 1016, "wave_height": 0.8}.items()
    assert result["units"].items() >= {"pressure": "hPa", "wave_height": "m"}.items()


def test_inland_there_is_no_sea_and_the_air_does_not_stand_in(weather):
    weather.stamps = lambda stamp: {"sea_surface_temperature": None}
    said = look_up("Denver", about="water temperature")["summary"]
    assert (said.startswith("There is no figure for the sea temperature"), "°" in said) == (True, False)
    weather.canned["/v1/marine"] = Response(status=400)
    assert look_up("Miami", about="waves")["error"] == "weather_unavailable"


def test_days_with_no_figure_are_not_spoken_for():
    said = look_up("Lisbon", date="next 14 days", about="waves over 5 m")["summary"]
    assert "to Wednesday 13 Jan" in said
    assert "no figure for the other 6 days" in said


@pytest.mark.parametrize("about", ["when will it rain", "laundry", "sunny", "storm", "umbrella"])
def test_what_is_not_known_is_not_dry_or_good(weather, about):
    weather.stamps = lambda stamp: dict.fromkeys(["precipitation", "precipitation_probability", "weather_code"])
    assert look_up("Beijing", date="tomorrow", about=about)["summary"].startswith("There is no figure")


def test_the_fallback_says_nothing_of_hours_that_it_lacks(weather):
    weather.canned["/v1/forecast"] = Response(status=400)
    assert look_up("Beijing", about="rain so far")["summary"].startswith("There is no figure")


@pytest.mark.parametrize("city", ["London", "Petropavlovsk-Kamchatsky"])
@pytest.mark.parametrize(("date", "about"), [("today", ""), ("today", "skiing"), ("tonight", "how much rain")])
def test_a_day_stays_small_with_the_fallbacks_note(weather, city, date, about):
    weather.canned["/v1/forecast"] = Response(status=400)
    content = get_weather.invoke({"city": city, "date": date, "about": about})
    assert len(content) <= 600
    assert city in json.loads(content)["summary"]


def test_after_midnight_what_is_left_of_tonight_is_today(weather, clock):
    clock("2027-01-07T01:30+08:00")
    weather.stamps = lambda stamp: {"temperature_2m": -8} if (stamp.day, stamp.hour) == (7, 3) else {}
    assert "today (Thursday 7 Jan), 01:00–06:00" in look_up("Beijing", date="tonight", about="frost")["summary"]


def test_a_blank_argument_counts_as_left_out():
    assert look_up("Beijing", date=None, about=None, days=None, units="") == look_up("Beijing")


def test_the_tide(weather):
    weather.stamps = lambda stamp: {"sea_level_height_msl": abs(stamp.hour % 12 - 6)}
    assert "at about 00:00 and 12:00" in look_up("Brighton, UK", date="tomorrow", about="tide")["summary"]


def test_recorded_snow(weather, clock, recorded):
    body = weather.canned["/v1/forecast"] = recorded("open-meteo/snow/andes-snow.json")
    clock(f"{body['hourly']['time'][24]}-04:00")
    day = look_up(f"{body['latitude']},{body['longitude']}", date="tomorrow", about="snow depth")["days"][0]
    assert day["snowfall"] == pytest.approx(sum(body["hourly"]["snowfall"][49:73]), abs=0.5)
    assert day["snow_depth"] == pytest.approx(100 * body["hourly"]["snow_depth"][60], rel=0.2)


@pytest.mark.parametrize(("unit", "speed", "words"), [("m/s", 4, "4 m/s"), ("KN", 7.8, "7.8 kn"), ("bft", 3, "3级")])
def test_the_wind_unit(monkeypatch, unit, speed, words):
    monkeypatch.setenv("WEATHER_AGENT_WIND_UNIT", unit)
    result = look_up("北京", about="wind")
    assert (result["wind"], result["units"]["wind"].lower(), words in result["summary"]) == (speed, unit.lower(), True)
    assert look_up("北京", about="wind in mph")["wind"] == 8.9


def test_a_summit_is_asked_for_at_its_height(weather):
    assert "海拔 1533 m" in look_up("泰山")["summary"]
    assert weather.requests[0].query["elevation"] == "1533"


def test_a_slip_in_a_name_is_corrected_only_after_the_search_and_is_admitted(weather):
    result = look_up("chicgo")
    assert (result["place"], weather.requests[0].path) == ("Chicago, Illinois, United States", "/v1/search")
    assert '"chicgo" was not found' in result["note"]


def test_a_paid_key_goes_in_a_header(weather, monkeypatch):
    from tools.weather.services.open_meteo import own_host

    monkeypatch.setenv("WEATHER_AGENT_OPEN_METEO_KEY", "paid-key-123")
    look_up("chicgo")
    assert [request.headers["X-Api-Key"] for request in weather.requests] == ["paid-key-123"] * 2
    assert own_host("archive-api") == "https://customer-archive-api.open-meteo.com"


@pytest.mark.parametrize("tool", WEATHER_TOOLS, ids=lambda tool: tool.name)
@pytest.mark.parametrize("city", ["Miami", "Springfield", "Xyzzyville"])
def test_the_summary_is_the_first_key(tool, city):
    assert next(iter(look_up(city, tool))) == "summary"


def test_a_model_gets_the_conversations_language_and_question_without_passing_them(model):
    model.script, chat = [calling(call(city="Beijing"))], Chat()
    chat.ask("北京明天的气压是多少？")
    assert json.loads(chat.results[0].text)["summary"].startswith("北京市明天（1月7日 周四）海平面气压 1016 hPa")


@settings(max_examples=50)
@given(
    st.sampled_from(["now", "today", "tonight", "yesterday", "friday 8am and 4pm", "this week", "last week", "jan 21"]),
    st.lists(st.sampled_from(Topic), max_size=2),
    st.lists(st.sampled_from([*Angle, "above 3", "below 2 inch"]), max_size=2),
    st.sampled_from(["Beijing", "北京"]),
)
def test_anything_can_be_asked_of_any_period(weather, date, topics, angles, city):
    weather.stamps = week
    result = json.loads(get_weather.invoke({"city": city, "date": date, "about": ", ".join([*topics, *angles])}))
    assert "error" not in result
    assert result["summary"].endswith("." if city.isascii() else "。")


@given(st.lists(st.sampled_from([*SENSES, "above -3.5°C", "5级以上", "knots"]), max_size=4))
def test_what_was_asked_can_be_written_and_read_again(words):
    asked = read_about(", ".join(words))
    assert str(read_about(str(asked))) == str(asked)
