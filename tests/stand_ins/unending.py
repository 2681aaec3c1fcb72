"""Replies that never end, for any stand-in. Its `unfinished` shows whether the client has hung up."""

import time
import zlib
from collections.abc import Iterator
from itertools import chain, repeat

from tests.stand_ins.server import Response

_FILLING = b" " * 65_536


def _head(status: int = 200, *lines: str, kind: str = "application/json") -> bytes:
    return "\r\n".join([f"HTTP/1.1 {status} Status", f"Content-Type: {kind}", *lines, "", ""]).encode()


def _drops(drop: bytes) -> Iterator[bytes]:
    while True:
        time.sleep(0.05)
        yield drop


def dripping_headers() -> Response:
    return Response(raw=chain([b"HTTP/1.1 200 OK\r\nX-Slow: "], _drops(b"a")))


def dripping_body() -> Response:
    return Response(raw=chain([_head(200, "Content-Length: 100000")], _drops(b" ")))


def dripping_events() -> Response:
    return Response(raw=chain([_head(kind="text/event-stream")], _drops(b": still here\n\n")))


def endless_body() -> Response:
    return Response(raw=chain([_head()], repeat(_FILLING)))


def endless_error() -> Response:
    return Response(raw=chain([_head(429)], repeat(_FILLING)))


def endless_redirect() -> Response:
    return Response(raw=chain([_head(307, "Location: /elsewhere")], repeat(_FILLING)))


def endless_event(start: bytes = b"data: ", again: bytes = _FILLING) -> Response:
    return Response(raw=chain([_head(kind="text/event-stream"), start], repeat(again)))


def gzip_bomb() -> Response:
    packer = zlib.compressobj(wbits=31)
    first, again = (packer.compress(_FILLING * 16) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return Response(raw=chain([_head(200, "Content-Encoding: gzip"), first], repeat(again * 64)))


SLOW = [dripping_headers, dripping_body, dripping_events]
LARGE = [endless_body, endless_error, endless_redirect, endless_event, gzip_bomb]
