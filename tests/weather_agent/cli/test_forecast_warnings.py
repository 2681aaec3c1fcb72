import json

import pytest

from tests.stand_ins.server import Response
from tests.stand_ins.warning_services import NWS_PATH, from_nws
from tests.support import COMMAND, run
from tools.places import resolve
from weather_agent.cli import show_warnings


@pytest.fixture
def patient(monkeypatch):
    """So that a busy machine does not make the source slow."""
    monkeypatch.setattr(show_warnings, "_GRACE", 30)


def test_warnings_are_shown_as_text(cli, weather, patient):
    weather.canned[NWS_PATH] = from_nws({"severity": "Severe", "instruction": "[red]Move\x1b[2J uphill."})
    out = cli("forecast", "Miami").out
    assert all(words in out for words in ("Flood Warning (severe)", "[red]Move", "uphill.", "weather.gov"))
    assert "\x1b" not in out
    assert "级别：严重" in cli("forecast", "迈阿密").out


@pytest.mark.parametrize("city", ["Miami", "Tokyo", "Paris", "Beijing"])
def test_no_warnings_and_no_source_are_quiet(cli, patient, city):
    result = cli("forecast", city)
    assert (result.status, "warning" in result.out.lower(), result.err) == (0, False, "")


def test_a_failed_source(cli, weather, patient):
    weather.canned[NWS_PATH] = Response(status=400)
    result = cli("forecast", "Miami")
    assert (result.status, result.out.splitlines()[-1]) == (0, "Warnings are unknown: their source failed.")


def test_a_slow_source_holds_up_neither_the_forecast_nor_the_exit(weather):
    weather.canned[NWS_PATH] = weather.hang
    result = run(*COMMAND, "forecast", "Miami")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[-1] == "Warnings are unknown: their source was too slow."


def test_an_address_that_was_not_moved_with_the_others_is_not_waited_for(monkeypatch):
    monkeypatch.delenv("WEATHER_AGENT_BRIGHT_SKY_URL")
    assert show_warnings._patience(resolve("Berlin")[0]) == 0 < show_warnings._patience(resolve("Miami")[0])


def test_json_asks_for_no_warnings(cli, weather):
    assert json.loads(cli("forecast", "Miami", "--json").out)["kind"] == "weather"
    assert weather.sent_to(NWS_PATH) == []
