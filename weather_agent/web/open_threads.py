"""The server's core needs a thread only to run on it, so it holds just those in use and a few recent ones.

So its start, its memory and the cost of a turn do not depend on how many there are.
"""

import asyncio
from contextlib import suppress

from weather_agent.conversations.claims import Claims
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.store import LOOK_FOR_A_DELETION_EVERY, Store, Thread
from weather_agent.web.dev_runtime import DevRuntime, if_found
from weather_agent.web.thread_rows import row_of

_RECENT = 50
"""For this many threads, a client can still resume a stream after its run has ended."""


class OpenThreads:
    def __init__(self, store: Store, core: DevRuntime) -> None:
        self._store, self._core = store, core
        self._created: dict[str, str] = {}
        """For each saved thread in the core, by last use. The time tells it from a deleted one of the same id."""
        self.claims = Claims(store.database)
        self.unfinished_runs: dict[str, str] = {}
        """The thread of each."""
        self.one_at_a_time = asyncio.Lock()
        """Held to open or close a thread, and until the store agrees with the core."""

    def __contains__(self, thread: str) -> bool:
        return thread in self._created

    def busy(self) -> set[str]:
        return set(self.unfinished_runs.values())

    async def open(self, thread: str) -> Thread | None:
        """If it is saved. Another process may have deleted it since it was last opened."""
        saved = await self._store.database.call(self._store.find, thread)
        if thread in self and not (saved and saved.created == self._created[thread]):
            await self.close(thread)
        if saved:
            if self._created.pop(thread, None) is None:
                await self._core.threads.put(None, thread, metadata=row_of(saved)["metadata"], if_exists="do_nothing")
            self._created[thread] = saved.created
        return saved

    async def close(self, thread: str) -> bool:
        """That ends its runs and its crons. False if the core did not have it."""
        self.unfinished_runs = {run: its for run, its in self.unfinished_runs.items() if its != thread}
        was_there = await if_found(self._core.threads.delete(None, thread))
        self._created.pop(thread, None)
        await self._store.database.call(self.claims.give_up_those_of, thread)
        return bool(was_there)

    async def catch_up(self) -> None:
        """With a change that is being saved, and with what another process has deleted."""
        async with self.one_at_a_time:
            known = dict(self._created)
        if not known:
            return
        saved = await self._store.database.call(self._store.creation_times, list(known))
        for thread, _ in known.items() - saved.items():
            async with self.one_at_a_time:
                await self.open(thread)

    async def watch_for_deletions(self) -> None:
        while True:
            await asyncio.sleep(LOOK_FOR_A_DELETION_EVERY)
            with suppress(StoreError):  # A request says why.
                await self.catch_up()

    async def close_the_idle(self) -> None:
        for thread in set(list(self._created)[:-_RECENT]) - self.busy():
            if not await self._core.crons.count(None, thread_id=thread):
                await self.close(thread)
