"""Tool schemas in the subset of JSON Schema that OpenAI and Gemini both take.

A provider refuses a whole request for one keyword in one tool. What the subset cannot say goes in a description, and
the tool goes on checking its arguments against the original.
"""

import json
from collections.abc import Sequence
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tools.runtime.schema_size import safe_to_expand

Json = dict[str, Any]

_KEPT_FOR = {
    "string": ("minLength", "maxLength"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "boolean": (),
    "array": ("minItems", "maxItems"),
    "object": (),
}
_TOLD_IN_WORDS = (
    "format",
    "pattern",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "uniqueItems",
    "dependentRequired",
    "example",
    "examples",
    "not",
    "if",
    "then",
    "else",
    "patternProperties",
)
_TYPE_OF = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
_IMPLIED_BY = {"properties": "object", "additionalProperties": "object", "items": "array", "prefixItems": "array"}
_SIMPLE_VALUES = [{"type": kind} for kind in ("string", "number", "boolean", "object")]
_ANY_VALUE = {"anyOf": [*_SIMPLE_VALUES, {"type": "array", "items": {"anyOf": _SIMPLE_VALUES}}]}
_LONGEST_NOTE = 300


def portable(tool: BaseTool) -> BaseTool:
    """The tool as a model is shown it. It is not for running."""
    tool = safe_to_expand(tool)
    original = convert_to_openai_tool(tool).get("function", {}).get("parameters")
    if original is None:
        return tool
    schema = portable_schema(original)
    if schema == original:
        return tool
    description = "\n".join(filter(None, (tool.description, schema.pop("description", ""))))
    return tool.model_copy(update={"args_schema": schema, "description": description})


def portable_schema(parameters: Json) -> Json:
    """The top level must be one object, with no choice in it."""
    flat = _as_one_object(_without_all_of(parameters))
    top = {
        name: flat[name] for name in ("properties", "required", "description", "additionalProperties") if name in flat
    }
    return {"properties": {}} | _portable(top | {"type": "object"})


def _portable(written: Any) -> Json:
    schema = _without_all_of(written)
    if "properties" in schema:
        schema = _as_one_object(schema)
    if not (choices := _choices(schema)):
        return _of_one_type(schema)
    shared = {name: value for name, value in schema.items() if name not in ("anyOf", "oneOf", "description")}
    if isinstance(shared.get("type"), list):
        del shared["type"]
    if all("const" in choice for choice in choices):
        meanings = [f"{_brief(each['const'])}: {each['description']}" for each in choices if "description" in each]
        as_an_enum = shared | {"enum": [choice["const"] for choice in choices]}
        return _described(_of_one_type(as_an_enum), [schema.get("description"), *meanings])
    if _items(shared) and len(arrays := list(filter(_would_share_items, choices))) > 1:
        # Each would repeat the items, and so double the size at every level.
        choices = [{}, *(choice for choice in choices if choice not in arrays)]
    options = [_portable(shared | choice) for choice in choices if choice.get("type") != "null"]
    options = _distinct([each for option in options for each in option.get("anyOf", [option])]) or [{"type": "string"}]
    return _described(options[0] if len(options) == 1 else {"anyOf": options}, [schema.get("description")])


def _choices(schema: Json) -> list[Json]:
    if written := _list(schema, "anyOf") + _list(schema, "oneOf"):
        return list(map(_without_all_of, written))
    return [{"type": kind} for kind in _list(schema, "type")]


def _would_share_items(choice: Json) -> bool:
    return not _items(choice) and "array" in str(choice.get("type", "array"))


def _of_one_type(schema: Json) -> Json:
    values = [schema["const"]] if "const" in schema else [each for each in _list(schema, "enum") if each is not None]
    notes = [schema.get("description"), *(f"{key}: {_brief(schema[key])}" for key in _TOLD_IN_WORDS if key in schema)]
    kinds = _types(schema, values)
    if len(kinds) != 1:
        simple: Json = {"anyOf": [_of_one_type({"type": kind}) for kind in kinds]} if kinds else _ANY_VALUE
    else:
        simple = {"type": kinds[0]} | {key: schema[key] for key in _KEPT_FOR[kinds[0]] if _is_number(schema.get(key))}

    # Gemini's enums hold only text, and none of it empty.
    words = _distinct([value for value in values if isinstance(value, str) and value])
    if kinds == ["string"] and words:
        simple["enum"] = words
        notes.append('May also be "".' if "" in values else None)
    elif values:
        notes.append(f"One of: {json.dumps(values, ensure_ascii=False)}")
    if _suits(simple, schema.get("default")):
        simple["default"] = schema["default"]

    if kinds == ["array"]:
        simple["items"] = _portable(_items(schema))
    if kinds == ["object"]:
        simple |= _members(schema)
        if isinstance(others := schema.get("additionalProperties"), dict) and others:
            notes.append(f"Any key, with a value of: {_brief(others)}")
    return _described(simple, notes)


def _suits(schema: Json, value: Any) -> bool:
    kind = _TYPE_OF.get(type(value), "null")
    has_its_type = kind == schema.get("type") or (kind, schema.get("type")) == ("integer", "number")
    return has_its_type and value in schema.get("enum", [value])


def _types(schema: Json, values: list[Any]) -> list[str]:
    if (written := str(schema.get("type")).lower()) in _KEPT_FOR:
        return [written]
    implied = [kind for keyword, kind in _IMPLIED_BY.items() if keyword in schema]
    return implied[:1] or _distinct([_TYPE_OF[type(value)] for value in values if type(value) in _TYPE_OF])


def _items(array: Json) -> Any:
    by_position = _list(array, "prefixItems") + _list(array, "items")
    return {"anyOf": by_position} if by_position else array.get("items")


def _members(schema: Json) -> Json:
    required = _distinct([name for name in _list(schema, "required") if isinstance(name, str)])
    written = dict.fromkeys(required) | _properties(schema)
    properties = {name: _portable(written[name]) for name in _distinct([*_properties(schema), *required])}
    for name in required:
        if any(choice.get("type") == "null" for choice in _choices(_without_all_of(written[name]))):
            properties[name] = _described(properties[name], ["May be null."])
    return {key: value for key, value in (("properties", properties), ("required", required)) if value}


def _without_all_of(written: Any) -> Json:
    if not isinstance(written, dict):
        return {}
    merged = {name: value for name, value in written.items() if name != "allOf"}
    for part in map(_without_all_of, _list(written, "allOf")):
        properties, required = (
            _properties(part) | _properties(merged),
            _list(merged, "required") + _list(part, "required"),
        )
        merged = part | merged | ({"properties": properties} if properties else {}) | {"required": required}
    return merged


def _as_one_object(schema: Json) -> Json:
    """Every choice's properties side by side, and in words what each choice needs."""
    choices = [_as_one_object(choice) for choice in _choices(schema | {"type": None})]
    if not choices:
        return schema
    properties = dict(_properties(schema))
    for name in dict.fromkeys(name for choice in choices for name in _properties(choice)):
        forms = [_properties(choice)[name] for choice in choices if name in _properties(choice)]
        properties.setdefault(name, {"anyOf": _distinct(forms)})
    needs = [list(map(str, _list(choice, "required"))) for choice in choices]
    always = [name for name in needs[0] if all(name in each for each in needs)]
    rest = [" and ".join(name for name in each if name not in always) for each in needs]
    advice = f"Give {', or '.join(_distinct(rest))}." if all(rest) else None
    flat = {name: value for name, value in schema.items() if name not in ("anyOf", "oneOf")}
    return flat | {
        "properties": properties,
        "required": _list(schema, "required") + always,
        "description": _joined([schema.get("description"), advice]),
    }


def _described(schema: Json, notes: Sequence[Any]) -> Json:
    if "anyOf" in schema:  # Gemini allows no keyword beside it.
        first, *others = schema["anyOf"]
        return {"anyOf": [_described(first, notes), *others]}
    description = _joined([*notes, schema.get("description")])
    return schema | {"description": description} if description else schema


def _joined(notes: Sequence[Any]) -> str:
    return "\n".join(_distinct([str(note) for note in notes if note]))


def _brief(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_NOTE else f"{text[:_LONGEST_NOTE]}…"


def _list(schema: Json, keyword: str) -> list[Any]:
    return list(schema[keyword]) if isinstance(schema.get(keyword), list) else []


def _properties(schema: Json) -> Json:
    return dict(schema["properties"]) if isinstance(schema.get("properties"), dict) else {}


def _distinct(values: list[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) != float("inf")
