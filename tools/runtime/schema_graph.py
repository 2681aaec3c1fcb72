"""Walking schemas that refer to each other. No walk recurses or comes to a schema twice, so any graph is safe."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from tools.runtime.plugin_error import PluginError

Json = dict[str, Any]

CHOICES = ("anyOf", "oneOf")
HOLD_SCHEMAS = frozenset(
    {
        *("allOf", *CHOICES, "not", "if", "then", "else"),
        *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
        *("additionalProperties", "unevaluatedProperties", "propertyNames", "contentSchema"),
    }
)
"""The keywords whose value is a schema, or a list of them."""
HOLD_NAMED_SCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas"})


def pointed_at(root: Json, reference: str) -> Json:
    if not reference.startswith("#"):
        raise PluginError(f"$ref {reference} leads outside the description; bundle it into one file")
    found: Any = root
    try:
        for escaped in unquote(reference).rstrip("/").split("/")[1:]:
            step = escaped.replace("~1", "/").replace("~0", "~")
            # In YAML, a key such as 200 is a number.
            found = found[step if isinstance(found, dict) and step in found else int(step)]
    except LookupError, TypeError, ValueError:
        raise PluginError(f"$ref {reference} leads nowhere") from None
    return found if isinstance(found, dict) else {}


def parts(root: Json, schema: Any, through: tuple[str, ...] = ("allOf",)) -> Iterator[Json]:
    """The schema, and all that describe the same value by `$ref` or by those keywords. The more specific come first."""
    waiting, seen = [schema], set[int]()
    while waiting:
        part = waiting.pop()
        if not isinstance(part, dict) or id(part) in seen:
            continue
        seen.add(id(part))
        yield part
        if isinstance(reference := part.get("$ref"), str):
            waiting.append(pointed_at(root, reference))
        for keyword in through:
            waiting += members(part, keyword)


def merged(specific_first: Iterable[Json]) -> Json:
    """One schema for all the parts. Where they disagree, the more specific one wins."""
    whole: Json = {}
    properties: Json = {}
    required: dict[str, None] = {}
    for part in reversed(list(specific_first)):
        whole |= part
        properties |= properties_of(part)
        required |= dict.fromkeys(required_by(part))
    gathered = {"properties": properties, "required": list(required)}
    return {key: gathered.get(key, value) for key, value in whole.items() if key not in ("$ref", "allOf")}


def members(schema: Json, keyword: str) -> list[Any]:
    return value if isinstance(value := schema.get(keyword), list) else []


def properties_of(schema: Json) -> Json:
    written = schema.get("properties")
    return {str(name): each for name, each in written.items()} if isinstance(written, dict) else {}


def required_by(schema: Json) -> list[str]:
    return [str(name) for name in members(schema, "required") if isinstance(name, str | int)]
