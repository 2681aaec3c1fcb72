"""Moving what a local server saved as pickles into the store: once, and all of it or none."""

from datetime import datetime
from pathlib import Path

from filelock import FileLock
from pydantic_core import to_json

from tools.runtime.secrets import HIDDEN
from weather_agent.conversations.database import LONGEST_WAIT, StoreError
from weather_agent.conversations.old_checkpoints import OldCheckpoints
from weather_agent.conversations.pickle_folder import PickleFolder
from weather_agent.conversations.records import (
    QUEUED,
    UNFINISHED,
    Items,
    Record,
    Records,
    is_built_in,
    is_waiting_to_begin,
    thread_details,
)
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
            notice = f"Conversations imported from {path}: {_import(store, folder, digests)}."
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
            count = _import_threads(store, OldCheckpoints(store, *checkpoints), lists.get("threads", []))
            _import_records(store, lists)
            for item in items:
                connection.execute(_ADD_AN_ITEM, _item_row(store.secrets.hide(item)))
            marks = [(digest, not folder.unknown_modules) for digest in digests]
            connection.executemany("INSERT OR REPLACE INTO imported_files VALUES (?, ?)", marks)
    except StoreError:
        raise
    except Exception as error:
        raise folder.unreadable(folder.path, f"{type(error).__name__}: {error}") from None
    return count


def _import_threads(store: Store, old: OldCheckpoints, rows: list[Record]) -> int:
    """The server wrote its files one by one, so after a kill a thread may have a row or checkpoints alone."""
    rows_by_id = {str(row["thread_id"]): row for row in rows}
    threads = rows_by_id.keys() | old.whole_threads()
    for thread in threads:
        history = old.copy(thread)
        times = [datetime.fromisoformat(each.checkpoint["ts"]) for each in history]
        row = rows_by_id.get(thread) or {"metadata": {}, "created_at": times[0], "updated_at": times[-1]}
        question = first_question(history[0].checkpoint["channel_values"].get("__start__")) if history else ""
        before, mark, _ = question.partition(HIDDEN)
        if mark and "title" in row["metadata"] and str(row["metadata"]["title"]).startswith(before):
            del row["metadata"]["title"]  # The page cut it from the question, perhaps in the middle of the secret.
        store.add(thread, row["created_at"])
        store.name_after(thread, question)
        store.describe(thread, thread_details(row), row["updated_at"])
    return len(threads)


def _import_records(store: Store, lists: dict[str, list[Record]]) -> None:
    records = Records(store)
    for run in lists.get("runs", []):
        if run["status"] in UNFINISHED and not is_waiting_to_begin(run):
            run["status"] = "interrupted"
        for metadata in (run["metadata"], run["kwargs"]["config"]["metadata"]):
            metadata.pop("title", None)  # A copy of the thread's.
        records.put(QUEUED if is_waiting_to_begin(run) else "runs", run)
    for kind in ("assistants", "assistant_versions"):
        for assistant in lists.get(kind, []):
            if not is_built_in(assistant):
                records.put(kind, assistant)
    for cron in lists.get("crons", []):
        records.put("crons", cron)


def _item_row(item: Record) -> tuple[str, ...]:
    value = to_json(item["value"]).decode()
    return ".".join(item["namespace"]), item["key"], value, str(item["created_at"]), str(item["updated_at"])
