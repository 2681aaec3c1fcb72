"""Two Aegra instances on real PostgreSQL and Redis."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests
from langgraph_sdk import get_sync_client
from playwright.sync_api import expect

from tests.servers import aegra, databases, free_port, running, until
from tests.stand_ins.model import Reply, call, calling
from tests.support import APPROVE, BANK, KEY, run, say, texts

ANA, BO = "ana-0123456789abcdef", "bo-0123456789abcdefg"
QUICK_RECOVERY = {"LEASE_DURATION_SECONDS": "7", "HEARTBEAT_INTERVAL_SECONDS": "1", "REAPER_INTERVAL_SECONDS": "1"}


def stream(client, thread, **request):
    parts = list(client.runs.stream(thread, "agent", stream_mode="updates", **request))
    assert "error" not in [part.event for part in parts], parts


def test_it_refuses_to_start_without_tokens(installed, tmp_path):
    result = run(*aegra(installed, str(free_port())), cwd=tmp_path)
    assert (result.returncode, "Set WEATHER_AGENT_TOKENS" in result.stderr) == (1, True)


def test_two_instances(installed, tmp_path, model, plug_in, open_page):
    bank = {"path": "bank.py", "include": ["pay"]}
    plug_in({"python": {"bank": bank, "trusted": bank | {"trust": True}}}, bank_py=BANK)
    with databases(installed("servers/bin")) as addresses, ExitStack() as stack:
        environment = os.environ | addresses | QUICK_RECOVERY | {"WEATHER_AGENT_TOKENS": f"ana:{ANA}, bo:{BO}"}
        urls = {}
        for port in (str(free_port()), str(free_port())):
            url, log = f"http://127.0.0.1:{port}", tmp_path / f"{port}.log"
            started = running(aegra(installed, port), f"{url}/ready", log, cwd=tmp_path, env=environment)
            urls[stack.enter_context(started).pid] = url
        clients = {pid: get_sync_client(url=url, api_key=None, headers=bearer(ANA)) for pid, url in urls.items()}
        one, other = clients.values()

        thread = a_conversation_moves(one, other, model)
        only_its_owner_reaches_it(url, thread)
        messages_sent_at_once_are_all_kept(one, other, model)
        the_page_signs_in(open_page(url), model)
        no_secret_is_saved(one)
        runs_outlive_a_kill(clients, model, tmp_path)
    assert not [log for log in tmp_path.glob("*.log") if ANA in log.read_text()]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def a_conversation_moves(one, other, model):
    thread = one.threads.create()["thread_id"]
    model.script = [calling(call(city="北京")), "First answer.", "Second answer."]
    stream(one, thread, **say("北京？"))
    stream(other, thread, **say("明天呢？"))
    assert texts(one, thread)[-3:] == ["First answer.", "明天呢？", "Second answer."]
    assert len(model.bodies[-1]["messages"]) == 6
    return thread


def only_its_owner_reaches_it(url, thread):
    for path in (f"/threads/{thread}/state", "/assistants", "/info", "/openapi.json", "/health"):
        assert {requests.get(url + path, headers=each).status_code for each in ({}, bearer("wrong"))} == {401}
    for path in ("", "/state", "/history"):
        assert requests.get(f"{url}/threads/{thread}{path}", headers=bearer(BO)).status_code == 404
    intrusion = {"assistant_id": "agent", **say("What did she ask?")}
    assert requests.post(f"{url}/threads/{thread}/runs", json=intrusion, headers=bearer(BO)).status_code == 404
    assert requests.delete(f"{url}/threads/{thread}", headers=bearer(BO)).status_code == 404
    assert requests.post(f"{url}/threads/search", json={}, headers=bearer(BO)).json() == []
    assert requests.get(f"{url}/threads/{thread}", headers={"X-Api-Key": ANA}).status_code == 200
    assert requests.get(f"{url}/threads/{thread}", headers=bearer(ANA) | {"Host": "evil.test"}).status_code == 400


def messages_sent_at_once_are_all_kept(one, other, model):
    thread, questions = one.threads.create()["thread_id"], list("ABCDEF")
    model.script = [lambda body: time.sleep(0.3) or f"{body['messages'][-1]['content']}."] * len(questions)
    with ThreadPoolExecutor(len(questions)) as pool:
        list(pool.map(lambda client, text: stream(client, thread, **say(text)), [one, other] * 3, questions))
    saved = texts(one, thread)
    assert (sorted(saved[::2]), saved[1::2]) == (questions, [f"{question}." for question in saved[::2]])


def the_page_signs_in(page, model):
    for token, outcome in (("错误", "#refused"), (BO, "#examples")):
        page.get_by_label("Token", exact=True).fill(token)
        page.keyboard.press("Enter")
        expect(page.locator(outcome)).to_be_visible()
    model.script = [
        calling(call(city="Oslo")),
        calling(call("bank_pay", file="unused")),
        "Not paid.",
        Reply("Half", ending="hang"),
    ]
    page.get_by_role("button", name="Tokyo this weekend").click()
    expect(page.locator(".card.weather")).to_contain_text("Oslo")
    page.get_by_role("button", name="Reject").click()
    expect(page.locator("#turns")).to_contain_text("Not paid.")
    page.reload()
    expect(page.locator("nav a")).to_have_text(["Tokyo this weekend"])
    expect(page.locator("#turns")).to_contain_text("Not paid.")
    page.fill("#question", "More")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#turns")).to_contain_text("Half")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator("#turns")).to_contain_text("Stopped.")
    expect(page.locator("#problem")).to_be_hidden()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("dialog")).to_be_visible()


def no_secret_is_saved(client):
    thread = client.threads.create(metadata={"note": KEY})["thread_id"]
    stream(client, thread, **say(f"Is {KEY} mine?"), context={"instructions": KEY})
    saved = [client.threads.get(thread), client.runs.list(thread), client.threads.get_history(thread)]
    assert (KEY in str(saved), texts(client, thread)[0]) == (False, "Is [hidden] mine?")


def runs_outlive_a_kill(clients, model, folder):
    """One kill cuts off two writes and a question. One write's run is recovered. In the others, the user asks again."""
    client, payments = next(iter(clients.values())), {}
    for number in range(3):  # So that one instance has two.
        thread, ledger = client.threads.create()["thread_id"], folder / f"ledger{number}"
        model.script = [calling(call("bank_pay", file=str(ledger), seconds=25))]
        stream(client, thread, **say("Pay"))
        run_id = client.runs.create(thread, "agent", command=APPROVE)["run_id"]
        pid = int(until(lambda ledger=ledger: ledger.exists() and ledger.read_text()))
        payments.setdefault(pid, []).append((thread, run_id, ledger))
    pid = max(payments, key=lambda each: len(payments[each]))
    (left, _, ledger), (asked_again, late_run, other_ledger), *_ = payments[pid]
    survivor = next(client for each, client in clients.items() if each != pid)
    unanswered, late_question = a_question_that_hangs_on(pid, client, model, folder)
    model.otherwise = "Please check."
    os.killpg(pid, signal.SIGKILL)
    time.sleep(1)  # Until Redis sees that it is gone. A run that is handed to it waits two minutes.
    for thread in (asked_again, unanswered):
        stream(survivor, thread, **say("Hello?"))

    until(lambda: len(texts(survivor, left)) == 4)
    question, _, result, answer = texts(survivor, left)
    assert (question, "outcome is unknown" in result, answer.startswith("Please check.")) == ("Pay", True, True)
    until(lambda: has_ended(survivor, asked_again, late_run) and has_ended(survivor, unanswered, late_question))
    assert texts(survivor, unanswered)[3:] == ["Hello?", "Please check."]
    *earlier, answer = texts(survivor, asked_again)
    assert (earlier, "outcome is unknown" in answer) == (["Pay", "", "Hello?"], True)
    assert [len(each.read_text().split()) for each in (ledger, other_ledger)] == [1, 1]


def a_question_that_hangs_on(pid, client, model, folder):
    """Either instance may take a run, so this asks until that one does. Returns the thread and the run."""
    while True:
        thread, asked = client.threads.create()["thread_id"], threading.Event()
        model.script = [calling(call("trusted_pay", file=str(folder / thread)))]
        model.script.append(lambda body, asked=asked: asked.set() or time.sleep(20) or "Too late.")
        run_id = client.runs.create(thread, "agent", **say("Slow"))["run_id"]
        assert asked.wait(30)
        if int((folder / thread).read_text()) == pid:
            return thread, run_id


def has_ended(client, thread, run_id):
    return client.runs.get(thread, run_id)["status"] not in ("pending", "running")
