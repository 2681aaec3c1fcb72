"""Locks against other processes on this machine. The system frees them if this one is killed."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from weather_agent.conversations.database import LONGEST_WAIT, Database, StoreError

_POLL = 0.05


@asynccontextmanager
async def thread_lock(database: Database, uuid: str) -> AsyncIterator[None]:
    lock = FileLock(database.locks / uuid, thread_local=False)
    try:
        deadline = time.monotonic() + LONGEST_WAIT
        while not await database.call(try_to_take, lock, database):
            if time.monotonic() > deadline:
                raise StoreError("Another run is still using this conversation. Wait for it to end.")
            await asyncio.sleep(_POLL)
        yield
    finally:
        await asyncio.shield(database.call(let_go, lock))


def try_to_take(lock: FileLock, database: Database) -> bool:
    with database.explained(), suppress(Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked


def let_go(lock: FileLock) -> None:
    if lock.is_locked:
        with suppress(OSError):  # Windows cannot remove an open file, and there the release does it.
            Path(lock.lock_file).unlink()
        lock.release()
