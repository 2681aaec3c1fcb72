"""The local server's lists as a mirror of part of the store: loading into them, and saving what has changed."""

from collections.abc import Collection
from copy import deepcopy
from typing import Any

from weather_agent.conversations.records import Key, Record, Records, thread_details, worth_keeping
from weather_agent.conversations.store import Store, Thread
from weather_agent.conversations.titles import first_question
from weather_agent.web.thread_rows import row_of


class Mirror:
    """For one caller at a time."""

    def __init__(self, store: Store, lists: dict[str, list[Record]]) -> None:
        self._store, self._records, self._lists = store, Records(store), lists
        # Each as the store has it, to tell what the server has changed.
        self._details: dict[str, Record] = {}
        self._versions: dict[Key, object] = {}

    @property
    def saved_threads(self) -> Collection[str]:
        return self._details.keys()

    def add_thread(self, thread: Thread) -> None:
        self._lists["threads"].append(row := row_of(thread))
        self._details[thread.uuid] = deepcopy(thread_details(row))

    async def load_all(self, kind: str) -> None:
        self._add(kind, await self._store.database.call(self._records.all_of, kind))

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
                    self._store.describe(thread, details[thread])
                for key in _changed(versions, self._versions):
                    self._records.put(key, records[key])
                for key in self._versions.keys() - versions.keys():
                    self._records.remove(key)

        if _changed(details, self._details) or versions != self._versions:
            await self._store.database.call(write)
        self._details, self._versions = details, versions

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
