import json

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from markdown_it import MarkdownIt
from pydantic import ValidationError

from agent.settings import Settings
from tests.stand_ins.server import Response
from tests.stand_ins.warning_services import BRIGHT_SKY_PATH, ECCC_PATH, HKO_PATH, NWS_PATH, QWEATHER_PATH, from_nws
from tests.support import look_up
from tools import get_weather_alerts
from tools.weather.analysis.alert_findings import find_alerts
from tools.weather.wording.alert_report import AlertReport
from tools.weather.wording.outside_text import cut_to

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def qweather(weather, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_HOST", weather.url)
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_KEY", "qweather-key-123")


@pytest.fixture
def private_key(qweather, monkeypatch, tmp_path):
    key = Ed25519PrivateKey.generate()
    (tmp_path / "key.pem").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    for name, value in {"PRIVATE_KEY": tmp_path / "key.pem", "PROJECT_ID": "P1", "CREDENTIAL_ID": "C1"}.items():
        monkeypatch.setenv(f"WEATHER_AGENT_QWEATHER_{name}", str(value))
    return key


def report(city, language="en"):
    return AlertReport(find_alerts(city, language))


def texts(city):
    return [alert["text"] for alert in look_up(city, get_weather_alerts)["alerts"]]


def test_no_warnings_is_said_only_when_a_source_says_it(weather):
    assert look_up("Miami", get_weather_alerts)["alerts"] == []
    assert weather.requests[0].query == {"point": "25.7743,-80.1937", "status": "actual"}


@pytest.mark.parametrize(("city", "error"), [("Paris", "no_alert_source"), ("北京", "alerts_need_key")])
def test_a_place_with_no_source(weather, city, error):
    result = look_up(city, get_weather_alerts)
    assert (result["error"], "alerts" in result, weather.requests) == (error, False, [])


@pytest.mark.parametrize("city", ["Miami", "北京", "Toronto", "Berlin", "Hong Kong"])
@pytest.mark.parametrize("fault", [Response(status=404), Response(b"[]"), Response({"metadata": {}})])
def test_a_failed_lookup_is_not_no_warnings(weather, qweather, city, fault, monkeypatch):
    monkeypatch.setattr("tools.weather.services.http._PAUSES", ())
    weather.canned["/"] = fault
    assert look_up(city, get_weather_alerts)["error"] == "alerts_unavailable"


@pytest.mark.parametrize("city", ["Miami", "北京", "Toronto", "Berlin"])
def test_an_empty_answer_is_not_no_warnings(weather, qweather, city, monkeypatch):
    monkeypatch.setattr("tools.weather.services.http._PAUSES", ())
    weather.canned["/"] = Response({})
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


@pytest.mark.parametrize(
    ("city", "path"),
    [
        ("Chicago", NWS_PATH),
        ("Toronto", ECCC_PATH),
        ("Berlin", BRIGHT_SKY_PATH),
        ("香港", HKO_PATH),
        *((city, QWEATHER_PATH) for city in ("Paris", "台北", "澳门", "Sydney")),
    ],
)
def test_a_keyless_source_comes_first(weather, qweather, city, path):
    assert look_up(city, get_weather_alerts)["alerts"] == []
    assert [request.path.startswith(path) for request in weather.requests] == [True]


def test_qweather_is_not_asked_outside_its_regions(weather, qweather):
    assert (look_up("Tokyo", get_weather_alerts)["error"], weather.requests) == ("no_alert_source", [])


@pytest.mark.parametrize("form", ["file", "text", "one line"])
def test_jwt_sign_in(weather, private_key, tmp_path, monkeypatch, form):
    pem = (tmp_path / "key.pem").read_text()
    if form != "file":
        monkeypatch.setenv("WEATHER_AGENT_QWEATHER_PRIVATE_KEY", pem if form == "text" else pem.replace("\n", r"\n"))
    assert look_up("北京", get_weather_alerts)["alerts"] == []
    token = weather.requests[0].headers["Authorization"].removeprefix("Bearer ")
    claims = jwt.decode(token, jwt.Key.load(private_key.public_key(), "EdDSA"), ["EdDSA"])
    assert (claims.keys(), claims["sub"]) == ({"sub", "iat", "exp"}, "P1")
    assert jwt.get_unverified_header(token) == {"alg": "EdDSA", "kid": "C1"}
    assert pem.split("\n")[1] not in Settings().secrets().hide(pem)


def test_a_token_that_comes_back_is_hidden(weather, private_key):
    def echo(request):
        alert = {"headline": "Gale", "description": request.headers["Authorization"], "messageType": {"code": "alert"}}
        return Response({"metadata": {}, "alerts": [alert]})

    weather.instead = echo
    assert texts("北京") == ["Bearer [hidden]"]


def test_a_private_key_without_its_ids(weather, private_key, monkeypatch):
    monkeypatch.delenv("WEATHER_AGENT_QWEATHER_PROJECT_ID")
    assert (look_up("北京", get_weather_alerts)["error"], weather.requests) == ("alerts_need_ids", [])


@pytest.mark.parametrize("given", ["not-a-key-0123456789", "/no/such/file.pem", "-----BEGIN PUBLIC KEY-----\nAAAA"])
def test_a_bad_private_key_is_refused_unseen(monkeypatch, given):
    monkeypatch.setenv("WEATHER_AGENT_QWEATHER_PRIVATE_KEY", given)
    with pytest.raises(ValidationError) as refusal:
        Settings()
    assert given not in str(refusal.value)


OLD = {"id": "1", "description": "old", "sent": "2027-01-05T10:00Z", "severity": "Moderate"}
NEW = {"id": "2", "description": "new", "sent": "2027-01-05T12:00Z", "severity": "Moderate"}
NAMES_THE_OLD = {"references": [{"identifier": "1"}]}


def numbered(number):
    return {"parameters": {"VTEC": [f"/O.NEW.KMFL.FL.W.{number:04}.270105T1000Z-270107T1000Z/"]}}


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ({}, {}, ["new"]),
        ({}, OLD | {"id": "2"}, ["old"]),
        ({}, NAMES_THE_OLD | {"event": "Flood Advisory", "severity": "Minor"}, ["new"]),
        ({}, NAMES_THE_OLD | {"messageType": "Cancel"}, []),
        ({}, NAMES_THE_OLD | {"status": "Test"}, ["old"]),
        ({}, {"ends": "2027-01-05T13:00Z"}, []),
        (numbered(1), numbered(1), ["new"]),
        (numbered(1), numbered(2), ["new", "old"]),
        ({}, {"senderName": "NWS Key West FL"}, ["new", "old"]),
        ({}, {"severity": "Minor"}, ["old", "new"]),
        ({"ends": "2027-01-07T00:00Z"}, {"onset": "2027-01-08T00:00Z"}, ["old", "new"]),
    ],
)
def test_a_warning_appears_once_in_its_latest_version(weather, old, new, shown):
    weather.canned[NWS_PATH] = from_nws(NEW | new, OLD | old)
    assert texts("Miami") == shown


def test_qweathers_versions(weather, qweather):
    def message(number, kind, supersedes=()):
        names = {"id": f"{number}", "headline": f"{kind}{number}", "description": f"{number}"}
        sent = {"issuedTime": f"2027-01-06T0{number}:00+08:00", "eventType": {"name": kind}}
        return names | sent | {"messageType": {"code": "update", "supersedes": list(supersedes)}}

    alerts = [message(1, "大风"), message(2, "大风"), message(3, "暴雨"), message(4, "洪水", "3")]
    weather.canned[QWEATHER_PATH] = {"metadata": {}, "alerts": alerts}
    assert texts("北京") == ["2", "4"]


def test_canada_drops_what_has_ended(weather):
    items = [{"alert_name_en": status, "alert_text_en": status, "status_en": status} for status in ("ended", "issued")]
    weather.canned[ECCC_PATH] = {"features": [{"properties": item} for item in items]}
    assert texts("Toronto") == ["issued"]


def test_hong_kongs_signals_have_their_text_if_it_can_be_had(weather):
    signals = {
        "WRAIN": {"name": "Rainstorm Warning Signal", "code": "WRAINB", "type": "Black", "actionCode": "ISSUE"},
        "WTS": {"name": "Thunderstorm Warning", "code": "WTS", "actionCode": "CANCEL"},
    }
    details = {"details": [{"warningStatementCode": "WRAIN", "contents": ["It pours.", "Take shelter."]}]}
    weather.canned[HKO_PATH] = [signals, details, signals, Response(status=404)]
    heading = "Rainstorm Warning Signal: Black (extreme)"
    assert list(report("Hong Kong").listing("en")) == [f"{heading}: It pours. Take shelter."]
    assert list(report("Hong Kong").listing("en")) == [heading]


def test_the_words(weather):
    assert list(report("Miami").sentences("zh")) == ["美国佛罗里达州迈阿密目前没有生效的官方预警。"]
    flood = {"severity": "Severe", "ends": "2027-01-06T18:00-05:00", "instruction": "Move to\nhigher ground."}
    weather.canned[NWS_PATH] = from_nws({"event": "Fog Advisory", "severity": "Unknown"}, flood)
    found = report("Miami")
    flood_words, fog_words = found.listing("en")
    assert flood_words == "Flood Warning (severe, until 18:00 tomorrow (Wednesday 6 Jan)): Move to higher ground."
    assert fog_words == "Fog Advisory (severity not given)"
    assert next(found.sentences("en")).startswith(
        "Miami, Florida, United States has 2 official warnings in force: Flood"
    )
    assert "级别：严重，至明天（1月6日 周三）18:00" in next(found.sentences("zh"))


def test_many_long_warnings_stay_modest_for_a_model(weather):
    prose = dict.fromkeys(("description", "instruction"), "Keep away from the river. " * 100)
    weather.canned[NWS_PATH] = from_nws(
        *({"event": f"Warning {n}"} | prose for n in range(40)), {"severity": "Extreme"}
    )
    result = look_up("Miami", get_weather_alerts)
    assert len(json.dumps(result)) < 5000
    assert (result["alerts"][0]["severity"], len(result["alerts"]) + result["more_alerts"]) == ("extreme", 41)
    assert result["alerts"][1]["instruction"].endswith("river.…")
    assert len(report("Miami").details()["alerts"]) == 41


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        ("Stay indoors. Keep away from windows.", "Stay indoors.…"),
        ("Winds reach 62.5 knots offshore tonight", "Winds reach 62.5 knots…"),
        ("1. Go inside. 2. Closeeverything now", "1. Go inside.…"),
        ("请关好门窗，远离河道。行人注意尽量少骑自行车不要在广告牌下面逗留", "请关好门窗，远离河道。…"),
        ("相关水域水上作业和过往船舶，采取积极的应对措施如回港避风或者绕道航行", "相关水域水上作业和过往船舶…"),
    ],
)
def test_text_is_cut_only_where_a_sentence_or_a_word_ends(text, cut):
    assert cut_to(25, text) == cut


def test_a_warning_is_never_markup_in_an_answer(weather):
    markup = r"![a](http://127.0.0.1:9/) [b](c) <b>d</b> **e** _f_ `g` \[h](i) &amp;"
    weather.canned[NWS_PATH] = from_nws({"event": markup, "instruction": f"{markup}\x1b\u202e"})
    found = report("Miami")
    for line in (*found.sentences("en"), *found.listing("en")):
        (drawn,) = MarkdownIt().parseInline(line)[0].children
        assert markup in drawn.content
        assert drawn.content.isprintable()
