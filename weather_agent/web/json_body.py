"""Reading and replacing a request's JSON body on its way to the server's own route."""

import json
from typing import Any

from starlette.requests import Request
from starlette.types import Message, Receive, Scope


async def read_json(scope: Scope, receive: Receive) -> tuple[dict[str, Any] | None, Receive]:
    """The object, or None for anything else, which the route will refuse; and the same bytes, to be read again."""
    content = await Request(scope, receive).body()
    try:
        body = json.loads(content)
    except ValueError, RecursionError:
        body = None
    return body if isinstance(body, dict) else None, _Replay(content, receive)


def with_json(scope: Scope, receive: Receive, body: dict[str, Any]) -> tuple[Scope, Receive]:
    assert isinstance(receive, _Replay)
    content = json.dumps(body).encode()
    headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
    headers.append((b"content-length", str(len(content)).encode()))
    return {**scope, "headers": headers}, _Replay(content, receive.later)


class _Replay:
    def __init__(self, content: bytes, later: Receive) -> None:
        self._unread: list[Message] = [{"type": "http.request", "body": content}]
        self.later = later

    async def __call__(self) -> Message:
        return self._unread.pop() if self._unread else await self.later()
