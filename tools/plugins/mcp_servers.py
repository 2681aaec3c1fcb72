"""MCP servers, over stdio or HTTP. Each starts once, starts again after a crash, and ends with this process."""

import asyncio
import atexit
import json
import logging
import shutil
import tempfile
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, TextIO, TypeVar, cast

import httpx2
import jsonschema  # noqa: F401  The client would import it in mid-call, which `langgraph dev` fails as blocking.
from fastmcp import Client
from fastmcp.client.transports import ClientTransport, SSETransport, StdioTransport, StreamableHttpTransport
from langchain_core._api import suppress_langchain_beta_warning
from langchain_core.tools import BaseTool, StructuredTool, ToolException

from tools.plugins.credentials import Credentials
from tools.plugins.entries import McpEntry
from tools.plugins.remote_tool import Json, RemoteTool
from tools.runtime import context
from tools.runtime.marks import READ_ONLY
from tools.runtime.plugin_error import PluginError

with suppress_langchain_beta_warning():
    from langchain.mcp import as_langchain_tool

T = TypeVar("T")

START_SECONDS = 60
_CLOSE_SECONDS = 5

# They log tracebacks, with addresses and whatever the server sent, for failures that are reported here.
for _library in ("fastmcp.client", "mcp.client", "client"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def load(entry: McpEntry, start_seconds: float = START_SECONDS) -> list[BaseTool]:
    if entry.command and not (
        shutil.which(entry.command, path=entry.env.get("PATH")) or (entry.cwd / entry.command).exists()
    ):
        raise PluginError(f'there is no program "{entry.command}"; put its arguments in "args"')
    server = _Server(entry)
    _running.append(server)
    try:
        tools = server.submit(server.connect(), start_seconds).result()
    except Exception as error:
        server.submit(server.close(), _CLOSE_SECONDS)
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
        for tool in tools.values()
    ]


class _Server:
    def __init__(self, entry: McpEntry) -> None:
        self._entry, self._lock = entry, asyncio.Lock()
        # A connection belongs to one event loop, and callers may have many loops or none.
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="mcp", daemon=True).start()
        # A server's stderr is not for the terminal: it may hold keys or control sequences.
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self._client: Client[Any] | None = None
        self._tools: dict[str, StructuredTool] = {}

    def submit(self, work: Coroutine[Any, Any, T], seconds: float) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, seconds), self._loop)

    async def connect(self, *, instead_of: object = None) -> dict[str, StructuredTool]:
        async with self._lock:
            if self._tools and self._tools is not instead_of:
                return self._tools
            await self.close()
            self._client = client = Client(self._transport())
            if self._entry.url:
                # Held open, or each call is a new session. Over stdio it is not, so that a dead process is replaced.
                await client.__aenter__()  # type: ignore[no-untyped-call]
            async with client:
                found = [await as_langchain_tool(tool, client) for tool in await client.list_tools()]
            self._tools = {tool.name: cast(StructuredTool, tool) for tool in found}
            return self._tools

    async def call(self, name: str, arguments: Json) -> Any:
        tools = await self.connect()
        if self._entry.url and self._client:
            # A server that restarted has forgotten the session. Find out with a request that is safe to repeat.
            try:
                if _is_read_only(tools[name]):
                    return await _called(tools[name], arguments)
                await self._client.list_tools(cache_mode="bypass")
            except Exception as error:
                if isinstance(error, ToolException) and not error.__cause__:
                    raise
                tools = await self.connect(instead_of=tools)
        return await _called(tools[name], arguments)

    async def close(self) -> None:
        client, self._client, self._tools = self._client, None, {}
        if client:
            with suppress(Exception):
                await client.close()  # type: ignore[no-untyped-call]

    def last_words(self) -> str:
        self._log.seek(0)
        lines = [line.strip() for line in self._log if line.strip()]
        errors = [line for line in lines if "error" in line.lower()]
        return f"it said: {(errors or lines)[-1]}" if lines else ""

    def _transport(self) -> ClientTransport:
        entry = self._entry
        if not entry.url:
            log = cast(TextIO, self._log)
            return StdioTransport(str(entry.command), entry.args, entry.env, str(entry.cwd), log_file=log)
        credentials = Credentials(entry.url, entry.headers)

        async def hook(request: httpx2.Request) -> None:
            credentials.apply(request)

        def http_client(*_: Any, **options: Any) -> httpx2.AsyncClient:
            options["timeout"] = httpx2.Timeout(START_SECONDS, read=None)
            return httpx2.AsyncClient(**options, event_hooks={"request": [hook]})

        is_sse = entry.type == "sse" or (not entry.type and httpx2.URL(entry.url).path.rstrip("/").endswith("/sse"))
        return (SSETransport if is_sse else StreamableHttpTransport)(entry.url, httpx_client_factory=http_client)


_running: list[_Server] = []


def _is_read_only(tool: BaseTool) -> bool:
    annotations = (tool.metadata or {}).get("mcp", {}).get("tool", {}).get("annotations", {})
    return annotations.get("read_only_hint") is True


async def _called(tool: StructuredTool, arguments: Json) -> Any:
    assert tool.coroutine
    return await tool.coroutine(**arguments)


def _call(server: _Server, name: str, arguments: Json) -> str:
    try:
        blocks, artifact = server.submit(server.call(name, arguments), context.current().settings.tool_timeout).result()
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
    wait([server.submit(server.close(), _CLOSE_SECONDS) for server in _running], _CLOSE_SECONDS)
