"""What a developer needs to know of a failure, and a model or a user must not be told."""

import logging
import sys
import traceback

from tools.runtime import context
from tools.runtime.language import Text

INTERNAL_ERROR = Text(
    "weather-agent ran into a bug of its own. Try other words; --debug or WEATHER_AGENT_DEBUG=1 shows the traceback.",
    "weather-agent 自身出错了。请换一种问法；用 --debug 或 WEATHER_AGENT_DEBUG=1 可以看到调用栈。",
)

_LOG = logging.getLogger("weather_agent.debug")
_LOG.addHandler(logging.NullHandler())  # Without one, a program that set up no logging would print every record.


def report(text: str, error: BaseException | None = None) -> None:
    """Logs the text and the error's traceback, without secrets. The `debug` setting also shows them on stderr."""
    if error:
        text = "\n".join([text, "".join(traceback.format_exception(error)).rstrip()])
    call = context.current()
    text = "".join(map(_printable, call.secrets.scrub(text)))
    _LOG.warning("%s", text)
    if call.settings.debug:
        print(text, file=sys.stderr, flush=True)


def report_bug(bug: BaseException) -> None:
    report("weather-agent has a bug:", bug)


def _printable(character: str) -> str:
    return character if character.isprintable() or character == "\n" else ascii(character)[1:-1]
