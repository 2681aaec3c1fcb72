"""What each way in adds to a turn, with no delays and made-up weather. The figures are wall milliseconds.

uv run python -m benchmarks.doors [DOOR…]

Aegra runs only if WEATHER_AGENT_TEST_PROGRAMS names the folder that .ci/run fills, and the page only with Chromium.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from langgraph.checkpoint.memory import InMemorySaver
from langgraph_sdk import get_sync_client

from benchmarks.peers import Ask
from benchmarks.stage import ANSWER, CITIES, COMMAND, QUESTION, staged
from benchmarks.timing import side_by_side
from graphs import build_graph
from tests import servers

Door = Iterator[Callable[[], Ask]]
"""Yields a function that begins a conversation."""

TEN_CITIES = "、".join(CITIES) + "今天天气怎么样？"
ROUNDS, LONG_THREAD = 7, 100
PROGRAMS = os.environ.get("WEATHER_AGENT_TEST_PROGRAMS")
TOKEN = "benchmark-0123456789"


def _input(question: str) -> Any:
    return {"messages": [{"role": "user", "content": question}]}


def _folder() -> Path:
    return Path(os.environ["WEATHER_AGENT_DATA_DIR"])


@contextmanager
def python(method: str, **options: Any) -> Door:
    graph = build_graph(checkpointer=InMemorySaver())

    async def finish(running: Any) -> Any:
        return await running if method == "ainvoke" else [part async for part in running][-1]

    def ask(thread: str, question: str) -> str:
        result = getattr(graph, method)(_input(question), {"configurable": {"thread_id": thread}}, **options)
        result = runner.run(finish(result)) if method.startswith("a") else result
        result = list(result)[-1] if method == "stream" else result
        state = result[1] if isinstance(result, tuple) else result["data"]["output"] if "data" in result else result
        return str(state["messages"][-1].text)

    with asyncio.Runner() as runner:
        yield lambda: partial(ask, uuid4().hex)


@contextmanager
def command_line() -> Door:
    def ask(thread: str, question: str) -> str:
        command = [COMMAND, "--thread", thread, question]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.strip()

    yield lambda: partial(ask, uuid4().hex)


def _over_http(url: str) -> Callable[[], Ask]:
    client = get_sync_client(url=url, api_key=TOKEN)

    def ask(thread: str, question: str) -> str:
        parts = client.runs.stream(thread, "agent", input=_input(question), stream_mode=["messages-tuple", "updates"])
        return str([part.data for part in parts if part.event == "updates"][-1]["model"]["messages"][0]["content"])

    return lambda: partial(ask, client.threads.create()["thread_id"])


@contextmanager
def langgraph_dev() -> Door:
    with servers.dev_server(_folder()) as url:
        yield _over_http(url)


@contextmanager
def serve() -> Door:
    with servers.serving(_folder()) as (url, _):
        yield _over_http(url)


@contextmanager
def page() -> Door:
    from playwright.sync_api import sync_playwright

    send = """async (question) => {
        const count = document.querySelectorAll(".turn").length;
        document.querySelector("#question").value = question;
        document.querySelector("#send").click();
        const turn = () => document.querySelectorAll(".turn")[count];
        while (!turn() || turn().ariaBusy || document.querySelector("#send").hidden) {
            await new Promise(requestAnimationFrame);
        }
        return turn().querySelector(".body .answer").textContent.trim();
    }"""

    def begin() -> Ask:
        tab = browser.new_page()
        tab.goto(url)
        tab.wait_for_selector("#examples button")
        return partial(tab.evaluate, send)

    with servers.serving(_folder()) as (url, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield begin


@contextmanager
def aegra() -> Door:
    programs, port = Path(PROGRAMS or ""), str(servers.free_port())
    url, command = f"http://127.0.0.1:{port}", servers.aegra(programs.joinpath, port)
    with servers.databases(programs / "servers/bin") as addresses:
        environment = os.environ | addresses | {"WEATHER_AGENT_TOKENS": f"user:{TOKEN}"}
        with servers.running(command, f"{url}/ready", _folder() / "log", cwd=_folder(), env=environment):
            yield _over_http(url)


DOORS: dict[str, Callable[[], AbstractContextManager[Callable[[], Ask]]]] = {
    "invoke": partial(python, "invoke"),
    "ainvoke": partial(python, "ainvoke"),
    "stream": partial(python, "stream", stream_mode=["messages", "values"]),
    "astream": partial(python, "astream", stream_mode=["messages", "values"]),
    "astream_events": partial(python, "astream_events"),
    "command": command_line,
    "dev": langgraph_dev,
    "serve": serve,
    **({"page": page} if shutil.which("chromium") else {}),
    **({"aegra": aegra} if PROGRAMS else {}),
}


def measure(begin: Callable[[], Ask]) -> dict[str, float]:
    def turn(conversations: list[Ask], question: str) -> None:
        assert conversations.pop()(question) == ANSWER

    long = begin()
    for _ in range(LONG_THREAD):
        long(QUESTION)
    tasks = {
        "one": partial(turn, [begin() for _ in range(ROUNDS + 1)], QUESTION),
        "ten": partial(turn, [begin() for _ in range(ROUNDS + 1)], TEN_CITIES),
        "long": partial(turn, [long] * (ROUNDS + 1), QUESTION),
    }
    return side_by_side(tasks, ROUNDS, time.perf_counter)


if __name__ == "__main__":
    print(f"| Way in | One city | Ten cities | After {LONG_THREAD} turns |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or DOORS:
        with staged(0, 0), DOORS[name]() as door:
            print(f"| {name} |", *(f"{ms:,.0f} |" for ms in measure(door).values()), flush=True)
