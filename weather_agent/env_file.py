"""An env file's text, made ready for dotenv: with Windows paths kept whole, and no line that it would skip."""

import re
from io import StringIO
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from tools.runtime.backslashes import AmbiguousError, as_meant, in_quotes
from weather_agent.errors import UsageError

_NAME = r"[\w.-]+"
_END_OF_LINE = r"(?:[ \t]*$|[ \t]+#(?!.*(?P=quote)[ \t]*(?:#|$)))"  # Or a comment, unless the value could end in it.
_QUOTED_VALUE = re.compile(
    rf"^[ \t]*(?:export[ \t]+)?(?P<name>{_NAME})[ \t]*=[ \t]*{in_quotes(closed_before=_END_OF_LINE)}", re.MULTILINE
)
_ESCAPES_IN_DOUBLE_QUOTES = re.compile(r"\\(?:[nt]|r(?=\\n)|[abfrv](?!\w))")


def text_of(file: Path) -> str:
    try:
        # A virtual environment is sometimes called .env.
        return file.read_text(encoding="utf-8-sig") if file.exists() and not file.is_dir() else ""
    except OSError, ValueError:
        raise UsageError(f"Cannot read {file}. Check its permissions, and save it as UTF-8.") from None


def mended(file: Path, text: str) -> str:
    """A message gives the number of a line, and never the line, which may hold a key."""

    def with_backslashes_as_meant(value: re.Match[str]) -> str:
        escapes = _ESCAPES_IN_DOUBLE_QUOTES if value["quote"] == '"' else None
        try:
            meant = as_meant(value["text"], value["name"], escapes)
        except AmbiguousError as error:
            line = text.count("\n", 0, value.start()) + 1
            raise UsageError(f"{file}, line {line}: {error}.") from None
        return text[value.start() : value.start("text")] + meant + value["quote"]

    if "\0" in text:
        raise UsageError(f"Cannot read {file}. Save it as UTF-8.")
    ready = _QUOTED_VALUE.sub(with_backslashes_as_meant, text)
    for statement in parse_stream(StringIO(ready)):
        if _would_be_skipped(statement):
            raise UsageError(
                f"{file}, line {_line_of(statement)}: write NAME=value, with any quotes in pairs, or begin it with #."
            )
    return ready


def _would_be_skipped(statement: Binding) -> bool:
    if statement.key is None:
        return statement.error
    # To Docker Compose, a name alone means: pass this variable on.
    return not (statement.key.isidentifier() if statement.value is None else re.fullmatch(_NAME, statement.key))


def _line_of(statement: Binding) -> int:
    """dotenv counts from the blank lines before it."""
    text = statement.original.string
    return statement.original.line + text.removesuffix(text.lstrip()).count("\n")
