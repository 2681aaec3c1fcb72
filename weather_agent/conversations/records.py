"""What a local server keeps beside the conversations: its runs, assistants and crons, and tools' own items."""

import asyncio
from collections.abc import Iterable, Iterator
from typing import Any

from langgraph.store.base import Op, Result
from langgraph.store.sqlite import SqliteStore

from tools.runtime import debug
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import Store

Record = dict[str, Any]
Key = tuple[str, str, str]
"""The UUID of the thread that it is deleted with, if any; its kind; and its id."""

_ID_FIELDS = {
    "runs": ["run_id"],
    "assistants": ["assistant_id"],
    "assistant_versions": ["assistant_id", "version"],
    "crons": ["cron_id"],
}
UNFINISHED = ("pending", "running")
QUEUED = "queued_runs"


def worth_keeping(lists: dict[str, list[Record]]) -> Iterator[tuple[Key, Record]]:
    """A run that is under way is left out, so that no restart can begin it again."""
    for kind, fields in _ID_FIELDS.items():
        for record in lists.get(kind, ()):
            is_built_in = kind.startswith("assistant") and record["metadata"].get("created_by") == "system"
            thread, id = str(record.get("thread_id") or ""), " ".join(str(record[field]) for field in fields)
            if is_waiting_to_begin(record):
                yield (thread, QUEUED, id), record
            elif not is_built_in and record.get("status") not in UNFINISHED:
                yield (thread, kind, id), record


def is_waiting_to_begin(run: Record) -> bool:
    """Only a question. After a restart, an approval could meet another request than the one that it was given for."""
    return run.get("status") == "pending" and not run["kwargs"].get("command")


def thread_details(row: Record) -> dict[str, Any]:
    """The part of the server's row for a thread that takes no reading of its checkpoints."""
    details = {"metadata": row["metadata"], "config": row.get("config") or {}}
    if row.get("status") in ("interrupted", "error"):
        details["outcome"] = {"status": row["status"], "error": row.get("error")}
    return details


class Records:
    def __init__(self, store: Store) -> None:
        self._store, self._serializer = store, HidingSerializer(store.secrets)

    def runs(self, thread: str) -> list[Record]:
        return self._select("thread = ? AND kind = 'runs'", thread)

    def all_of(self, kind: str) -> list[Record]:
        return self._select("kind = ? AND kind != 'runs'", kind)

    def put(self, key: Key, record: Record) -> None:
        thread, kind, _ = key
        try:
            value = self._serializer.dumps_typed(_without_live_objects(record) if kind in ("runs", QUEUED) else record)
        except TypeError as error:  # As for JSON that is nested too deeply. It must not hold back the others.
            debug.report(f"One of the {kind} cannot be saved:", error)
            return
        with self._store.database.writing() as connection:
            if not thread or self._store.saved_id(thread) is not None:
                connection.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", (*key, *value))

    def remove(self, key: Key) -> None:
        with self._store.database.writing() as connection:
            connection.execute("DELETE FROM records WHERE thread = ? AND kind = ? AND id = ?", key)

    def _select(self, condition: str, value: str) -> list[Record]:
        with self._store.database.reading() as connection:
            rows = connection.execute(f"SELECT type, value FROM records WHERE {condition}", (value,)).fetchall()
        return [self._serializer.loads_typed(row) for row in rows]


def _without_live_objects(run: Record) -> Record:
    """The server leaves a callback and the user's object in a run's config."""
    config = run["kwargs"]["config"]
    plain = {key: value for key, value in config["configurable"].items() if not key.startswith(("__", "langgraph_"))}
    return run | {"kwargs": run["kwargs"] | {"config": config | {"configurable": plain}}}


class Items(SqliteStore):
    """The key-value store that a server hands to tools."""

    def __init__(self, store: Store) -> None:
        super().__init__(store.database.connection)
        self._database, self._secrets = store.database, store.secrets
        with self._database.reading():
            self.setup()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return self._database.worker.submit(self._batch, ops).result()

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.wrap_future(self._database.worker.submit(self._batch, ops))

    def _batch(self, ops: Iterable[Op]) -> list[Result]:
        with self._database.reading():
            return super().batch([type(op)(*self._secrets.hide(tuple(op))) for op in ops])
