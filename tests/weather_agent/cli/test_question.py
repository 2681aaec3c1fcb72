import json
import os
import sys

import pytest

from tests.stand_ins.model import Reply, call, calling, refusal
from tests.stand_ins.server import Response
from tests.support import COMMAND, KEY, ROOT, run


@pytest.mark.parametrize("command", [COMMAND, [sys.executable, "-m", "weather_agent"]])
def test_the_installed_command_beside_a_users_own_files(tmp_path, model, monkeypatch, command):
    (tmp_path / "tools.py").write_text("raise SystemExit('the wrong tools.py')")
    (tmp_path / ".env").write_text(f"OPENAI_BASE_URL={model.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "")
    monkeypatch.setenv("OPENAI_BASE_URL", "")
    if not (ROOT / ".env").exists():
        monkeypatch.delenv("OPENAI_BASE_URL")
    result = run(*command, "北京今天天气怎么样？", cwd=tmp_path, env=os.environ | {"LC_ALL": "C"})
    assert (result.returncode, result.stderr, model.requests) == (0, "", [])
    assert result.stdout.startswith("北京市今天")
    assert "\x1b" not in result.stdout


def test_a_question_on_stdin_or_unquoted(cli):
    assert "Oslo" in cli(stdin="\ufeffweather in Oslo\r\n").out
    assert "°F" in cli("weather", "in", "Oslo", "--units", "IMPERIAL").out


def test_stdin_in_another_encoding_is_named(cli):
    result = cli(stdin="北京天气", encoding="gbk")
    assert (result.status, "not UTF-8" in result.err) == (2, True)
    assert "Oslo" in cli(stdin="weather in Oslo \ufffd").out


def test_version(cli):
    assert cli("--version").out.startswith("weather-agent 0.")


def test_json(cli, model, clock):
    model.script = [calling(call(city="北京")), "多云。"]
    printed = json.loads(cli("--json", "-m", "small", "北京天气").out)
    (tool_call,) = printed.pop("tool_calls")
    assert (tool_call["name"], tool_call["args"], tool_call["result"]["temperature"]) == (
        "get_weather",
        {"city": "北京"},
        10,
    )
    assert printed.pop("thread_id")
    usage = {"input_tokens": 200, "output_tokens": 40, "total_tokens": 240}
    assert printed == {"answer": "多云。", "usage": usage, "error": None}
    assert model.bodies[0]["model"] == "small"


def test_only_the_answer_goes_to_stdout(cli, model):
    model.script = [Reply("Let me look.", [call(city="Oslo")]), Reply("It is no", ending="reset"), "It is **mild**."]
    result = cli("--usage", "Oslo?")
    assert (result.status, result.out) == (0, "It is **mild**.\n")
    assert "https://open-meteo.com" in result.err
    assert "200 tokens in, 40 out" in result.err


def test_an_outage_is_one_line_that_points_to_the_demo(cli, weather):
    weather.canned["/"] = Response(status=400)
    for arguments in (["北京今天天气怎么样？"], ["forecast", "北京"]):
        result = cli(*arguments)
        assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
        assert "无法连接天气服务" in result.err
        assert "weather-agent demo" in result.err


def test_an_outage_that_the_model_explains_is_still_a_failure(cli, model, weather):
    weather.canned["/"] = Response(status=400)
    model.script = [calling(call(city="Oslo")), "The service is down."]
    result = cli("--json", "Oslo?")
    assert (result.status, json.loads(result.out)["error"]) == (1, "weather_unavailable")


def test_a_refused_key(cli, model):
    model.script = [refusal(401, f"Bad key {KEY}")]
    result = cli("Oslo?")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert "OPENAI_API_KEY" in result.err


@pytest.mark.parametrize(
    "arguments",
    [[], ["--nonsense"], ["-m", "x", "hi"], ["-c", "--no-save", "hi"], ["--env-file", "no-such", "hi"], ["forecast"]],
)
def test_bad_usage(cli, arguments):
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WEATHER_AGENT_UNITS", "kelvin"),
        ("WEATHER_AGENT_MODEL_TIMEOUT", "-1"),
        ("WEATHER_AGENT_OPEN_METEO_URL", "example"),
        ("OPENAI_BASE_URL", "localhost:11434"),
        ("OPENAI_API_KEY", "sk-密钥"),
    ],
)
def test_a_bad_setting_is_named(cli, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    result = cli("Oslo weather")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert result.err.startswith(name)
    assert "密钥" not in result.err


def test_an_env_file_as_windows_saves_it(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("WEATHER_AGENT_HOME")
    (tmp_path / "settings").write_bytes('WEATHER_AGENT_HOME = "杭州" \r\n'.encode("utf-8-sig"))
    assert "杭州市" in cli("--env-file", tmp_path / "settings", "今天冷吗").out


def test_a_question_that_is_too_long(cli, model):
    result = cli(stdin="x" * 3_000_000)
    assert (result.status, model.requests) == (1, [])
    assert "100,000" in result.err


def test_control_sequences_from_a_model_do_not_reach_the_terminal(cli, model):
    model.otherwise = "a\x1b[2Jb\x1b]0;title\x07c\x9b1md\re [red]f[/red]"
    assert cli("Go").out == "abc1mde [red]f[/red]\n"
    for result in (cli("--json", "--explain", "Go"), cli("threads", "show", cli("threads").out.split()[0])):
        assert not set("\x1b\x07\x9b\r") & set(result.out + result.err)


def test_importing_does_nothing(tmp_path):
    program = """
import importlib, pkgutil, sys
sys.addaudithook(lambda event, arguments: event == "socket.connect" and print(arguments))
for package in ("agent", "graphs", "tools", "weather_agent"):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        if module.name != "graphs.served":
            importlib.import_module(module.name)
"""
    result = run(sys.executable, "-c", program, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr, list(tmp_path.iterdir())) == (0, "", "", [])
