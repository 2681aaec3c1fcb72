import json
import shutil

import pytest

from tests.stand_ins.api import ApiServer
from tests.stand_ins.model import call, calling
from tests.support import ROOT

EXAMPLES = ROOT / "examples/plugins"
NOTES = {"notes": {"path": "notes.py", "include": ["read", "add"]}}


@pytest.fixture
def notes(plug_in, tmp_path):
    shutil.copy(EXAMPLES / "notes.py", tmp_path)
    return plug_in({"python": NOTES})


def test_tools_lists_what_loaded(cli, notes, plug_in):
    result = cli("tools", "--plugins", plug_in({"python": NOTES | {"gone": {"path": "gone.py"}}, "pyhton": {}}))
    rows = [" ".join(line.split()) for line in result.out.splitlines()]
    assert rows[1] == "get_weather built in read-only"
    assert rows[-2:] == ["notes_read python: notes read-only", "notes_add python: notes asks first"]
    assert all(words in result.err for words in ('"gone"', '"pyhton"', "need a language model"))
    assert (result.status, cli("tools", "--plugins", "missing.json").status) == (1, 2)


def test_in_a_pipe_a_write_needs_yes(cli, model, notes):
    model.script = [calling(call("notes_add", text="Milk")), "Done."] * 2
    assert "notes_add did not run: it needs approval" in cli("Note milk").out
    assert json.loads(cli("--yes", "--json", "Note milk").out)["tool_calls"][0]["result"] == "Noted, as number 1."


def test_what_a_plugin_prints_stays_out_of_the_answer(cli, model, plug_in):
    plug_in(
        {"python": {"p": {"path": "p.py", "include": "f", "trust": True}}}, p_py="print(1)\ndef f() -> None: print(2)"
    )
    model.script = [calling(call("p_f"))]
    assert cli("Go").out == "All right.\n"


def test_explain_shows_a_plugin_without_its_key(cli, model, plug_in):
    with ApiServer() as api:
        entry = {"spec": str(EXAMPLES / "elevation.yaml"), "base_url": api.url, "query": {"k": "opensesame42"}}
        model.script = [calling(call("e_at", latitude=1, longitude=2))]
        shown = cli("--explain", "--plugins", plug_in({"openapi": {"e": entry}}), "How high?").err
    assert f"GET {api.url}/v1/elevation?latitude=1&longitude=2\n→ 200" in shown
    assert "opensesame42" not in shown


def test_a_path_in_an_env_file_is_relative_to_that_file(cli, notes, tmp_path, monkeypatch):
    monkeypatch.delenv("WEATHER_AGENT_PLUGINS")
    (tmp_path / "my.env").write_text("WEATHER_AGENT_PLUGINS=plugins.json")
    assert "notes_add" in cli("tools", "--env-file", tmp_path / "my.env").out
