"""The local server's operations on a thread, done in the store."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid7

from starlette.exceptions import HTTPException

from tools.runtime import debug
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import Record
from weather_agent.conversations.saver import Saver
from weather_agent.conversations.store import Store, Thread
from weather_agent.web.dev_runtime import NOT_FOUND, DevRuntime, Rows, as_rows, if_found
from weather_agent.web.open_threads import OpenThreads
from weather_agent.web.thread_rows import needs_the_state, row_of

_CONFLICT, _UNPROCESSABLE = 409, 422


class SavedThreads:
    def __init__(self, store: Store, core: DevRuntime, open_threads: OpenThreads) -> None:
        self._store, self._core, self._open = store, core, open_threads
        self._in_store = store.database.call

    def take_over(self) -> None:
        self._core.replace(
            "Threads",
            put=self.put,
            get=self.get,
            patch=self.patch,
            set_status=self.set_status,
            copy=self.copy,
            delete=self.delete,
            prune=self.prune,
        )

    async def put(self, _: object, thread_id: UUID | str, *, metadata: Record, if_exists: str, **unused: Any) -> Rows:
        thread = _plain(thread_id)

        def add() -> None:
            with self._store.database.writing():
                if not self._store.find(thread):
                    self._store.add(thread)
                    self._store.amend(thread, metadata=metadata)
                elif if_exists == "raise":
                    raise HTTPException(_CONFLICT, f"Thread with ID {thread} already exists")

        await self._in_store(add)
        return await self.get(None, thread)

    async def get(
        self, _: object, thread_id: UUID | str, read_mask_paths: list[str] | None = None, **unused: Any
    ) -> Rows:
        thread = _plain(thread_id)
        saved = await self._in_store(self._store.find, thread)
        if not saved and thread not in self._open:  # It may be that of a stateless run.
            rows: Rows = await self._core.threads.get(None, thread)
            return rows
        row = row_of(_found(saved, thread), is_busy=thread in self._open.busy())
        if needs_the_state(read_mask_paths):
            await self.add_state(row)
        return as_rows([row])

    async def patch(self, _: object, thread_id: UUID | str, *, metadata: Record, **unused: Any) -> Rows:
        thread = _plain(thread_id)
        await self._in_store(lambda: self._store.amend(thread, metadata=metadata))
        await if_found(self._core.threads.patch(None, thread, metadata=metadata))  # It passes them on to each run.
        return await self.get(None, thread)

    async def set_status(self, _: object, thread_id: UUID | str, state: Record, *others: Any, **unused: Any) -> None:
        """After a client has changed the state."""
        outcome = {"status": "interrupted"} if state["next"] else {}
        await self._in_store(lambda: self._store.amend(_plain(thread_id), outcome=outcome))

    async def copy(self, _: object, thread_id: UUID | str, **unused: Any) -> Rows:
        source, target = _plain(thread_id), str(uuid7())

        def copy() -> None:
            with self._store.database.writing():
                saved = _found(self._store.find(source), source)
                self._store.add(target)
                self._store.amend(target, **saved.details | {"metadata": row_of(saved)["metadata"]})
                Saver(self._store).copy_thread(source, target)

        await self._in_store(copy)
        return await self.get(None, target)

    async def delete(self, _: object, thread_id: UUID | str, deleted_by_run_id: object = None, **unused: Any) -> Rows:
        """Its runs stop first. If the store then fails, the thread is still there."""
        thread = _plain(thread_id)
        if deleted_by_run_id:  # A stateless run has ended.
            await self._core.threads.delete(None, thread, deleted_by_run_id=deleted_by_run_id)
            return as_rows([thread])
        async with self._open.one_at_a_time:
            saved = await self._open.open(thread)
            if not await self._open.close(thread):
                _found(saved, thread)
            await self._in_store(self._store.delete, thread)
        return as_rows([thread])

    async def prune(self, thread_ids: Sequence[str], strategy: str = "delete", **unused: Any) -> int:
        if strategy != "delete":
            raise HTTPException(_UNPROCESSABLE, "Only `delete` is offered: each checkpoint needs those before it.")
        return sum([bool(await if_found(self.delete(None, thread))) for thread in thread_ids])

    async def add_state(self, row: Record) -> None:
        try:
            state, has_a_next_step = await self._core.state_of(str(row["thread_id"]))
        except StoreError:
            raise
        except Exception as error:  # As when its graph is no longer served. The list must still come.
            debug.report(f"The state of thread {row['thread_id']} cannot be read:", error)
            return
        row |= state
        if row["status"] in ("idle", "interrupted"):
            row["status"] = "interrupted" if has_a_next_step else "idle"


def _plain(thread_id: UUID | str) -> str:
    """The server takes a UUID in any case, and without its hyphens."""
    return str(UUID(str(thread_id)))


def _found(saved: Thread | None, thread: str) -> Thread:
    if not saved:
        raise HTTPException(NOT_FOUND, f"Thread with ID {thread} not found")
    return saved
