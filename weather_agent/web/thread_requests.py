"""Around each request to the local server: opening the threads that it names, and saving before it is answered."""

import re
from dataclasses import dataclass
from uuid import UUID, uuid4

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from weather_agent.conversations.database import StoreError, uuid_of
from weather_agent.web.guard import refusal
from weather_agent.web.json_body import read_json, with_json
from weather_agent.web.open_threads import OpenThreads

_OF_ONE_THREAD = re.compile(r"/threads/(?!(?:search|count|prune)$)(?P<thread>[^/]+)(?P<rest>.*)")
_READS_THE_STATE_ITSELF = re.compile(r"/(state.*|history|runs|runs/stream|runs/wait)")
_INSUFFICIENT_STORAGE = 507


@dataclass(frozen=True)
class ThreadRequests:
    app: ASGIApp
    threads: OpenThreads

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        has_answered = False

        async def save_and_send(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start" and scope["method"] != "GET":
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
        elif (scope.get("method"), path) == ("POST", "/threads/prune"):
            await self._prune(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _one(self, thread: str, rest: str, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        async with self.threads.using([thread]):
            if (method, rest) == ("DELETE", ""):
                await self.threads.stop_runs(thread)
            elif not _READS_THE_STATE_ITSELF.fullmatch(rest):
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

    async def _prune(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, receive = await read_json(scope, receive)
        match body:
            case {"thread_ids": [*named], **rest} if rest.get("strategy", "delete") == "delete":
                threads = [_uuid(str(thread)) for thread in named]
            case _:
                threads = []
        async with self.threads.using(threads):
            for thread in threads:
                await self.threads.stop_runs(thread)
            await self.app(scope, receive, send)


def _uuid(thread: str) -> str:
    """The server takes a UUID in any case, and without its hyphens."""
    try:
        return str(UUID(thread))
    except ValueError:
        return uuid_of(thread)
