"""A path that the user wrote in a setting or in the plugins file."""

import os
import re
from pathlib import Path

from tools.runtime.backslashes import CURE

_WINDOWS_VARIABLE = re.compile(r"^%(\w+)%")


def expanded(path: Path) -> Path:
    """It may begin with ~ or with %APPDATA%. Raises ValueError."""
    if re.search(r"[\x00-\x1f]", str(path)):
        raise ValueError(f"it has a control character, as when a backslash in quotes is read as an escape; {CURE}")
    try:
        return Path(_WINDOWS_VARIABLE.sub(_value, str(path))).expanduser()
    except RuntimeError:
        raise ValueError("its ~ stands for no home folder; write ~/ or the full path") from None


def _value(variable: re.Match[str]) -> str:
    if not (value := os.environ.get(variable[1])):
        raise ValueError(f"the environment variable {variable[1]} is not set")
    return value
