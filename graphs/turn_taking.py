"""Runs on one thread queue. Side by side, each would save its own branch and one exchange would vanish."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, aclosing, nullcontext
from typing import Any, cast
from weakref import WeakValueDictionary

from langchain_core.runnables import RunnableConfig
from langgraph.constants import CONFIG_KEY_CHECKPOINTER
from langgraph.graph.state import CompiledStateGraph

from graphs.inputs import prepared
from graphs.state import State
from tools.runtime.secrets import Secrets

Graph = CompiledStateGraph[State, Any, Any, State]

_LONGEST_WAIT = 600
_POLL = 0.01
_BUSY = "Another run is still using this thread. Finish or close it first."

_locks: WeakValueDictionary[tuple[int, str], threading.Semaphore] = WeakValueDictionary()
_registry = threading.Lock()


class _TakingTurns(Graph):
    def __init__(self, *, secrets: Secrets, **attributes: Any) -> None:
        """LangGraph copies a graph by passing its attributes here."""
        super().__init__(**attributes)
        self.secrets = secrets

    def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Iterator[Any]:
        lock = self._lock(config)
        if not lock.acquire(timeout=_LONGEST_WAIT):
            raise RuntimeError(_BUSY)
        try:
            yield from super().stream(prepared(input, self.secrets), config, **self._durable(config, options))
        finally:
            lock.release()

    async def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> AsyncIterator[Any]:
        # The other run may be sync, or on another event loop, so this polls a thread lock.
        lock, deadline = self._lock(config), time.monotonic() + _LONGEST_WAIT
        while not lock.acquire(blocking=False):
            if time.monotonic() > deadline:
                raise RuntimeError(_BUSY)
            await asyncio.sleep(_POLL)
        try:
            async with self._lock_between_processes(config):
                if await self._is_overtaken(config):
                    return
                stream = super().astream(prepared(input, self.secrets), config, **self._durable(config, options))
                async with aclosing(cast(Any, stream)) as parts:
                    async for part in parts:
                        yield part
        finally:
            lock.release()

    def update_state(self, config: RunnableConfig, values: Any, *args: Any, **options: Any) -> RunnableConfig:
        return super().update_state(config, prepared(values, self.secrets), *args, **options)

    async def aupdate_state(self, config: RunnableConfig, values: Any, *args: Any, **options: Any) -> RunnableConfig:
        async with self._held_by_the_saver(config):
            return await super().aupdate_state(config, prepared(values, self.secrets), *args, **options)

    def _durable(self, config: RunnableConfig | None, options: dict[str, Any]) -> dict[str, Any]:
        """A write's ticket must be saved before the write begins, or a crash would lead to a second ticket."""
        is_saved_by_a_parent = (config or {}).get("configurable", {}).get(CONFIG_KEY_CHECKPOINTER)
        is_saved = self.checkpointer or (self.checkpointer is None and is_saved_by_a_parent)
        return options | {"durability": "sync"} if is_saved and "approve" in self.nodes else options

    def _thread(self, config: RunnableConfig | None) -> str | None:
        configurable = (self.config or {}).get("configurable", {}) | (config or {}).get("configurable", {})
        if not self.checkpointer or "thread_id" not in configurable or configurable.get("checkpoint_ns"):
            return None  # A run inside another has a namespace of its own, and its parent may hold the thread.
        return str(configurable["thread_id"])

    def _lock(self, config: RunnableConfig | None) -> threading.Semaphore:
        if (thread := self._thread(config)) is None:
            return threading.Semaphore()
        with _registry:
            return _locks.setdefault((id(self.checkpointer), thread), threading.Semaphore())

    def _lock_between_processes(self, config: RunnableConfig | None) -> AbstractAsyncContextManager[None]:
        if (thread := self._thread(config)) and (pool := self._postgres_pool()):
            from graphs.postgres_lock import advisory_lock

            return advisory_lock(pool, thread, _LONGEST_WAIT)
        return self._held_by_the_saver(config)

    def _held_by_the_saver(self, config: RunnableConfig | None) -> AbstractAsyncContextManager[None]:
        """A saver that several processes share may offer `holding(thread)`."""
        holding, thread = getattr(self.checkpointer, "holding", None), self._thread(config)
        return holding(thread) if holding and thread else nullcontext()

    async def _is_overtaken(self, config: RunnableConfig | None) -> bool:
        configurable = (config or {}).get("configurable", {})
        is_on_a_server = {"run_id", "langgraph_auth_user"} <= configurable.keys()
        if not (is_on_a_server and self._thread(config) and (pool := self._postgres_pool())):
            return False
        from graphs.recovered_runs import is_overtaken

        return await is_overtaken(pool, str(configurable["run_id"]))

    def _postgres_pool(self) -> Any:
        connection = getattr(self.checkpointer, "conn", None)
        return connection if type(connection).__name__ == "AsyncConnectionPool" else None


def taking_turns(graph: Graph, secrets: Secrets) -> Graph:
    graph.__class__ = _TakingTurns  # `compile` has no way to ask for a subclass.
    cast(_TakingTurns, graph).secrets = secrets
    return graph
