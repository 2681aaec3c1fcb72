import os
import sys

import pytest
from pydantic import ValidationError

from agent.settings import Settings
from graphs import build_graph
from tests.support import COMMAND, SETTINGS, run, slow
from tools.runtime.setting_names import PATH_SETTINGS, SETTING_NAMES
from weather_agent import environment


@pytest.fixture
def env_file(monkeypatch, tmp_path):
    """In one folder, while the current folder is another."""
    for folder in ("settings", "here"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.delenv("WEATHER_AGENT_DATA_DIR")

    def write(text):
        (tmp_path / "settings/.env").write_text(text, encoding="utf-8")
        return tmp_path / "settings/.env"

    return write


@pytest.fixture(autouse=True)
def nothing_said_yet(monkeypatch):
    monkeypatch.setattr("tools.runtime.setting_names._warned", set())


def test_the_lists_of_names_are_those_of_the_classes():
    assert sorted(SETTING_NAMES) == sorted(SETTINGS)
    paths = [name for name, field in Settings.model_fields.items() if "Path" in str(field.annotation)]
    assert set(PATH_SETTINGS) == {f"WEATHER_AGENT_{name.upper()}" for name in paths}


@pytest.mark.parametrize(("written", "folder"), [("saved", "settings/saved"), ("%MY_ROOT%/saved", "saved")])
def test_the_data_folder_does_not_follow_the_current_one(cli, env_file, tmp_path, caplog, written, folder):
    file = env_file(f"MY_ROOT={tmp_path}\nWEATHER_AGENT_DATA_DIR={written}")
    assert cli("threads", "--env-file", file).status == 0
    assert (tmp_path / folder / "conversations.sqlite").exists()
    assert (os.listdir(), caplog.messages) == ([], [])  # noqa: PTH208


def test_conversations_under_the_current_folder_are_pointed_out(cli, env_file, tmp_path, caplog, monkeypatch):
    file = env_file("WEATHER_AGENT_DATA_DIR=saved")
    (tmp_path / "here/saved").mkdir()
    (tmp_path / "here/saved/conversations.sqlite").touch()
    cli("threads", "--env-file", file)
    monkeypatch.chdir(file.parent)
    cli("threads", "--env-file", file)
    (warning,) = caplog.messages
    assert str(tmp_path / "here/saved") in warning
    assert str(tmp_path / "settings/saved") in warning


@pytest.mark.parametrize("line", ['KEY="s3cret', "KEY: s3cret", "KEY:s3cret==", "sk-s3cret", "set KEY=s3cret"])
def test_a_line_that_would_be_skipped_is_refused(cli, env_file, line):
    file = env_file(f"PASSED_ON\n\n{line}\n")
    result = cli("threads", "--env-file", file)
    assert (result.status, "s3cret" in result.err) == (2, False)
    assert result.err.startswith(f"{file}, line 3: write NAME=value")


@pytest.mark.parametrize(("value", "cause"), [("C:\new", "backslash"), ("%NOT_SET%/x", "NOT_SET"), ("~\\x", "home")])
def test_a_path_that_cannot_be_what_was_meant(monkeypatch, value, cause):
    monkeypatch.setenv("WEATHER_AGENT_DATA_DIR", value)
    with pytest.raises(ValidationError, match=cause):
        Settings()


def test_what_langgraph_dev_has_damaged_is_read_again(env_file, monkeypatch):
    file = env_file('WEATHER_AGENT_DATA_DIR="C:\\new"')
    (file.parent / "langgraph.json").touch()
    monkeypatch.setattr(environment, "_loaded", set())
    monkeypatch.setenv("LANGGRAPH_RUNTIME_EDITION", "inmem")
    monkeypatch.chdir(file.parent)
    monkeypatch.setenv("WEATHER_AGENT_DATA_DIR", "C:\new")
    environment.reread_dev_env_file()
    assert str(Settings().data_dir) == r"C:\new"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("WEATHER_AGENT_DATADIR", "WEATHER_AGENT_DATA_DIR?"),
        ("WEATHERAGENT_HOME", "WEATHER_AGENT_HOME?"),
        ("WEATHER_AGNET_UNIT", "WEATHER_AGENT_UNITS?"),
        ("WEATHER_AGENT_API_KEY", "OPENAI_API_KEY?"),
        ("WEATHER_AGENT_OPENAI_BASE_URL", "OPENAI_BASE_URL?"),
        ("OPEN_AI_API_KEY", "OPENAI_API_KEY?"),
        ("WEATHER_AGENT_ZZZ", "lists the settings."),
    ],
)
def test_a_misspelt_name_is_pointed_out_once(monkeypatch, caplog, name, advice):
    monkeypatch.setenv(name, "s3cret")
    build_graph()
    Settings()
    (warning,) = caplog.messages
    assert (warning.split()[0], warning.endswith(advice), "s3cret" in warning) == (name, True, False)


def test_other_variables_are_left_alone(monkeypatch, caplog, plug_in, model):
    plug_in({"openapi": {"p": {"token": "${WEATHER_AGENT_PETS}"}}})
    others = ("WEATHER_AGENT_PETS", "WEATHER_AGENT_TEST_X", "WEATHER_AGENT_HOSTS", "weather_agent_home")
    for name in (*others, "WEATHER_API_KEY", "OPENAI_ORG_ID", "OPENAI_API_KEY_2"):
        monkeypatch.setenv(name, "a")
    Settings()
    assert caplog.messages == []


@slow
@pytest.mark.parametrize(
    "command", [(*COMMAND, "tools"), (*COMMAND, "threads"), (sys.executable, "-c", "import graphs.served")]
)
def test_the_warning_reaches_stderr(monkeypatch, command):
    monkeypatch.setenv("WEATHER_AGENT_UNIT", "imperial")
    result = run(*command)
    assert (result.returncode, result.stderr.count("Did you mean WEATHER_AGENT_UNITS?")) == (0, 1)
