"""How a command ends badly: one line that says what to do, and an exit status."""

from collections.abc import Iterator
from contextlib import contextmanager

from tools.runtime.language import Text

DEMO_HINT = Text("`weather-agent demo` works offline.", "没有网络时可以运行 `weather-agent demo`。")


class CommandError(Exception):
    status = 1


class UsageError(CommandError):
    status = 2


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise CommandError(f"This needs {error.name}. Install weather-agent with its [{extra}] extra.") from None
