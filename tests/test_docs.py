import json
import re

import pytest
from langchain_core.tools import tool

from agent.client import failures
from agent.settings import Settings
from tests.faults import FAULTS
from tests.stand_ins.model import call, calling
from tests.support import COMMAND, ROOT, SETTINGS, Chat, result_of, run
from tools import WEATHER_TOOLS
from tools.weather.errors import FAILURES

PAGES = {page.relative_to(ROOT).as_posix(): page for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", text(name), re.DOTALL)


def run_examples(name):
    names = {"__name__": __name__}
    for block in blocks(name, "python"):
        exec(compile(block, name, "exec"), names)
    return names


PRINTED = {
    "README.md": ["No rain is expected in Seattle, Washington, United States tomorrow"],
    "docs/architecture.md": ['"local_time":"2027-01-06 10:00","summer_time":false'],
    "docs/python.md": ["北京市今天", "上海市今天", '"place":"Portland, Maine, United States"'],
    "docs/streaming.md": ["token", "calls [{'name': 'get_weather'", "chart data [{'kind': 'weather'", "end 北京市"],
}


@pytest.mark.parametrize("name", sorted(name for name in PAGES if blocks(name, "python") and name != "docs/plugins.md"))
def test_the_python_runs(name, monkeypatch, capsys, clock):
    monkeypatch.chdir(ROOT)
    run_examples(name)
    printed = capsys.readouterr().out
    assert [words for words in PRINTED[name] if words not in printed] == []


def test_a_new_kind_of_result_needs_only_its_entry(model, monkeypatch):
    monkeypatch.chdir(ROOT)
    WEATHER_TOOLS.append(run_examples("docs/architecture.md")["get_local_time"])
    try:
        found, unknown = (result_of(model, "get_local_time", city=city) for city in ("Oslo", "Paris, Japan"))
    finally:
        WEATHER_TOOLS.pop()
    assert (found.artifact["kind"], found.status, unknown.status) == ("clock", "success", "error")


def test_the_approval_example(model, monkeypatch):
    writer = tool("write", description="Write")(lambda: "Written.")
    writer.metadata = {"needs_approval": True}
    model.script, chat = [calling(call("write")), "Done."], Chat(tools=[writer])
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    assert run_examples("docs/plugins.md")["ask"](chat.graph, "Go", chat.config) == "Done."
    assert chat.results[0].text == "Written."


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_lead_somewhere_and_json_is_json(name):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists(), path
        if anchor:
            assert anchor in [each.lower().replace(" ", "-") for each in re.findall(r"(?m)^#+ (.*)", text(target))]
    assert all(map(json.loads, blocks(name, "json")))


@pytest.mark.parametrize("name", sorted(PAGES))
def test_the_modules_that_are_named_exist(name):
    paths = re.findall(r"`((?:agent|graphs|tools|weather_agent|tests|scripts)/[\w/.]+)`", text(name))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name.startswith("docs/") and f"({name})" not in text("README.md")] == []


def test_the_settings_table():
    table = dict(re.findall(r"(?m)^\| `([A-Z_]+)` \|(.*?)\|", text("docs/settings.md")))
    assert table.keys() == set(SETTINGS) - {"OPENAI_API_BASE"}
    for name, field in (Settings.model_fields).items():
        if isinstance(field.default, str | int):
            assert table[f"WEATHER_AGENT_{name.upper()}"].strip() == f"`{str(field.default).lower()}`"
    for name in (*PAGES, ".env.example"):
        assert set(re.findall(r"\b(?:WEATHER_AGENT_(?!TEST_)|OPENAI_)\w+", text(name))) <= set(SETTINGS)


def test_every_flag_error_code_and_fault_is_counted():
    flags = set(re.findall(r"--[a-z-]+", run(*COMMAND, "--help").stdout)) - {"--help"}
    assert len(flags) > 10
    assert flags <= set(re.findall(r"--[a-z-]+", text("docs/command-line.md")))
    rows = re.findall(r"(?m)^\|.*", text("docs/reliability.md").split("## Error codes")[1].split("\n## ")[0])
    assert set(re.findall(r"`(\w+)`", "".join(rows))) == {*failures._MESSAGES, *FAILURES}
    for name in ("README.md", "docs/reliability.md"):
        assert re.findall(r"(\d+) (?:scripted )?provider faults", text(name)) == [str(len(FAULTS))]
