"""What LangGraph's local server has no option for.

It keeps threads, runs, assistants and crons in its core, a second program, and reaches that through a class of
operations for each. Every use of its private parts passes through this file. tests/weather_agent/web pins them, and
pyproject.toml bounds the version.
"""

import json
import os
import subprocess
from collections.abc import AsyncIterator, Awaitable, Iterable
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from langgraph_api import embedded_core
from starlette.exceptions import HTTPException

from weather_agent.conversations.records import Record

FOLDER = Path(".langgraph_api")
NOT_FOUND = 404

type Rows = AsyncIterator[Any]
"""What an operation returns, even for one row. Its first argument is a connection, which nothing uses."""


async def as_rows(rows: Iterable[Any]) -> Rows:
    for row in rows:
        yield row


async def first_row(operation: Awaitable[Rows]) -> Any:
    return await anext(await operation)


async def if_found(operation: Awaitable[Any]) -> Any:
    try:
        return await operation
    except HTTPException as error:
        if error.status_code != NOT_FOUND:
            raise
        return None


def start_the_core_apart() -> None:
    """From Ctrl-C, or it would stop first and the server wait minutes for it. It still ends with this process.

    And from our saver, which it would call on a fixed port, where another server may answer.
    """

    def start(command: list[str], *, env: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
        env.pop("LANGGRAPH_CHECKPOINTER", None)
        return subprocess.Popen(command, env=env, start_new_session=True, **options)

    vars(embedded_core)["subprocess"] = SimpleNamespace(**vars(subprocess) | {"Popen": start})


def keep_the_core_in_memory() -> None:
    """`langgraph dev` drops `disable_persistence`. Without the address of that core, the server starts another."""
    if os.environ.get("LANGGRAPH_DISABLE_FILE_PERSISTENCE") != "true":
        os.environ["LANGGRAPH_DISABLE_FILE_PERSISTENCE"] = "true"
        os.environ.pop(embedded_core.ADDRESS_ENV, None)


class DevRuntime:
    """`threads`, `runs`, `run_streams`, `assistants` and `crons` are the operations as the core does them."""

    def __init__(self) -> None:
        # Importing these needs the server's settings.
        self._ops, self._state, self._adapter, self._config, self._database, self._serde = (
            import_module(f"langgraph_api.{name}")
            for name in ("grpc.ops", "state", "_checkpointer._adapter", "config", "runtime.database", "serde")
        )
        self.threads, self.runs, self.run_streams, self.assistants, self.crons = (
            SimpleNamespace(**vars(attrgetter(name)(self._ops)))
            for name in ("Threads", "Runs", "Runs.Stream", "Assistants", "Crons")
        )
        self.value_at = import_module("langgraph_api.utils.extract").extract_path_value
        self.has_sign_in = bool(self._config.LANGGRAPH_AUTH)

    def replace(self, name: str, **operations: object) -> None:
        """The routes, the scheduler and `/mcp` stay the server's, and call these."""
        theirs = attrgetter(name)(self._ops)
        for operation, ours in operations.items():
            assert hasattr(theirs, operation), operation
            setattr(theirs, operation, staticmethod(ours))  # type: ignore[arg-type]

    def read_a_thread_in_one_query(self) -> None:
        """Its wrapper of our saver would fetch a thread's checkpoints one by one."""
        wrapper = self._adapter._CustomCheckpointerAdapter
        wrapper.aget_delta_channel_history = property(lambda each: each._inner.aget_delta_channel_history)

    def offer_the_saver_on_no_port(self) -> None:
        """Only the core would use it."""
        vars(self._config)["PYTHON_GRPC_SERVER_ENABLED"] = bool(self._config.LANGGRAPH_ENCRYPTION)

    async def state_of(self, thread: str) -> tuple[Record, bool]:
        """The `values` and `interrupts` of a thread's row, and whether a step is left to run."""
        config = {"configurable": {"thread_id": thread}}
        async with self._database.connect() as connection:
            state = await self._ops.Threads.State.get(connection, config, subgraphs=False)
        waiting = (task for task in state.tasks if task.interrupts)
        interrupts = {task.id: list(map(self._state.patch_interrupt, task.interrupts)) for task in waiting}
        fields = {"values": state.values if state.created_at else None, "interrupts": interrupts}
        return json.loads(self._serde.json_dumpb(fields)), bool(state.next)
