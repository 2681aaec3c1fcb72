"""Before a request to the local server: taking account of the command line's ids, and of its deletions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from starlette.types import ASGIApp, Receive, Scope, Send

from weather_agent.conversations.database import StoreError, uuid_of
from weather_agent.web.open_threads import OpenThreads

_OF_ONE_THREAD = re.compile(r"/threads/(?!(?:search|count|prune)$)(?P<thread>[^/]+)(?P<rest>.*)")


@dataclass(frozen=True)
class ThreadRequests:
    app: ASGIApp
    threads: OpenThreads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        root = scope.get("root_path", "")
        path = scope.get("path", "").removeprefix(root)
        if path.startswith(("/threads/", "/runs/crons")):
            with suppress(StoreError):  # The route says why.
                await self.threads.catch_up()
        if match := _OF_ONE_THREAD.fullmatch(path):
            scope = {**scope, "path": f"{root}/threads/{_uuid(match['thread'])}{match['rest']}"}
        await self.app(scope, receive, send)


def _uuid(thread: str) -> str:
    """The server takes a UUID in any case, and without its hyphens."""
    try:
        return str(UUID(thread))
    except ValueError:
        return uuid_of(thread)
