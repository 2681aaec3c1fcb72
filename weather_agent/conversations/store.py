"""The one list of conversations, which the command line and the local servers share."""

import asyncio
import json
from collections.abc import Coroutine, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tools.runtime.secrets import Secrets
from weather_agent.conversations.database import Database, StoreError, uuid_of

Order = Literal["updated", "created", "uuid"]

_TITLE_LENGTH = 60
LOOK_FOR_A_DELETION_EVERY = 0.2
_THREADS = """
    SELECT id, uuid, title, created, updated, details, EXISTS (
        SELECT 1 FROM writes WHERE thread_id = id AND checkpoint_ns = '' AND channel = '__interrupt__'
        AND checkpoint_id = (SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = id AND checkpoint_ns = '')
    ) FROM threads
"""


class Thread(NamedTuple):
    id: str
    uuid: str
    title: str
    created: str
    updated: str
    details: dict[str, Any]
    """What a server's client has set, such as `metadata`, and the `outcome` of a last run that did not end well."""
    is_waiting: bool


class DeletedError(StoreError):
    def __init__(self) -> None:
        super().__init__("This conversation was deleted.")


def stamp(time: datetime | None = None) -> str:
    return (time or datetime.now(UTC)).isoformat(timespec="microseconds")


class Store:
    """A thread is named by its id or by its UUID."""

    def __init__(self, folder: Path, secrets: Secrets) -> None:
        self.folder, self.secrets = folder, secrets
        self.database = Database(folder)

    def threads(self, limit: int = -1, order: Order = "updated", *, ascending: bool = False) -> list[Thread]:
        return self._select(f"ORDER BY {order} {'ASC' if ascending else 'DESC'} LIMIT ?", limit)

    def find(self, thread: str) -> Thread | None:
        return next(iter(self._select("WHERE uuid = ?", uuid_of(thread))), None)

    def creation_times(self, uuids: list[str]) -> dict[str, str]:
        query = "SELECT uuid, created FROM threads WHERE uuid IN (SELECT value FROM json_each(?))"
        with self.database.reading() as connection:
            return dict(connection.execute(query, (json.dumps(uuids),)))

    def add(self, thread: str, created: datetime | None = None) -> None:
        """If it is not there yet."""
        with self.database.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO threads (id, uuid, title, created, updated) VALUES (?, ?, '', ?, ?)",
                (thread, uuid_of(thread), stamp(created), stamp(created)),
            )

    def begin_turn(self, thread: str, question: str) -> None:
        with self.database.writing():
            self.add(thread)
            self.name_after(thread, question)
            self._change(thread, "details = json_remove(details, '$.outcome')")

    def name_after(self, thread: str, question: str) -> None:
        """Only its first question names it."""
        self._change(thread, "title = coalesce(nullif(title, ''), ?)", self.title(question))

    def unname_if_empty(self, thread: str) -> None:
        """After the question that named it was withdrawn."""
        has_steps = "EXISTS (SELECT 1 FROM checkpoints WHERE thread_id = id)"
        self._change(thread, f"title = iif({has_steps} OR json_type(details, '$.metadata.title') NOTNULL, title, '')")

    def describe(self, thread: str, details: dict[str, Any], updated: datetime) -> None:
        text = json.dumps(self.secrets.hide(details), default=str)
        title = self.title(str(details["metadata"].get("title") or ""))
        assignments = "details = ?, title = coalesce(nullif(?, ''), title), updated = max(updated, ?)"
        self._change(thread, assignments, text, title, stamp(updated))

    def amend(self, thread: str, **details: dict[str, Any]) -> None:
        """`metadata` is added to what it has. Any other detail is replaced."""
        with self.database.writing():
            if found := self.find(thread):
                metadata = found.details.get("metadata", {}) | details.get("metadata", {})
                self.describe(thread, found.details | details | {"metadata": metadata}, datetime.now(UTC))

    def mark_updated(self, thread: str) -> None:
        self._change(thread, "updated = ?", stamp())

    def saved_id(self, thread: str) -> str | None:
        """The id under which its checkpoints are kept."""
        with self.database.reading() as connection:
            rows = connection.execute("SELECT id FROM threads WHERE uuid = ?", (uuid_of(thread),)).fetchall()
        return rows[0][0] if rows else None

    def delete(self, thread: str) -> None:
        """It waits for no run: one that is under way can save nothing more, and stops."""
        with self.database.writing() as connection:
            if (saved_id := self.saved_id(thread)) is None:
                return
            connection.execute("DELETE FROM checkpoints WHERE thread_id = ?", (saved_id,))
            connection.execute("DELETE FROM writes WHERE thread_id = ?", (saved_id,))
            connection.execute("DELETE FROM records WHERE thread = ?", (uuid_of(thread),))
            connection.execute("DELETE FROM threads WHERE id = ?", (saved_id,))
        try:
            self.database.remove_traces()
        except StoreError as error:
            raise StoreError(f"It is deleted, but traces may stay until the next deletion. {error}") from None

    async def unless_deleted(self, thread: str, run: Coroutine[Any, Any, None]) -> None:
        """Cancels the run if another process deletes its thread."""
        running, deletion = asyncio.create_task(run), asyncio.create_task(self._until_deleted(thread))
        deletion.add_done_callback(lambda _: running.cancel())
        try:
            await running
        except asyncio.CancelledError:
            if not deletion.done():
                raise
            raise deletion.exception() or DeletedError() from None
        finally:
            deletion.cancel()

    def title(self, text: str) -> str:
        # Hidden first, because half a secret is no longer found.
        return " ".join(self.secrets.hide(text).encode(errors="replace").decode().split())[:_TITLE_LENGTH]

    async def _until_deleted(self, thread: str) -> None:
        while await self.database.call(self.saved_id, thread) is not None:
            await asyncio.sleep(LOOK_FOR_A_DELETION_EVERY)

    def _select(self, clause: str, *values: object) -> list[Thread]:
        with self.database.reading() as connection:
            rows: Iterable[Any] = connection.execute(f"{_THREADS} {clause}", values).fetchall()
        return [Thread._make((*row, json.loads(details), bool(is_waiting))) for *row, details, is_waiting in rows]

    def _change(self, thread: str, assignments: str, *values: object) -> None:
        with self.database.writing() as connection:
            connection.execute(f"UPDATE threads SET {assignments} WHERE uuid = ?", (*values, uuid_of(thread)))
