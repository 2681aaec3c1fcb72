"""MCP servers, over stdio or HTTP. Each starts once, starts again after a crash or a hang, and ends with us."""

import asyncio
import atexit
import json
import logging
import shutil
import threading
import time
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import Context
from functools import partial
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from tools.plugins.entries import McpEntry
from tools.plugins.mcp_connection import Connection
from tools.plugins.remote_tool import Json, RemoteTool
from tools.runtime import context, debug
from tools.runtime.deadline import seconds_left, time_limit
from tools.runtime.marks import READ_ONLY
from tools.runtime.plugin_error import PluginError

START_SECONDS = 60
_CLOSE_SECONDS = 5
_PING_SECONDS = 5
_RESTART_MARGIN = 3
"""A restart may take this many times as long as the first start did."""

# They log tracebacks, with addresses and whatever the server sent, for failures that are reported here.
for _library in ("fastmcp.client", "mcp.client", "client"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def load(entry: McpEntry, start_seconds: float = START_SECONDS) -> list[BaseTool]:
    if entry.command and not (
        shutil.which(entry.command, path=entry.env.get("PATH")) or (entry.cwd / entry.command).exists()
    ):
        raise PluginError(f'there is no program "{entry.command}"; put its arguments in "args"')
    server = _Server(entry, start_seconds)
    _running.append(server)
    try:
        tools = server.submit(server.start()).result()
    except Exception as error:
        cause = f"it did not answer in {start_seconds:g} s" if isinstance(error, TimeoutError) else str(error)
        raise PluginError(server.last_words() or cause) from None
    return [
        RemoteTool(
            name=tool.name,
            description=tool.description,
            args_schema=tool.args_schema,
            call=partial(_call, server, tool.name),
            metadata={READ_ONLY: _is_read_only(tool)},
        )
        for tool in tools
    ]


class _Server:
    def __init__(self, entry: McpEntry, start_seconds: float) -> None:
        self._entry, self._start_seconds = entry, start_seconds
        # A connection belongs to one event loop, and callers may have many loops or none.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="mcp", daemon=True).start()
        self._latest: Connection | None = None
        self._ready: asyncio.Task[Connection] | None = None
        """Calls wait for it while the server starts, and while it is in doubt."""

    def submit[T](self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def start(self) -> list[StructuredTool]:
        started = time.monotonic()
        connection = await self._connection()
        # A first start may install the server, but a restart that hangs should not hold up many calls.
        ample = max(context.current().settings.tool_timeout, _RESTART_MARGIN * (time.monotonic() - started))
        self._start_seconds = min(self._start_seconds, ample)
        return list(connection.tools.values())

    async def call(self, name: str, arguments: Json) -> Any:
        async with asyncio.timeout(seconds_left()):
            connection = await self._connection_in_time()
            if self._entry.url:
                # A server that restarted has forgotten the session. Find out with a request that is safe to repeat.
                try:
                    with self._watched(connection):
                        if _is_read_only(connection.tools[name]):
                            return await connection.call(name, arguments)
                        await connection.client.list_tools(cache_mode="bypass")
                except Exception as error:
                    if isinstance(error, ToolException) and not error.__cause__:
                        raise
                    connection = await self._connection_in_time(instead_of=connection)
            with self._watched(connection):
                return await connection.call(name, arguments)

    async def close(self) -> None:
        if self._ready and not self._ready.done():
            self._ready.cancel()
            await asyncio.wait([self._ready])
        if self._latest:
            await self._latest.close()

    def last_words(self) -> str:
        return self._latest.program.last_words() if self._latest and self._latest.program else ""

    async def _connection_in_time(self, instead_of: Connection | None = None) -> Connection:
        """Gives up just before the call's limit, while it can still say that nothing was sent."""
        try:
            return await asyncio.wait_for(self._connection(instead_of), seconds_left() * 0.95)
        except Exception as error:
            debug.report("An MCP server is not available:", error)
            raise ToolException("its server does not answer, so the call did not run.") from None

    async def _connection(self, instead_of: Connection | None = None) -> Connection:
        current = self._current()
        if not self._ready or (self._ready.done() and not (current and current.is_open and current is not instead_of)):
            self._ready = self._in_the_background(self._started_anew())
        return await asyncio.shield(self._ready)

    def _current(self) -> Connection | None:
        if self._ready and self._ready.done() and not (self._ready.cancelled() or self._ready.exception()):
            return self._ready.result()
        return None

    @contextmanager
    def _watched(self, connection: Connection) -> Iterator[None]:
        """A call that nears its limit sets off a ping, so that by the limit we know a hung server from a slow one."""
        ping_seconds = min(_PING_SECONDS, context.current().settings.tool_timeout / 2)

        def doubt() -> None:
            if self._current() is connection:
                self._ready = self._in_the_background(self._kept_or_replaced(connection, ping_seconds))

        timer = self._loop.call_later(seconds_left() - ping_seconds, doubt)
        try:
            yield
        finally:
            timer.cancel()

    async def _kept_or_replaced(self, connection: Connection, ping_seconds: float) -> Connection:
        return connection if await connection.answers(ping_seconds) else await self._started_anew()

    async def _started_anew(self) -> Connection:
        if self._latest:
            await self._latest.abandon()
        self._latest = connection = Connection(self._entry)
        try:
            await asyncio.wait_for(connection.open(), self._start_seconds)
        except BaseException:
            await connection.abandon()
            raise
        return connection

    def _in_the_background(self, work: Coroutine[Any, Any, Connection]) -> asyncio.Task[Connection]:
        """In an empty context: a connection outlives the call that opens it, and that call's time limit."""
        task = self._loop.create_task(work, context=Context())
        task.add_done_callback(lambda _: task.cancelled() or task.exception())  # Or asyncio logs an unread failure.
        return task


_running: list[_Server] = []


def _is_read_only(tool: BaseTool) -> bool:
    annotations = (tool.metadata or {}).get("mcp", {}).get("tool", {}).get("annotations", {})
    return annotations.get("read_only_hint") is True


def _call(server: _Server, name: str, arguments: Json) -> str:
    try:
        with time_limit(context.current().settings.tool_timeout):
            blocks, artifact = server.submit(server.call(name, arguments)).result()
    except ToolException as error:
        if error.__cause__:  # The connection failed, not the tool.
            raise ConnectionError from error
        raise
    except NotImplementedError:
        return "[audio, left out]"
    texts = [block.get("text", f"[{block['type']} {block.get('url', 'left out')}]") for block in blocks]
    return "\n".join(texts) or (json.dumps(artifact["structured_content"], ensure_ascii=False) if artifact else "")


@atexit.register
def _close_all() -> None:
    wait([server.submit(server.close()) for server in _running], _CLOSE_SECONDS)
