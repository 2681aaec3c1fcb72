"""The local server's lists as a mirror of part of the store: loading into them, and saving what has changed."""

from collections.abc import Collection
from copy import deepcopy
from typing import Any

from weather_agent.conversations.claims import Claims
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import QUEUED, Key, Record, Records, thread_details, worth_keeping
from weather_agent.conversations.store import Store, Thread
from weather_agent.conversations.titles import first_question
from weather_agent.web.thread_rows import row_of

_EDITED_BY_CLIENTS = ("assistants", "assistant_versions", "crons")


class Mirror:
    """For one caller at a time."""

    def __init__(self, store: Store, lists: dict[str, list[Record]]) -> None:
        self._store, self._records, self._lists = store, Records(store), lists
        self._claims = Claims(store.database)
        # Each as the store has it, to tell what the server has changed.
        self._details: dict[str, Record] = {}
        self._versions: dict[Key, object] = {}

    @property
    def saved_threads(self) -> Collection[str]:
        return self._details.keys()

    def add_thread(self, thread: Thread) -> None:
        self._lists["threads"].append(row := row_of(thread))
        self._details[thread.uuid] = deepcopy(thread_details(row))

    async def load_records(self) -> None:
        """All but the runs that have ended, with the threads that they need."""
        for kind in (*_EDITED_BY_CLIENTS, QUEUED):
            await self._load(kind)

    async def load_runs(self, thread: str) -> None:
        runs = await self._store.database.call(self._records.runs, thread)
        in_memory = {run["run_id"] for run in self._lists["runs"]}
        self._add("runs", [run for run in runs if run["run_id"] not in in_memory])

    def forget(self, threads: set[str]) -> None:
        """With their runs and crons, and from memory only."""
        for kind in ("threads", "runs", "crons"):
            self._lists[kind][:] = [each for each in self._lists[kind] if str(each["thread_id"]) not in threads]
        self._details = {thread: each for thread, each in self._details.items() if thread not in threads}
        self._versions = {key: each for key, each in self._versions.items() if key[0] not in threads}

    async def save(self, requested: Collection[str]) -> None:
        rows = self._rows_to_keep(requested)
        self._give_titles(rows)
        details = {thread: deepcopy(thread_details(row)) for thread, row in rows.items()}
        records = {key: record for key, record in worth_keeping(self._lists) if not key[0] or key[0] in rows}
        versions = {key: _version(record) for key, record in records.items()}

        def write() -> None:
            with self._store.database.writing():
                for thread in _changed(details, self._details):
                    if thread not in self._details:
                        self._store.add(thread, rows[thread]["created_at"])
                    self._store.describe(thread, details[thread], rows[thread]["updated_at"])
                for key in _changed(versions, self._versions):
                    self._claims.take(key)
                    self._records.put(key, records[key])
                for key in self._versions.keys() - versions.keys():
                    self._records.remove(key)
            for key in self._versions.keys() - versions.keys():
                self._claims.give_up(key)

        if _changed(details, self._details) or versions != self._versions:
            try:
                await self._store.database.call(write)
            except StoreError:
                await self._undo_edits()
                raise
        self._details, self._versions = details, versions

    async def _load(self, kind: str) -> None:
        list_name = "runs" if kind == QUEUED else kind

        def read() -> list[tuple[Record, Thread | None]]:
            saved = worth_keeping({list_name: self._records.all_of(kind)})
            return [(record, self._store.find(key[0])) for key, record in saved if self._claims.take(key)]

        for record, thread in await self._store.database.call(read):
            if thread and thread.uuid not in self._details:
                self.add_thread(thread)
            self._add(list_name, [record])

    async def _undo_edits(self) -> None:
        """A thread goes back to how it was saved when it is next opened. These would stay, though they were refused."""
        edited = [record for (_, kind, _), record in worth_keeping(self._lists) if kind in _EDITED_BY_CLIENTS]
        self._versions = {key: each for key, each in self._versions.items() if key[1] not in _EDITED_BY_CLIENTS}
        for kind in _EDITED_BY_CLIENTS:
            self._lists[kind][:] = [record for record in self._lists[kind] if record not in edited]
            await self._load(kind)

    def _rows_to_keep(self, requested: Collection[str]) -> dict[str, Record]:
        """Not the thread of a stateless run. That appears a moment before its run, and no request names it."""
        is_kept = dict.fromkeys([*requested, *self._details], True)
        for run in self._lists["runs"]:
            is_kept[str(run["thread_id"])] = not run["kwargs"].get("temporary")
        rows = {str(row["thread_id"]): row for row in self._lists["threads"]}
        return {thread: row for thread, row in rows.items() if is_kept.get(thread)}

    def _give_titles(self, rows: dict[str, Record]) -> None:
        for run in self._lists["runs"]:
            row = rows.get(str(run["thread_id"]))
            if row and "title" not in row["metadata"] and (question := first_question(run["kwargs"]["input"])):
                row["metadata"]["title"] = self._store.title(question)

    def _add(self, kind: str, records: list[Record]) -> None:
        self._lists[kind] += records
        self._versions |= {key: _version(record) for key, record in worth_keeping({kind: records})}


def _changed(now: dict[Any, Any], before: dict[Any, Any]) -> list[Any]:
    return [key for key, value in now.items() if value != before.get(key)]


def _version(record: Record) -> object:
    return [record.get(field) for field in ("status", "version", "updated_at", "next_run_date")]
