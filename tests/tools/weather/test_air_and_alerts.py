import pytest

from tests.stand_ins.server import Response
from tests.support import look_up
from tools import get_air_quality, get_weather_alerts

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def qweather(weather, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_HOST", weather.url)
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_KEY", "qweather-key-123")


def test_air_quality_names_its_scale_and_credits_cams():
    result = look_up("北京", get_air_quality)
    assert (result["us_aqi"], result["level"], result["pm2_5"]) == (112, "对敏感人群不健康", 40.2)
    assert "美国 AQI" in result["scale"]
    assert "CAMS" in result["source"]


def test_air_quality_on_another_day(weather):
    weather.stamps = lambda stamp: {"us_aqi": 180} if (stamp.day, stamp.hour) == (7, 9) else {}
    result = look_up("Delhi", get_air_quality, date="tomorrow")
    assert "us_aqi" not in result
    assert result["days"][0].items() >= {"date": "2027-01-07", "us_aqi": 180, "level": "unhealthy"}.items()
    assert look_up("Delhi", get_air_quality, date="in 9 days")["error"] == "out_of_range"


def test_no_warnings_is_said_only_when_a_source_says_it(weather):
    assert look_up("Miami", get_weather_alerts)["alerts"] == []
    assert weather.requests[0].query == {"point": "25.7743,-80.1937", "status": "actual"}


@pytest.mark.parametrize(("city", "error"), [("Paris", "no_alert_source"), ("北京", "alerts_need_key")])
def test_a_place_with_no_source(weather, city, error):
    result = look_up(city, get_weather_alerts)
    assert (result["error"], "alerts" in result, weather.requests) == (error, False, [])


@pytest.mark.parametrize("city", ["Miami", "北京"])
@pytest.mark.parametrize("fault", [Response(status=400), Response({}), Response({"metadata": {}})])
def test_a_failed_lookup_is_not_no_warnings(weather, qweather, city, fault):
    weather.canned["/"] = fault
    assert look_up(city, get_weather_alerts)["error"] == "alerts_unavailable"


def test_qweather_drops_cancellations_and_keeps_attributions(weather, qweather):
    alerts = [{"headline": name, "messageType": {"code": name}} for name in ("alert", "cancel")]
    weather.canned["/weatheralert"] = {"metadata": {"attributions": ["As issued."]}, "alerts": alerts}
    result = look_up("北京", get_weather_alerts)
    assert (result["alerts"], result["source"]) == ([{"event": "alert"}], "QWeather (As issued.)")
    (request,) = weather.requests
    assert (request.path, request.query) == ("/weatheralert/v1/current/39.90/116.41", {"lang": "zh"})
    assert request.headers["X-QW-Api-Key"] == "qweather-key-123"


def test_qweathers_key_follows_no_redirect(weather, qweather):
    weather.canned["/weatheralert"] = Response(status=302, headers={"Location": f"{weather.url}/elsewhere"})
    assert look_up("北京", get_weather_alerts)["error"] == "alerts_unavailable"
    assert len(weather.requests) == 1
