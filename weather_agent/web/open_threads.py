"""The local server has a thread in memory only while a request, a run or a cron uses it.

So its start, its memory and the cost of a turn do not depend on how many there are, and it sees what the command line
has done since the last request.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import UUID

from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import Record
from weather_agent.conversations.store import Store
from weather_agent.web.dev_runtime import DevRuntime
from weather_agent.web.mirror import Mirror
from weather_agent.web.thread_rows import row_of

_RECENT_STREAMS = 50
"""For this many threads, a client can still resume a stream after its run has ended."""
_LONGEST_STOP = 5


class OpenThreads:
    def __init__(self, store: Store, runtime: DevRuntime) -> None:
        self._store, self._runtime = store, runtime
        self._mirror, self._one_at_a_time = Mirror(store, runtime.lists), asyncio.Lock()
        self._requested: Counter[str] = Counter()
        self._workers: dict[asyncio.Task[object], str] = {}
        self._last_run_order: dict[str, None] = {}

    async def load_records(self) -> None:
        async with self._one_at_a_time:
            await self._mirror.load_records()

    @asynccontextmanager
    async def using(self, threads: Collection[str]) -> AsyncIterator[None]:
        self._requested.update(threads)
        try:
            for thread in threads:
                await self._open(thread)
            yield
        finally:
            self._requested -= Counter(threads)
            if threads:
                await asyncio.shield(self._close_the_idle(threads))

    @asynccontextmanager
    async def running(self, run: Record) -> AsyncIterator[None]:
        thread, worker = str(run["thread_id"]), asyncio.current_task()
        assert worker
        self._workers[worker] = thread
        self._last_run_order[thread] = self._last_run_order.pop(thread, None)
        with suppress(StoreError):  # The run then fails at its own first save, and says why.
            await self.save()
        watching = asyncio.create_task(self._stop_when_deleted(thread))
        try:
            yield
        finally:
            watching.cancel()
            del self._workers[worker]
            await asyncio.shield(self._close_the_idle([thread]))

    def in_use(self) -> set[str]:
        held = {*self._requested, *self._workers.values()}
        return held | self._runtime.busy_threads() | self.with_crons()

    async def add_state(self, thread: str) -> None:
        if row := self._runtime.thread(thread):
            await self._runtime.add_state(row)

    async def add_past_runs(self, thread: str) -> None:
        async with self._one_at_a_time:
            await self._mirror.load_runs(thread)

    async def delete(self, thread_id: UUID | str, ctx: object = None) -> Any:
        """It leaves memory first, so that no new run can begin. If the store then fails, the thread is still there."""
        thread = str(UUID(str(thread_id)))
        is_by_its_own_run = asyncio.current_task() in self._workers  # A stateless one, which has ended.
        async with self.using([thread]):
            while True:
                if not is_by_its_own_run:
                    await self._stop_runs(thread)
                async with self._one_at_a_time:
                    if is_by_its_own_run or thread not in self._runtime.busy_threads():
                        row = self._runtime.thread(thread)
                        self._mirror.forget({thread})
                        return await self._runtime.delete_among([row] if row else [], thread, ctx)

    async def made_by(self, assistant: str) -> list[str]:
        threads = await self._store.database.call(self._store.threads)
        return [each.uuid for each in threads if row_of(each)["metadata"]["assistant_id"] == assistant]

    def with_crons(self) -> set[str]:
        return self._runtime.threads_with_crons()

    async def save(self) -> None:
        async def alone() -> None:
            async with self._one_at_a_time:
                await self._mirror.save(self._requested)

        await asyncio.shield(alone())

    async def _stop_runs(self, thread: str) -> None:
        await self._runtime.cancel_runs(thread)
        if workers := [worker for worker, its_thread in self._workers.items() if its_thread == thread]:
            await asyncio.wait(workers, timeout=_LONGEST_STOP)

    async def _open(self, thread: str) -> None:
        async with self._one_at_a_time:
            saved = await self._store.database.call(self._store.find, thread)
            if saved and not self._runtime.thread(thread):
                self._mirror.add_thread(saved)
            elif not saved and thread in self._mirror.saved_threads and thread not in self._workers.values():
                self._mirror.forget({thread})  # Another process has deleted it.

    async def _close_the_idle(self, last_used: Collection[str]) -> None:
        async with self._one_at_a_time:
            idle = {*last_used, *self._mirror.saved_threads} - self.in_use()
            with suppress(StoreError):  # A request that changed something has been told.
                await self._mirror.save(self._requested)
            in_use = self.in_use()
            self._mirror.forget(idle - in_use)
            for thread in set(list(self._last_run_order)[:-_RECENT_STREAMS]) - in_use:
                del self._last_run_order[thread]
                self._runtime.forget_streams(thread)

    async def _stop_when_deleted(self, thread: str) -> None:
        """By another process."""
        if thread in self._mirror.saved_threads:
            await self._store.until_deleted(thread)
            crons = self._runtime.lists["crons"]
            crons[:] = [cron for cron in crons if str(cron["thread_id"]) != thread]
            await self._runtime.cancel_runs(thread)
