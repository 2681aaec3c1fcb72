"""What LangGraph's local server has no option for.

Every use of its private parts is in this file. tests/weather_agent/web pins them, and pyproject.toml bounds the
version.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal
from uuid import UUID

from langgraph.checkpoint.memory import PersistentDict
from starlette.exceptions import HTTPException

from tools.runtime import debug
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import UNFINISHED, Record

FOLDER = Path(".langgraph_api")
_POLL = 0.5
"""Still needed for a run that is scheduled for later."""


class DevRuntime:
    def __init__(self) -> None:
        # Importing these needs the server's settings, and makes its folder.
        self._ops, self._database, self._streams = (
            import_module(f"langgraph_runtime_inmem.{name}") for name in ("ops", "database", "inmem_stream")
        )
        self._worker, self._state, self._adapter = (
            import_module(f"langgraph_api.{name}") for name in ("worker", "state", "_checkpointer._adapter")
        )
        threads = self._ops.Threads
        self._search, self._count, self._delete = threads.search, threads.count, threads.delete
        self.lists: dict[str, list[Record]] = self._database.GLOBAL_STORE
        """Its threads, runs, assistants and crons. It goes through a whole list at every step of a request."""

    def use_no_files(self) -> None:
        """`langgraph dev` drops `disable_persistence`. Even with it, one file is written, and removed if unreadable."""

        def but_for_its_own(method: Callable[[PersistentDict], None]) -> Callable[[PersistentDict], None]:
            return lambda table: None if Path(table.filename).parent == FOLDER else method(table)

        for name in ("load", "sync"):
            setattr(PersistentDict, name, but_for_its_own(getattr(PersistentDict, name)))

    def read_a_thread_in_one_query(self) -> None:
        """Its wrapper of our saver would fetch a thread's checkpoints one by one."""
        wrapper = self._adapter._CustomCheckpointerAdapter
        wrapper.aget_delta_channel_history = property(lambda each: each._inner.aget_delta_channel_history)

    def start_runs_at_once(self, around: Callable[[Record], AbstractAsyncContextManager[None]]) -> None:
        """It looks for new runs only twice a second, which delays every answer. Each is done inside `around`."""
        runs, workers = self._ops.Runs, self._worker
        put, take, work, changed = runs.put, runs.next, workers.worker, asyncio.Event()

        async def put_and_wake(*args: Any, **kwargs: Any) -> Any:
            run = await put(*args, **kwargs)
            changed.set()
            return run

        async def take_when_woken(wait: bool, limit: int = 1) -> AsyncIterator[Any]:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _POLL if wait else 0)
            changed.clear()
            async for run in take(False, limit):
                yield run

        async def work_and_wake(run: Record, *args: Any, **kwargs: Any) -> Any:
            try:
                async with around(run):
                    return await work(run, *args, **kwargs)
            finally:
                changed.set()  # The thread's next run may be waiting.

        runs.put, runs.next = staticmethod(put_and_wake), staticmethod(take_when_woken)
        vars(workers)["worker"] = work_and_wake

    def replace(self, operation: Literal["search", "count", "delete"], ours: Callable[..., Awaitable[Any]]) -> None:
        """One of its operations on threads. The routes, with their checks and sign-in, stay the server's."""
        setattr(self._ops.Threads, operation, staticmethod(lambda connection, *args, **kwargs: ours(*args, **kwargs)))

    async def search_among(self, threads: list[Record], **query: Any) -> tuple[AsyncIterator[Record], int | None]:
        """The page of results, and the offset of the next."""
        found, next_offset = await self._search(self._with_only(threads), **query)
        return found, next_offset

    async def count_among(self, threads: list[Record], **query: Any) -> int:
        return int(await self._count(self._with_only(threads), **query))

    async def delete_among(self, threads: list[Record], thread: str, signed_in: object) -> Any:
        """On its own list, it would remove whichever row has this one's position once the saver is done."""
        return await self._delete(self._with_only(threads), thread, signed_in)

    def thread(self, uuid: str) -> Record | None:
        return next((row for row in self.lists["threads"] if str(row["thread_id"]) == uuid), None)

    def busy_threads(self) -> set[str]:
        return {str(run["thread_id"]) for run in self.lists["runs"] if run["status"] in UNFINISHED}

    def threads_with_crons(self) -> set[str]:
        return {str(cron["thread_id"]) for cron in self.lists["crons"] if cron["thread_id"]}

    async def add_state(self, thread: Record) -> None:
        """From its checkpoints, as the server does at the end of a run."""
        config = {"configurable": {"thread_id": str(thread["thread_id"])}}
        try:
            state = await self._ops.Threads.State.get(self._with_only([thread]), config)
        except StoreError:
            raise
        except Exception as error:  # As when its graph is no longer served. The list must still come.
            debug.report(f"The state of thread {thread['thread_id']} cannot be read:", error)
            return
        waiting = (task for task in state.tasks if task.interrupts)
        thread["interrupts"] = {task.id: list(map(self._state.patch_interrupt, task.interrupts)) for task in waiting}
        thread["values"] = state.values if state.created_at else None
        if thread["status"] in ("idle", "interrupted"):
            thread["status"] = "interrupted" if state.next else "idle"

    async def cancel_runs(self, thread: str) -> None:
        runs = [run["run_id"] for run in self.lists["runs"] if str(run["thread_id"]) == thread]
        with suppress(HTTPException):  # All have ended.
            await self._ops.Runs.cancel(self._with_only(self.lists["threads"]), runs, thread_id=UUID(thread))

    def forget_streams(self, thread: str) -> None:
        """It keeps something of every run for ever, and of a resumable one, all that it sent."""
        streams, attempts = self._streams.get_stream_manager(), self._database.GLOBAL_RETRY_COUNTER
        for run in streams.control_keys.get(UUID(thread), ()):
            attempts._counters.pop(run, None)
            attempts._locks.pop(run, None)
        for table in (streams.queues, streams.control_keys, streams.control_queues, streams.message_stores):
            table.pop(UUID(thread), None)

    def _with_only(self, threads: list[Record]) -> object:
        return SimpleNamespace(store={**self.lists, "threads": threads})
