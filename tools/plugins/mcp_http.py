"""MCP over HTTP or SSE. The SDK leaves a call's request open after it is cancelled, and reads a body of any length."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import httpx2
from fastmcp.client.transports import ClientTransport, SSETransport, StreamableHttpTransport

from tools.plugins.credentials import Credentials
from tools.plugins.entries import McpEntry
from tools.runtime.bounded_httpx import limit_size
from tools.runtime.deadline import deadline
from tools.runtime.reply_size import LARGEST_PLUGIN_REPLY

_CONNECT_SECONDS = 60
_SECONDS_TO_CANCEL = 1
"""After a call's limit, in which the server is told that it is cancelled."""


def http_transport(entry: McpEntry) -> ClientTransport:
    url = str(entry.url)
    credentials = Credentials(url, entry.headers)

    async def add_credentials(request: httpx2.Request) -> None:
        credentials.apply(request)

    def client(*_: Any, **options: Any) -> httpx2.AsyncClient:
        options["timeout"] = httpx2.Timeout(_CONNECT_SECONDS, read=None)
        return _Client(**options, event_hooks={"request": [add_credentials], "response": [_limit_size]})

    is_sse = entry.type == "sse" or (not entry.type and httpx2.URL(url).path.rstrip("/").endswith("/sse"))
    return (SSETransport if is_sse else StreamableHttpTransport)(url, httpx_client_factory=client)


async def _limit_size(response: httpx2.Response) -> None:
    """The stream that lasts as long as the session has no total. The SDK limits each of its events."""
    is_stream = "text/event-stream" in response.headers.get("Content-Type", "")
    if not (is_stream and response.is_success and response.request.method == "GET"):
        limit_size(response, LARGEST_PLUGIN_REPLY)


class _Client(httpx2.AsyncClient):
    """Ends a late reply quietly. Nobody waits for it, and an exception would end the session for every call."""

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        end = deadline() + _SECONDS_TO_CANCEL  # The SDK sends a request in the context of its call.
        try:
            async with asyncio.timeout(end - time.monotonic()):
                response = await super().send(request, **options)
        except TimeoutError:
            return httpx2.Response(504, request=request)
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Until(end, response.stream)
        return response


class _Until(httpx2.AsyncByteStream):
    def __init__(self, end: float, stream: httpx2.AsyncByteStream) -> None:
        self._end, self._stream = end, stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = aiter(self._stream)
        with suppress(TimeoutError, StopAsyncIteration):
            while True:
                async with asyncio.timeout(self._end - time.monotonic()):
                    chunk = await anext(chunks)
                yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
