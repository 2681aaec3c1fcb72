"""The local server has in memory only the threads that are in use. All else, and each change, is in the store.

So its start, its memory and the cost of a turn do not depend on how many there are, and it sees what the command line
has done since the last request.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from copy import deepcopy
from typing import Any

from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import Key, Record, Records, thread_details, worth_keeping
from weather_agent.conversations.store import Store
from weather_agent.conversations.titles import first_question
from weather_agent.web.dev_runtime import DevRuntime
from weather_agent.web.thread_rows import row_of

_RECENT_STREAMS = 50
"""For this many threads, a client can still resume a stream after its run has ended."""
_LONGEST_STOP = 5


class OpenThreads:
    def __init__(self, store: Store, runtime: DevRuntime) -> None:
        self._runtime, self._lists = runtime, runtime.lists
        self._store, self._records, self._call = store, Records(store), store.database.call
        self._users: Counter[str] = Counter()
        self._workers: dict[asyncio.Task[object], str] = {}
        self._recent: dict[str, None] = {}
        self._one_at_a_time = asyncio.Lock()
        # Each as the store has it, to tell what the server has changed.
        self._saved_details: dict[str, Record] = {}
        self._saved_versions: dict[Key, object] = {}

    async def load_records(self, kind: str) -> None:
        self._add_records(kind, await self._call(self._records.all_of, kind))
        for thread in self._runtime.threads_with_crons():
            await self._load(thread)

    @asynccontextmanager
    async def using(self, threads: Collection[str]) -> AsyncIterator[None]:
        self._users.update(threads)
        try:
            for thread in threads:
                await self._load(thread)
            yield
        finally:
            self._users -= Counter(threads)
            await asyncio.shield(self._put_away(threads))

    @asynccontextmanager
    async def running(self, run: Record) -> AsyncIterator[None]:
        thread, worker = str(run["thread_id"]), asyncio.current_task()
        assert worker
        self._workers[worker] = thread
        self._recent.pop(thread, None)
        self._recent[thread] = None
        with suppress(StoreError):  # The run then fails at its own first save, and says why.
            await self.save()
        watching = asyncio.create_task(self._stop_when_deleted(thread))
        try:
            yield
        finally:
            watching.cancel()
            del self._workers[worker]
            await asyncio.shield(self._put_away([thread]))

    def in_use(self) -> set[str]:
        """A cron's thread stays, because the server's timer asks for it by no route."""
        held = {*self._users, *self._workers.values()}
        return held | self._runtime.busy_threads() | self._runtime.threads_with_crons()

    async def add_state(self, thread: str) -> None:
        if (row := self._runtime.thread(thread)) and thread not in self._runtime.busy_threads():
            await self._runtime.add_state(row)

    async def add_past_runs(self, thread: str) -> None:
        async with self._one_at_a_time:
            runs = await self._call(self._records.runs, thread)
            in_memory = {run["run_id"] for run in self._lists["runs"]}
            self._add_records("runs", [run for run in runs if run["run_id"] not in in_memory])

    async def stop_runs(self, thread: str) -> None:
        await self._runtime.cancel_runs(thread)
        if workers := [worker for worker, its_thread in self._workers.items() if its_thread == thread]:
            await asyncio.wait(workers, timeout=_LONGEST_STOP)

    async def save(self) -> None:
        await asyncio.shield(self._save_alone())

    async def _save_alone(self) -> None:
        async with self._one_at_a_time:
            await self._save()

    async def _save(self) -> None:
        rows = self._rows()
        self._give_titles(rows)
        details = {thread: deepcopy(thread_details(row)) for thread, row in rows.items()}
        records = {key: record for key, record in worth_keeping(self._lists) if not key[0] or key[0] in rows}
        versions = {key: _version(record) for key, record in records.items()}

        def write() -> None:
            with self._store.database.writing():
                for thread in _changed(details, self._saved_details):
                    if thread not in self._saved_details:
                        self._store.add(thread, rows[thread]["created_at"])
                    self._store.describe(thread, details[thread])
                for key in _changed(versions, self._saved_versions):
                    self._records.put(key, records[key])
                for key in self._saved_versions.keys() - versions.keys():
                    self._records.remove(key)

        if _changed(details, self._saved_details) or versions != self._saved_versions:
            await self._call(write)
        self._saved_details, self._saved_versions = details, versions

    def _give_titles(self, rows: dict[str, Record]) -> None:
        for run in self._lists["runs"]:
            row = rows.get(str(run["thread_id"]))
            if row and "title" not in row["metadata"] and (question := first_question(run["kwargs"]["input"])):
                row["metadata"]["title"] = self._store.title(question)

    def _rows(self) -> dict[str, Record]:
        """But for the threads of stateless runs, which the server makes a moment before their runs."""
        with_runs = {str(run["thread_id"]): not run["kwargs"].get("temporary") for run in self._lists["runs"]}
        is_kept = dict.fromkeys([*self._users, *self._saved_details], True) | with_runs
        return {thread: row for row in self._lists["threads"] if is_kept.get(thread := str(row["thread_id"]))}

    async def _load(self, thread: str) -> None:
        async with self._one_at_a_time:
            saved = await self._call(self._store.find, thread)
            if saved and not self._runtime.thread(thread):
                self._lists["threads"].append(row := row_of(saved))
                self._saved_details[thread] = deepcopy(thread_details(row))
            elif not saved and thread in self._saved_details and thread not in self._workers.values():
                self._forget({thread}, "threads", "runs", "crons")  # The command line has deleted it.

    async def _put_away(self, threads: Collection[str]) -> None:
        async with self._one_at_a_time:
            idle = {*threads, *self._saved_details} - self.in_use()
            with suppress(StoreError):  # A request that changed something has been told.
                await self._save()
            self._forget(idle - self.in_use(), "threads", "runs")
            for thread in set(list(self._recent)[:-_RECENT_STREAMS]) - self.in_use():
                del self._recent[thread]
                self._runtime.forget_streams(thread)

    def _forget(self, threads: set[str], *kinds: str) -> None:
        for kind in kinds:
            self._lists[kind][:] = [each for each in self._lists[kind] if str(each["thread_id"]) not in threads]
        self._saved_details = {thread: each for thread, each in self._saved_details.items() if thread not in threads}
        self._saved_versions = {key: each for key, each in self._saved_versions.items() if key[0] not in threads}

    async def _stop_when_deleted(self, thread: str) -> None:
        """The command line may delete it."""
        if thread in self._saved_details:
            await self._store.until_deleted(thread)
            await self._runtime.cancel_runs(thread)

    def _add_records(self, kind: str, records: list[Record]) -> None:
        self._lists[kind] += records
        self._saved_versions |= {key: _version(record) for key, record in worth_keeping({kind: records})}


def _changed(now: dict[Any, Any], before: dict[Any, Any]) -> list[Any]:
    return [key for key, value in now.items() if value != before.get(key)]


def _version(record: Record) -> object:
    return [record.get(field) for field in ("status", "version", "updated_at", "next_run_date")]
