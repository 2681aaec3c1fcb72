"""Moving what a local server saved as pickles into the store: once, and all of it or none."""

import json
import pickle
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver

from weather_agent.conversations.database import LONGEST_WAIT, StoreError
from weather_agent.conversations.pickle_folder import PickleFolder
from weather_agent.conversations.records import UNFINISHED, Items, Record, Records, thread_details, worth_keeping
from weather_agent.conversations.saver import COLUMNS, Saver
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import Store
from weather_agent.conversations.titles import first_question

_ADD_AN_ITEM = "INSERT OR IGNORE INTO store (prefix, key, value, created_at, updated_at) VALUES (?, ?, ?, ?, ?)"


def import_pickles(store: Store, path: Path) -> str | None:
    """Returns what to tell the user. The files are removed once the store is seen to hold what they do."""
    with store.database.explained(), FileLock(store.database.locks / "import", timeout=LONGEST_WAIT):
        folder = PickleFolder(path)
        if not folder.files:
            return None
        with store.database.reading() as connection:
            known = dict(connection.execute("SELECT sha256, is_proven FROM imported_files"))
        digests = folder.digests()
        if digests <= known.keys():
            is_proven, notice = all(known[digest] for digest in digests), None
        else:
            notice = f"Imported the conversations in {path}: {_import(store, folder, digests)}."
            if not (is_proven := not folder.unknown_modules):
                notice += (
                    f" Its files name the unknown module {min(folder.unknown_modules)}, so they are left untouched."
                    " Remove the folder when you have checked the conversations."
                )
        if is_proven:
            for file in folder.files:
                file.unlink()
        return notice


def _import(store: Store, folder: PickleFolder, digests: set[str]) -> int:
    """Returns the number of threads."""
    checkpoints, lists, items = folder.checkpoints(), folder.lists(), folder.items()
    if items:
        Items(store)  # It makes its tables, which cannot be done in a transaction.
    try:
        with store.database.writing() as connection:
            count = _import_threads(store, _OldCheckpoints(store, *checkpoints), lists.get("threads", []))
            _import_records(store, lists)
            for item in items:
                connection.execute(_ADD_AN_ITEM, _item_row(item))
            marks = [(digest, not folder.unknown_modules) for digest in digests]
            connection.executemany("INSERT OR REPLACE INTO imported_files VALUES (?, ?)", marks)
    except StoreError:
        raise
    except Exception as error:
        raise folder.unreadable(folder.path, f"{type(error).__name__}: {error}") from None
    return count


def _import_threads(store: Store, old: "_OldCheckpoints", rows: list[Record]) -> int:
    """The server wrote its files one by one, so after a kill a thread may have a row or checkpoints alone."""
    rows_by_id = {str(row["thread_id"]): row for row in rows}
    threads = rows_by_id.keys() | old.threads()
    for thread in threads:
        history = old.copy(thread)
        times = [datetime.fromisoformat(each.checkpoint["ts"]) for each in history]
        row = rows_by_id.get(thread) or {"metadata": {}, "created_at": times[0], "updated_at": times[-1]}
        question = first_question(history[0].checkpoint["channel_values"].get("__start__")) if history else ""
        if store.secrets.hide(question) != question and question.startswith(str(row["metadata"].get("title"))):
            del row["metadata"]["title"]  # The page cut it from the question, perhaps in the middle of the secret.
        store.add(thread, row["created_at"])
        store.name_after(thread, question)
        store.describe(thread, thread_details(row), row["updated_at"])
    return len(threads)


def _import_records(store: Store, lists: dict[str, list[Record]]) -> None:
    for run in lists.get("runs", []):
        if run["status"] in UNFINISHED:
            run["status"] = "interrupted"
    records = Records(store)
    for key, record in worth_keeping(lists):
        records.put(key, record)


def _item_row(item: Record) -> tuple[str, ...]:
    value = json.dumps(item["value"], ensure_ascii=False)
    return ".".join(item["namespace"]), item["key"], value, str(item["created_at"]), str(item["updated_at"])


class _OldCheckpoints:
    def __init__(self, store: Store, storage: dict[Any, Any], writes: dict[Any, Any], blobs: dict[Any, Any]) -> None:
        self._store, self._new, self._serializer = store, Saver(store), HidingSerializer(store.secrets)
        self._old = InMemorySaver()
        self._old.storage.update(storage)
        self._old.blobs.update({key: self._converted(*value) for key, value in blobs.items()})
        self._writes: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for address, saved in writes.items():
            for (task, index), (_, channel, value, task_path) in saved.items():
                value = self._converted(*value)
                self._old.writes[address][task, index] = (task, channel, value, task_path)
                self._writes[address[0]].append((*address, task, task_path, index, channel, *value))

    def threads(self) -> set[str]:
        return {thread for thread, namespaces in self._old.storage.items() if namespaces.get("")}

    def copy(self, thread: str) -> list[CheckpointTuple]:
        """Returns its checkpoints, oldest first, once each has been read back unchanged."""
        config: RunnableConfig = {"configurable": {"thread_id": thread}}
        history = sorted(self._old.list(config), key=lambda each: each.checkpoint["id"])
        for each in history:
            first: RunnableConfig = {"configurable": each.config["configurable"] | {"checkpoint_id": None}}
            self._new.put(each.parent_config or first, each.checkpoint, self._store.secrets.hide(each.metadata), {})
        with self._store.database.writing() as connection:
            statement = f"INSERT OR REPLACE INTO writes (thread_id, {COLUMNS['writes']}) VALUES (?{', ?' * 8})"
            connection.executemany(statement, self._writes[thread])
        for each in history:
            if not self._is_the_same(each, self._new.get_tuple(each.config)):
                raise ValueError(f"conversation {thread} did not read back as it was saved")
        return history

    def _converted(self, kind: str, data: bytes) -> tuple[str, bytes]:
        if kind != "pickle":
            return self._serializer.hidden(kind, data)
        # The server pickled the messages if a tool's artifact was any other object. Today that one is left out.
        value = pickle.loads(data)
        for message in getattr(value, "value", value):
            try:
                self._serializer.dumps_typed(message)
            except TypeError:
                message.artifact = None
        return self._serializer.dumps_typed(value)

    def _is_the_same(self, old: CheckpointTuple, new: CheckpointTuple | None) -> bool:
        def packed(found: CheckpointTuple) -> tuple[str, bytes]:
            return self._serializer.dumps_typed([found.checkpoint, found.pending_writes, found.parent_config])

        return new is not None and packed(old) == packed(new)
