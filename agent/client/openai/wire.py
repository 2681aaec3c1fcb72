"""What the two APIs share on the wire."""

import asyncio
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import openai
from langchain_core.exceptions import ModelAPIError
from langchain_core.messages.ai import UsageMetadata

from agent.client.failures import ModelFailureError
from tools.runtime import context
from tools.runtime.bounded_httpx import bounded, limit_size
from tools.runtime.reply_size import TooLargeError

Json = dict[str, Any]

OUTSIDE_THE_BODY = ("extra_headers", "extra_query")
UNANSWERED = (openai.APIError, TimeoutError, TooLargeError, ValueError, LookupError, TypeError)
"""How a question about the server itself can fail."""
_LARGEST_REPLY = 20_000_000
_USUAL_EVENT = 300
"""Bytes of a stream, for about one token."""


class ErrorInReplyError(ModelAPIError):
    """An error that came with HTTP 200."""

    def __init__(self, body: Any, usage: UsageMetadata | None = None) -> None:
        super().__init__("the reply holds an error")
        self.body, self.usage_metadata = body, usage


@contextmanager
def our_own_work() -> Iterator[None]:
    """Any other exception from a model's call is taken for a reply that could not be read."""
    try:
        yield
    except Exception as bug:
        raise ModelFailureError("internal_error") from bug


def announced_body(payload: Json) -> Json:
    """The JSON that the SDK's arguments come to. The run's listeners are shown it."""
    body = {name: value for name, value in payload.items() if name not in (*OUTSIDE_THE_BODY, "extra_body")}
    body |= payload.get("extra_body") or {}
    context.current().announce({"model_request": body})
    return body


def blocking_client(tls: ssl.SSLContext) -> httpx2.Client:
    return bounded(openai.DefaultHttpxClient(verify=tls), _LARGEST_REPLY, _weight)


class ClientForEachLoop(openai.DefaultAsyncHttpxClient):
    """A pooled connection belongs to one event loop, and every `asyncio.run` makes a new loop."""

    def __init__(self, tls: ssl.SSLContext) -> None:
        self._tls = tls
        self._clients: dict[asyncio.AbstractEventLoop, httpx2.AsyncClient] = {}
        super().__init__(verify=self._tls)

    async def send(self, request: httpx2.Request, **kwargs: Any) -> httpx2.Response:
        loop = asyncio.get_running_loop()
        if loop not in self._clients:
            for closed in [each for each in list(self._clients) if each.is_closed()]:
                self._clients.pop(closed, None)
            self._clients[loop] = openai.DefaultAsyncHttpxClient(
                verify=self._tls, event_hooks={"response": [_limit_size]}
            )
        return await self._clients[loop].send(request, **kwargs)


async def _limit_size(response: httpx2.Response) -> None:
    limit_size(response, _LARGEST_REPLY, _weight)


def _weight(chunk: bytes) -> int:
    """LangChain keeps an object for each event, however short it was."""
    return max(len(chunk), chunk.count(b"data:") * _USUAL_EVENT)
