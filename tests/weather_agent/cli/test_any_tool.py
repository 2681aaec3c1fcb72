"""Whatever LangGraph lets a tool do, the command line draws it."""

import json

import pytest

from tests.stand_ins.model import call, calling
from tests.support import UNUSUAL_TOOLS


@pytest.fixture(autouse=True)
def plugin(model, plug_in):
    plug_in({"python": {"my": {"path": "my.py"}}}, my_py=UNUSUAL_TOOLS)


@pytest.mark.parametrize("artifact", [{"source": "notes.txt"}, {"error": ["x"]}, {"error": "weather_unavailable"}])
def test_a_command_beside_other_calls_and_any_artifact(cli, model, artifact):
    step = calling(call("my_command", "1"), call("my_search", "2", artifact=artifact), call(id="3", city="Oslo"))
    model.script = [step, "Done.", step, "Done."]
    result = cli("--explain", "Go")
    assert (result.status, result.out, "Weather data by Open-Meteo" in result.err) == (0, "Done.\n", True)
    assert ("Commanded." in result.err, "AAAA" * 50 in result.err) == (True, False)
    command, search, weather = (each["result"] for each in json.loads(cli("--json", "Go").out)["tool_calls"])
    assert (command, search, weather["place"]) == ("Commanded.", "[image, left out]", "Oslo, Norway")


def test_a_direct_result_is_the_answer(cli, model):
    model.script = [calling(call("my_direct"))]
    result = cli("--explain", "--thread", "t", "Go")
    assert (result.status, result.out, "has return_direct" in result.err) == (0, "From the tool.\n", True)
    assert "From the tool." in cli("threads", "show", "t").out


def test_a_tools_own_question_is_never_answered_for_the_user(cli, model):
    model.script = [calling(call("my_delete"))]
    result = cli("--yes", "Go")
    assert (result.status, "Delete it?" in result.err, len(model.bodies)) == (1, True, 1)


def test_flags_leave_the_environment_alone(cli, model, plug_in):
    source = 'import os\ndef flags() -> str:\n    return str([os.environ[f"WEATHER_AGENT_{n}"] for n in NAMES])\n'
    names = 'NAMES = ["FAST", "DEBUG", "MODEL_OPTIONS"]\n'
    plug_in({"python": {"my": {"path": "own.py", "include": "flags", "trust": True}}}, own_py=source + names)
    model.script = [calling(call("my_flags"))]
    cli("--fast", "--debug", "-o", "seed", "1", "Go")
    assert (model.bodies[-1]["seed"], model.bodies[-1]["messages"][-1]["content"]) == (1, "['', '', '']")
