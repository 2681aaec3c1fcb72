"""The page in Chromium, on one real `weather-agent serve`."""

import json
import os
import resource
import threading
from types import SimpleNamespace

import pytest
import requests
from playwright.sync_api import expect

from tests.servers import serving, until
from tests.stand_ins.model import ModelServer, Reply, call, calling, refusal
from tests.stand_ins.server import Response
from tests.stand_ins.weather import WeatherServer
from tests.support import BANK, COMMAND, ROOT, UNUSUAL_TOOLS, confined, run, slow
from weather_agent.steps import NOTES

pytestmark = slow


@pytest.fixture(scope="module")
def servers(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("page")
    notes = {"path": str(ROOT / "examples/plugins/notes.py"), "include": ["add"]}
    bank = {"path": "bank.py", "include": ["pay"]}
    (folder / "plugins.json").write_text(
        json.dumps({"python": {"notes": notes, "my": {"path": "my.py"}, "bank": bank}})
    )
    (folder / "bank.py").write_text(BANK)
    (folder / "my.py").write_text(UNUSUAL_TOOLS)
    with ModelServer() as model, WeatherServer() as weather:
        environment = os.environ | confined(weather, folder) | {"OPENAI_BASE_URL": f"{model.url}/v1"}
        with serving(folder, "--plugins", "plugins.json", env=environment) as (url, process):
            yield SimpleNamespace(url=url, model=model, weather=weather, environment=environment, process=process)
    assert model.violations == []


@pytest.fixture(autouse=True)
def nothing_left_for_the_next_test(servers):
    """A run goes on without its page, and would take the next test's replies."""
    yield
    until(lambda: requests.post(f"{servers.url}/threads/search", json={"status": "busy"}).json() == [])
    servers.model.script.clear()
    servers.weather.canned.clear()


@pytest.fixture
def page(servers, open_page):
    return open_page(servers.url)


def send(page, question):
    expect(page.locator("#send")).to_be_visible()
    page.fill("#question", question)
    page.press("#question", "Enter")


def held(answer):
    """A reply, and the event that lets it go."""
    release = threading.Event()
    return lambda body: release.wait(60) and answer, release


def test_the_steps_on_the_responses_api(servers, open_page, tmp_path):
    servers.model.script = [calling(call(city="Oslo"), fields={"reasoning_content": "opaque"}), "It is **cold**."]
    environment = os.environ | confined(servers.weather, tmp_path) | {"OPENAI_BASE_URL": f"{servers.model.url}/v1"}
    with serving(tmp_path, "-o", "reasoning_effort", "low", env=environment) as (url, _):
        page = open_page(url)
        send(page, "Oslo?")
        expect(page.locator(".answer").first).to_have_text("It is cold.")
        page.get_by_text("How this was answered").click()
        shown = [
            '"name": "get_weather"',
            '"effort": "low"',
            "100 tokens",
            'city="Oslo"',
            "/v1/forecast",
            "It is **cold**.",
        ]
        expect(page.locator(".steps li")).to_contain_text(shown)


def test_a_question_a_follow_up_and_a_reload(servers, page):
    answer, release = held("**气温：**10~20°C，3~4级。")
    servers.model.script = [calling(call(city="北京")), answer, "Tomorrow is mild."]
    send(page, "北京今天天气怎么样？")
    card = page.locator(".card")
    for words in ("Beijing", "partly cloudy", "Humidity 55%", "Open-Meteo.com (CC BY 4.0)"):
        expect(card).to_contain_text(words)  # The model has not yet answered.
    expect(card.locator("tr")).to_have_count(5)
    assert len(card.locator("polyline").get_attribute("points").split()) == 24
    release.set()
    expect(page.locator(".answer").first).to_have_text("气温：10~20°C，3~4级。")

    page.get_by_text("How this was answered").click()
    expect(page.locator(".steps li")).to_have_count(6)
    expect(page.locator(".steps li").first).to_contain_text('"name": "get_weather"')

    send(page, "And tomorrow?")
    expect(page.locator("#turns")).to_contain_text("Tomorrow is mild.")
    assert len(servers.model.bodies[-1]["messages"]) == 6
    page.reload()
    expect(page.locator(".question")).to_have_text(["北京今天天气怎么样？", "And tomorrow?"])
    page.get_by_role("button", name="中文").click()
    expect(card).to_contain_text("西北风 3级")
    expect(page.locator("nav [aria-current]")).to_have_text("北京今天天气怎么样？")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("删除“北京今天天气怎么样？”").click()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("nav")).not_to_contain_text("北京今天天气怎么样？")


@pytest.mark.parametrize(
    ("date", "words"),
    [("usually in april", "not a forecast"), ("2025", "a mean of"), ("tomorrow 9am to 6pm", "09:00–18:00")],
)
def test_the_card_for_any_period(servers, page, date, words):
    servers.model.script = [calling(call(city="Oslo", date=date)), "So it is."]
    send(page, "And in Oslo?")
    expect(page.locator(".card")).to_contain_text(words, timeout=20_000)


def test_a_command_and_a_direct_answer(servers, page):
    servers.model.script = [calling(call("my_command", "1"), call(id="2", city="Oslo")), calling(call("my_direct"))]
    send(page, "Go")
    for _ in range(2):
        expect(page.locator(".answer").first).to_have_text("From the tool.")
        expect(page.locator("[data-status=done]")).to_have_count(3)
        page.get_by_text("How this was answered").click()
        expect(page.locator(".steps li").last).to_contain_text(NOTES["direct"].en)
        expect(page.locator("#turns")).not_to_contain_text("Stopped.")
        page.reload()


def test_an_ambiguous_place_by_keyboard_on_a_phone(servers, open_page):
    page = open_page(servers.url, locale="zh-CN", viewport={"width": 360, "height": 700})
    servers.model.script = [
        calling(call(city="Springfield")),
        "哪一个？",
        lambda body: calling(call(city=body["messages"][-1]["content"], days=16)),
    ]
    send(page, "Springfield")
    expect(page.locator("#send")).to_be_visible()
    choice = page.get_by_role("group", name="是哪个地方？").get_by_role("button", name="伊利诺")
    expect(page.locator("#turns")).to_contain_text("哪一个？")
    expect(page.locator("#send")).to_be_visible()
    choice.press("Enter")
    expect(page.locator(".card h3")).to_contain_text("伊利诺")
    assert page.evaluate("[document.body, scroller].every((each) => each.scrollWidth <= innerWidth)")
    page.get_by_role("button", name="对话列表").click()
    expect(page.get_by_role("button", name="新对话")).to_be_visible()


def test_approval_survives_a_reload(servers, page):
    servers.model.script = [calling(call("notes_add", text="Milk"), call("notes_add", "2", text="Eggs")), "Done."]
    send(page, "Take two notes")
    expect(page.locator(".approval")).to_have_count(2)
    page.reload()
    page.locator(".approval", has_text="Eggs").get_by_role("button", name="Reject").click()
    page.locator(".approval", has_text="Milk").get_by_role("button", name="Approve").click()
    expect(page.locator(".answer").first).to_have_text("Done.")
    milk, eggs = (each["content"] for each in servers.model.bodies[-1]["messages"][-2:])
    assert (milk, "rejected" in eggs) == ("Noted, as number 1.", True)


def test_stop_and_go_on(servers, page):
    servers.model.script = [Reply("Half of an answer", ending="hang"), "A whole one."]
    send(page, "First")
    expect(page.locator("#turns")).to_contain_text("Half of an answer")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator(".answer")).to_have_text("Stopped.")
    expect(page.locator("#problem")).to_be_hidden()
    send(page, "Second")
    expect(page.locator("#turns")).to_contain_text("A whole one.")


def test_a_reload_in_the_middle_of_a_run(servers, page):
    answer, release = held("Worth the wait.")
    servers.model.script = [calling(call(city="Oslo")), answer]
    send(page, "Oslo?")
    expect(page.locator(".card")).to_be_visible()
    page.reload()
    expect(page.locator("#stop")).to_be_visible()
    release.set()
    expect(page.locator("#turns")).to_contain_text("Worth the wait.")
    expect(page.locator(".card")).to_have_count(1)


def test_a_retry_replaces_the_abandoned_text(servers, page):
    servers.model.script = [Reply("Abandoned words", ending="reset"), "The real answer."]
    send(page, "Hello")
    expect(page.locator("#turns")).to_contain_text("The real answer.")
    expect(page.locator("#turns")).not_to_contain_text("Abandoned")


def test_failures_say_what_to_do(servers, page):
    servers.weather.canned["/"] = Response(status=503)
    servers.model.script = [calling(call(city="Lima")), refusal(401)]
    send(page, "Lima?")
    expect(page.locator("#turns .error")).to_contain_text(["try again later", "Check OPENAI_API_KEY"])
    expect(page.locator(".card")).to_have_count(0)

    page.route("**/runs/stream", lambda route: route.abort())
    send(page, "Not lost")
    expect(page.locator("#problem")).to_contain_text("Check that it is running")
    expect(page.locator("#question")).to_have_value("Not lost")


def test_hostile_text_stays_text(servers, page):
    markup = '<img src="http://127.0.0.1:9/a" onerror="window.ran=1"><script>window.ran=1</script>'
    links = "![leak](http://127.0.0.1:9/b) [click](javascript:window.ran=1) [api](/threads) [fine](https://example.com)"
    alert = {"event": markup, "description": markup, "senderName": markup, "severity": "Severe", "status": "Actual"}
    servers.weather.canned["/alerts/active"] = {"features": [{"properties": alert | {"messageType": "Alert"}}]}
    calls = call(city=markup[:60]), call("get_weather_alerts", "2", city="Miami"), call("notes_add", "3", text=markup)
    servers.model.script = [calling(*calls), f"{markup}\n\n{links}"]
    send(page, markup)
    page.get_by_role("button", name="Reject").click()
    expect(page.locator(".answer").first).to_contain_text(markup)
    page.get_by_text("How this was answered").click()
    for place in (".question", ".warning"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("main :is(img, script), nav :is(img, script)").count() == 0
    expect(page.locator(".steps")).to_contain_text("onerror")
    expect(page.locator(".answer a[href]")).to_have_text(["http://127.0.0.1:9/a", "fine"])
    assert page.evaluate("window.ran") is None


def test_enter_does_not_send_while_composing(page):
    page.fill("#question", "bei")
    page.dispatch_event("#question", "keydown", {"key": "Enter", "isComposing": True})
    page.dispatch_event("#question", "keydown", {"key": "Enter", "keyCode": 229})
    page.press("#question", "Shift+Enter")
    expect(page.locator("#question")).to_have_value("bei\n")
    expect(page.locator(".question")).to_have_count(0)


def test_a_conversation_goes_on_from_the_terminal(servers, open_page):
    def in_the_terminal(question):
        assert run(*COMMAND, "--thread", "trip", question, env=servers.environment).returncode == 0

    in_the_terminal("Begun in the terminal")
    page = open_page(servers.url)
    page.get_by_role("link", name="Begun in the terminal").click()
    expect(page.locator(".question")).to_have_count(1)
    servers.model.script = ["From the page."]
    send(page, "And on")
    expect(page.locator("#turns")).to_contain_text("From the page.")
    in_the_terminal("And back")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".question")).to_have_text(["Begun in the terminal", "And on", "And back"])


def test_a_write_that_is_cut_off_is_of_unknown_outcome(servers, page, tmp_path):
    servers.model.script = [calling(call("bank_pay", file=str(tmp_path / "ledger"), seconds=20))]
    send(page, "Pay")
    page.get_by_role("button", name="Approve").click()
    until((tmp_path / "ledger").exists)
    page.get_by_role("button", name="Stop", exact=True).click()
    for _ in ("at once", "after a reload"):
        expect(page.locator("#turns")).to_contain_text("bank_pay was cut off, so its outcome is unknown")
        page.reload()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_an_answer_that_is_not_saved_says_so(servers, page):
    def set_room(size):
        resource.prlimit(servers.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    servers.model.script = [lambda body: set_room(0) or "Not saved."]
    try:
        send(page, "Hi")
        expect(page.locator("#problem")).to_contain_text("free space")
    finally:
        set_room(resource.RLIM_INFINITY)
