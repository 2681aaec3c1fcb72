"""One session with an MCP server. It is opened once: a restart makes another."""

import asyncio
from contextlib import suppress
from typing import Any, cast

import jsonschema  # noqa: F401  The client would import it in mid-call, which `langgraph dev` fails as blocking.
from fastmcp import Client
from langchain_core._api import suppress_langchain_beta_warning
from langchain_core.tools import StructuredTool

from tools.plugins.entries import McpEntry
from tools.plugins.mcp_http import http_transport
from tools.plugins.mcp_stdio import ProgramTransport
from tools.plugins.remote_tool import Json

with suppress_langchain_beta_warning():
    from langchain.mcp import as_langchain_tool


class Connection:
    def __init__(self, entry: McpEntry) -> None:
        self.program = None if entry.url else ProgramTransport(entry)
        self.client: Client[Any] = Client(self.program or http_transport(entry))
        self.tools: dict[str, StructuredTool] = {}

    @property
    def is_open(self) -> bool:
        return self.client.is_connected() and (self.program is None or self.program.is_running)

    async def open(self) -> None:
        await self.client.__aenter__()  # type: ignore[no-untyped-call]
        found = [await as_langchain_tool(tool, self.client) for tool in await self.client.list_tools()]
        self.tools = {tool.name: cast(StructuredTool, tool) for tool in found}

    async def answers(self, seconds: float) -> bool:
        """An error is an answer too: the newest version of the protocol has no ping."""
        try:
            async with asyncio.timeout(seconds):
                with suppress(Exception):
                    await self.client.ping()
        except TimeoutError:
            return False
        return self.is_open

    async def call(self, name: str, arguments: Json) -> Any:
        coroutine = self.tools[name].coroutine
        assert coroutine
        return await coroutine(**arguments)

    async def close(self) -> None:
        with suppress(Exception):
            await self.client.close()  # type: ignore[no-untyped-call]

    async def abandon(self) -> None:
        """The program goes first, so that the calls in flight learn that their connection is lost."""
        if self.program:
            await self.program.kill()
        await self.close()
