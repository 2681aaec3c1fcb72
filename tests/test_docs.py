import json
import re

import pytest
from langchain_core.tools import tool

from agent.client import failures
from agent.settings import ModelSettings
from tests.faults import FAULTS
from tests.stand_ins.model import call, calling
from tests.support import COMMAND, ROOT, SETTINGS, Chat, run
from tools.runtime.settings import ToolSettings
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


@pytest.mark.parametrize("name", sorted(name for name in PAGES if blocks(name, "python")))
def test_the_python_runs(name, monkeypatch, capsys, weather):
    monkeypatch.chdir(ROOT)
    run_examples(name)
    assert ("°" in capsys.readouterr().out) == bool(weather.requests)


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


def test_the_readme_lists_every_page():
    assert [name for name in PAGES if name.startswith("docs/") and f"({name})" not in text("README.md")] == []


def test_the_settings_table():
    table = dict(re.findall(r"(?m)^\| `([A-Z_]+)` \|(.*?)\|", text("docs/settings.md")))
    assert table.keys() == set(SETTINGS) - {"OPENAI_API_BASE"}
    for name, field in (ToolSettings.model_fields | ModelSettings.model_fields).items():
        if isinstance(field.default, str | int):
            assert table[f"WEATHER_AGENT_{name.upper()}"].strip() == f"`{str(field.default).lower()}`"
    for name in (*PAGES, ".env.example"):
        assert set(re.findall(r"\b(?:WEATHER_AGENT_(?!TEST_)|OPENAI_)\w+", text(name))) <= set(SETTINGS)


def test_every_flag_error_code_and_fault_is_counted():
    flags = set(re.findall(r"--[a-z-]+", run(*COMMAND, "--help").stdout)) - {"--help"}
    assert len(flags) > 10
    assert flags <= set(re.findall(r"--[a-z-]+", text("docs/command-line.md")))
    assert {*failures._MESSAGES, *FAILURES} <= set(re.findall(r"`(\w+)`", text("docs/reliability.md")))
    assert all(f" {len(FAULTS)} " in text(name) for name in ("README.md", "docs/reliability.md"))
