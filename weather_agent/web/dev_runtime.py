"""What LangGraph's local server has no option for.

Every use of its private parts is in this file. tests/weather_agent/web pins them, and pyproject.toml bounds the
version. Importing it needs the server's settings.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from uuid import UUID

from langgraph.checkpoint.memory import PersistentDict
from langgraph_api import worker
from langgraph_api._checkpointer import _adapter
from langgraph_api.state import patch_interrupt
from langgraph_runtime_inmem import database, inmem_stream, ops
from starlette.exceptions import HTTPException

from weather_agent.conversations.records import Record

FOLDER = Path(".langgraph_api")
_POLL = 0.5
"""Still needed for a run that is scheduled for later."""

lists: dict[str, list[Record]] = database.GLOBAL_STORE
"""Its threads, runs, assistants and crons. It goes through a whole list for every step of a request."""
_search, _count = ops.Threads.search, ops.Threads.count


def use_no_files() -> None:
    """`langgraph dev` drops `disable_persistence`. Even with it, one file is rewritten, or removed if unreadable."""

    def but_for_its_own(method: Callable[[PersistentDict], None]) -> Callable[[PersistentDict], None]:
        return lambda table: None if Path(table.filename).parent == FOLDER else method(table)

    for name in ("load", "sync"):
        setattr(PersistentDict, name, but_for_its_own(getattr(PersistentDict, name)))


def read_a_thread_in_one_query() -> None:
    """Its wrapper of our saver would fetch a thread's checkpoints one by one."""
    name = "aget_delta_channel_history"
    forward = property(lambda wrapper: getattr(wrapper._inner, name))
    setattr(_adapter._CustomCheckpointerAdapter, name, forward)


def start_runs_at_once(around: Callable[[Record], AbstractAsyncContextManager[None]]) -> None:
    """It looks for new runs only twice a second, which delays every answer. Each run is done inside `around`."""
    put, take, work, changed = ops.Runs.put, ops.Runs.next, worker.worker, asyncio.Event()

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

    async def work_and_wake(run: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            async with around(run):
                return await work(run, *args, **kwargs)
        finally:
            changed.set()  # The thread's next run may be waiting.

    ops.Runs.put, ops.Runs.next = staticmethod(put_and_wake), staticmethod(take_when_woken)
    worker.worker = work_and_wake


def list_threads_with(search: Callable[..., Awaitable[Any]], count: Callable[..., Awaitable[int]]) -> None:
    """The routes, with their checks and sign-in, stay the server's."""
    ops.Threads.search = staticmethod(lambda connection, **query: search(**query))
    ops.Threads.count = staticmethod(lambda connection, **query: count(**query))


async def search_among(threads: list[Record], **query: Any) -> tuple[AsyncIterator[Any], int | None]:
    """The page of results, and the offset of the next."""
    found, next_offset = await _search(_with_only(threads), **query)
    return found, next_offset


async def count_among(threads: list[Record], **query: Any) -> int:
    return int(await _count(_with_only(threads), **query))


async def add_state(thread: Record) -> None:
    """From its checkpoints, as the server does at the end of a run."""
    config: Any = {"configurable": {"thread_id": str(thread["thread_id"])}}
    with suppress(HTTPException):  # Its graph is no longer served.
        state = await ops.Threads.State.get(_with_only([thread]), config)
        interrupts = {task.id: list(map(patch_interrupt, task.interrupts)) for task in state.tasks if task.interrupts}
        thread.update(values=state.values if state.created_at else None, interrupts=interrupts)
        if thread["status"] in ("idle", "interrupted"):
            thread["status"] = "interrupted" if state.next else "idle"


async def cancel_runs(thread: str) -> None:
    runs = [run["run_id"] for run in lists["runs"] if str(run["thread_id"]) == thread]
    with suppress(HTTPException):  # All have ended.
        await ops.Runs.cancel(_with_only(lists["threads"]), runs, thread_id=UUID(thread))


def forget_streams(thread: str) -> None:
    """It keeps something of every run for ever, and of a resumable one, all that it sent."""
    streams, attempts = inmem_stream.get_stream_manager(), database.GLOBAL_RETRY_COUNTER
    for run in streams.control_keys.get(UUID(thread), ()):
        attempts._counters.pop(run, None)
        attempts._locks.pop(run, None)
    for table in (streams.queues, streams.control_keys, streams.control_queues, streams.message_stores):
        table.pop(UUID(thread), None)


def _with_only(threads: list[Record]) -> Any:
    return SimpleNamespace(store={**lists, "threads": threads})
