"""A schema as a model can take it: with no references, which many providers refuse, and of a bounded size.

Written out in full, nine schemas that refer to each other take gigabytes. So each attempt stops when its room is used
up, and the cost follows what is shown.
"""

import json
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from langchain_core.tools import BaseTool
from pydantic import BaseModel

from tools.runtime.schema_graph import CHOICES, HOLD_NAMED_SCHEMAS, HOLD_SCHEMAS, Json, merged, parts, required_by

SCHEMA_CHARACTERS = 12_000
_LONGEST_OWN_SCHEMA = 60_000
_DESCRIPTION_LENGTHS = (2000, 200, 40)
_MOST_PROPERTIES = 500
_PARTS_IN_AN_OUTLINE = 100
_NOT_FOR_THE_MODEL = ("$defs", "definitions", "$schema", "title", "xml", "discriminator", "externalDocs")
_CONDITIONS = ("not", "if")
"""Cut short, these would match more values, and so refuse good ones."""


class _Reach(NamedTuple):
    levels: int
    """Of properties within properties."""
    steps: int
    """From a property, through `items`, `oneOf` and the like."""


_FURTHEST = _Reach(levels=11, steps=12)


class _NoRoomError(Exception):
    pass


def cut_down(schema: Json, room: int = SCHEMA_CHARACTERS) -> Json:
    """Descriptions, then inner levels, give way until it fits. The top level stays, even if it does not fit."""
    writer, reach = _Writer(schema), _Reach(levels=1, steps=0)
    fitting = writer.fitting(reach, room)
    if not fitting:
        return writer.write(reach, _DESCRIPTION_LENGTHS[-1], float("inf"))
    for further in (_in_step, _one_level_more):
        while not writer.has_shown_all and further(reach).levels <= _FURTHEST.levels:
            if not (deeper := writer.fitting(further(reach), room)):
                break
            fitting, reach = deeper, further(reach)
    return fitting


def _in_step(reach: _Reach) -> _Reach:
    return _Reach(max(reach.levels, reach.steps), reach.steps + 1)


def _one_level_more(reach: _Reach) -> _Reach:
    """For when one more step through the choices would take all the room."""
    return _Reach(reach.levels + 1, reach.steps)


def safe_to_expand(tool: BaseTool) -> BaseTool:
    """For showing, not for running. LangChain writes out every reference in a tool's schema, at any cost."""
    schema = tool.tool_call_schema
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        schema = schema.model_json_schema()
    if not (isinstance(schema, dict) and schema.keys() & {"$defs", "definitions"}):
        return tool
    writer = _Writer(schema)
    if writer.fitting(_FURTHEST, _LONGEST_OWN_SCHEMA) and writer.has_shown_all:
        return tool
    return tool.model_copy(update={"args_schema": cut_down(schema)})


class _Writer:
    def __init__(self, root: Json) -> None:
        self._root = root
        self.has_shown_all = False
        self._longest_description = 0
        self._wholes: dict[int | str, Json] = {}
        self._outlines: dict[int | str, Json] = {}

    def fitting(self, reach: _Reach, room: int) -> Json | None:
        for longest in _DESCRIPTION_LENGTHS:
            with suppress(_NoRoomError):
                written = self.write(reach, longest, room)
                if len(json.dumps(written, ensure_ascii=False)) <= room:
                    self.has_shown_all = not self._cuts
                    return written
            if self._longest_description <= _DESCRIPTION_LENGTHS[-1]:
                break
        return None

    def write(self, reach: _Reach, longest: int, room: float) -> Json:
        self._most_steps, self._longest, self._room = reach.steps, longest, room
        self._cuts = 0  # Schemas that were out of reach.
        self._repeats = 0  # Schemas that were met again inside themselves.
        top: Json = self._written(self._root, reach, frozenset())
        return {"type": "object", "properties": {}} | top

    def _written(self, schema: Any, reach: _Reach, within: frozenset[str]) -> Any:
        if not isinstance(schema, dict):
            return schema
        if isinstance(reference := schema.get("$ref"), str):
            if reference in within:
                self._repeats += 1
                return self._paid_for(self._outline(schema))
            within |= {reference}
        if not reach.levels and not reach.steps:
            outline = self._outline(schema)
            self._cuts += outline != schema
            return self._paid_for(outline)

        whole = self._whole(schema)
        inner = {
            key: value
            for key, value in whole.items()
            if (key in HOLD_SCHEMAS or key in HOLD_NAMED_SCHEMAS) and key != "properties"
        }
        if inner and not reach.steps:
            self._cuts += 1
            return self._paid_for(self._outline(schema)) | self._properties(whole, reach.levels, within)
        shown = self._paid_for(_own_keywords(whole)) | self._properties(whole, reach.levels, within)
        for keyword, value in inner.items():
            gaps = self._cuts + self._repeats
            shown[keyword] = self._inner(keyword, value, reach._replace(steps=reach.steps - 1), within)
            if keyword in _CONDITIONS and self._cuts + self._repeats > gaps:
                del shown[keyword]
        has_every_property = len(shown.get("properties", ())) == len(whole.get("properties", ()))
        if shown.get("additionalProperties") is False and not has_every_property:
            del shown["additionalProperties"]
        return shown

    def _properties(self, whole: Json, levels: int, within: frozenset[str]) -> Json:
        shown: Json = {key: whole[key] for key in ("properties", "required") if key in whole}
        if not (properties := whole.get("properties")):
            return shown
        if not levels:
            self._cuts += 1
            return {"type": whole.get("type", "object")}
        if len(properties) > _MOST_PROPERTIES:
            kept = {*required_by(whole), *islice(reversed(properties), _MOST_PROPERTIES)}  # Inherited ones give way.
            properties = {name: each for name, each in properties.items() if name in kept}
        self._spend(sum(map(len, properties)))
        reach = _Reach(levels - 1, self._most_steps)
        return shown | {"properties": {name: self._written(each, reach, within) for name, each in properties.items()}}

    def _inner(self, keyword: str, value: Any, reach: _Reach, within: frozenset[str]) -> Any:
        if isinstance(value, list):
            return [self._written(each, reach, within) for each in value]
        if keyword in HOLD_NAMED_SCHEMAS and isinstance(value, dict):
            return {name: self._written(each, reach, within) for name, each in value.items()}
        return self._written(value, reach, within)

    def _whole(self, schema: Json) -> Json:
        if (key := _identity(schema)) not in self._wholes:
            self._wholes[key] = merged(parts(self._root, schema))
        return self._wholes[key]

    def _outline(self, schema: Json) -> Json:
        """What can be said with no inner schema: its own keywords, its types, and those of its items."""
        if (key := _identity(schema)) not in self._outlines:
            nearest = islice(parts(self._root, schema), _PARTS_IN_AN_OUTLINE)
            whole = merged(part | {"properties": {}} for part in nearest)
            outline = self._types(schema) | _own_keywords(whole)
            if items := self._types(whole.get("items")):
                outline["items"] = items
            self._outlines[key] = outline
        return self._outlines[key]

    def _types(self, schema: Any) -> Json:
        types: dict[str, None] = {}
        for part in islice(parts(self._root, schema, ("allOf", *CHOICES)), _PARTS_IN_AN_OUTLINE):
            written = part.get("type", "object" if "properties" in part else [])
            types |= dict.fromkeys(map(str, written if isinstance(written, list) else [written]))
        if not types:
            return {}
        return {"type": list(types) if len(types) > 1 else next(iter(types))}

    def _paid_for(self, keywords: Json) -> Json:
        shown = dict(keywords)
        description = str(shown.get("description", ""))
        self._longest_description = max(self._longest_description, len(description))
        if len(description) > self._longest:
            shown["description"] = f"{description[: self._longest]}…"
        self._spend(len(str(shown)))
        return shown

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise _NoRoomError


def _identity(schema: Json) -> int | str:
    return str(schema["$ref"]) if schema.keys() == {"$ref"} else id(schema)


def _own_keywords(schema: Json) -> Json:
    def is_own(key: str) -> bool:
        is_about_others = key in HOLD_SCHEMAS or key in HOLD_NAMED_SCHEMAS or key == "required"
        return not (is_about_others or key in _NOT_FOR_THE_MODEL or key.startswith("x-"))

    return {key: value for key, value in schema.items() if is_own(key)}
