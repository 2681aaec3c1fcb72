"""The product beside its peers, against the speed targets. Delays are simulated, and the weather is made up.

uv run --group peers python -m benchmarks.speed [answers] [cpu] [long_thread] [crowd] [cold]
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.checkpoint.sqlite import SqliteSaver

from agent.client.schemas import portable
from agent.weather.prompt import WEATHER_PROMPT
from benchmarks.peers import PEERS, Ask, through
from benchmarks.stage import ANSWER, CITIES, COMMAND, QUESTION, staged
from benchmarks.textbook import textbook_loop
from benchmarks.timing import side_by_side
from graphs import build_graph
from tools import WEATHER_TOOLS
from tools.weather.services.cache import forget

MODEL_DELAY, WEATHER_DELAY = 0.5, 0.2
Rows = Iterator[str]


def row(measure: str, value: float, detail: str, *, most: float | None = None, least: float | None = None) -> str:
    target = f"≤ {most:g}" if most else f"≥ {least:g}" if least else "none"
    missed = (most and value > most) or (least and value < least)
    return f"| {measure} | {value:,.4g} | {target}{' **missed**' if missed else ''} | {detail} |"


def asking(ask: Ask, question: str = QUESTION, *, cached: bool = True) -> Callable[[], None]:
    def task() -> None:
        if not cached:
            forget()
        assert ask(question) == ANSWER

    return task


def answers() -> Rows:
    with staged(MODEL_DELAY, WEATHER_DELAY) as stage:
        usual = through(build_graph())
        with patch.dict(os.environ, WEATHER_AGENT_FAST="1"):
            fast = through(build_graph())
        peers = {peer.__name__: asking(peer()) for peer in PEERS}
        ours = {
            "usual": asking(usual, cached=False),
            "three": asking(usual, "北京、上海和广州今天天气怎么样？", cached=False),
            "fast": asking(fast, cached=False),
            "cached": asking(fast),
        }
        ms = side_by_side(peers | ours, 7, time.perf_counter)
        stage.counts()
        fast(QUESTION)
        requests = stage.counts()["model_requests"]
    best = min(ms[name] for name in peers)
    yield row("Best peer, ms", best, ", ".join(f"{name} {ms[name]:.0f}" for name in peers))
    yield row("Whole answer ÷ two model calls", ms["usual"] / 2000 / MODEL_DELAY, f"{ms['usual']:.0f} ms", most=1.04)
    yield row("Times as fast as the best peer", best / ms["usual"], "nothing cached", least=1.35)
    yield row("The same with `fast`", best / ms["fast"], f"{ms['fast']:.0f} ms", least=1.9)
    yield row("The same with `fast`, cached", best / ms["cached"], f"{ms['cached']:.0f} ms", least=2.6)
    yield row("Model requests with `fast`", requests, "", most=1)
    yield row("Three cities ÷ one", ms["three"] / ms["usual"], f"{ms['three']:.0f} ms", most=1.1)
    schemas = json.dumps(list(map(convert_to_openai_tool, map(portable, WEATHER_TOOLS))), ensure_ascii=False)
    yield row("Prompt and schemas, characters", len(WEATHER_PROMPT) + len(schemas), "", most=3000)


def cpu() -> Rows:
    with staged(0, 0):
        tasks = {"ours": asking(through(build_graph())), "textbook": asking(through(textbook_loop()))}
        ms = side_by_side(tasks, 300, time.process_time)
    yield row("CPU for a turn ÷ textbook", ms["ours"] / ms["textbook"], _both(ms, "ms"), most=1.25)


def long_thread() -> Rows:
    with staged(0, 0) as stage:
        folder = Path(os.environ["WEATHER_AGENT_DATA_DIR"])
        with (
            SqliteSaver.from_conn_string(str(folder / "ours")) as ours,
            SqliteSaver.from_conn_string(str(folder / "textbook")) as theirs,
        ):
            graphs = {"textbook": textbook_loop(theirs), "ours": build_graph(checkpointer=ours)}
            tasks = {name: asking(through(graph.with_config(thread_id="long"))) for name, graph in graphs.items()}
            sizes, stored = [], []
            for turns in (20, 80, 90, 10):
                ms = side_by_side(tasks, turns - 1, time.process_time)
                sizes.append(stage.counts()["request_characters"])
                query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                stored.append(ours.conn.execute(query).fetchone()[0] / 1e6)
    yield row("CPU at turn 200 ÷ textbook", ms["ours"] / ms["textbook"], _both(ms, "ms"), most=0.75)
    yield row("Request at turn 200 ÷ turn 100", sizes[-1] / sizes[1], f"{sizes[-1]:,} characters", most=1.1)
    yield row("Stored after 200 turns, MB", stored[-1], "", most=5)
    yield row("The same ÷ after 20", stored[-1] / stored[0], f"{stored[0]:.2f} MB", most=12)


def crowd() -> Rows:
    questions = [f"{city}今天天气怎么样？" for city in CITIES * 20]

    async def on_one_loop(graph: Any) -> list[str]:
        states = await asyncio.gather(*(graph.ainvoke({"messages": [("user", each)]}) for each in questions))
        return [state["messages"][-1].text for state in states]

    def on_threads(graph: Any) -> list[str]:
        with ThreadPoolExecutor(len(questions)) as pool:
            return list(pool.map(through(graph), questions))

    with staged(MODEL_DELAY, WEATHER_DELAY) as stage, asyncio.Runner() as runner:
        ways: dict[str, Callable[[Any], list[str]]] = {
            "`ainvoke`": lambda graph: runner.run(on_one_loop(graph)),
            "`invoke` on 200 threads": on_threads,
        }
        for way, run in ways.items():
            rate, busy = {}, {}
            for name, graph in {"textbook": textbook_loop(is_async=way == "`ainvoke`"), "ours": build_graph()}.items():
                runner.run(graph.ainvoke({"messages": [("user", QUESTION)]}))
                forget()
                stage.counts()
                started, spent = time.perf_counter(), time.process_time()
                failures = len(questions) - run(graph).count(ANSWER)
                busy[name] = time.process_time() - spent
                rate[name] = len(questions) / (time.perf_counter() - started)
            counts = f"{stage.counts()['forecast_requests']} forecasts, {failures} failures"
            detail = f"{_both(rate, 'turns/s')}; {_both(busy, 's of CPU')}; {counts}"
            yield row(f"200 at once ÷ textbook, {way}", rate["ours"] / rate["textbook"], detail, least=2)


def cold() -> Rows:
    script = [sys.executable, "-m", "benchmarks.textbook"]
    commands = {
        "ours": [COMMAND, QUESTION],
        "textbook": [*script, QUESTION],
        "start": script,
        "--help": [COMMAND, "--help"],
        "forecast": [COMMAND, "forecast", "北京"],
    }
    peak: dict[str, float] = {}

    def run(name: str) -> None:
        # Through a small parent, because a child's peak starts at the size of the process that forked it.
        measured = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
        output = subprocess.check_output([sys.executable, "-c", measured, *commands[name]], stderr=subprocess.DEVNULL)
        peak[name] = int(output.split()[-1]) / 1024

    with staged(MODEL_DELAY, WEATHER_DELAY):
        tasks = {
            name: partial(subprocess.run, each, check=True, capture_output=True) for name, each in commands.items()
        }
        ms = side_by_side(tasks, 7, time.perf_counter)
        run("ours")
        run("textbook")
    yield row("Cold question ÷ textbook script", ms["ours"] / ms["textbook"], _both(ms, "ms"), most=0.8)
    for name, most in (("--help", 0.2), ("forecast", 0.5)):
        detail = f"{ms[name]:.0f} and {ms['start']:.0f} ms"
        yield row(f"Cold `{name}` ÷ its start-up", ms[name] / ms["start"], detail, most=most)
    yield row("Peak memory ÷ textbook script", peak["ours"] / peak["textbook"], _both(peak, "MB"), most=1.2)


def _both(figures: Mapping[str, float], unit: str) -> str:
    return f"{figures['ours']:.4g} and {figures['textbook']:.4g} {unit}"


if __name__ == "__main__":
    print("| Measure | Result | Target | Detail |\n| --- | --- | --- | --- |")
    for measure in (answers, cpu, long_thread, crowd, cold):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(*measure(), sep="\n", flush=True)
