"""Changing every text in JSON-like data."""

from collections.abc import Callable
from typing import Any


def with_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return change(value)
    if type(value) is dict:
        return {key: with_each_text(item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([with_each_text(item, change) for item in value])
    return value
