"""Changing every text in JSON-like data."""

from collections.abc import Callable
from typing import Any


def with_each_text(value: Any, change: Callable[[str], str], *, keys_too: bool = False) -> Any:
    def changed(part: Any) -> Any:
        if isinstance(part, str):
            return change(part)
        if type(part) is dict:
            return {changed(key) if keys_too else key: changed(item) for key, item in part.items()}
        if type(part) in (list, tuple):
            return type(part)([changed(item) for item in part])
        return part

    return changed(value)
