"""What a local server keeps beside the conversations: its runs, assistants and crons, and tools' own items."""

import asyncio
from collections.abc import Iterable
from typing import Any

from langgraph.store.base import Op, Result
from langgraph.store.sqlite import SqliteStore

from tools.runtime import debug
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import Store

Record = dict[str, Any]
Key = tuple[str, str, str]
"""The UUID of the thread that it is deleted with, if any; its kind; and its id."""

UNFINISHED = ("pending", "running")
QUEUED = "queued_runs"
_ID_FIELDS = {
    "runs": ["run_id"],
    QUEUED: ["run_id"],
    "assistants": ["assistant_id"],
    "assistant_versions": ["assistant_id", "version"],
    "crons": ["cron_id"],
}


def key_of(kind: str, record: Record) -> Key:
    return str(record.get("thread_id") or ""), kind, " ".join(str(record[field]) for field in _ID_FIELDS[kind])


def is_built_in(assistant: Record) -> bool:
    """The server makes one for each graph whenever it starts."""
    return bool((assistant["metadata"] or {}).get("created_by") == "system")


def is_waiting_to_begin(run: Record) -> bool:
    """Only a question. After a restart, an approval could meet another request than the one that it was given for."""
    return run.get("status") == "pending" and not run["kwargs"].get("command")


def thread_details(row: Record) -> dict[str, Any]:
    """The part of the server's row for a thread that takes no reading of its checkpoints."""
    has_ended_well = row.get("status") not in ("interrupted", "error")
    return {
        "metadata": row["metadata"],
        "config": _without_live_objects(row.get("config") or {}),
        "outcome": {} if has_ended_well else {"status": row["status"], "error": row.get("error")},
    }


class Records:
    def __init__(self, store: Store) -> None:
        self._store, self._serializer = store, HidingSerializer(store.secrets)

    def runs(self, thread: str) -> list[Record]:
        return self._select("thread = ? AND kind = 'runs'", thread)

    def all_of(self, kind: str) -> list[Record]:
        return self._select("kind = ? AND kind != 'runs'", kind)

    def find(self, key: Key) -> Record | None:
        return next(iter(self._select("thread = ? AND kind = ? AND id = ?", *key)), None)

    def put(self, kind: str, record: Record) -> None:
        thread, _, id = key_of(kind, record)
        if kwargs := record.get("kwargs"):
            record = record | {"kwargs": kwargs | {"config": _without_live_objects(kwargs["config"])}}
        try:
            value = self._serializer.dumps_typed(record)
        except TypeError as error:  # As for JSON that is nested too deeply. It must not hold back the others.
            debug.report(f"One of the {kind} cannot be saved:", error)
            return
        with self._store.database.writing() as connection:
            if not thread or self._store.saved_id(thread) is not None:
                connection.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", (thread, kind, id, *value))

    def remove(self, key: Key) -> None:
        with self._store.database.writing() as connection:
            connection.execute("DELETE FROM records WHERE thread = ? AND kind = ? AND id = ?", key)

    def _select(self, condition: str, *values: str) -> list[Record]:
        with self._store.database.reading() as connection:
            rows = connection.execute(f"SELECT type, value FROM records WHERE {condition}", values).fetchall()
        return [self._serializer.loads_typed(row) for row in rows]


def _without_live_objects(config: Record) -> Record:
    """The server leaves there a callback, the user's object, and facts of one request."""
    if not (configurable := config.get("configurable")):
        return config
    plain = {key: value for key, value in configurable.items() if not key.startswith(("__", "langgraph_"))}
    return config | {"configurable": plain}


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
