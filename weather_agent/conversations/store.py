"""Saved conversations: LangGraph's own saver, in a SQLite file that only its owner can read."""

import hashlib
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from filelock import FileLock, Timeout

from weather_agent.errors import CommandError

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

FORMAT_VERSION = 1
"""Kept in SQLite's `user_version`. tests/fixtures holds a file of each version, which must go on opening."""

_LONGEST_WAIT = 120
_TITLE_LENGTH = 60


class Thread(NamedTuple):
    id: str
    title: str
    updated: str


def _lock_name(thread: str) -> str:
    """Short, because lock files are never removed. Two threads that share one only take turns."""
    return hashlib.sha256(thread.encode()).hexdigest()[:3]


def _number_checkpoints_after(latest: str) -> None:
    """Checkpoints are ordered by the time in their ids. With the clock set back, a new turn would be lost."""
    from langgraph.checkpoint.base import id as ids

    ids._last_v6_timestamp = max(ids._last_v6_timestamp or 0, ids.UUID(latest).time)  # type: ignore[assignment]


class Store:
    def __init__(self, folder: Path) -> None:
        self._file, self._locks = folder / "conversations.sqlite", folder / "locks"
        with self._explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
            self._file.chmod(0o600)
        # SQLite does not wait its turn to change the journal mode.
        with self._locked("setup"), self._database() as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise CommandError(f"{self._file} was saved by a newer weather-agent. Upgrade, or use --no-save.")
            if version == 0:
                from langgraph.checkpoint.sqlite import SqliteSaver

                SqliteSaver(database).setup()
                database.execute("CREATE TABLE IF NOT EXISTS threads (id TEXT PRIMARY KEY, title TEXT, updated TEXT)")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def threads(self) -> list[Thread]:
        with self._database() as database:
            return [Thread(*row) for row in database.execute("SELECT * FROM threads ORDER BY updated DESC")]

    @contextmanager
    def turn(self, thread: str, question: str) -> Iterator[None]:
        """Holds the thread against other processes. The system frees it if this one is killed."""
        with self._locked(_lock_name(thread)):
            with self._database() as database:
                database.execute(
                    "INSERT INTO threads VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET updated = excluded.updated",
                    (thread, " ".join(question.split())[:_TITLE_LENGTH], datetime.now(UTC).isoformat()),
                )
                query = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ?"
                if latest := database.execute(query, (thread,)).fetchone()[0]:
                    _number_checkpoints_after(latest)
            yield

    @asynccontextmanager
    async def saver(self) -> AsyncIterator["AsyncSqliteSaver"]:
        import aiosqlite
        from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

        with self._explained():
            # Each statement commits itself. Ctrl-C can stop a save before its commit, and would leave the file locked.
            async with aiosqlite.connect(self._file, timeout=_LONGEST_WAIT, isolation_level=None) as connection:
                yield AsyncSqliteSaver(connection)

    def delete(self, thread: str) -> None:
        from langgraph.checkpoint.sqlite import SqliteSaver

        with self._locked(_lock_name(thread)), self._database() as database:
            database.execute("PRAGMA secure_delete = ON")
            SqliteSaver(database).delete_thread(thread)
            database.execute("DELETE FROM threads WHERE id = ?", (thread,))

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), closing(sqlite3.connect(self._file, timeout=_LONGEST_WAIT)) as database, database:
            yield database

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        lock = FileLock(self._locks / name, timeout=_LONGEST_WAIT)
        with self._explained():
            try:
                lock.acquire()
            except Timeout:
                raise CommandError("Another run is still using this conversation. Wait for it to end.") from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (OSError, sqlite3.Error) as error:
            advice = "Set WEATHER_AGENT_DATA_DIR to another folder, or use --no-save."
            raise CommandError(f"Cannot use {self._file} ({error}). {advice}") from None
