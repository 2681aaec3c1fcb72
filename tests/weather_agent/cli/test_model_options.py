import json

import pytest

from tests.stand_ins.model import CHAT, RESPONSES, refusal
from tests.support import Chat

OURS = {"model", "messages", "input", "tools", "stream"}


def sent(model):
    (request,) = model.requests
    return request.path, {name: value for name, value in request.body.items() if name not in OURS}


@pytest.mark.parametrize(
    ("arguments", "path", "fields"),
    [
        ("-o temperature 0", CHAT, {"temperature": 0, "reasoning_effort": "none"}),
        ("-o reasoning_effort none -o max_tokens 9", CHAT, {"reasoning_effort": "none", "max_completion_tokens": 9}),
        (
            "-o reasoning_effort high -o max_tokens 9",
            RESPONSES,
            {"reasoning": {"effort": "high"}, "max_output_tokens": 9},
        ),
        ("-m qwen3 -o use_responses_api true -o top_k 2", RESPONSES, {"top_k": 2}),
        ("-m qwen3 -o enable_thinking false -o max_tokens 9", CHAT, {"enable_thinking": False, "max_tokens": 9}),
        ("-m qwen3 -o enable_thinking False -o seed -1", CHAT, {"enable_thinking": False, "seed": -1}),
        ('-m qwen3 -o extra_body {"thinking":{"type":"disabled"}}', CHAT, {"thinking": {"type": "disabled"}}),
        ("-m qwen3 -o thinking.type disabled -o thinking.n 1", CHAT, {"thinking": {"type": "disabled", "n": 1}}),
        (
            '-m gemini -o extra_body {"extra_body":{"google":1}} -o seed 1',
            CHAT,
            {"extra_body": {"google": 1}, "seed": 1},
        ),
        ("-o reasoning_effort None", CHAT, {"reasoning_effort": "none"}),
        (
            "-o reasoning.summary auto -o reasoning_effort low",
            RESPONSES,
            {"reasoning": {"summary": "auto", "effort": "low"}},
        ),
        ("-m qwen3 -o stream true -o context_window 9000", CHAT, {"stream_options": {"include_usage": True}}),
    ],
)
def test_an_option_reaches_the_server(cli, model, arguments, path, fields):
    assert cli(*arguments.split(), "Hello").out == "All right.\n"
    assert sent(model) == (path, fields | ({"store": False} if path == RESPONSES else {}))


@pytest.mark.parametrize(
    "written",
    [
        '{"temperature": 0, "extra_body": {"enable_thinking": false}}',
        ' {"temperature": 0, "enable_thinking": false,} ',
        "{'temperature': 0, 'enable_thinking': False}",
        "{temperature: 0, enable_thinking: false, top_p: null}",
    ],
)
def test_the_setting_as_people_write_it(model, monkeypatch, written):
    monkeypatch.setenv("WEATHER_AGENT_MODEL_OPTIONS", written)
    Chat(context={"model": "qwen3"}).ask("Hello")
    assert sent(model) == (CHAT, {"temperature": 0, "enable_thinking": False})


def test_a_flag_goes_on_top_of_an_env_file(cli, model, monkeypatch, tmp_path):
    monkeypatch.delenv("WEATHER_AGENT_MODEL_OPTIONS")
    (tmp_path / "env").write_text('WEATHER_AGENT_MODEL_OPTIONS={"temperature": 1, "seed": 7, "top_p": 0.5}\r\n')
    cli("--env-file", tmp_path / "env", "-m", "qwen3", "-o", "temperature", "0", "-o", "top_p", "null", "Hello")
    assert sent(model) == (CHAT, {"temperature": 0, "seed": 7})


@pytest.mark.parametrize("name", ["gpt-6-luna", "gpt-6-astra"])
def test_headers_are_sent_and_never_shown(cli, model, name):
    options = ["-o", "extra_headers", json.dumps({"X-Team": "hunter2"}), "-o", "extra_query", '{"api-version": "v1"}']
    assert "hunter2" not in cli("--explain", "-m", name, *options, "Hello").err
    (request,) = model.requests
    assert (request.headers["X-Team"], request.query) == ("hunter2", {"api-version": "v1"})
    assert "hunter2" not in str(request.body)


def test_a_key_in_a_header_is_hidden_when_the_server_echoes_it(cli, model):
    model.otherwise = refusal(401, "No such key: gateway-0123456789")
    result = cli("--json", "--debug", "-o", "extra_headers", '{"api-key": "gateway-0123456789"}', "Hello")
    assert all("No such key: [hidden]" in text for text in (result.out, result.err))


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("temperature=0", "one JSON object"),
        ("[1]", "one JSON object"),
        ('{"temperature": 0', "begins like JSON"),
        ("{“temperature”: 0}", "begins like JSON"),
        ('{"api_key": "hunter2"}', "OPENAI_API_KEY"),
        ('{"extra_body": {"messages": []}}', "weather-agent sets it"),
        ('{"use_responses_api": "yes"}', "true or false"),
        ('{"context_window": 0}', "number of tokens"),
    ],
)
def test_a_bad_setting_is_named(cli, model, monkeypatch, written, words):
    monkeypatch.setenv("WEATHER_AGENT_MODEL_OPTIONS", written)
    result = cli("Hello")
    assert (result.status, model.requests) == (2, [])
    assert result.err.startswith("WEATHER_AGENT_MODEL_OPTIONS")
    assert words in result.err
    assert "hunter2" not in result.err


@pytest.mark.parametrize("arguments", [["model", "x", "Hello"], ["temperature=0", "Hello", "there"], ["temperature"]])
def test_a_bad_flag(cli, model, arguments):
    result = cli("-o", *arguments)
    assert (result.status, "-o" in result.err, model.requests) == (2, True, [])


def test_options_need_a_model(cli):
    assert "needs a server" in cli("-o", "temperature", "0", "Hello").err
