"""Copying checkpoints from the tables of an InMemorySaver into the store."""

import pickle
from collections import defaultdict
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.memory import InMemorySaver

from weather_agent.conversations.saver import COLUMNS, Saver
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import Store

_ADD_A_WRITE = f"INSERT OR REPLACE INTO writes (thread_id, {COLUMNS['writes']}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


class OldCheckpoints:
    def __init__(self, store: Store, storage: dict[Any, Any], writes: dict[Any, Any], blobs: dict[Any, Any]) -> None:
        self._store, self._new, self._serializer = store, Saver(store), HidingSerializer(store.secrets)
        self._old = InMemorySaver()
        self._old.storage.update(storage)
        self._old.blobs.update({key: self._converted(*value) for key, value in blobs.items()})
        self._rows_of_writes: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for address, saved in writes.items():
            for (task, index), (_, channel, value, task_path) in saved.items():
                value = self._converted(*value)
                self._old.writes[address][task, index] = (task, channel, value, task_path)
                self._rows_of_writes[address[0]].append((*address, task, task_path, index, channel, *value))

    def whole_threads(self) -> set[str]:
        """Not one that was deleted in mid-answer, whose run then saved steps that have no beginning."""
        return {
            thread
            for thread, namespaces in self._old.storage.items()
            if any(parent is None for _, _, parent in namespaces.get("", {}).values())
        }

    def copy(self, thread: str) -> list[CheckpointTuple]:
        """Returns its checkpoints, oldest first, once each has been read back unchanged."""
        config: RunnableConfig = {"configurable": {"thread_id": thread}}
        history = sorted(self._old.list(config), key=lambda each: each.checkpoint["id"])
        for each in history:
            no_parent: RunnableConfig = {"configurable": each.config["configurable"] | {"checkpoint_id": None}}
            metadata = self._store.secrets.hide({key: value for key, value in each.metadata.items() if key != "title"})
            self._new.put(each.parent_config or no_parent, each.checkpoint, metadata, {})
        with self._store.database.writing() as connection:
            connection.executemany(_ADD_A_WRITE, self._rows_of_writes[thread])
        for each in history:
            saved = self._new.get_tuple(each.config)
            if not (saved and self._content(saved) == self._content(each)):
                raise ValueError(f"conversation {thread} did not read back as it was saved")
        return history

    def _converted(self, kind: str, data: bytes) -> tuple[str, bytes]:
        if kind != "pickle":
            return self._serializer.hidden(kind, data)
        # The server pickled a step's messages if a tool's artifact had no other form. Today that one is left out.
        value = pickle.loads(data)
        for message in getattr(value, "value", value):  # A snapshot has its list in `value`.
            try:
                self._serializer.dumps_typed(message)
            except TypeError:
                message.artifact = None
        return self._serializer.dumps_typed(value)

    def _content(self, found: CheckpointTuple) -> tuple[str, bytes]:
        return self._serializer.dumps_typed([found.checkpoint, found.pending_writes, found.parent_config])
