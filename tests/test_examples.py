import json
import runpy
import sys

import pytest

from tests.stand_ins.model import Reply, call, calling, refusal
from tests.support import KEY, ROOT

STREAMS = ["stream.py", "stream_events.py"]


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def draw(printed):
    """What a UI that follows the examples' rule has as its draft, and the events."""
    events, draft, message = [json.loads(line) for line in printed.splitlines()], "", None
    for event in (event for event in events if event["event"] == "token"):
        draft, message = (draft if event["id"] == message else "") + event["text"], event["id"]
    return draft, events


def test_python_sync(example):
    printed = example("python_sync.py")
    assert printed.index("北京市") < printed.index("上海市")


def test_python_async(example):
    printed = example("python_async.py")
    assert all(part in printed for part in ("Seattle", "umbrella", "Oslo", "°F"))


@pytest.mark.parametrize("name", STREAMS)
def test_streaming_with_the_planner(example, name):
    draft, events = draw(example(name, "北京今天天气怎么样？"))
    assert list(dict.fromkeys(event["event"] for event in events)) == ["tool_start", "tool_result", "token", "end"]
    assert events[0]["args"]["city"] == "北京"
    assert len(events[1]["artifact"]["hours"]) == 30
    assert draft == events[-1]["text"]


@pytest.mark.parametrize("name", STREAMS)
def test_streaming_with_a_retry(example, model, name):
    model.script = [calling(call(city="Oslo")), Reply("Abandoned words", ending="reset"), "It is mild in Oslo."]
    draft, events = draw(example(name, "Oslo?"))
    assert "Abando" in [event.get("text") for event in events]
    assert draft == "It is mild in Oslo."
    assert events[-1] == {"event": "end", "text": draft, "error": None}


@pytest.mark.parametrize("name", STREAMS)
def test_streaming_with_a_refused_key(example, model, name):
    model.script = [refusal(401, f"Bad key {KEY}")]
    printed = example(name, "Oslo?")
    end = draw(printed)[1][-1]
    assert (end["event"], end["error"], KEY in printed) == ("end", "auth", False)
    assert "OPENAI_API_KEY" in end["text"]
