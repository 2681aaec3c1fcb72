"""Options for each request to the model, as a user writes them."""

import ast
import json
from collections.abc import Callable, Iterable
from typing import Any

FOR_THE_CLIENT = ("use_responses_api", "stream", "context_window")
"""These choose how we ask, and are not sent."""

_KINDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "use_responses_api": (lambda value: isinstance(value, bool), "true or false"),
    "stream": (lambda value: isinstance(value, bool), "true or false"),
    "context_window": (lambda value: type(value) is int and value > 0, "a number of tokens"),
    "extra_body": (lambda value: isinstance(value, dict), "a JSON object"),
    "reasoning": (lambda value: isinstance(value, dict), "a JSON object"),
    "extra_query": (lambda value: isinstance(value, dict), "a JSON object"),
    "extra_headers": (
        lambda value: (
            isinstance(value, dict) and all(isinstance(each, str) and each.isascii() for each in value.values())
        ),
        "a JSON object of plain ASCII texts",
    ),
}
_SET_ELSEWHERE = {
    "model": "set WEATHER_AGENT_MODEL",
    "api_key": "set OPENAI_API_KEY",
    "base_url": "set OPENAI_BASE_URL",
    "timeout": "set WEATHER_AGENT_MODEL_TIMEOUT",
    **dict.fromkeys(("messages", "input", "tools", "max_retries"), "weather-agent sets it"),
}


def read_options(written: str | dict[str, Any]) -> dict[str, Any]:
    """What is under `extra_body` joins the rest, since all of it goes in the body. Raises ValueError."""
    options = _parsed(written) if isinstance(written, str) else written
    if not isinstance(options, dict):
        raise ValueError('write one JSON object, such as {"temperature": 0}, and mind the shell\'s quotes')
    _check_kind("extra_body", options.get("extra_body"))
    flat = {name: value for name, value in options.items() if name != "extra_body"} | (options.get("extra_body") or {})
    for name, value in flat.items():
        if name in _SET_ELSEWHERE:
            raise ValueError(f'"{name}" is not an option; {_SET_ELSEWHERE[name]}')
        _check_kind(name, value)
    if "extra_body" in flat:  # Gemini has a field of that very name.
        flat["extra_body"] = {"extra_body": flat["extra_body"]}
    if isinstance(flat.get("reasoning_effort"), str):
        flat["reasoning_effort"] = flat["reasoning_effort"].lower()
    return {name: value for name, value in flat.items() if value is not None}


def with_pairs(options: dict[str, Any], pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Each value is JSON if it can be, and otherwise text. A name may have dots, and `null` takes an option away."""
    changed = dict(options)
    for name, written in pairs:
        if "=" in name:
            raise ValueError("put a space between the name and the value, as in -o temperature 0")
        value = _parsed(written)
        changed = read_options(_with_value(changed, name.removeprefix("extra_body.").split("."), value))
    return changed


def _with_value(options: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    members = options if isinstance(options, dict) else {}
    return members | {path[0]: _with_value(members.get(path[0]), path[1:], value)}


def _parsed(text: str) -> Any:
    """Also as people write it from Python or JavaScript: False, single quotes, bare names, a last comma."""
    import json5  # It is slow to import, and seldom needed.

    for parse in (json5.loads, ast.literal_eval):
        try:
            value = parse(text)
            return text if value is None and text != "null" else json.loads(json.dumps(value, allow_nan=False))
        except ValueError, SyntaxError, TypeError:
            continue
    if text.lstrip().startswith(("{", "[")):
        raise ValueError("it begins like JSON, but is not; mind the shell's quotes")
    return text


def _check_kind(name: str, value: Any) -> None:
    if name in _KINDS and value is not None:
        fits, described = _KINDS[name]
        if not fits(value):
            raise ValueError(f'"{name}" is {described}')
