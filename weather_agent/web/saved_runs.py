"""The core queues the local server's runs. The store keeps those that have ended, and questions that must wait.

A run that is under way is not saved, so that no restart can begin it again.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from operator import itemgetter
from typing import Any
from uuid import UUID, uuid7
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from tools.runtime import debug
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import (
    QUEUED,
    UNFINISHED,
    Record,
    Records,
    is_waiting_to_begin,
    key_of,
    thread_details,
)
from weather_agent.conversations.saver import Saver
from weather_agent.conversations.store import Store
from weather_agent.conversations.titles import first_question
from weather_agent.web.dev_runtime import DevRuntime, Rows, as_rows, first_row, if_found
from weather_agent.web.open_threads import OpenThreads


class SavedRuns:
    def __init__(self, store: Store, core: DevRuntime, open_threads: OpenThreads) -> None:
        self._store, self._core, self._open = store, core, open_threads
        self._records, self._in_store = Records(store), store.database.call
        self._under_way: set[str] = set()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def take_over(self) -> None:
        self._core.replace("Runs", put=self.put, enter=self.enter, cancel=self.cancel)
        self._core.replace("Threads", set_joint_status=self.end)

    async def queue_again(self) -> None:
        """The questions that were waiting when a server stopped."""
        saved = await self._in_store(self._open.claims.take_all, self._records, QUEUED)
        for run in sorted(saved, key=itemgetter("created_at")):
            queueing = self.put(
                None,
                run["assistant_id"],
                run["kwargs"],
                thread_id=run["thread_id"],
                run_id=run["run_id"],
                metadata=run["metadata"],
                after_seconds=max(0, math.ceil((run["created_at"] - datetime.now(UTC)).total_seconds())),
                multitask_strategy="enqueue",
                prevent_insert_if_inflight=False,
            )
            try:
                await queueing
            except (HTTPException, StoreError) as error:  # As when its graph is no longer served. It stays saved.
                debug.report(f"Run {run['run_id']} cannot be queued:", error)

    async def stop_all(self) -> None:
        """The server would wait three minutes for them, at Ctrl-C or a reload. Queued questions stay saved."""
        async with self._open.one_at_a_time:
            for thread in self._open.busy():
                await self._open.close(thread)
            await if_found(self._core.runs.cancel(None, status="all"))

    async def put(self, _: object, assistant: UUID, kwargs: Record, *, thread_id: UUID | None, **options: Any) -> Rows:
        """The new run, unless it is rejected, and then the thread's other unfinished ones."""
        if kwargs.get("temporary"):
            rows: Rows = await self._core.runs.put(None, assistant, kwargs, thread_id=thread_id, **options)
            return rows
        if not thread_id:
            thread_id, options["if_not_exists"] = uuid7(), "create"
        return as_rows(await asyncio.shield(self._queue(assistant, kwargs, str(thread_id), options)))

    @asynccontextmanager
    async def enter(self, run_id: UUID, thread_id: UUID, *arguments: Any) -> AsyncIterator[object]:
        """The core may start a thread's next run while one that it has rolled back is still stopping."""
        run, thread = str(run_id), str(thread_id)
        async with self._turns.setdefault(thread, asyncio.Lock()):
            self._under_way.add(run)
            try:
                async with self._open.one_at_a_time:
                    with suppress(StoreError):  # The run then fails at its own first save, and says why.
                        await self._in_store(self._unqueue, thread, run)
                async with self._core.runs.enter(run_id, thread_id, *arguments) as stop_signal:
                    yield stop_signal
            finally:
                if run in self._under_way:  # A worker that is stopped as it finishes does not call `end`.
                    await asyncio.shield(self._finish(thread, run))

    async def end(self, _: object, thread_id: UUID, run_id: UUID, *arguments: Any, **options: Any) -> None:
        report = partial(self._core.threads.set_joint_status, None, thread_id, run_id, *arguments, **options)
        await asyncio.shield(self._finish(str(thread_id), str(run_id), report))

    async def cancel(self, _: object, run_ids: list[UUID] | None, **options: Any) -> None:
        await self._core.runs.cancel(None, run_ids, **options)
        await self.save_the_cancelled()

    async def save_the_cancelled(self) -> None:
        """No worker ends one that had not begun."""
        async with self._open.one_at_a_time:
            for run in self._open.unfinished_runs.keys() - self._under_way:
                await self._save_if_ended(self._open.unfinished_runs[run], run)

    async def _queue(self, assistant: UUID, kwargs: Record, thread: str, options: Record) -> list[Record]:
        async with self._open.one_at_a_time:
            if saved := await self._open.open(thread):  # The core takes a thread's config only from a run.
                earlier = saved.details.get("config", {}).get("configurable", {})
                kwargs["config"]["configurable"] = earlier | kwargs["config"]["configurable"]
            runs = [
                run async for run in await self._core.runs.put(None, assistant, kwargs, thread_id=thread, **options)
            ]
            if not runs or runs[0]["run_id"] != options["run_id"]:
                return runs
            run, must_wait = runs[0], bool(options["after_seconds"] or self._open.unfinished_runs)
            new = None if saved else await first_row(self._core.threads.get(None, thread))
            try:
                await self._in_store(self._save_the_beginning, run, new, must_wait)
            except StoreError:
                await if_found(self._core.runs.cancel(None, [run["run_id"]], thread_id=thread, action="rollback"))
                raise
            if new:
                await self._open.open(thread)
            self._open.unfinished_runs[str(run["run_id"])] = thread
            return runs

    def _save_the_beginning(self, run: Record, new_thread: Record | None, must_wait: bool) -> None:
        thread, configurable = str(run["thread_id"]), run["kwargs"]["config"]["configurable"]
        metadata = {"graph_id": configurable["graph_id"], "assistant_id": str(run["assistant_id"])}
        with self._store.database.writing():
            if new_thread:
                self._store.add(thread)
                metadata |= new_thread["metadata"]
            self._store.name_after(thread, first_question(run["kwargs"]["input"]))
            self._store.amend(thread, metadata=metadata, outcome={})
            if must_wait and is_waiting_to_begin(run):
                self._open.claims.take(key_of(QUEUED, run))
                self._records.put(QUEUED, run)

    async def _finish(self, thread: str, run: str, report: Callable[[], Awaitable[None]] | None = None) -> None:
        """The report may release the client. Its next request waits here, until the end is saved."""
        async with self._open.one_at_a_time:
            if report:
                await if_found(report())
            self._under_way.discard(run)
            if thread in self._open:
                await self._save_if_ended(thread, run)
            await self._open.close_the_idle()

    async def _save_if_ended(self, thread: str, run_id: str) -> None:
        run = await if_found(first_row(self._core.runs.get(None, run_id, thread_id=thread)))  # None if rolled back.
        if run and run["status"] in UNFINISHED:
            return
        row = await if_found(first_row(self._core.threads.get(None, thread, read_mask_paths=["config", "error"])))

        def save() -> None:
            with self._store.database.writing():
                self._unqueue(thread, run_id)
                if run:
                    self._records.put("runs", run)
                    self._store.name_after(thread, first_question(run["kwargs"]["input"]))
                else:
                    Saver(self._store).delete_run(thread, run_id)
                if row:
                    self._store.amend(thread, **thread_details(row) | {"metadata": {}})

        with suppress(StoreError):  # The turn is saved, or has failed and said why.
            await self._in_store(save)
        self._open.unfinished_runs.pop(run_id, None)

    def _unqueue(self, thread: str, run: str) -> None:
        if (key := (thread, QUEUED, run)) in self._open.claims:
            self._records.remove(key)
            self._open.claims.give_up(key)
