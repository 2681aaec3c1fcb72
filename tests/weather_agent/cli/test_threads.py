import json
import shutil
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from tests.stand_ins.model import call, calling
from tests.support import COMMAND, KEY, ROOT, slow
from weather_agent.conversations.database import FORMAT_VERSION


def start(*arguments):
    return subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def test_continue_list_show_and_delete(cli, tmp_path):
    cli("--thread", "trip", "Rome weather")
    thread = json.loads(cli("--json", "北京明天天气").out)["thread_id"]
    assert json.loads(cli("-c", "--json", "那上海呢").out)["tool_calls"][0]["args"] == {
        "city": "上海",
        "date": "tomorrow",
    }
    assert [line.split()[0] for line in cli("threads").out.splitlines()] == [thread, "trip"]
    assert "> 那上海呢" in cli("threads", "show", thread).out
    assert "Rome" in cli("--thread", "trip", "and tomorrow?").out

    assert cli("threads", "delete", "trip").status == 0
    assert cli("threads", "show", "trip").status == 1
    assert b"Rome" not in b"".join(file.read_bytes() for file in (tmp_path / "data").glob("conversations*"))


def test_the_file_is_private_and_holds_no_key(cli, model, tmp_path):
    cli(f"Is {KEY} my key?")
    file = tmp_path / "data/conversations.sqlite"
    assert file.stat().st_mode & 0o777 == 0o600
    assert KEY.encode() not in file.read_bytes()


def test_no_save(cli, tmp_path):
    assert json.loads(cli("--no-save", "--json", "Rome weather").out)["thread_id"] is None
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_every_format_opens_whole(cli, tmp_path, version):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / f"tests/fixtures/conversations-v{version}.sqlite", tmp_path / "data/conversations.sqlite")
    shown = cli("threads", "show", "fixture").out
    assert [line for line in shown.splitlines() if line.startswith(">")] == ["> 北京明天天气", "> 那朝阳呢"]
    assert "中国北京市，明天" in shown
    assert "辽宁省朝阳市明天" in cli("-c", "第一个").out


def test_a_file_that_cannot_be_used_is_left_alone(cli, tmp_path):
    cli("Rome weather")
    file = tmp_path / "data/conversations.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer" in cli("Rome weather").err
    file.write_bytes(b"not a database" * 100)
    result = cli("Rome weather")
    assert (result.status, file.read_bytes()) == (1, b"not a database" * 100)
    assert "--no-save" in result.err


@pytest.mark.parametrize(
    ("stop", "during"), [(signal.SIGKILL, "tool"), (signal.SIGINT, "tool"), (signal.SIGINT, "model")]
)
@slow
def test_the_thread_goes_on_after_a_kill_or_ctrl_c(cli, model, weather, stop, during):
    waiting = threading.Event()
    weather.canned["/"] = hang = lambda *body: waiting.set() or weather.hang()
    model.script = ["First answer.", calling(call(city="Rome")) if during == "tool" else hang]
    cli("--thread", "t", "First")
    with start("--thread", "t", "Second") as process:
        assert waiting.wait(60)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate(timeout=3)[1]
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert cli("-c", "Third").out == "All right.\n"
    sent = str(model.bodies[-1]["messages"][1:])
    assert "First answer." in sent
    assert "Second" in sent


def test_a_clock_that_was_set_back_loses_nothing(cli, model, clock):
    clock("2100-01-01T00:00+00:00")
    cli("--thread", "t", "First")
    with start("--thread", "t", "Second") as process:
        process.communicate(timeout=60)
    assert cli("threads", "show", "t").out == "> First\nAll right.\n\n> Second\nAll right.\n\n"


@slow
def test_two_processes_on_one_thread_lose_nothing(cli, model):
    model.otherwise = lambda body: model.closing.wait(0.5) or f"Echo {body['messages'][-1]['content']}"
    processes = [start("--thread", "t", word) for word in ("one", "two")]
    assert [process.communicate(timeout=60) for process in processes] == [("Echo one\n", ""), ("Echo two\n", "")]
    assert sorted(cli("threads", "show", "t").out.strip().split("\n\n")) == ["> one\nEcho one", "> two\nEcho two"]
