"""The pickle folders that `serve` and `langgraph dev` once saved."""

import pickle
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from langgraph_sdk import get_sync_client

from tests.servers import dev_server, serving
from tests.support import APPROVE, BANK, KEY, ROOT, on_disk, run, say, slow, texts

CARD, APPROVAL, SECRET, ODD, EMPTY = (f"00000000-0000-4000-8000-00000000000{number}" for number in range(1, 6))
TITLES = [
    "Never asked",
    "An odd artifact",
    "Here is a question that is long, with a key: [hidden]",
    "A waiting approval",
    "A card",
]
KILLED_IN = """
import os, pathlib, sys
from weather_agent.cli import main
from weather_agent.conversations.records import Records

def then_killed(step):
    return lambda *arguments: (step(*arguments), os._exit(9))

{0} = then_killed({0})
sys.argv[1:] = ["threads"]
main()
"""


@pytest.fixture
def pickles(tmp_path, model):
    shutil.unpack_archive(ROOT / "tests/fixtures/server-v1-full.zip", tmp_path / "data/server")
    return tmp_path / "data/server/.langgraph_api"


def titles(cli):
    return [line.split("  ")[-1] for line in cli("threads").out.splitlines()]


def check_that_all_is_there(client, model):
    assert [thread["metadata"]["title"] for thread in client.threads.search(metadata={"owner": "fixture"})] == TITLES
    question, _, result, *rest = client.threads.get_state(CARD)["values"]["messages"]
    assert (question["content"], result["artifact"]["kind"], len(rest)) == ("北京今天天气怎么样？", "weather", 3)
    assert (len(client.threads.get_history(CARD, limit=99)), len(client.runs.list(CARD))) == (9, 2)
    assert texts(client, ODD) == ["Something odd", "", "Odd.", "Odd indeed."]
    assistant = next(each for each in client.assistants.search() if each["name"] == "Imperial units")
    assert len(client.assistants.get_versions(assistant["assistant_id"])) == 2
    assert client.store.get_item(["notes", "trip"], "packing")["value"] == {"text": "雨伞"}
    assert [cron["schedule"] for cron in client.crons.search()] == ["0 7 29 2 *"]

    (waiting,) = client.threads.get_state(APPROVAL)["interrupts"]
    assert waiting["value"]["action_requests"][0]["args"] == {"amount": 5}
    assert client.runs.wait(APPROVAL, "agent", command=APPROVE)["messages"][2]["content"] == "Paid."
    client.runs.wait(CARD, "agent", **say("后天呢？"))
    assert len(model.bodies[-1]["messages"]) == 8


@pytest.fixture
def bank(plug_in):
    plug_in(
        {"python": {"bank": {"path": "bank.py", "include": ["pay"]}}},
        bank_py=BANK.replace("file: str,", "amount: int, file: str = os.devnull,"),
    )


@slow
def test_serve_imports_its_folder_whole(pickles, bank, tmp_path, model):
    with serving(tmp_path) as (url, _):
        check_that_all_is_there(get_sync_client(url=url), model)
    saved = on_disk(tmp_path / "data")
    assert (list(pickles.iterdir()), KEY[:12].encode() in saved, b"Deleted question" in saved) == ([], False, False)


@slow
def test_langgraph_dev_imports_its_folder_whole(pickles, bank, tmp_path, model):
    pickles = pickles.rename(tmp_path / ".langgraph_api")
    with dev_server(tmp_path) as url:
        check_that_all_is_there(get_sync_client(url=url), model)
    assert list(pickles.glob("*.pckl*")) == []


@slow
def test_a_store_of_the_second_format_opens_whole(bank, tmp_path, model):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/fixtures/conversations-v2.sqlite", tmp_path / "data/conversations.sqlite")
    with serving(tmp_path) as (url, _):
        check_that_all_is_there(get_sync_client(url=url), model)


def test_the_first_fixture_joins_a_store_of_the_first_format(cli, tmp_path):
    shutil.unpack_archive(ROOT / "tests/fixtures/server-v1.zip", tmp_path / "data/server")
    shutil.copy(ROOT / "tests/fixtures/conversations-v1.sqlite", tmp_path / "data/conversations.sqlite")
    listed = {line.split("  ")[-1]: line.split()[0] for line in cli("threads").out.splitlines()}
    assert listed.keys() == {"北京今天天气怎么样？", "北京明天天气"}
    assert "北京市明天" in cli("--thread", listed["北京今天天气怎么样？"], "那明天呢？").out


def test_it_is_imported_once(pickles, cli):
    backup = shutil.copytree(pickles, pickles.with_name("backup"))
    assert "imported" in cli("threads", "delete", CARD).err
    shutil.copytree(backup, pickles, dirs_exist_ok=True)
    assert (titles(cli), list(pickles.iterdir())) == (TITLES[:-1], [])


def test_steps_saved_after_a_deletion_do_not_bring_the_thread_back(pickles, cli):
    file = pickles / ".langgraph_checkpoint.1.pckl"
    threads = pickle.loads(file.read_bytes())
    threads["deleted in mid-answer"] = {"": dict(sorted(threads[CARD][""].items())[-2:])}
    file.write_bytes(pickle.dumps(threads))
    assert (titles(cli), list(pickles.iterdir())) == (TITLES, [])


@pytest.mark.parametrize("step", ["Records.put", "pathlib.Path.unlink"])
def test_a_kill_in_mid_import_loses_nothing(pickles, cli, step):
    assert run(sys.executable, "-c", KILLED_IN.format(step)).returncode == 9
    assert (titles(cli), list(pickles.iterdir())) == (TITLES, [])
    assert "Made-up weather for tomorrow." in cli("threads", "show", CARD).out


@pytest.mark.parametrize("name", ["checkpoint.1", "checkpoint.2", "checkpoint.3", "ops"])
@pytest.mark.parametrize("part", [0, 0.5])
def test_a_file_that_is_cut_short_is_named_and_nothing_is_touched(pickles, cli, tmp_path, name, part):
    file = pickles / f".langgraph_{name}.pckl"
    whole = file.read_bytes()
    file.write_bytes(whole[: int(len(whole) * part)])
    before = on_disk(pickles)
    result = cli("serve", "--port", "1")
    assert (result.status, file.name in result.err.replace("\n", "")) == (1, True)
    assert cli("Hi").out == "All right.\n"
    assert (titles(cli), on_disk(pickles)) == (["Hi"], before)
    file.write_bytes(whole)
    assert titles(cli) == ["Hi", *TITLES]


def test_a_module_that_is_unknown_is_named_and_the_files_stay(pickles, cli):
    file = pickles / ".langgraph_ops.pckl"
    file.write_bytes(file.read_bytes().replace(b"langchain_core.messages.human", b"renamed.messages"))
    before = on_disk(pickles)
    assert "renamed.messages" in cli("threads").err
    assert (titles(cli), cli("threads").err, on_disk(pickles)) == (TITLES, "", before)


def test_a_copy_that_differs_is_not_kept(pickles, cli, tmp_path):
    folder = pickles.rename(pickles.with_name("later"))
    cli("threads")
    with closing(sqlite3.connect(tmp_path / "data/conversations.sqlite")) as database:
        database.execute(
            "CREATE TRIGGER lossy BEFORE INSERT ON writes WHEN NEW.idx = 1 BEGIN SELECT RAISE(IGNORE); END"
        )
    before = on_disk(folder.rename(pickles))
    assert ("read back" in cli("threads").err, titles(cli), on_disk(pickles)) == (True, [], before)
