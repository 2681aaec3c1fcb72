"""Recent answers, and requests still in flight, shared by all who ask for the same thing."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import Context
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from cachetools import LRUCache

from tools.runtime import context
from tools.runtime.deadline import detached

T = TypeVar("T")

LIFE = 300
"""Seconds, by the wall clock: the monotonic one stands still while a laptop sleeps."""


@dataclass(frozen=True)
class _Entry:
    asked: float
    answer: Future[Any]
    events: list[dict[str, Any]]

    @property
    def is_good(self) -> bool:
        return 0 <= time.time() - self.asked < LIFE and not (self.answer.done() and self.answer.exception())


_entries: LRUCache[Hashable, _Entry] = LRUCache(256)
_lock = threading.Lock()


def shared(key: Hashable, fetch: Callable[[], T]) -> T:
    """A failure reaches those who were waiting for it, and is not kept."""
    call = context.current()
    with _lock:
        if not (is_reused := key in _entries and _entries[key].is_good):
            _entries[key] = _begin(fetch, call)
        entry = _entries[key]
    try:
        answer: T = entry.answer.result()
        return answer
    finally:
        for event in entry.events:
            call.announce({"service_request": event["service_request"] | {"reused": is_reused}})


def forget() -> None:
    with _lock:
        _entries.clear()


def _begin(fetch: Callable[[], Any], call: context.CallContext) -> _Entry:
    events: list[dict[str, Any]] = []

    def recorded() -> Any:
        with context.calling_with(replace(call, announce=events.append)):
            return fetch()

    # In an empty context, so that the first asker's time limit does not become everyone's.
    return _Entry(time.time(), Context().run(detached, recorded), events)
