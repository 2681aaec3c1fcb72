"""One published schema's own keywords, with the usual slips mended. What makes no sense is left to the API."""

from contextlib import suppress
from typing import Any

from tools.runtime.schema_graph import Json, properties_of, required_by

_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_NUMBERS = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains"),
)
_KINDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(_NUMBERS, (int, float)),
    **dict.fromkeys(("description", "format", "pattern"), str),
    **dict.fromkeys(("nullable", "uniqueItems"), bool),
    **dict.fromkeys(("dependentRequired", "discriminator"), dict),
    **dict.fromkeys(("default", "example", "const"), object),
    "enum": list,
}


def own_keywords(schema: Json) -> Json:
    kept = _type(schema.get("type"))
    for keyword, value in schema.items():
        if keyword in _NUMBERS and isinstance(value, str):
            with suppress(ValueError):
                value = int(value) if value.isdecimal() else float(value)
        if value is not None and isinstance(value, _KINDS.get(keyword, ())) and not _repeats_itself(value):
            kept[keyword] = value
    return kept


def required_names(schema: Json) -> list[str]:
    properties = properties_of(schema)
    marked = [name for name, each in properties.items() if isinstance(each, dict) and each.get("required") is True]
    # Generated OData descriptions require this annotation everywhere, and their servers do not.
    return [name for name in dict.fromkeys([*required_by(schema), *marked]) if name != "@odata.type"]


def _type(written: Any) -> Json:
    names = ["string" if name == "file" else name for name in (written if isinstance(written, list) else [written])]
    if not (names and all(name in _TYPES for name in names)):
        return {}
    return {"type": names if isinstance(written, list) else names[0]}


def _repeats_itself(value: Any) -> bool:
    """A few lines of YAML aliases can stand for billions of values."""
    waiting, seen = [value], set[int]()
    while waiting:
        if isinstance(item := waiting.pop(), dict | list) and item:
            if id(item) in seen:
                return True
            seen.add(id(item))
            waiting += item.values() if isinstance(item, dict) else item
    return False
