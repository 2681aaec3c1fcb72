"""Holds httpx2's clients to the deadline and to a size.

Its own timeouts begin again with each byte that arrives, and it reads a body of any length.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing
from functools import partial
from typing import Any

import httpx2

from tools.runtime.deadline import shortened
from tools.runtime.reply_size import LARGEST_REDIRECT, Meter

Weigh = Callable[[bytes], int]


def bounded(client: httpx2.Client, most_bytes: int, weigh: Weigh = len) -> httpx2.Client:
    """As hooks, so that they also hold for each redirect, and through a proxy."""
    client.event_hooks["request"].append(_keep_to_the_deadline)
    client.event_hooks["response"].append(partial(limit_size, most_bytes=most_bytes, weigh=weigh))
    return client


def limit_size(response: httpx2.Response, most_bytes: int, weigh: Weigh = len) -> None:
    """Reading more than this, once unpacked, will raise TooLargeError."""
    packed = httpx2.Response(response.status_code, headers=response.headers, stream=response.stream)
    meter = Meter(LARGEST_REDIRECT if response.has_redirect_location else most_bytes)
    response.stream = _Metered(packed, meter, weigh)
    response.headers.pop("Content-Encoding", None)


class _Metered(httpx2.SyncByteStream, httpx2.AsyncByteStream):
    def __init__(self, packed: httpx2.Response, meter: Meter, weigh: Weigh) -> None:
        self._packed, self._meter, self._weigh = packed, meter, weigh

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._packed.iter_bytes():
            self._meter.count(self._weigh(chunk))
            yield chunk

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with aclosing(self._packed.aiter_bytes()) as chunks:
            async for chunk in chunks:
                self._meter.count(self._weigh(chunk))
                yield chunk

    def close(self) -> None:
        self._packed.close()

    async def aclose(self) -> None:
        await self._packed.aclose()


def _keep_to_the_deadline(request: httpx2.Request) -> None:
    timeouts = request.extensions.get("timeout", {})
    request.extensions["timeout"] = timeouts | {step: shortened(timeouts.get(step)) for step in ("connect", "pool")}
    request.extensions["trace"] = _time_each_new_connection


def _time_each_new_connection(event: str, details: dict[str, Any]) -> None:
    """A connection outlives its first request, so each read and write asks for the deadline of whoever makes it."""
    if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
        connection = details["return_value"]
        read, write = connection.read, connection.write
        connection.read = lambda max_bytes, timeout=None: read(max_bytes, shortened(timeout))
        connection.write = lambda buffer, timeout=None: write(buffer, shortened(timeout))
