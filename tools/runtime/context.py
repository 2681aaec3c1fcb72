"""What a tool knows about the run that called it. A tool that is invoked bare gets the defaults."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from tools.runtime.settings import ToolSettings


@dataclass(frozen=True)
class CallContext:
    settings: ToolSettings
    announce: Callable[[dict[str, Any]], None] = lambda event: None
    """Writes to the run's `custom` stream."""
    brief: dict[str, Any] | None = None
    """What the author of the call wants of it, beyond its arguments."""


_current: ContextVar[CallContext | None] = ContextVar("call_context", default=None)


def current() -> CallContext:
    return _current.get() or CallContext(ToolSettings())


@contextmanager
def calling_with(context: CallContext) -> Iterator[None]:
    token = _current.set(context)
    try:
        yield
    finally:
        _current.reset(token)
