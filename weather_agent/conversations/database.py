"""The SQLite file: opening it, its format, and the one thread on which async callers use it."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import UUID, uuid5

from filelock import FileLock

from weather_agent.errors import CommandError

FORMAT_VERSION = 2
"""Kept in SQLite's `user_version`. tests/fixtures holds a file of each version, which must go on opening."""
LONGEST_WAIT = 120

_SHORT_IDS = UUID("6f1c0a52-7d3e-4b8a-9a41-2e5c8d0b7f63")
_PAGE_BYTES = 4096
_WAIT_FOR_READERS = 5
_FROM_1_TO_2 = (
    "ALTER TABLE threads ADD COLUMN uuid TEXT",
    "ALTER TABLE threads ADD COLUMN created TEXT",
    "ALTER TABLE threads ADD COLUMN details TEXT NOT NULL DEFAULT '{}'",
    "UPDATE threads SET uuid = uuid_of(id), created = updated",
    "CREATE UNIQUE INDEX threads_by_uuid ON threads (uuid)",
    "CREATE INDEX threads_by_updated ON threads (updated)",
    "CREATE TABLE records (thread TEXT, kind TEXT, id TEXT, type TEXT, value BLOB, PRIMARY KEY (thread, kind, id))",
    "CREATE INDEX records_by_kind ON records (kind) WHERE kind != 'runs'",
    "CREATE TABLE imported_files (sha256 TEXT PRIMARY KEY, is_proven INTEGER)",
)


class StoreError(CommandError, RuntimeError):
    """The server passes on the text of a RuntimeError, and hides that of an error which it does not know."""


def uuid_of(thread: str) -> str:
    """The server takes only UUIDs, so every other id has one that stands for it."""
    try:
        if str(UUID(thread)) == thread:
            return thread
    except ValueError:
        pass
    return str(uuid5(_SHORT_IDS, thread))


class Database:
    def __init__(self, folder: Path) -> None:
        self.file, self.locks = folder / "conversations.sqlite", folder / "locks"
        self.worker = ThreadPoolExecutor(1, "store")
        self._in_use = threading.RLock()
        with self.explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite does not wait its turn to change the journal mode.
            with FileLock(self.locks / "setup", timeout=LONGEST_WAIT):
                self._connect()
                self._upgrade()

    async def call[T](self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls run in order, and one that has begun ends whole even if its caller is cancelled."""
        return await asyncio.get_running_loop().run_in_executor(self.worker, function, *arguments)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._in_use, self.explained():
            yield self.connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk at the end, or none. Inside another, it is part of that one."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
            else:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield connection

    def remove_traces(self) -> None:
        """Even with `secure_delete`, a row that once moved between pages leaves a copy, and so does the log."""
        with self.reading() as connection:
            try:
                connection.execute("VACUUM")
            finally:
                connection.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS * 1000}")
                try:
                    is_in_use, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                finally:
                    connection.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT * 1000}")
        if is_in_use:
            raise StoreError(f"Another program is reading {self.file}.")

    def close(self) -> None:
        self.worker.shutdown()
        self.connection.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            is_damage = type(error) is sqlite3.DatabaseError
            advice = "Restore it or move it away" if is_damage else "Check the disk's free space and the permissions"
            raise StoreError(
                f"Cannot use {self.file} ({error}). {advice}, or set WEATHER_AGENT_DATA_DIR. --no-save needs no file."
            ) from None

    def _connect(self) -> None:
        if not self.file.exists():
            self.file.touch(mode=0o600)
        self.file.chmod(0o600)
        # SQLite would read the rest of the last page as zeros, unless its log still has that page.
        if self.file.stat().st_size % _PAGE_BYTES and not Path(f"{self.file}-wal").exists():
            raise sqlite3.DatabaseError("it is cut short, or is no database")
        self.connection = sqlite3.connect(
            self.file, timeout=LONGEST_WAIT, isolation_level=None, check_same_thread=False
        )
        self.connection.executescript("PRAGMA secure_delete = ON; PRAGMA synchronous = FULL")

    def _upgrade(self) -> None:
        (version,) = self.connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(f"{self.file} was saved by a newer weather-agent. Upgrade, or use --no-save.")
        if version < 1:
            from langgraph.checkpoint.sqlite import SqliteSaver

            SqliteSaver(self.connection).setup()
            self.connection.execute(
                "CREATE TABLE IF NOT EXISTS threads (id TEXT PRIMARY KEY, title TEXT, updated TEXT)"
            )
        if version < 2:
            self.connection.create_function("uuid_of", 1, uuid_of)
            with self.writing() as connection:
                for statement in (*_FROM_1_TO_2, "PRAGMA user_version = 2"):
                    connection.execute(statement)
