import json
import re

import pytest

from tests.stand_ins.model import Reply, call, calling, refusal
from tests.support import KEY


def steps(text):
    return re.findall(r"^(\d)\. (\w+) ─", text, re.MULTILINE)


def documents(text):
    return [
        json.JSONDecoder().raw_decode(text, start.start())[0] for start in re.finditer(r"^[{\[]", text, re.MULTILINE)
    ]


def test_it_shows_what_crossed_the_wire(cli, model, weather):
    model.script = [calling(call(city="北京")), "多云。"]
    result = cli("--explain", "北京今天天气怎么样？")
    assert result.out == "多云。\n"
    assert steps(result.err) == list(zip("123456", ["注册", "请求", "路由", "调用", "执行", "回复"], strict=True))

    tools, first, routed, executed, second, answered = documents(result.err)
    assert first | {"tools": tools} == model.bodies[0]
    assert second | {"tools": tools, "messages": first["messages"] + second["messages"][1:]} == model.bodies[1]
    assert routed["choices"][0]["message"]["tool_calls"] == [call(city="北京")]
    assert executed == json.loads(model.bodies[1]["messages"][-1]["content"])
    assert answered["choices"][0]["message"]["content"] == "多云。"
    assert f"GET {weather.url}/v1/forecast?latitude=39.9042" in result.err
    assert len(re.findall(r"^\d+ ms · .*token", result.err, re.MULTILINE)) == 6
    assert result.err.count("输入 100 token，输出 20") == 2
    assert KEY not in result.err


def test_with_the_planner_it_says_that_nothing_was_sent(cli):
    err = cli("--explain", "Weather in Oslo and Rome").err
    assert err.startswith("Nothing was sent to a model")
    assert [number for number, _ in steps(err)] == list("123456")
    assert "POST" not in err
    assert len(documents(err)[2]["choices"][0]["message"]["tool_calls"]) == 2


def test_an_answer_with_no_tool_call(cli, model):
    err = cli("--explain", "Hello").err
    assert [name for _, name in steps(err)] == ["Register", "Request", "Route"]
    assert "steps 4 to 6 do not happen" in err


def test_a_failure_shows_the_servers_reason_and_no_key(cli, model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url.replace("//", "//me:hunter2@") + "/v1")
    model.script = [refusal(400, f"Unknown parameter for {KEY} via sk-upstream12345678")]
    err = cli("--explain", "Hello").err
    assert "Unknown parameter for [hidden] via sk-[hidden]" in err
    assert "hunter2" not in err


@pytest.mark.parametrize(("language", "label"), [("en", "Made-up"), ("zh", "虚构")])
def test_the_demo_needs_nothing_and_saves_nothing(cli, model, weather, tmp_path, language, label):
    result = cli("demo", "--lang", language)
    assert (result.status, model.requests, weather.requests, list(tmp_path.iterdir())) == (0, [], [], [])
    assert len(steps(result.err)) == 6
    assert label in result.out
    assert "21°C" in result.out


def test_on_the_responses_api(cli, model):
    model.script = [calling(call(city="Oslo"), fields={"reasoning_content": "opaque"}), "Cold."]
    err = cli("--explain", "-m", "gpt-6-astra", "Oslo?").err
    assert [number for number, _ in steps(err)] == list("123456")
    tools, first, routed, _, second, answered = documents(err)
    assert first | {"tools": tools} == model.requests[0].body
    assert second | {"tools": tools, "input": first["input"] + second["input"][1:]} == model.requests[1].body
    assert (routed["output"][1]["name"], answered["output"][0]["content"][0]["text"]) == ("get_weather", "Cold.")
    assert err.count(f"POST {model.url}/v1/responses") == 2


def test_each_attempt_shows_its_own_tokens(cli, model):
    model.script = [Reply(""), "Hello."]
    err = cli("--explain", "--usage", "Hello").err
    assert err.count("100 tokens in, 20 out") == 2
    assert "200 tokens in, 40 out; model requests: 2" in err


def test_a_server_that_only_streams(cli, model):
    model.rule = lambda body: None if body["stream"] else refusal(400, "This model only support stream mode")
    assert documents(cli("--explain", "Hello").err)[-1] == {"role": "assistant", "content": "All right."}
