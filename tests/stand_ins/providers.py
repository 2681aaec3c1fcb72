"""What OpenAI and Gemini refuse in a request, from their docs and from public reports."""

import re
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_NEED_RESPONSES = re.compile(r"gpt-6(?:\.\d)?-astra|gpt-6\.\d-(?:sol|terra)|gpt-5.*-(?:pro|codex)")
_TOOLS_ONLY_WITHOUT_REASONING = re.compile(r"gpt-5\.6|gpt-6")
_KEYWORDS = {"type", "description", "enum", "properties", "required", "items", "anyOf", "default"}
_KEYWORDS |= {"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
_TYPES = ("string", "integer", "number", "boolean", "array", "object")


def problem_on_chat_completions(body: Json, model: str) -> str | None:
    effort = body.get("reasoning_effort")
    if effort == "none" and re.search("astra|6\\.\\d-sol", model):
        return "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
    if _NEED_RESPONSES.match(model) or (_TOOLS_ONLY_WITHOUT_REASONING.match(model) and effort != "none"):
        refused = f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions."
        return f"{refused} To use function tools, use /v1/responses or set reasoning_effort to 'none'."
    if effort and not re.match(r"gpt-[56]|o\d", model):
        return "Unrecognized request argument supplied: reasoning_effort"
    return None


def problem_with_tools(tools: list[Json]) -> str | None:
    for function in (tool.get("function", tool) for tool in tools if tool["type"] == "function"):
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", function["name"]):
            return f"Invalid function name: {function['name']}"
        if problem := next(problems_in_parameters(function["parameters"]), None):
            return f"Invalid schema for function '{function['name']}': {problem}"
    return None


def problems_in_parameters(schema: Json) -> Iterator[str]:
    if schema.get("type") != "object" or "properties" not in schema or schema.keys() & {"anyOf", "enum"}:
        yield "the top level must be an object with properties, and no choice"
    yield from _problems_in(schema)


def _problems_in(schema: Json) -> Iterator[str]:
    if unknown := schema.keys() - _KEYWORDS:
        yield f"Unknown name {unknown}"
    if (len(schema) > 1) if "anyOf" in schema else (schema.get("type") not in _TYPES):
        yield f"one type, or anyOf alone: {schema}"
    if "enum" in schema and not (
        schema["type"] == "string" and all(each and type(each) is str for each in schema["enum"])
    ):
        yield "an enum holds only text, and cannot be empty"
    if schema.get("type") == "array" and "items" not in schema:
        yield "array schema missing items"
    if set(schema.get("required", ())) - schema.get("properties", {}).keys():
        yield "required: property is not defined"
    items = [schema["items"]] if "items" in schema else []
    for inner in (*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *items):
        yield from _problems_in(inner)
