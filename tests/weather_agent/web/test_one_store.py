"""The local servers and the command line, on one SQLite file."""

import json
import resource
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import requests
from langgraph_sdk import get_sync_client

from tests.servers import dev_server, serving, until
from tests.stand_ins.model import call, calling
from tests.support import APPROVE, BANK, COMMAND, KEY, on_disk, say, slow, texts


@contextmanager
def served(folder):
    with serving(folder) as (url, process):
        yield get_sync_client(url=url), process


def ask(client, thread, question, **options):
    return client.runs.wait(thread, "agent", **say(question), **options)["messages"]


def new(client, **options):
    return client.threads.create(**options)["thread_id"]


def hanging(model):
    """An event that is set once the model has the next request, which it does not answer."""
    asked = threading.Event()

    def too_late(body):
        asked.set()
        model.closing.wait(60)
        return "Too late."

    model.script = [too_late]
    return asked


@slow
def test_one_list_while_both_are_running(tmp_path, model, cli, plug_in):
    plug_in({"python": {"bank": {"path": "bank.py", "include": ["pay"]}}}, bank_py=BANK)
    model.otherwise = lambda body: f"Answer {len(body['messages']) // 2}."
    with served(tmp_path) as (client, _):
        for check in (
            a_conversation_goes_back_and_forth,
            a_question_waits_for_the_other_side,
            an_approval_is_given_once,
            the_rest_of_the_threads_api_is_saved,
            a_stopped_thread_says_so_until_its_next_turn,
            no_secret_is_saved,
            a_deletion_stops_the_run_on_either_side,
            deletions_at_once_take_only_their_own_threads,
            a_deletion_in_the_terminal_takes_runs_and_crons,
            a_withdrawn_question_leaves_nothing,
        ):
            check(client, cli, model, tmp_path)
        assert (tmp_path / "log").read_text().count("Traceback") == 0
        bad_input_spoils_only_its_own_run(client)


def a_conversation_goes_back_and_forth(client, cli, model, folder):
    cli("--thread", "trip", "From the terminal")
    (listed,) = client.threads.search(metadata={"graph_id": "agent"})
    assert (listed["metadata"]["title"], len(listed["values"]["messages"])) == ("From the terminal", 2)
    assert ask(client, listed["thread_id"], "From the page")[-1]["content"] == "Answer 2."
    assert cli("-c", "Back again").out == "Answer 3.\n"
    assert texts(client, "trip")[::2] == ["From the terminal", "From the page", "Back again"]
    assert len(client.threads.get(listed["thread_id"])["values"]["messages"]) == 6

    ask(client, thread := new(client), "Begun in the page")
    assert json.loads(cli("-c", "--json", "And on").out)["thread_id"] == thread
    assert [line.split("  ")[-1] for line in cli("threads").out.splitlines()] == [
        "Begun in the page",
        "From the terminal",
    ]


def a_question_waits_for_the_other_side(client, cli, model, folder):
    thread, asked = new(client), threading.Event()
    model.script = [lambda body: asked.set() or time.sleep(0.3) or "Slow."]
    client.runs.create(thread, "agent", **say("First"))
    assert asked.wait(20)
    cli("--thread", thread, "Second")
    assert texts(client, thread) == ["First", "Slow.", "Second", "Answer 2."]


def an_approval_is_given_once(client, cli, model, folder):
    thread, ledger = new(client), folder / "ledger"
    model.script = [calling(call("bank_pay", file=str(ledger)))]
    client.runs.wait(thread, "agent", **say("Pay"))
    assert [each["thread_id"] for each in client.threads.search(status="interrupted")] == [thread]
    ((waiting,),) = client.threads.get(thread)["interrupts"].values()
    answer = {"namespace": [], "interrupt_id": waiting["id"], "response": APPROVE["resume"]}
    reply = client.http.post(f"/threads/{thread}/commands", json={"id": 1, "method": "input.respond", "params": answer})
    assert reply["type"] == "success"
    client.runs.wait(thread, "agent", command=APPROVE)
    assert (len(ledger.read_text().split()), client.threads.count(status="interrupted")) == (1, 0)


def the_rest_of_the_threads_api_is_saved(client, cli, model, folder):
    thread = new(client, metadata={"colour": "red"})
    runs = [client.runs.create(thread, "agent", **say(word))["run_id"] for word in ("one", "two", "three")]
    assert len(client.runs.join(thread, runs[-1])["messages"]) == 6
    assert client.runs.get(thread, runs[0])["status"] == "success"
    client.runs.delete(thread, runs[1])
    assert (texts(client, thread)[::2], len(client.runs.list(thread))) == (["one", "three"], 2)

    asked = hanging(model)
    client.runs.create(thread, "agent", **say("Rolled back"))
    assert asked.wait(20)
    assert [each["thread_id"] for each in client.threads.search(status="busy")] == [thread]
    assert [each["content"] for each in ask(client, thread, "four", multitask_strategy="rollback")[::2]] == [
        "one",
        "three",
        "four",
    ]

    client.threads.update(thread, metadata={"title": "Renamed"})
    copy = client.threads.copy(thread)["thread_id"]
    assert texts(client, copy) == texts(client, thread)
    assert cli("threads").out.count("Renamed") == client.threads.count(metadata={"colour": "red"}) == 2
    oldest = client.threads.search(metadata={"colour": "red"}, limit=1, sort_by="created_at", sort_order="asc")
    assert [each["thread_id"] for each in oldest] == [thread]
    with pytest.raises(Exception, match="already exists"):
        new(client, thread_id=thread)
    step = {"updates": [{"values": say("Filled in")["input"], "as_node": "model"}]}
    assert texts(client, new(client, graph_id="agent", supersteps=[step])) == ["Filled in"]

    before = client.threads.count()
    client.runs.wait(None, "agent", **say("Stateless"))
    assert client.threads.prune([copy])["pruned_count"] == 1
    assert (client.threads.count(), b"Stateless" in on_disk(folder / "data")) == (before - 1, False)


def a_stopped_thread_says_so_until_its_next_turn(client, cli, model, folder):
    stopped, asked = new(client), hanging(model)
    run = client.runs.create(stopped, "agent", **say("Stop me"))["run_id"]
    assert asked.wait(20)
    client.runs.cancel(stopped, run, wait=True)
    client.runs.wait(paused := new(client), "agent", **say("Pause me"), interrupt_before=["model"])
    for thread in (stopped, paused):
        until(lambda thread=thread: client.threads.get(thread)["status"] == "interrupted")
    assert client.threads.count(status="interrupted") == 2
    cli("--thread", stopped, "Go on")
    ask(client, paused, "Go on")
    assert client.threads.count(status="interrupted") == 0


def bad_input_spoils_only_its_own_run(client):
    thread = new(client)
    for messages in ([{"role": "nobody", "content": "Hi"}], [5], [{"content": "Hi"}], None):
        with pytest.raises(Exception, match="no message"):
            client.runs.wait(thread, "agent", input={"messages": messages})
    assert [each["content"] for each in ask(client, thread, "Hi")] == ["Hi", "Answer 1."]
    assert client.threads.search(limit=1)[0]["metadata"]["title"] == "Hi"


def no_secret_is_saved(client, cli, model, folder):
    ask(client, thread := new(client, metadata={"note": KEY}), f"{'x' * 45} {KEY}", context={"instructions": KEY})
    client.threads.update_state(thread, say(f"Also {KEY}")["input"], as_node="model")
    client.assistants.create("agent", context={"instructions": KEY})
    client.store.put_item(["notes"], "keys", {KEY: KEY})
    assert "holds a secret" in cli("--thread", KEY, "Hi").err
    assert texts(client, thread)[-1] == "Also [hidden]"
    assert KEY[:12].encode() not in on_disk(folder / "data")


def a_deletion_stops_the_run_on_either_side(client, cli, model, folder):
    for delete in (client.threads.delete, lambda thread: cli("threads", "delete", thread)):
        thread, asked = new(client), hanging(model)
        parts = client.runs.stream(thread, "agent", **say("Forget me"))
        next(parts)
        client.runs.create(thread, "agent", **say("Forget me too"))
        assert asked.wait(20)
        sent = len(model.bodies)
        delete(thread)
        assert b"Forget me" not in on_disk(folder / "data")
        assert "Too late" not in str(list(parts))
        until(lambda thread=thread: requests.get(f"{client.http.client.base_url}/threads/{thread}").status_code == 404)
        assert (len(model.bodies), b"Forget me" in on_disk(folder / "data")) == (sent, False)

    asked = hanging(model)
    with subprocess.Popen([*COMMAND, "--thread", "gone", "Forget me"], stderr=subprocess.PIPE, text=True) as terminal:
        assert asked.wait(60)
        client.threads.delete("gone")
        assert terminal.communicate(timeout=10)[1].strip() == "This conversation was deleted."
    assert b"Forget me" not in on_disk(folder / "data")


def deletions_at_once_take_only_their_own_threads(client, cli, model, folder):
    before, assistant = client.threads.count(), client.assistants.create("agent")["assistant_id"]
    doomed, kept = ([new(client) for _ in range(6)] for _ in range(2))
    with ThreadPoolExecutor(12) as pool:
        asking = [pool.submit(client.runs.wait, thread, assistant, **say("Keep me")) for thread in kept]
        list(pool.map(client.threads.delete, doomed))
    assert [each.result()["messages"][-1]["content"] for each in asking] == ["Answer 1."] * 6
    assert {each["thread_id"] for each in client.threads.search(limit=6)} == set(kept)
    client.assistants.delete(assistant, delete_threads=True)
    assert client.threads.count() == before


def a_deletion_in_the_terminal_takes_runs_and_crons(client, cli, model, folder):
    cli("--thread", "reused", "Old")
    client.runs.create("reused", "agent", **say("Forget me"), after_seconds=600)
    client.crons.create_for_thread("reused", "agent", schedule="0 7 29 2 *", **say("Forget me"))
    cli("threads", "delete", "reused")
    cli("--thread", "reused", "New")
    assert (client.crons.search(), client.runs.list("reused")) == ([], [])
    assert client.threads.get("reused")["status"] == "idle"


def a_withdrawn_question_leaves_nothing(client, cli, model, folder):
    run = client.runs.create(thread := new(client), "agent", **say("Deleted"), after_seconds=600)
    client.runs.delete(thread, run["run_id"])
    assert (client.threads.get(thread)["status"], client.threads.count(metadata={"title": "Deleted"})) == ("idle", 0)
    asked = hanging(model)
    client.runs.create(thread, "agent", **say("Rolled back"))
    assert asked.wait(20)
    ask(client, thread, "Instead", multitask_strategy="rollback")
    assert client.threads.get(thread)["metadata"]["title"] == "Instead"


@slow
def test_a_kill_loses_no_answer_and_repeats_no_write(tmp_path, model, plug_in, cli):
    plug_in({"python": {"bank": {"path": "bank.py", "include": ["pay"]}}}, bank_py=BANK)
    ledger = tmp_path / "ledger"
    with served(tmp_path) as (client, process):
        assistant = client.assistants.create("agent", context={"units": "imperial"})["assistant_id"]
        cron = client.crons.create("agent", schedule="0 7 29 2 *", **say("Rome"))["cron_id"]
        client.store.put_item(["notes"], "packing", {"text": "雨伞"})
        model.script = [calling(call("bank_pay", file=str(ledger), seconds=60))]
        client.runs.wait(paying := new(client), "agent", **say("Pay"))
        client.runs.create(paying, "agent", command=APPROVE)
        until(ledger.exists)
        threads = [new(client) for _ in range(10)]
        for thread in threads:
            ask(client, thread, "Hi")
        client.runs.create(queued := new(client), "agent", **say("Later"), after_seconds=2)
        process.kill()
    assert "bank_pay was cut off, so its outcome is unknown" in cli("threads", "show", paying).err
    with served(tmp_path) as (client, _):
        assert [texts(client, thread) for thread in threads] == [["Hi", "All right."]] * 10
        assert client.assistants.get(assistant)["context"] == {"units": "imperial"}
        assert [each["cron_id"] for each in client.crons.search()] == [cron]
        assert client.store.get_item(["notes"], "packing")["value"] == {"text": "雨伞"}

        assert client.threads.get_state(paying)["interrupts"] == []
        approved_again = client.runs.wait(client.threads.copy(paying)["thread_id"], "agent", command=APPROVE)
        for messages in (approved_again["messages"], ask(client, paying, "Did it work?")):
            assert "bank_pay was cut off, so its outcome is unknown" in messages[-1]["content"]
        assert "unknown" not in ask(client, paying, "Thanks")[-1]["content"]
        until(lambda: client.runs.list(queued, status="success"))
        assert texts(client, queued) == ["Later", "All right."]
    assert len(ledger.read_text().split()) == 1


@slow
def test_only_one_of_two_servers_starts_a_cron_or_a_queued_question(tmp_path, model):
    with served(tmp_path) as (first, _):
        first.crons.create("agent", schedule="0 7 29 2 *", **say("Rome"))
        first.runs.create(thread := new(first), "agent", **say("Later"), after_seconds=3600)
        with dev_server(tmp_path) as url:
            second = get_sync_client(url=url)
            assert (second.crons.search(), second.runs.list(thread)) == ([], [])
    with served(tmp_path) as (third, _):
        assert (len(third.crons.search()), len(third.runs.list(thread, status="pending"))) == (1, 1)


@slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_is_told_of_and_passes(tmp_path, model):
    with served(tmp_path) as (client, process):

        def set_room(size):
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        ask(client, thread := new(client), "Saved")
        model.script = [lambda body: time.sleep(0.5) or set_room(0) or "Not saved."]
        for attempt in (
            lambda: ask(client, thread, "It fills in mid-answer"),
            lambda: ask(client, thread, "It is full"),
            lambda: new(client),
            lambda: client.threads.update(thread, metadata={"title": "Renamed"}),
            lambda: client.threads.delete(thread),
            lambda: client.assistants.create("agent", name="Refused"),
        ):
            with pytest.raises(Exception, match="free space"):
                attempt()
        assert [each["metadata"]["title"] for each in client.threads.search()] == ["Saved"]
        set_room(resource.RLIM_INFINITY)
        assert "Refused" not in [each["name"] for each in client.assistants.search()]
        said = [each["content"] for each in ask(client, thread, "There is room")]
    assert said == ["Saved", "All right.", "It fills in mid-answer", "There is room", "All right."]


@slow
def test_langgraph_dev_shares_the_store_and_writes_nothing_else(tmp_path, model, cli, monkeypatch):
    monkeypatch.delenv("WEATHER_AGENT_DATA_DIR")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "unused"))
    (tmp_path / "config/weather-agent").mkdir(parents=True)
    (tmp_path / "config/weather-agent/.env").write_text("WEATHER_AGENT_DATA_DIR=../../data")
    cli("--thread", "trip", "From the terminal")
    with dev_server(tmp_path) as url:
        client = get_sync_client(url=url)
        ask(client, "trip", "From langgraph dev")
        client.store.put_item(["notes"], "packing", {"text": "雨伞"})
        time.sleep(0.5)
        before = on_disk(tmp_path / "data")
        time.sleep(6)  # Its scheduler wakes every five seconds.
        assert on_disk(tmp_path / "data") == before
        assert b"From langgraph dev" not in on_disk(tmp_path / ".langgraph_api")
    assert "> From langgraph dev" in cli("threads", "show", "trip").out


@slow
def test_the_server_can_ask_itself_but_nobody_can_pose_as_it(tmp_path, model):
    with serving(tmp_path) as (url, _):
        arguments = {"name": "weather-agent", "arguments": say("Hi")["input"]}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": arguments}
        accept = {"Accept": "application/json, text/event-stream"}
        assert "All right." in requests.post(f"{url}/mcp", json=request, headers=accept).text
        for path in ("/noauth/threads", "/threads"):
            assert requests.post(url + path, json={}, headers={"Host": "api"}).status_code == 400
