"""Recent answers, and requests still in flight, shared by all who ask for the same thing."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextvars import Context
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache

from tools.runtime import context
from tools.runtime.deadline import detached

LIFE = 300
"""Seconds, by the wall clock: the monotonic one stands still while a laptop sleeps."""


@dataclass(frozen=True)
class _Entry:
    asked: float
    answer: Future[Any]
    events: list[dict[str, Any]]

    @property
    def is_fresh(self) -> bool:
        return 0 <= time.time() - self.asked < LIFE


_answered: LRUCache[Hashable, _Entry] = LRUCache(256)
_in_flight: dict[Hashable, _Entry] = {}
"""Kept apart, so that a burst of any size pushes none of them out."""
_lock = threading.Lock()


def shared[T](key: Hashable, fetch: Callable[[], T]) -> T:
    """A failure reaches those who were waiting for it, and is not kept."""
    call = context.current()
    with _lock:
        entry = _in_flight.get(key) or _answered.get(key)
        is_reused = entry is not None and entry.is_fresh
        if not (entry and is_reused):
            entry = _in_flight[key] = _begin(key, fetch, call)
    try:
        answer: T = entry.answer.result()
        return answer
    finally:
        for event in entry.events:
            call.announce({"service_request": event["service_request"] | {"reused": is_reused}})


def forget() -> None:
    with _lock:
        _answered.clear()
        _in_flight.clear()


def _begin(key: Hashable, fetch: Callable[[], Any], call: context.CallContext) -> _Entry:
    events: list[dict[str, Any]] = []

    def recorded() -> Any:
        try:
            with context.calling_with(replace(call, announce=events.append)):
                answer = fetch()
            with _lock:
                _answered[key] = entry
            return answer
        finally:
            with _lock:
                _in_flight.pop(key, None)

    # In an empty context, so that the first asker's time limit does not become everyone's.
    entry = _Entry(time.time(), Context().run(detached, recorded), events)
    return entry
