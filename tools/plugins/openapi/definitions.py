"""A description's schemas as JSON Schema. Each is converted once, however many operations and schemas lead to it."""

from itertools import islice
from typing import Any

from fastmcp.utilities.openapi import convert_openapi_schema_to_json_schema

from tools.plugins.openapi.keywords import own_keywords, required_names
from tools.plugins.openapi.variants import Variants
from tools.runtime.schema_graph import (
    CHOICES,
    HOLD_NAMED_SCHEMAS,
    HOLD_SCHEMAS,
    Json,
    members,
    parts,
    pointed_at,
    properties_of,
    required_by,
)

_LISTS = ("allOf", *CHOICES, "prefixItems")
_PARTS_SEARCHED = 20
"""For `readOnly`. A longer line of inheritance would cost the square of its length."""


class Definitions:
    """Any schema that holds others becomes a definition. So nothing recurses, and a YAML alias costs as a $ref."""

    def __init__(self, spec: Json) -> None:
        self.spec, self.variants = spec, Variants(spec)
        self.by_name: Json = {}
        """The `$defs` that all the operations share."""
        self._named: dict[int, tuple[str, Json]] = {}  # It keeps each schema alive, so that no id is used again.
        self._waiting: list[tuple[str, Json]] = []

    def converted(self, schema: Any) -> Json:
        """Its own keywords in place, and all that it leads to in `by_name`."""
        converted = self._one_level(schema if isinstance(schema, dict) else {})
        while self._waiting:
            name, waiting = self._waiting.pop()
            self.by_name[name] = self._one_level(waiting)
        return converted

    def is_read_only(self, schema: Any) -> bool:
        return any(part.get("readOnly") for part in islice(parts(self.spec, schema), _PARTS_SEARCHED))

    def _one_level(self, schema: Json, *, is_inherited: bool = False) -> Json:
        converted = own_keywords(schema)
        if isinstance(reference := schema.get("$ref"), str):
            target = pointed_at(self.spec, reference)
            # A cat inherits a pet's own fields, and not those that a pet has if it is a dog.
            converted |= self._reference_to(target if is_inherited else self.variants.widened(target))
        for keyword, value in self._without_read_only(schema).items():
            if keyword in HOLD_NAMED_SCHEMAS and isinstance(value, dict):
                converted[keyword] = {str(name): self._inner(each) for name, each in value.items() if each is not None}
            elif keyword in (*_LISTS, "items") and isinstance(value, list):
                inner = [self._inner(each, is_inherited=keyword == "allOf") for each in value]
                converted["prefixItems" if keyword == "items" else keyword] = inner
            elif keyword in HOLD_SCHEMAS and keyword not in _LISTS and isinstance(value, dict | bool):
                converted[keyword] = self._inner(value)
            elif keyword == "required" and value:
                converted[keyword] = value
        return convert_openapi_schema_to_json_schema(converted, "3.0")  # A 3.1 description may say `nullable` too.

    def _inner(self, schema: Any, *, is_inherited: bool = False) -> Any:
        if not isinstance(schema, dict):
            return schema if isinstance(schema, bool) else {}
        if schema.keys() & (HOLD_SCHEMAS | HOLD_NAMED_SCHEMAS):
            return self._reference_to(schema)
        return self._one_level(schema, is_inherited=is_inherited)

    def _reference_to(self, schema: Json) -> Json:
        if id(schema) not in self._named:
            self._named[id(schema)] = (f"schema{len(self._named)}", schema)
            self._waiting.append(self._named[id(schema)])
        return {"$ref": f"#/$defs/{self._named[id(schema)][0]}"}

    def _without_read_only(self, schema: Json) -> Json:
        """The server sets those properties, so a request has none of them, even if they are required."""
        properties = {name: each for name, each in properties_of(schema).items() if not self.is_read_only(each)}
        without = schema | {"required": required_names(schema)}
        if "properties" in schema:
            without["properties"] = properties
        if not (without["required"] or "allOf" in schema):
            return without

        nearest = [properties_of(part) for part in islice(parts(self.spec, schema), _PARTS_SEARCHED)]

        def sendable(names: list[str]) -> list[str]:
            return [
                name for name in names if not any(self.is_read_only(each[name]) for each in nearest if name in each)
            ]

        def part_without(part: Any) -> Any:
            required = required_by(part) if isinstance(part, dict) else []
            return part if sendable(required) == required else part | {"required": sendable(required)}

        if "allOf" in schema:
            without["allOf"] = list(map(part_without, members(schema, "allOf")))
        return without | {"required": sendable(without["required"])}
