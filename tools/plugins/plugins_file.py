"""Reading the plugins file: JSON as people write it, with ${VARIABLES} from the environment."""

import json
import os
import re
from pathlib import Path
from typing import Any, TypeVar

import json5
from pydantic import ValidationError

from tools.plugins.entries import Entry
from tools.runtime.plugin_error import PluginError
from tools.runtime.secrets import remember

E = TypeVar("E", bound=Entry)

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_CREDENTIAL = re.compile(r"auth|key|token|secret|passw|cookie|credential|appid|(?:^|_)pat$", re.IGNORECASE)


def decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise PluginError("it is not UTF-8; save it as UTF-8") from None


def read_sections(file: Path) -> dict[str, Any]:
    try:
        sections = json5.loads(decoded(file.read_bytes()).strip() or "{}", allow_duplicate_keys=False)
    except OSError as error:
        raise PluginError(f"Cannot read the plugins file {file}: {error.strerror}.") from None
    except ValueError as error:
        cause = str(error).replace("<string>:", "line ")
        raise PluginError(f"The plugins file {file} is not valid JSON: {cause}.") from None
    if not isinstance(sections, dict):
        raise PluginError(f"The plugins file {file} must hold one object, in {{ }}.")
    return sections


def read_entry(kind: type[E], written: Any, folder: Path) -> E:
    try:
        return kind.model_validate(_expanded(written), context=folder)
    except ValidationError as error:
        # A misspelt key also makes the right one go missing, and it is the more useful of the two to name.
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            cause = f"there is no such key; the keys are {', '.join(kind.model_fields)}"
        raise PluginError(f'"{problem["loc"][0]}": {cause}' if problem["loc"] else cause) from None


def _expanded(value: Any, key: str = "", is_sent: bool = False) -> Any:
    """Also notes each credential, so that it is hidden wherever it turns up."""
    if isinstance(value, dict):
        return {name: _expanded(item, name, key in ("headers", "query")) for name, item in value.items()}
    if isinstance(value, list):
        return [_expanded(item) for item in value]
    if not isinstance(value, str):
        return value

    def variable(match: re.Match[str]) -> str:
        if not (found := os.environ.get(match[1], "").strip()) and match[2] is None:
            raise PluginError(f"the environment variable {match[1]} is not set")
        if is_sent or _CREDENTIAL.search(match[1]):
            remember(found)
        return found or match[2]

    text = _VARIABLE.sub(variable, value)
    if _CREDENTIAL.search(key):
        remember(text.strip().rpartition(" ")[2])  # Without "Bearer".
    return text
