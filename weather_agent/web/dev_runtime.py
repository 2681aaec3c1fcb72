"""Mends to LangGraph's local server, for people who use it every day.

Every use of its private parts is in this file. tests/weather_agent/web pins them, and pyproject.toml bounds the
version.
"""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib import import_module
from typing import Any

from langgraph.checkpoint.memory import PersistentDict

_POLL = 0.5
"""Still needed for a run that is scheduled for later."""
_QUIET_BEFORE_A_SAVE = 0.2


def mend_runtime() -> None:
    # Importing these needs the server's settings, and makes its folder.
    ops, checkpoints, persistence = (
        import_module(f"langgraph_runtime_inmem.{name}") for name in ("ops", "checkpoint", "_persistence")
    )
    changed = asyncio.Event()
    _start_runs_when(changed, ops)
    _save_after_runs(changed, import_module("langgraph_api.worker"), persistence)
    _write_one_at_a_time()
    _keep_one_copy_of_the_files(checkpoints)
    _delete_whole_threads(ops)


def _start_runs_when(changed: asyncio.Event, ops: Any) -> None:
    """It looks for new runs only twice a second, which delays every answer."""
    put, take = ops.Runs.put, ops.Runs.next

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

    ops.Runs.put, ops.Runs.next = staticmethod(put_and_wake), staticmethod(take_when_woken)


def _save_after_runs(changed: asyncio.Event, workers: Any, persistence: Any) -> None:
    """It saves only every ten seconds, so a kill would lose the last turns."""
    work, saving = workers.worker, threading.Timer(0, _save, [persistence])

    async def work_and_save(run: Any, attempt: int, loop: asyncio.AbstractEventLoop, **kwargs: Any) -> Any:
        nonlocal saving
        try:
            return await work(run, attempt, loop, **kwargs)
        finally:
            loop.call_soon_threadsafe(changed.set)  # The thread's next run may be waiting.
            saving.cancel()  # A save writes every conversation, so it waits for a pause.
            saving = threading.Timer(_QUIET_BEFORE_A_SAVE, _save, [persistence])
            saving.start()

    workers.worker = work_and_save


def _save(persistence: Any) -> None:
    for reference in list(persistence._stores.values()):
        if (store := reference()) is not None:
            store.sync()


def _write_one_at_a_time() -> None:
    """Its saves and ours share a temporary file."""
    write, close, writing = PersistentDict.sync, PersistentDict.close, threading.RLock()

    def write_alone(store: PersistentDict) -> None:
        with writing:
            write(store)

    def close_for_good(store: PersistentDict) -> None:
        with writing:
            close(store)
            store.flag = "r"  # Closing empties it, and a late save must not write that.

    PersistentDict.sync, PersistentDict.close = write_alone, close_for_good  # type: ignore[method-assign,assignment]


def _keep_one_copy_of_the_files(checkpoints: Any) -> None:
    """Each look at a thread's state loads every file again, and those stale copies are then the ones it saves."""
    checkpoints.Checkpointer()
    checkpoints.DISABLE_FILE_PERSISTENCE = True  # Only for later savers, which use the first one's data.


def _delete_whole_threads(ops: Any) -> None:
    """Its own deletion cuts the messages off from their file: the deleted stay there, and no later one is saved."""
    delete = ops._delete_checkpoints_for_thread

    async def delete_all(thread_id: Any, conn: Any, run_id: Any = None) -> None:
        if run_id:
            await delete(thread_id, conn, run_id)
        else:
            ops.Checkpointer().delete_thread(str(thread_id))

    ops._delete_checkpoints_for_thread = delete_all
