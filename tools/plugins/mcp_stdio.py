"""MCP over a program's stdin and stdout.

The SDK's own transport reads a line of any length, and leaves the program's children running if it exits by itself.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from fastmcp.client.transports.base import ClientTransport, TransportOptions
from mcp import ClientSession, types
from mcp.shared.message import SessionMessage

from tools.plugins.entries import McpEntry
from tools.plugins.program import Program
from tools.runtime import debug
from tools.runtime.reply_size import TooLargeError

_BROKEN = (OSError, anyio.BrokenResourceError, anyio.ClosedResourceError)


class ProgramTransport(ClientTransport):
    def __init__(self, entry: McpEntry) -> None:
        self._entry = entry
        self._program: Program | None = None
        self._is_heard = True

    @property
    def is_running(self) -> bool:
        return self._program is not None and self._program.is_running and self._is_heard

    def last_words(self) -> str:
        return self._program.last_words() if self._program else ""

    async def kill(self) -> None:
        if self._program:
            await self._program.kill()

    @asynccontextmanager
    async def connect_session(
        self, *, transport_options: TransportOptions | None = None, **options: Any
    ) -> AsyncGenerator[ClientSession]:
        if self._program:  # The client would open a closed session again, for a call that comes late.
            raise ConnectionError("the server has ended")
        self._program = program = await Program.start(self._entry)
        to_session, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
        outgoing, from_session = anyio.create_memory_object_stream[SessionMessage]()
        pumps = [
            asyncio.create_task(self._read(program, to_session)),
            asyncio.create_task(_write(program, from_session)),
        ]
        session_class = (transport_options or TransportOptions()).session_class
        try:
            async with incoming, outgoing, session_class(incoming, outgoing, **options) as session:
                yield session
        finally:
            for pump in pumps:
                pump.cancel()
            await program.stop()

    async def _read(self, program: Program, to_session: MemoryObjectSendStream[SessionMessage | Exception]) -> None:
        try:
            with to_session, suppress(*_BROKEN):
                async for line in program.lines():
                    with suppress(ValueError):  # Servers also print what is no message.
                        message = types.jsonrpc_message_adapter.validate_json(line, by_name=False)
                        await to_session.send(SessionMessage(message))
        except TooLargeError as error:
            debug.report(f"An MCP server was stopped: {error}.")
        self._is_heard = False
        await program.stop()


async def _write(program: Program, from_session: MemoryObjectReceiveStream[SessionMessage]) -> None:
    with from_session:
        try:
            async for each in from_session:
                await program.write_line(each.message.model_dump_json(by_alias=True, exclude_unset=True))
        except _BROKEN:
            await program.stop()
