"""Holds a `requests` session to the deadline and to a size.

Its own timeout begins again with each byte that arrives, and it reads a body of any length.
"""

import http.client
import io
import socket
from functools import cache
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter

from tools.runtime.deadline import shortened
from tools.runtime.reply_size import LARGEST_REDIRECT, Meter

_LARGEST_REPLY = 5_000_000
_CHUNK = 256 * 1024
_KEPT_CONNECTIONS = 20
_ABOUT_THE_PACKED_BODY = ("content-encoding", "content-length", "transfer-encoding")


def bounded(session: requests.Session) -> requests.Session:
    """As an adapter, so that it also holds for each redirect, and beneath a cache."""
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Adapter(pool_maxsize=_KEPT_CONNECTIONS))
    return session


class _Adapter(HTTPAdapter):
    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _with_timed_replies(type(pool).ConnectionCls)
        return pool

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        kwargs["timeout"] = shortened(kwargs.get("timeout"))
        with super().send(request, *args, **kwargs) as packed:
            body, meter = io.BytesIO(), Meter(LARGEST_REDIRECT if packed.is_redirect else _LARGEST_REPLY)
            for chunk in packed.iter_content(_CHUNK):
                meter.count(body.write(chunk))
        body.seek(0)
        headers = {name: value for name, value in packed.headers.items() if name.lower() not in _ABOUT_THE_PACKED_BODY}
        whole = urllib3.HTTPResponse(body, headers, packed.status_code, preload_content=False, request_url=request.url)
        return self.build_response(request, whole)


@cache
def _with_timed_replies(connection: type) -> type:
    """Plain, TLS and SOCKS connections each have a class of their own."""
    return type(connection.__name__, (connection,), {"response_class": _TimedReply})


class _TimedReply(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *args: Any, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        self.fp = io.BufferedReader(_TimedReader(sock, self.fp.detach()), _CHUNK)


class _TimedReader(io.RawIOBase):
    """All of a reply passes through here: its headers, its body and the framing of its chunks."""

    def __init__(self, sock: socket.socket, reader: io.RawIOBase) -> None:
        self._socket, self._reader, self._meter = sock, reader, Meter(_LARGEST_REPLY)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._socket.settimeout(shortened(self._socket.gettimeout()))
        size = self._reader.readinto(buffer) or 0
        self._meter.count(size)
        return size

    def close(self) -> None:
        self._reader.close()
        super().close()
