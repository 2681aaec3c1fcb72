import json

import pytest

from tests.stand_ins.model import call, calling, refusal
from tests.support import KEY

PLUGIN = "def fetch() -> str:\n    return {}['row\\x1b[2J']\nfetch.read_only = True\n"


@pytest.fixture
def failing_plugin(model, plug_in):
    plug_in({"python": {"mine": {"path": "mine.py", "include": ["fetch"]}}}, mine_py=PLUGIN)
    model.otherwise = lambda body: "Sorry." if body["messages"][-1]["role"] == "tool" else calling(call("mine_fetch"))


def test_a_plugins_traceback_is_shown_only_when_asked_for(cli, model, failing_plugin, monkeypatch):
    assert cli("Go").err == ""
    by_flag = cli("--debug", "Go")
    monkeypatch.setenv("WEATHER_AGENT_DEBUG", "1")
    for result in (by_flag, cli("Go")):
        assert result.out == "Sorry.\n"
        assert 'mine.py", line 2, in fetch' in result.err
        assert "\x1b" not in result.err
    assert model.bodies[-1]["messages"][-1]["content"] == "Error: the tool failed with KeyError."


def test_a_plugin_that_does_not_load(cli, plug_in):
    plug_in({"python": {"mine": {"path": "mine.py"}}}, mine_py="def half(n):\n    return n / 0\nhalf(1)\n")
    assert "in half" not in cli("tools").err
    assert "line 2, in half" in cli("tools", "--debug").err


@pytest.mark.parametrize("name", ["gpt-6-luna", "gpt-6-astra"])
def test_a_providers_reason_is_shown_and_not_saved(cli, model, tmp_path, name):
    model.otherwise = refusal(400, f"Unsupported temperature for {KEY}")
    printed = json.loads(cli("--json", "-m", name, "Go").out)
    assert (printed["error"], printed["reason"]["message"]) == ("rejected", "Unsupported temperature for [hidden]")
    assert "Unsupported temperature for [hidden]" in cli("--debug", "-m", name, "Go").err
    assert not any(b"Unsupported" in file.read_bytes() for file in (tmp_path / "data").glob("conversations*"))


@pytest.mark.parametrize("command", [["北京明天天气"], ["forecast", "北京"]])
def test_a_bug_of_ours(cli, monkeypatch, command):
    monkeypatch.setattr("tools.weather.analysis.stretches.whole_day", lambda *arguments: {}["missing"])
    result = cli(*command)
    assert (result.status, result.err.count("\n"), "--debug" in result.err) == (1, 1, True)
    assert "KeyError: 'missing'" in cli(*command, "--debug").err
