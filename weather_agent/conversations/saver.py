"""LangGraph's SQLite saver, on the store's connection. It saves only to a thread that is in the list."""

import json
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    DeltaChannelHistory,
)
from langgraph.checkpoint.base import id as checkpoint_ids
from langgraph.checkpoint.sqlite import SqliteSaver

from weather_agent.conversations.database import uuid_of
from weather_agent.conversations.locks import thread_lock
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import DeletedError, Store

COLUMNS = {
    "checkpoints": "checkpoint_ns, checkpoint_id, parent_checkpoint_id, type, checkpoint, metadata",
    "writes": "checkpoint_ns, checkpoint_id, task_id, task_path, idx, channel, type, value",
}
"""Of the saver's own tables, after `thread_id`."""


class Saver(SqliteSaver):
    """For async runs. A thread's UUID leads to the checkpoints that are kept under its short id."""

    def __init__(self, store: Store) -> None:
        super().__init__(store.database.connection, serde=HidingSerializer(store.secrets))
        self._store, self._database = store, store.database

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        access = self._database.writing() if transaction else self._database.reading()
        with access as connection, closing(connection.cursor()) as cursor:
            yield cursor

    @asynccontextmanager
    async def holding(self, thread: str) -> AsyncIterator[None]:
        """The graph holds the thread for each run, so that those of other processes take turns with it."""
        async with thread_lock(self._database, uuid_of(thread)):
            await self._database.call(self._number_checkpoints_after_the_last, thread)
            yield

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        found = await self._database.call(lambda: self.get_tuple(self._as_saved(config)))
        return found and _as_asked(found, config)

    async def alist(self, config: RunnableConfig | None, **options: Any) -> AsyncIterator[CheckpointTuple]:
        for found in await self._database.call(lambda: [*self.list(config and self._as_saved(config), **options)]):
            yield _as_asked(found, config) if config else found

    async def aget_delta_channel_history(
        self, *, config: RunnableConfig, channels: Sequence[str]
    ) -> Mapping[str, DeltaChannelHistory]:
        return await self._database.call(
            lambda: self.get_delta_channel_history(config=self._as_saved(config), channels=channels)
        )

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        def put() -> RunnableConfig:
            with self._saving_to(config) as saved:
                self._store.mark_updated(_thread(config))
                return self.put(saved, checkpoint, self._store.secrets.hide(metadata), new_versions)

        return _on(_thread(config), await self._database.call(put))

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        def put() -> None:
            with self._saving_to(config) as saved:
                self.put_writes(saved, writes, task_id, task_path)

        await self._database.call(put)

    def copy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        with self._database.writing() as connection:
            for table, columns in COLUMNS.items():
                connection.execute(
                    f"INSERT INTO {table} (thread_id, {columns}) SELECT ?, {columns} FROM {table} WHERE thread_id = ?",
                    (target_thread_id, self._store.saved_id(source_thread_id)),
                )

    def delete_run(self, thread: str, run: str) -> None:
        """Each checkpoint holds only what its step added, so later ones are joined to what came before the run."""
        with self._database.writing() as connection:
            saved_id = self._store.saved_id(thread)
            query = "SELECT checkpoint_id, parent_checkpoint_id, metadata FROM checkpoints WHERE thread_id = ?"
            for own, parent, metadata in sorted(connection.execute(query, (saved_id,)), reverse=True):
                if json.loads(metadata).get("run_id") != run:
                    continue
                for table in COLUMNS:
                    connection.execute(
                        f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id = ?", (saved_id, own)
                    )
                connection.execute(
                    "UPDATE checkpoints SET parent_checkpoint_id = ? WHERE thread_id = ? AND parent_checkpoint_id = ?",
                    (parent, saved_id, own),
                )
            self._store.unname_if_empty(thread)

    def _as_saved(self, config: RunnableConfig) -> RunnableConfig:
        return _on(self._store.saved_id(_thread(config)) or _thread(config), config)

    @contextmanager
    def _saving_to(self, config: RunnableConfig) -> Iterator[RunnableConfig]:
        """The config has only the checkpoint's address, since the saver would add the rest to the metadata unhidden."""
        with self._database.writing():
            if (saved_id := self._store.saved_id(_thread(config))) is None:
                raise DeletedError
            address = {key: config["configurable"].get(key) for key in ("checkpoint_ns", "checkpoint_id")}
            yield _on(saved_id, {"configurable": address})

    def _number_checkpoints_after_the_last(self, thread: str) -> None:
        """Checkpoints are ordered by the time in their ids. With the clock set back, a new turn would be lost."""
        with self._database.reading() as connection:
            query = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = ''"
            (last,) = connection.execute(query, (self._store.saved_id(thread),)).fetchone()
        if last:
            newest = max(checkpoint_ids._last_v6_timestamp or 0, checkpoint_ids.UUID(last).time)
            checkpoint_ids._last_v6_timestamp = newest  # type: ignore[assignment]


def _thread(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])


def _on(thread: str, config: RunnableConfig) -> RunnableConfig:
    return {**config, "configurable": config["configurable"] | {"thread_id": thread}}


def _as_asked(found: CheckpointTuple, asked: RunnableConfig) -> CheckpointTuple:
    thread = _thread(asked)
    parent = found.parent_config and _on(thread, found.parent_config)
    return found._replace(config=_on(thread, found.config), parent_config=parent)
