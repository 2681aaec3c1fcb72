"""The core runs the local server's crons. The store keeps a copy, for the next start."""

from collections.abc import Awaitable
from operator import itemgetter
from typing import Any
from uuid import UUID

from starlette.exceptions import HTTPException

from tools.runtime import debug
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import Record, Records, key_of
from weather_agent.conversations.store import Store
from weather_agent.web.dev_runtime import DevRuntime, Rows, as_rows, first_row
from weather_agent.web.open_threads import OpenThreads

_FIELDS = ("cron_id", "thread_id", "payload", "schedule", "timezone", "end_time", "on_run_completed", "metadata")


class SavedCrons:
    def __init__(self, store: Store, core: DevRuntime, open_threads: OpenThreads) -> None:
        self._core, self._open = core, open_threads
        self._records, self._in_store = Records(store), store.database.call

    def take_over(self) -> None:
        self._core.replace("Crons", put=self.put, update=self.update, delete=self.delete)

    async def load(self) -> None:
        saved = await self._in_store(self._open.claims.take_all, self._records, "crons")
        for cron in sorted(saved, key=itemgetter("created_at")):
            async with self._open.one_at_a_time:
                await self._restore(cron)

    async def put(self, _: object, *, thread_id: UUID | str | None, **options: Any) -> Rows:
        async with self._open.one_at_a_time:
            if thread_id:
                await self._open.open(str(thread_id))
            return await self._saved(self._core.crons.put(None, thread_id=thread_id, **options))

    async def update(self, _: object, **options: Any) -> Rows:
        async with self._open.one_at_a_time:
            return await self._saved(self._core.crons.update(None, **options))

    async def delete(self, _: object, cron_id: UUID | str) -> Rows:
        async with self._open.one_at_a_time:
            key = key_of("crons", await first_row(self._core.crons.get(None, cron_id)))
            await self._in_store(self._records.remove, key)
            await self._core.crons.delete(None, cron_id)
            await self._in_store(self._open.claims.give_up, key)
        return as_rows([cron_id])

    async def _saved(self, change: Awaitable[Rows]) -> Rows:
        cron = await first_row(change)
        try:
            await self._in_store(self._open.claims.take, key := key_of("crons", cron))
            await self._in_store(self._records.put, "crons", cron)
        except StoreError:
            await self._core.crons.delete(None, cron["cron_id"])
            if before := await self._in_store(self._records.find, key):
                await self._restore(before)
            raise
        return as_rows([cron])

    async def _restore(self, cron: Record) -> None:
        if cron["thread_id"]:
            await self._open.open(str(cron["thread_id"]))
        fields = {field: cron.get(field) for field in _FIELDS}
        try:
            await self._core.crons.put(None, enabled=cron.get("enabled", True), **fields)
        except HTTPException as error:  # As when its graph is no longer served. It stays saved.
            debug.report(f"Cron {cron['cron_id']} cannot be scheduled:", error)
