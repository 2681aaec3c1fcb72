import json
import sys

import pytest

from tests.support import WAYS, Chat, result_of, run
from tools.plugins import PluginError, load_plugins

SUMS = '''
from langchain_core.tools import tool

@tool
def add(a: int, b: int) -> int:
    """Add."""
    return a + b

async def double(a: int) -> int:
    return a * 2

double.read_only = True
'''
GOOD = {"path": "sums.py"}


def names(file):
    plugins = load_plugins(file)
    return [tool.name for tool in plugins.tools], plugins.problems


@pytest.mark.parametrize("way", WAYS)
def test_python_tools_and_plain_functions(plug_in, model, way):
    plug_in({"python": {"sums": GOOD | {"include": ["add", "double"], "trust": "add"}}}, sums_py=SUMS)
    assert result_of(model, "sums_add", way, a=2, b=3).text == "5"
    assert result_of(model, "sums_double", way, a=4).text == "8"
    assert model.bodies[0]["tools"][0]["function"]["name"] == "get_weather"


def test_a_file_called_tools_shadows_nothing_and_finds_its_neighbour(plug_in):
    file = plug_in({"python": {"mine": {"path": "tools.py"}}}, tools_py="from .sums import add", sums_py=SUMS)
    assert names(file) == (["mine_add"], [])
    assert hasattr(sys.modules["tools"], "get_weather")
    assert str(file.parent) not in sys.path


@pytest.mark.parametrize(
    ("section", "entry", "cause"),
    [
        ("python", {"pth": "sums.py"}, '"pth": there is no such key'),
        ("python", "sums.py", "an entry is an object"),
        ("python", {"path": "nowhere.py"}, "there is no file"),
        ("python", {"path": "${NOT_SET}"}, "NOT_SET is not set"),
        ("python", {"path": "broken.py"}, "broken.py, line 2: SystemExit: 3"),
        ("python", {"path": "importer.py"}, "from . import"),
        ("python", GOOD | {"include": ["ad"]}, '"include" names ad, but its functions are add'),
        ("python", GOOD | {"trust": ["subtract"]}, '"trust" names subtract'),
        ("openapi", {}, 'give "spec" or "manifest"'),
        ("openapi", {"spec": "a.yaml", "base_url": "localhost"}, '"base_url"'),
        ("mcpServers", {"command": "no-such-program --flag"}, "there is no program"),
        ("mcpServers", {"command": sys.executable, "args": ["-c", "1/0"]}, "ZeroDivisionError"),
        ("semanticKernel", {"path": "nowhere.py"}, "there is no file"),
    ],
)
def test_a_mistake_is_named_and_the_rest_load(plug_in, section, entry, cause):
    sections = {"python": {"good": GOOD}}
    sections.setdefault(section, {})["bad"] = entry
    loaded, (problem,) = names(
        plug_in(sections, sums_py=SUMS, broken_py="\nraise SystemExit(3)", importer_py="import sums")
    )
    assert loaded == ["good_add"]
    assert f'"bad" ({section})' in problem
    assert cause in problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_people_save_it(plug_in, encoding):
    file = plug_in("", sums_py=SUMS)
    text = '// 我的插件\r\n{"python": {"a": {"path": "${UNSET:-sums}.py",}, "b": {"disabled": true},},}\r\n'
    file.write_bytes(text.encode(encoding))
    assert names(file) == (["a_add"], [])


@pytest.mark.parametrize(
    ("text", "cause"), [('{\n"python" {}}', "line 2"), ("[]", "one object"), ('{"a": 1, "a": 2}', "Duplicate")]
)
def test_a_file_that_cannot_be_read(plug_in, text, cause):
    with pytest.raises(PluginError, match=cause):
        load_plugins(plug_in(text))


def test_names_are_valid_and_unique(plug_in):
    plugins = dict.fromkeys(("笔记", "日历", "my notes", "x" * 70, "x" * 71), GOOD)
    loaded, _ = names(plug_in({"python": plugins}, sums_py=SUMS))
    assert loaded == ["__add", "__add_2", "my_notes_add", "x" * 64, "x" * 60 + "_2"]
    file = plug_in({"python": {"get": {"path": "w.py", "include": "weather"}}}, w_py="def weather() -> str: ...")
    assert load_plugins(file, ["get_weather"]).tools[0].name == "get_weather_2"


def test_the_planner_says_that_plugins_need_a_model(plug_in):
    plug_in({"python": {"sums": GOOD}}, sums_py=SUMS)
    chat = Chat()
    assert "Plugins need a language model" in chat.ask("Oslo weather").text
    assert "Plugins need a language model" in chat.ask("Add 2 and 3").text


def test_with_no_plugin_their_libraries_are_not_imported(model):
    program = "import json, sys, graphs; graphs.build_graph(); print(json.dumps(list(sys.modules)))"
    imported = set(json.loads(run(sys.executable, "-c", program).stdout))
    assert not imported & {"tools.plugins", "fastmcp", "mcp", "langchain.mcp", "jsonschema", "json5"}
