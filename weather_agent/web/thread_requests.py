"""Around each request to the local server: opening the threads that it names, and saving before it is answered."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID, uuid4

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from weather_agent.conversations.database import StoreError, uuid_of
from weather_agent.web.guard import refusal
from weather_agent.web.json_body import read_json, with_json
from weather_agent.web.open_threads import OpenThreads

_OF_ONE_THREAD = re.compile(r"/threads/(?!(?:search|count|prune)$)(?P<thread>[^/]+)(?P<rest>.*)")
_READS_THE_STATE_ITSELF = re.compile(r"/(state.*|history|runs|runs/stream|runs/wait)")
_POSTS_THAT_ONLY_READ = ("/search", "/count", "/history", "/versions")
_INSUFFICIENT_STORAGE = 507


@dataclass(frozen=True)
class ThreadRequests:
    app: ASGIApp
    threads: OpenThreads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        has_answered = False
        only_reads = scope.get("method") == "GET" or scope["path"].endswith(_POSTS_THAT_ONLY_READ)

        async def save_and_send(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start" and not only_reads:
                await self.threads.save()
            has_answered = True
            await send(message)

        try:
            await self._route(scope, receive, save_and_send)
        except StoreError as error:
            if has_answered:
                raise
            await refusal(_INSUFFICIENT_STORAGE, str(error))(scope, receive, send)

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        root = scope.get("root_path", "")
        path = scope["path"].removeprefix(root)
        if match := _OF_ONE_THREAD.fullmatch(path):
            thread, rest = _uuid(match["thread"]), match["rest"]
            await self._one(thread, rest, {**scope, "path": f"{root}/threads/{thread}{rest}"}, receive, send)
        elif (scope.get("method"), path) == ("POST", "/threads"):
            await self._create(scope, receive, send)
        else:
            async with self.threads.using(await self._affected(path, scope)):
                await self.app(scope, receive, send)

    async def _affected(self, path: str, scope: Scope) -> Collection[str]:
        """The threads that a route looks for in memory, although its address names none."""
        if path.startswith("/runs/crons"):
            return self.threads.with_crons()
        if scope.get("method") == "DELETE" and b"delete_threads=true" in scope["query_string"].lower():
            return await self.threads.made_by(path.removeprefix("/assistants/"))
        return ()

    async def _one(self, thread: str, rest: str, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        async with self.threads.using([thread]):
            if method != "DELETE" and not _READS_THE_STATE_ITSELF.fullmatch(rest):
                await self.threads.add_state(thread)
            if method != "POST" and rest.startswith("/runs"):
                await self.threads.add_past_runs(thread)
            await self.app(scope, receive, send)

    async def _create(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, receive = await read_json(scope, receive)
        if body is None:
            await self.app(scope, receive, send)
            return
        body["thread_id"] = body.get("thread_id") or str(uuid4())
        thread = _uuid(str(body["thread_id"]))
        async with self.threads.using([thread]):
            await self.threads.add_state(thread)
            await self.app(*with_json(scope, receive, body), send)


def _uuid(thread: str) -> str:
    """The server takes a UUID in any case, and without its hyphens."""
    try:
        return str(UUID(thread))
    except ValueError:
        return uuid_of(thread)
