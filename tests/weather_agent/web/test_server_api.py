"""The store stands in for the server's own storage, so a client must see no difference. One script runs on both."""

import os
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from urllib.parse import urlsplit

import psutil
import requests
from langgraph_sdk import get_sync_client

from tests.servers import free_port, running, serving, until
from tests.support import run, say, slow, texts

PLAIN_SERVER = """
import sys
from langgraph_api.cli import run_server
run_server("127.0.0.1", int(sys.argv[1]), graphs={"agent": "graphs.served:graph"}, disable_persistence=True,
           n_jobs_per_worker=4, allow_blocking=True)
"""
A, B, C, MISSING = (f"00000000-0000-4000-8000-00000000000{number}" for number in range(1, 5))
NO_CHECK = {"LANGGRAPH_NO_VERSION_CHECK": "true"}
RUN = {"assistant_id": "agent", **say("Hi")}
OLDEST_FIRST = {"sort_by": "created_at", "sort_order": "asc", "select": ["thread_id", "status"]}


def observed(url):
    """What a client is told, but for times, made-up ids and the title that we add."""
    seen = []

    def send(method, path, body=None, pick=lambda reply: None):
        reply = requests.request(method, url + path, json=body)
        content = reply.json() if reply.ok and reply.content.strip() else None
        seen.append((method, re.sub(r"/(?!0{8})[\w-]{36}", "/ID", path), reply.status_code, content and pick(content)))
        return content

    def whole(reply):
        return reply

    def statuses(runs):
        return [run["status"] for run in runs]

    def last_text(state):
        return state["messages"][-1]["content"]

    def summary(thread):
        metadata = {key: value for key, value in thread["metadata"].items() if key != "title"}
        units = thread["config"].get("configurable", {}).get("units")
        return metadata, thread["status"], units, len((thread["values"] or {}).get("messages", []))

    send("POST", "/threads", {"thread_id": A, "metadata": {"tags": ["x", "y"], "who": {"id": 1, "n": 2}}}, summary)
    send("POST", "/threads", {"thread_id": A})
    send("POST", "/threads", {"thread_id": A, "if_exists": "do_nothing", "metadata": {"late": 1}}, summary)
    send("GET", f"/threads/{A}/state", pick=lambda state: state["values"])
    time.sleep(0.01)
    middle = datetime.now(UTC).isoformat()
    time.sleep(0.01)
    send("POST", f"/threads/{B}/runs/wait", RUN | {"if_not_exists": "create", "metadata": {"from": "run"}}, last_text)
    send("POST", f"/threads/{A}/runs/wait", RUN | {"config": {"configurable": {"units": "imperial"}}}, last_text)
    send("POST", f"/threads/{A}/runs/wait", RUN, last_text)
    send("POST", f"/threads/{C}/runs/wait", RUN | {"if_not_exists": "create", "interrupt_before": ["model"]})
    send("PATCH", f"/threads/{B}", {"metadata": {"tags": ["y"]}}, summary)
    for thread in (A, B, C):
        send("GET", f"/threads/{thread}", pick=summary)

    for query in (
        {},
        {"metadata": {"tags": ["x"]}},
        {"metadata": {"who": {"id": 1}}},
        {"metadata_any": [{"from": "run"}, {"who": {"n": 2}}]},
        {"exclude_metadata": {"tags": ["y"]}},
        {"status": "interrupted"},
        {"values": {"messages": [{"content": "All right."}]}},
        {"created_after": middle},
        {"created_before": middle},
    ):
        send("POST", "/threads/search", OLDEST_FIRST | query, whole)
        send("POST", "/threads/count", query, whole)
    send("POST", "/threads/search", OLDEST_FIRST | {"ids": [C, A, MISSING]}, whole)
    send("POST", "/threads/search", OLDEST_FIRST | {"limit": 1, "offset": 1}, whole)
    send("POST", "/threads/search", OLDEST_FIRST | {"extract": {"last": "values.messages[-1].content"}}, whole)

    later = send("POST", f"/threads/{A}/runs", RUN | {"after_seconds": 600})["run_id"]
    send("GET", f"/threads/{A}", pick=summary)
    send("POST", f"/threads/{A}/runs", RUN | {"multitask_strategy": "reject"})
    send("POST", f"/threads/{A}/state", {"values": RUN["input"]})
    send("POST", f"/threads/{A}/runs/{later}/cancel")
    first = send("GET", f"/threads/{A}/runs", pick=statuses)[-1]["run_id"]
    send("GET", f"/threads/{A}/runs?status=success&limit=1&offset=1&select=status", pick=whole)
    send("GET", f"/threads/{A}/runs/{first}/join", pick=last_text)
    send("DELETE", f"/threads/{A}/runs/{later}")
    send("GET", f"/threads/{A}/runs/{later}")
    send("POST", f"/threads/{A}/history", {"limit": 3}, len)
    copy = send("POST", f"/threads/{A}/copy")["thread_id"]
    send("GET", f"/threads/{copy}/state", pick=lambda state: len(state["values"]["messages"]))

    send("POST", "/runs/wait", RUN, last_text)
    send("POST", "/runs/wait", RUN | {"on_completion": "keep"}, last_text)
    send("POST", "/threads/prune", {"thread_ids": [copy, C]}, whole)
    send("DELETE", f"/threads/{B}")
    send("POST", "/threads/count", {}, whole)
    for thread in (B, MISSING):
        for method, rest, body in (
            ("GET", "", None),
            ("PATCH", "", {"metadata": {}}),
            ("DELETE", "", None),
            ("GET", "/state", None),
            ("POST", "/copy", None),
            ("GET", "/runs", None),
            ("GET", f"/runs/{MISSING}", None),
            ("POST", "/runs", RUN),
            ("POST", "/runs/crons", RUN | {"schedule": "0 7 * * *"}),
        ):
            send(method, f"/threads/{thread}{rest}", body)
    return seen


@slow
def test_a_client_sees_what_the_plain_server_shows(tmp_path, model):
    port, environment = free_port(), os.environ | NO_CHECK
    command, plain = [sys.executable, "-c", PLAIN_SERVER, str(port)], f"http://127.0.0.1:{port}"
    with running(command, f"{plain}/ok", tmp_path / "plain.log", cwd=tmp_path, env=environment):
        expected = observed(plain)
    with serving(tmp_path) as (url, _):
        assert [pair for pair in zip(observed(url), expected, strict=True) if pair[0] != pair[1]] == []


@slow
def test_a_thread_that_has_left_the_core_keeps_its_runs_its_config_and_its_cron(tmp_path, model):
    with serving(tmp_path) as (url, _):
        client = get_sync_client(url=url)
        client.runs.wait(A, "agent", **say("First"), config={"configurable": {"mine": 1}}, if_not_exists="create")
        client.crons.create_for_thread(client.threads.create()["thread_id"], "agent", schedule="0 7 29 2 *", **say("?"))
        for _ in range(52):
            client.runs.wait(client.threads.create()["thread_id"], "agent", **say("Hi"))
        (run,) = client.runs.list(A)
        assert client.runs.join(A, run["run_id"])["messages"][0]["content"] == "First"
        assert [part.data["status"] for part in client.runs.join_stream(A, run["run_id"])] == ["success"]
        again = client.runs.create(A, "agent", **say("Second"))
        client.runs.join(A, again["run_id"])
        assert (again["kwargs"]["config"]["configurable"]["mine"], texts(client, A)[::2]) == (1, ["First", "Second"])
        assert len(client.crons.search()) == 1


@slow
def test_a_rollback_at_any_moment_takes_all_of_the_run_or_none(tmp_path, model):
    def questions_and_runs(delay):
        thread = client.threads.create()["thread_id"]
        run = client.runs.create(thread, "agent", **say("Withdrawn"))["run_id"]
        time.sleep(delay)
        requests.post(f"{url}/threads/{thread}/runs/{run}/cancel?action=rollback")
        client.runs.wait(thread, "agent", **say("Next"))
        return tuple(texts(client, thread)[::2]), len(client.runs.list(thread))

    with serving(tmp_path) as (url, _), ThreadPoolExecutor(4) as pool:
        client = get_sync_client(url=url)
        outcomes = set(pool.map(questions_and_runs, [step / 500 for step in range(100)]))
    assert outcomes <= {(("Next",), 1), (("Withdrawn", "Next"), 2)}


@slow
def test_it_listens_on_no_port_but_the_one_asked_for(tmp_path):
    with serving(tmp_path) as (url, process):
        sockets = psutil.Process(process.pid).net_connections("tcp")
    assert [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN] == [urlsplit(url).port]


@slow
def test_a_sign_in_is_refused_since_the_store_would_not_keep_users_apart(tmp_path):
    (tmp_path / "sign_in.py").write_text(
        "from langgraph_sdk import Auth\nauth = Auth()\n@auth.authenticate\nasync def anyone(): return 'anyone'"
    )
    options = "http={'app': 'weather_agent.web.local:app'}, auth={'path': './sign_in.py:auth'}, allow_blocking"
    script, environment = PLAIN_SERVER.replace("allow_blocking", options), os.environ | NO_CHECK
    result = run(sys.executable, "-c", script, str(free_port()), cwd=tmp_path, env=environment)
    assert (result.returncode, "Take `auth` out of langgraph.json" in result.stderr) == (1, True)


@slow
def test_edits_outlive_ctrl_c_in_mid_answer(tmp_path, model):
    with serving(tmp_path) as (url, process):
        client = get_sync_client(url=url)
        kept, gone = (client.assistants.create("agent", context={"home": "Oslo"})["assistant_id"] for _ in range(2))
        for home in ("Rome", "Lima"):
            client.assistants.set_latest(kept, 1)
            client.assistants.update(kept, context={"home": home}, metadata={home: True})
        client.assistants.set_latest(kept, 2)
        crons = [client.crons.create(each, schedule="0 7 29 2 *", **say("?"))["cron_id"] for each in (kept, kept, gone)]
        client.crons.update(crons[0], schedule="0 8 29 2 *", enabled=False)
        client.crons.delete(crons[1])
        client.assistants.delete(gone)
        asked = threading.Event()
        model.script = [lambda body: (asked.set(), model.closing.wait(60), "Too late.")[-1]]
        parts = client.runs.stream(A, "agent", **say("Cut off"), if_not_exists="create")
        next(parts)
        client.runs.delete(A, client.runs.create(A, "agent", **say("Withdrawn"))["run_id"])
        client.runs.create(A, "agent", **say("Queued"))
        assert asked.wait(20)
        os.killpg(process.pid, signal.SIGINT)
        process.wait(20)
    assert "Traceback" not in (tmp_path / "log").read_text()
    with serving(tmp_path) as (url, _):
        client = get_sync_client(url=url)
        assert (client.assistants.get(kept)["context"], client.assistants.count()) == ({"home": "Rome"}, 2)
        versions = [(each["context"]["home"], *each["metadata"]) for each in client.assistants.get_versions(kept)]
        assert versions == [("Lima", "Lima"), ("Rome", "Rome"), ("Oslo",)]
        assert [(each["schedule"], each["enabled"]) for each in client.crons.search()] == [("0 8 29 2 *", False)]
        until(lambda: client.runs.list(A, status="success"))
        assert texts(client, A) == ["Cut off", "Queued", "All right."]
