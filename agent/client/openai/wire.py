"""What the two APIs share on the wire."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import openai
from langchain_core.exceptions import ModelAPIError
from langchain_core.messages.ai import UsageMetadata

from agent.client.failures import ModelFailureError
from tools.runtime import context

Json = dict[str, Any]

OUTSIDE_THE_BODY = ("extra_headers", "extra_query")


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


class ClientForEachLoop(openai.DefaultAsyncHttpxClient):
    """A pooled connection belongs to one event loop, and every `asyncio.run` makes a new loop."""

    def __init__(self) -> None:
        self._tls = httpx2.create_ssl_context()
        self._clients: dict[asyncio.AbstractEventLoop, httpx2.AsyncClient] = {}
        super().__init__(verify=self._tls)

    async def send(self, request: httpx2.Request, **kwargs: Any) -> httpx2.Response:
        loop = asyncio.get_running_loop()
        if loop not in self._clients:
            for closed in [each for each in list(self._clients) if each.is_closed()]:
                self._clients.pop(closed, None)
            self._clients[loop] = openai.DefaultAsyncHttpxClient(verify=self._tls)
        return await self._clients[loop].send(request, **kwargs)
