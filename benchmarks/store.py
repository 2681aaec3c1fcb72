"""Whether `weather-agent serve` slows or grows with the number of saved conversations. Linux only; made-up weather.

uv run python -m benchmarks.store
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import psutil
from langgraph_sdk import get_sync_client

from benchmarks.stage import ANSWER, QUESTION, staged
from benchmarks.timing import side_by_side
from tests import servers

SIZES = (30, 1000, 10_000)
ROUNDS, TURNS_IN_A_ROUND = 7, 20
IDLE_SECONDS = 12


class Server:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        folder.mkdir(exist_ok=True)
        self.file, started = folder / "conversations.sqlite", time.perf_counter()
        environment = os.environ | {"WEATHER_AGENT_DATA_DIR": str(folder)}
        url, self.process = stack.enter_context(servers.serving(folder, env=environment))
        self.start_seconds = time.perf_counter() - started
        self.client = get_sync_client(url=url)
        server = psutil.Process(self.process.pid)
        self._processes = [server, *server.children()]  # Its child is the core.

    def converse(self, times: int) -> None:
        """As the page does: a new thread, one question, and the list."""
        for _ in range(times):
            thread = self.client.threads.create()["thread_id"]
            question: Any = {"messages": [("user", QUESTION)]}
            state: Any = self.client.runs.wait(thread, "agent", input=question)
            assert state["messages"][-1]["content"] == ANSWER
            self.client.threads.search(limit=30, select=["thread_id", "metadata"], sort_by="updated_at")

    def cpu_seconds(self) -> float:
        times = [process.cpu_times() for process in self._processes]
        return sum(each.user + each.system for each in times)

    def bytes_written(self) -> int:
        return sum(process.io_counters().write_bytes for process in self._processes)

    def memory_kilobytes(self) -> int:
        return sum(process.memory_info().rss for process in self._processes) // 1024


def fill(folder: Path, size: int) -> None:
    """With copies of one conversation that the server saved."""
    with ExitStack() as stack:
        server = Server(folder, stack)
        server.converse(1)
    with closing(sqlite3.connect(server.file)) as database, database:
        (first,) = database.execute("SELECT id FROM threads").fetchone()
        tables = {
            name: database.execute(f"SELECT * FROM {name}").fetchall()
            for name in ("threads", "checkpoints", "writes", "records")
        }
        for thread in (str(uuid4()) for _ in range(size - 1)):
            for name, rows in tables.items():
                copies = [[thread if value == first else value for value in row] for row in rows]
                database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", copies)


def seconds(task: Callable[[], object]) -> float:
    started = time.perf_counter()
    task()
    return time.perf_counter() - started


def compare(root: Path) -> None:
    for count in SIZES:
        fill(root / str(count), count)
    with ExitStack() as stack:
        running = {f"{size:,}": Server(root / str(size), stack) for size in SIZES}
        tasks = {size: partial(server.converse, TURNS_IN_A_ROUND) for size, server in running.items()}
        cpu = side_by_side(tasks, ROUNDS, lambda: sum(server.cpu_seconds() for server in running.values()))
        time.sleep(1)
        written = {size: server.bytes_written() for size, server in running.items()}
        time.sleep(IDLE_SECONDS)
        print("| Conversations | CPU for a turn | Start | Memory | Written while idle | A deletion | File |")
        for size, server in running.items():
            idle = server.bytes_written() - written[size]
            memory, thread = server.memory_kilobytes() / 1000, server.client.threads.search()[0]["thread_id"]
            deletion = seconds(partial(server.client.threads.delete, thread))
            print(
                f"| {size} | {cpu[size] / TURNS_IN_A_ROUND:.1f} ms | {server.start_seconds:.1f} s | {memory:.0f} MB"
                f" | {idle} bytes | {deletion:.2f} s | {server.file.stat().st_size / 1e6:.0f} MB |"
            )


def kill_after(folder: Path, size: int) -> None:
    with ExitStack() as stack:
        server = Server(folder, stack)
        server.converse(size)
        server.process.kill()
    with ExitStack() as stack:
        threads: Any = Server(folder, stack).client.threads.search(limit=size)
    whole = sum(thread["values"]["messages"][-1]["content"] == ANSWER for thread in threads)
    print(f"{whole} of {size} conversations are whole after kill -9.")


if __name__ == "__main__":
    with staged(0, 0):
        compare(root := Path(os.environ["WEATHER_AGENT_DATA_DIR"]))
        kill_after(root / "killed", 100)
