"""The local server takes only UUIDs. This lets its routes take the command line's ids too."""

import re
from dataclasses import dataclass
from uuid import UUID

from starlette.types import ASGIApp, Receive, Scope, Send

from weather_agent.conversations.database import uuid_of

_OF_ONE_THREAD = re.compile(r"/threads/(?!(?:search|count|prune)$)(?P<thread>[^/]+)(?P<rest>.*)")


@dataclass(frozen=True)
class ShortIds:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        root = scope.get("root_path", "")
        if match := _OF_ONE_THREAD.fullmatch(scope.get("path", "").removeprefix(root)):
            scope = {**scope, "path": f"{root}/threads/{_uuid(match['thread'])}{match['rest']}"}
        await self.app(scope, receive, send)


def _uuid(thread: str) -> str:
    """The server takes a UUID in any case, and without its hyphens."""
    try:
        return str(UUID(thread))
    except ValueError:
        return uuid_of(thread)
