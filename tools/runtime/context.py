"""What a tool knows about the run that called it. A tool that is invoked bare gets the environment's settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from tools.runtime.known_secrets import in_environment
from tools.runtime.language import Language
from tools.runtime.secrets import Secrets
from tools.runtime.settings import ToolSettings


def unheard(event: dict[str, Any]) -> None:
    pass


@dataclass(frozen=True)
class Brief:
    """What the conversation wants of a call, beyond its arguments."""

    language: Language
    about: str = ""
    date: str = ""
    """What the question asks, and for when. They stand in for arguments that a call leaves out."""
    wants_an_answer: bool = False
    """The caller cannot word one itself."""


def no_brief() -> None:
    return None


@dataclass(frozen=True)
class CallContext:
    settings: ToolSettings
    secrets: Secrets = field(default_factory=lambda: Secrets(in_environment()))
    announce: Callable[[dict[str, Any]], None] = unheard
    """Writes to the run's `custom` stream."""
    brief: Callable[[], Brief | None] = no_brief
    """It may read files, so it is worked out on the tool's own thread."""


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
