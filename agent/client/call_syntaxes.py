"""Reading calls in a model family's own syntax, where that holds JSON or Python.

The XML syntaxes are not read: their values are untyped text, so the model is asked again.
"""

import ast
import json
import re
from collections.abc import Collection
from typing import Any

Call = dict[str, Any]

TAG = r"<[^<>\n]{1,60}>"

_WRAPPING = (
    r"[\s,;\]]",
    rf"(?!<function=){TAG}",
    r"\[[A-Z_/]+\]",  # [TOOL_CALLS], [ARGS]
    r"```\w*",
    r"functools(?=\[)|function(?: call)?(?=[\s<])",  # Phi, DeepSeek and GigaChat
    r"assistant|commentary|analysis|json\b",  # gpt-oss
)
_ANY_WRAPPING = re.compile(f"(?:{'|'.join(_WRAPPING)})*")
_NAME_FIRST = re.compile(r"(?:<function=|to=)?(?:functions\.)?(?P<name>[\w-]+)(?::\d+)?>?")
_PYTHON_CALL = re.compile(r"\[?\s*\w+\(")
_NAME_KEYS = ("name", "tool_name", "tool")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input")


def read_calls(text: str, tool_names: Collection[str]) -> list[Call]:
    """Empty unless the text is nothing but calls."""
    start = _past_wrapping(text, 0)
    try:
        if _PYTHON_CALL.match(text, start):
            return _python_calls(text[start:])
        return _json_calls(text, start, tool_names)
    except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
        return []


def _past_wrapping(text: str, position: int) -> int:
    wrapping = _ANY_WRAPPING.match(text, position)
    return wrapping.end() if wrapping else position


def _json_calls(text: str, position: int, tool_names: Collection[str]) -> list[Call]:
    """A name and then its arguments, or JSON that holds both."""
    calls: list[Call] = []
    while position < len(text):
        if named := _NAME_FIRST.match(text, position):
            arguments, end = json.JSONDecoder().raw_decode(text, _past_wrapping(text, named.end()))
            calls.append(_call(named["name"], arguments))
        else:
            value, end = json.JSONDecoder().raw_decode(text, position)
            calls += [_call_in(each, tool_names) for each in (value if isinstance(value, list) else [value])]
        position = _past_wrapping(text, end)
    return calls


def _call_in(value: Any, tool_names: Collection[str]) -> Call:
    if not isinstance(value, dict):
        raise ValueError("not a call")
    if isinstance(value.get("function"), dict):  # As OpenAI's API would give it.
        return _call_in(value["function"], tool_names)
    if len(value) == 1 and set(value) <= set(tool_names):  # {"get_weather": {…}}
        return _call(*value.popitem())
    name = next((value[key] for key in _NAME_KEYS if key in value), None)
    return _call(name, next((value[key] for key in _ARGUMENT_KEYS if key in value), None))


def _call(name: Any, arguments: Any) -> Call:
    if not (isinstance(name, str) and isinstance(arguments, dict | str)):
        raise ValueError("not a call")
    return {"name": name, "arguments": arguments}


def _python_calls(text: str) -> list[Call]:
    """[get_weather(city="Rome"), …], or one call on each line."""
    end = text.rindex(")") + 1
    after = text[end:]
    if _past_wrapping(after, 0) < len(after):
        raise ValueError("more than calls")
    listed = re.sub(r"\)\s*\n", "),", text[:end].removeprefix("["))
    match ast.parse(f"[{listed}]", mode="eval").body:
        case ast.List(nodes):
            return list(map(_python_call, nodes))
    raise ValueError("more than calls")


def _python_call(node: ast.expr) -> Call:
    match node:
        case ast.Call(func=ast.Name(name), args=[], keywords=keywords) if all(each.arg for each in keywords):
            return _call(name, json.dumps({each.arg: ast.literal_eval(each.value) for each in keywords}))
    raise ValueError("not a call with named arguments")
