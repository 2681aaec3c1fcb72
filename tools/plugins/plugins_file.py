"""Reading the plugins file: JSON as people write it, with ${VARIABLES} from the environment."""

import json
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import json5
from pydantic import ValidationError

from tools.plugins.entries import Entry
from tools.runtime.backslashes import AmbiguousError, as_meant, in_quotes
from tools.runtime.known_secrets import Credential, credentials_in, machine_made
from tools.runtime.plugin_error import PluginError
from tools.runtime.texts import with_each_text

_VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")
_COMMENT_OR_KEY = r"""//.*|/\*(?s:.*?)\*/|(?:["']?\b(?P<key>\w+)["']?\s*:\s*)?"""
_STRINGS = re.compile(_COMMENT_OR_KEY + in_quotes())
_STRINGS_THAT_MAY_END_IN_A_BACKSLASH = re.compile(_COMMENT_OR_KEY + in_quotes(closed_before=r"\s*(?:[,}\]]|/[/*])"))
_ESCAPES = re.compile(r"\\(?:[nt\r\n]|r(?=\\n)|[bfrv0](?!\w)|x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4})")


def decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise PluginError("it is not UTF-8; save it as UTF-8") from None


def read_sections(file: Path) -> dict[str, Any]:
    try:
        sections = _parsed(decoded(file.read_bytes()))
    except OSError as error:
        raise PluginError(f"Cannot read the plugins file {file}: {error.strerror}.") from None
    except ValueError as error:
        cause = str(error).replace("<string>:", "line ")
        raise PluginError(f"The plugins file {file} is not valid JSON: {cause}.") from None
    if not isinstance(sections, dict):
        raise PluginError(f"The plugins file {file} must hold one object, in {{ }}.")
    return sections


@lru_cache(maxsize=1)  # json5 is slow, and each reader of secrets needs the file.
def _parsed(text: str) -> Any:
    try:
        return _with_backslashes_as_meant(text, _STRINGS)
    except ValueError:
        return _with_backslashes_as_meant(text, _STRINGS_THAT_MAY_END_IN_A_BACKSLASH)


def _with_backslashes_as_meant(text: str, strings: re.Pattern[str]) -> Any:
    def mended(token: re.Match[str]) -> str:
        if token["quote"] is None:
            return token[0]
        try:
            meant = as_meant(token["text"], token["key"] or "", _ESCAPES)
        except AmbiguousError as error:
            line = text.count("\n", 0, token.start("text")) + 1
            raise ValueError(f"line {line}: {error}") from None
        return text[token.start() : token.start("text")] + meant + token["quote"]

    return json5.loads(strings.sub(mended, text).rstrip() or "{}", allow_duplicate_keys=False)


def read_entry[E: Entry](kind: type[E], written: Any, folder: Path) -> E:
    try:
        return kind.model_validate(with_each_text(written, _expanded), context=folder)
    except ValidationError as error:
        # A misspelt key also makes the right one go missing, and it is the more useful of the two to name.
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            cause = f"there is no such key; the keys are {', '.join(kind.model_fields)}"
        raise PluginError(f'"{problem["loc"][0]}": {cause}' if problem["loc"] else cause) from None


def credentials_in_file(file: Path) -> list[Credential]:
    """Those of a broken or disabled entry too. A file that cannot be read has none."""
    try:
        sections = read_sections(file)
    except PluginError:
        return []
    return [*credentials_in(with_each_text(sections, _filled_in)), *_sent_from_variables(sections)]


def _sent_from_variables(value: Any, key: str = "") -> Iterator[Credential]:
    """A header may have any name. What is sent in it is still no credential if it is London."""
    if not isinstance(value, dict):
        return
    for name, item in value.items():
        if key in ("headers", "query") and isinstance(item, str) and _VARIABLE.search(item):
            yield from machine_made(name, _filled_in(item))
        yield from _sent_from_variables(item, name)


def _filled_in(text: str) -> str:
    return _VARIABLE.sub(lambda variable: _value(variable) or "", text)


def _expanded(text: str) -> str:
    for variable in _VARIABLE.finditer(text):
        if _value(variable) is None:
            raise PluginError(f"the environment variable {variable['name']} is not set")
    return _filled_in(text)


def _value(variable: re.Match[str]) -> str | None:
    return os.environ.get(variable["name"], "").strip() or variable["default"]
