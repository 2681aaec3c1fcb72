"""A tool that is described by a JSON Schema and runs somewhere else."""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from langchain_core.tools import BaseTool

from tools.runtime.plugin_error import PluginError

Json = dict[str, Any]

SCHEMA_CHARACTERS = 12_000
_DESCRIPTION_LENGTHS = (2000, 200, 40)
_DEEPEST = 12
_ONE_SCHEMA = ("items", "additionalProperties", "not")
_LIST_OF_SCHEMAS = ("allOf", "anyOf", "oneOf", "prefixItems")
_NOT_FOR_THE_MODEL = ("$defs", "definitions", "$ref", "$schema", "title", "xml", "discriminator", "externalDocs")


class RemoteTool(BaseTool):
    """Unlike StructuredTool, it can take arguments named `config` or `self`."""

    call: Callable[[Json], str]

    def _run(self, /, **arguments: Any) -> str:
        return self.call(arguments)


def cut_down(schema: Json) -> Json:
    """Without references, which many providers refuse. Descriptions, then inner levels, give way until it fits."""
    fitting: Json = {}
    for depth in range(1, _DEEPEST):
        for longest in _DESCRIPTION_LENGTHS:
            deeper = {"type": "object", "properties": {}} | _inlined(schema, schema, depth, longest, ())
            if len(json.dumps(deeper, ensure_ascii=False)) <= SCHEMA_CHARACTERS:
                break
        else:
            break
        if deeper == fitting:
            break
        fitting = deeper
    # If even the top level is too long, it is left for the plugin's own limit to judge.
    return fitting or deeper


def _inlined(schema: Any, root: Json, depth: int, longest: int, within: tuple[str, ...]) -> Any:
    if not isinstance(schema, dict):
        return schema
    if isinstance(reference := schema.get("$ref"), str):
        if reference in within:
            return {"type": "object"}
        own = {key: value for key, value in schema.items() if key != "$ref"}
        return _inlined(pointed_at(root, reference) | own, root, depth, longest, (*within, reference))
    shown: Json = {}
    for key, value in schema.items():
        if key == "properties":
            if depth:
                shown[key] = {name: _inlined(each, root, depth - 1, longest, within) for name, each in value.items()}
        elif key in _ONE_SCHEMA:
            shown[key] = _inlined(value, root, depth, longest, within)
        elif key in _LIST_OF_SCHEMAS:
            shown[key] = [_inlined(each, root, depth, longest, within) for each in value]
        elif key == "description":
            shown[key] = value if len(str(value)) <= longest else f"{value[:longest]}…"
        elif not (key in _NOT_FOR_THE_MODEL or key.startswith("x-") or (key == "required" and not depth)):
            shown[key] = value
    return shown


def pointed_at(root: Json, reference: str) -> Json:
    if not reference.startswith("#"):
        raise PluginError(f"$ref {reference} leads outside the description; bundle it into one file")
    found: Any = root
    try:
        for part in unquote(reference).split("/")[1:]:
            found = found[int(part) if isinstance(found, list) else part.replace("~1", "/").replace("~0", "~")]
    except (LookupError, TypeError, ValueError):
        raise PluginError(f"$ref {reference} leads nowhere") from None
    return found if isinstance(found, dict) else {}
