"""Every parser against the services' recorded answers, with the clock set to when each was made."""

from datetime import UTC, datetime

import pytest

from tests.stand_ins.server import Response
from tests.stand_ins.weather import MET_PATH
from tests.support import look_up
from tools import get_air_quality, get_weather_alerts
from tools.places.qualifiers import Split, qualifier
from tools.weather.services import geocoding, open_meteo_replies

FORECASTS = {
    "adelaide-half-hour-zone": ("Adelaide", "2026-07-16T09:00+09:30", {"low": 4.4, "high": 15.9}),
    "berlin-no-timezone": ("Berlin", "2023-11-13T10:45Z", None),
    "boston-current-daily": ("Boston", "2026-06-02T09:00-04:00", {"high": 23.8, "low": 6.5, "condition": "overcast"}),
    "kampala-one-wet-hour": ("Kampala", "2026-07-31T12:15+03:00", {"high": 26.1, "precip": 0.7}),
    "miami-thunder": ("Miami", "2026-07-31T05:15-04:00", {"high": 33.4, "condition": "rainstorm"}),
    "munich-unixtime-legacy-names": ("Munich", None, {}),
    "svalbard-polar-day": ("Longyearbyen", "2026-07-31T11:15+02:00", {"high": 13, "polar": "day"}),
    "toronto-16-days-null-tail": ("Toronto", "2026-07-31T05:15-04:00", {"high": 27.6, "low": 15.2}),
    "toronto-imperial": ("Toronto", "2026-03-05T21:00-05:00", {"high": 4.1, "low": -0.6, "wind": 21.2}),
    "toronto-null-columns": ("Toronto", "2026-07-31T05:15-04:00", {"high": 30.5}),
}


@pytest.fixture
def replay(weather, clock, recorded):
    def play(name, **arguments):
        city, instant, _ = FORECASTS[name]
        body = weather.canned["/v1/forecast"] = recorded(f"open-meteo/forecast/{name}.json")
        clock(instant or datetime.fromtimestamp(body["current_weather"]["time"], UTC).isoformat())
        return look_up(city, **arguments)

    return play


def test_no_forecast_is_left_out(shared):
    assert {file.stem for file in (shared / "recorded/open-meteo/forecast").iterdir()} == FORECASTS.keys()


@pytest.mark.parametrize("name", FORECASTS)
def test_a_forecast_is_parsed_or_clearly_refused(replay, name):
    result, expected = replay(name), FORECASTS[name][2]
    if expected is None:
        assert result["error"] == "no_data"
    else:
        assert result["days"][0].items() >= expected.items()
        assert result["days"][0]["low"] <= result["temperature"] <= result["days"][0]["high"]


def test_nulls_and_polar_day_are_left_out(replay):
    assert "uv" not in replay("toronto-null-columns")["days"][0]
    assert "sunrise" not in replay("svalbard-polar-day")["days"][0]
    last = replay("toronto-16-days-null-tail", days=16)["days"][-1]
    assert None not in last.values()
    assert last["low"] > 5


def test_the_wet_hour_in_kampala(replay):
    result = replay("kampala-one-wet-hour", hourly=True)
    precip = result["hour_columns"].index("precip")
    assert max(result["days"][0]["hours"], key=lambda row: row[precip])[0] == "09:00"


def test_every_storm_in_miami_names_its_day(replay, recorded):
    hourly = recorded("open-meteo/forecast/miami-thunder.json")["hourly"]
    stormy = {time[:10] for time, code in zip(hourly["time"], hourly["weather_code"], strict=True) if code >= 95}
    days = replay("miami-thunder", days=7)["days"]
    assert {day["date"] for day in days if "thunderstorm" in day["condition"]} == stormy != set()


def test_the_archive_across_a_change_of_the_clocks(weather, clock, recorded):
    weather.canned["/v1/archive"] = recorded("open-meteo/archive/toronto-dst-fall.json")
    (day,) = look_up("Toronto", date="2025-11-02", hourly=True)["days"]
    assert (day["high"], day["sunrise"], len(day["hours"])) == (9.6, "06:55", 25)


def test_the_archive_labelled_with_the_other_seasons_offset(weather, clock, recorded):
    weather.canned["/v1/archive"] = recorded("open-meteo/archive/adelaide-hourly.json")
    assert look_up("Adelaide", date="2025-01-10", hourly=True)["days"][0]["hours"][0][:2] == ["01:30", 20.3]


def test_an_error_body(weather, recorded):
    weather.canned["/"] = Response(recorded("open-meteo/errors/400-unknown-variable.json"), 400)
    assert "Open-Meteo: HTTP 400" in look_up("Berlin")["message"]


@pytest.mark.parametrize(("city", "index", "particles"), [("Berlin", 52, 10.4), ("Toronto", 29, 3.9)])
def test_air_quality(weather, clock, recorded, city, index, particles):
    clock("2026-07-31T09:15Z")
    weather.canned["/v1/air-quality"] = recorded(f"open-meteo/air-quality/{city.lower()}.json")
    result = look_up(city, get_air_quality)
    assert (result["us_aqi"], result["pm2_5"]) == (index, particles)
    assert len(open_meteo_replies.parse_air(weather.canned["/v1/air-quality"]).hours) >= 24


def test_pollen_in_berlin_and_none_in_toronto(weather, clock, recorded):
    clock("2026-07-31T09:15Z")
    berlin, toronto = (recorded(f"open-meteo/air-quality/{city}.json") for city in ("berlin", "toronto"))
    weather.canned["/v1/air-quality"] = [berlin, toronto]
    (day,) = look_up("Berlin", get_air_quality, about="pollen")["days"]
    assert day["pollen"]["grass"] == round(max(berlin["hourly"]["grass_pollen"][:24]))
    assert look_up("Toronto", get_air_quality, about="pollen")["error"] == "no_pollen_data"


@pytest.mark.parametrize(
    ("name", "city"), [("beijing-compact", "北京"), ("london-complete", "London"), ("oslo-compact", "Oslo")]
)
def test_met_norway(weather, clock, recorded, name, city):
    body = weather.canned[MET_PATH] = recorded(f"met-norway/{name}.json")
    weather.canned["/v1/forecast"] = Response(status=400)
    first = body["properties"]["timeseries"][0]
    clock(first["time"])
    result, measured = look_up(city, days=8), first["data"]["instant"]["details"]
    assert result["temperature"] == measured["air_temperature"]
    assert result["wind"] == pytest.approx(measured["wind_speed"] * 3.6, abs=0.06)
    assert len(result["days"]) == 8
    assert all(day["low"] <= day["high"] and day["condition"] for day in result["days"])


@pytest.mark.parametrize(
    ("file", "name", "areas", "labels"),
    [
        ("toronto", "Toronto", [], ["Toronto, Ontario, Canada"]),
        ("toronto", "Toronto", ["OH"], ["Toronto, Ohio, United States"]),
        ("boston", "Boston", ["GA"], ["Boston, Georgia, United States"]),
        ("boston", "Boston", ["Ohio"], []),
        ("hollywood", "Hollywood", [], ["Hollywood, California, United States", "Hollywood, Florida, United States"]),
        ("empty", "Xyzzy", [], []),
    ],
)
def test_geocoding(recorded, file, name, areas, labels):
    body = recorded(f"open-meteo/geocoding/search-{file}.json")
    places = geocoding.parse(body, Split(name, [qualifier(area) for area in areas]))
    assert sorted(place.label("en") for place in places) == labels


def test_geocoding_with_missing_fields(recorded):
    body = recorded("open-meteo/geocoding/search-missing-fields.json")
    for hit in body["results"]:
        assert [place.name for place in geocoding.parse(body, Split(hit["name"], []))] == [hit["name"]]


@pytest.mark.parametrize(
    ("name", "count"), [("none", 0), ("seattle-four", 2), ("siskiyou-heat", 1), ("oregon-flood-watch", 1)]
)
def test_nws(weather, clock, recorded, name, count):
    weather.canned["/alerts"] = recorded(f"nws/alerts-{name}.json")
    clock("2019-01-01T00:00Z")
    assert len(look_up("Seattle", get_weather_alerts)["alerts"]) == count


def test_seattles_three_air_alerts_are_one_and_its_instruction_is_whole(weather, clock, recorded):
    body = weather.canned["/alerts"] = recorded("nws/alerts-seattle-four.json")
    clock("2026-08-05T12:00-07:00")
    heat, air = look_up("Seattle", get_weather_alerts)["alerts"]
    assert heat["instruction"].split() == body["features"][0]["properties"]["instruction"].split()
    assert air["starts"] == "2026-08-04 11:01"


def test_canada(weather, clock, recorded):
    weather.canned["/collections"] = [recorded(f"eccc/{name}.json") for name in ("annapolis-heat", "toronto-clear")]
    clock("2026-08-07T12:00Z")
    (alert,) = look_up("44.6487,-65.2007", get_weather_alerts)["alerts"]
    assert (alert["event"], alert["severity"], alert["ends"]) == ("heat warning", "moderate", "2026-08-08 19:00")
    assert "Drink water" in alert["text"]
    assert look_up("Toronto", get_weather_alerts)["alerts"] == []


def test_germany(weather, clock, recorded):
    body = weather.canned["/alerts"] = recorded("bright-sky/berlin-frost.json")
    clock("2026-03-06T12:00Z")
    (alert,) = look_up("Berlin", get_weather_alerts)["alerts"]
    assert (alert["severity"], alert["starts"], alert["ends"]) == ("minor", "2026-03-07 01:00", "2026-03-07 09:00")
    assert alert["instruction"].split() == body["alerts"][0]["instruction_en"].split()


def test_hong_kong(weather, clock, recorded):
    weather.canned["/weatherAPI"] = [recorded("hko/warnsum-sample.json")]
    clock("2020-09-24T12:00+08:00")
    alerts = look_up("香港", get_weather_alerts)["alerts"]
    assert [alert.get("severity") for alert in alerts] == ["severe", "moderate", None, None]
    assert alerts[0]["event"] == "暴雨警告信號：紅色"


def test_a_warning_lasts_until_it_ends_and_not_until_its_message_expires(weather, clock, recorded):
    body = weather.canned["/alerts"] = recorded("nws/alerts-siskiyou-heat.json")
    alert = body["features"][0]["properties"]
    clock(alert["expires"])
    assert look_up("Yreka", get_weather_alerts)["alerts"][0]["ends"] == alert["ends"][:16].replace("T", " ")
    clock(alert["ends"])
    assert look_up("Yreka", get_weather_alerts)["alerts"] == []


def test_nws_refusing_a_point(weather, recorded):
    weather.canned["/alerts"] = Response(recorded("nws/error-400-outside-us.json"), 400)
    assert look_up("Detroit", get_weather_alerts)["error"] == "alerts_unavailable"


def test_qweather(weather, clock, recorded, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_HOST", weather.url)
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_KEY", "qweather-key-123")
    body = weather.canned["/weatheralert"] = recorded("qweather/v1-alert.json")
    clock(body["alerts"][0]["issuedTime"])
    result = look_up("北京", get_weather_alerts)
    assert [alert["event"] for alert in result["alerts"]] == [alert["headline"] for alert in body["alerts"]]
    assert result["alerts"][0]["instruction"].split() == body["alerts"][0]["instruction"].split()
    assert all(text in result["source"] for text in body["metadata"]["attributions"])
