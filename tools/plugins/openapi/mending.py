"""From a description as it was published to the valid OpenAPI 3 that FastMCP needs."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from tools.plugins.remote_tool import Json, pointed_at
from tools.runtime.plugin_error import PluginError

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")

_MOST_VALUES = 2_000_000
"""A few lines of YAML aliases can stand for billions."""
_BESIDE_THE_SCHEMA = ("name", "in", "required", "description", "collectionFormat", "allowEmptyValue")
_STYLES = {"ssv": "spaceDelimited", "pipes": "pipeDelimited"}
_NAMED_MEMBERS = ("properties", "definitions", "schemas", "parameters", "securitySchemes", "securityDefinitions")
_LITERALS = ("default", "enum", "const", "example")


def mended(published: Json) -> Json:
    if not (version := str(published.get("openapi") or published.get("swagger") or "")):
        hint = '; give it as "manifest"' if "api" in published else ""
        raise PluginError(f'the description has no "openapi" or "swagger" version{hint}')
    spec = _tidied(published, count())
    is_swagger, paths = version.startswith("2"), {}
    for path, item in (spec.get("paths") or {}).items():
        item = _followed(spec, item) if path.startswith("/") and item else {}
        paths[path] = {
            method: _operation(spec, item, item[method], is_swagger) for method in METHODS if item.get(method)
        }
    components = spec.get("components") or {}
    return {
        "openapi": "3.0.3" if version.startswith(("2", "3.0")) or version == "3" else "3.1.0",
        "info": {"title": "", "version": ""},
        "paths": paths,
        "components": {"schemas": spec.get("definitions") or components.get("schemas") or {}},
        "x-security": list((spec.get("securityDefinitions") or components.get("securitySchemes") or {}).values()),
    }


def _tidied(value: Any, seen: Iterator[int], parent: str = "") -> Any:
    """Mends the usual slips in schemas. Responses are dropped: the model reads whatever comes back."""
    if next(seen) > _MOST_VALUES:
        raise PluginError("the description is too large")
    if isinstance(value, list):
        return [_tidied(item, seen, "literal" if parent == "literal" else "") for item in value]
    if not isinstance(value, dict):
        return value
    if parent == "literal" or parent in _NAMED_MEMBERS:
        inner = "literal" if parent == "literal" else ""
        return {str(key): _tidied(item, seen, inner) for key, item in value.items()}
    tidied = {
        str(key): _tidied(item, seen, "literal" if key in _LITERALS else key)
        for key, item in value.items()
        if key not in ("responses", "callbacks", "examples") and (item is not None or key in _LITERALS)
    }
    if isinstance(reference := tidied.get("$ref"), str):
        if not reference.startswith("#"):
            pointed_at({}, reference)
        tidied["$ref"] = reference.replace("#/definitions/", "#/components/schemas/")
    if isinstance(tidied.get("required"), bool) and not tidied.keys() & {"in", "content"}:
        del tidied["required"]
    if isinstance(properties := value.get("properties"), dict):
        inside = [name for name, each in properties.items() if isinstance(each, dict) and each.get("required") is True]
        # Generated OData descriptions require this annotation everywhere, and their servers do not.
        listed = [name for name in tidied.pop("required", []) if name != "@odata.type"]
        tidied |= {"required": list(dict.fromkeys([*listed, *inside]))} if listed or inside else {}
    if isinstance(tidied.get("discriminator"), str):
        del tidied["discriminator"]
    return tidied | {"type": "string"} if tidied.get("type") == "file" else tidied


def _followed(spec: Json, part: Json) -> Json:
    return _followed(spec, pointed_at(spec, part["$ref"])) if "$ref" in part else part


def _operation(spec: Json, item: Json, operation: Json, is_swagger: bool) -> Json:
    """With all that it inherits from its path and from the whole description."""
    listed = (_followed(spec, each) for each in (*item.get("parameters", ()), *operation.get("parameters", ())))
    parameters = list({(each["in"], each["name"]): each for each in listed}.values())
    body = _followed(spec, operation.get("requestBody", {}))
    servers = operation.get("servers") or item.get("servers") or spec.get("servers") or [{"url": "/"}]
    if is_swagger:
        body = _swagger_body(parameters, operation.get("consumes") or spec.get("consumes") or [])
        parameters = [_swagger_parameter(each) for each in parameters if each["in"] not in ("body", "formData")]
        scheme = "https" if "https" in (spec.get("schemes") or ["https"]) else "http"
        servers = [{"url": (f"{scheme}://{spec['host']}" if "host" in spec else "") + spec.get("basePath", "/")}]
    server = servers[0]["url"]
    for name, variable in servers[0].get("variables", {}).items():
        server = server.replace(f"{{{name}}}", str(variable.get("default", "")))
    mended: Json = {key: str(operation[key]) for key in ("operationId", "summary", "description") if key in operation}
    mended_body = {"requestBody": body | {"content": _json_first(body["content"])}} if body.get("content") else {}
    return {
        **mended,
        **mended_body,
        "parameters": [each | {"required": True} if each["in"] == "path" else each for each in parameters],
        "responses": {},
        "x-server": server,
    }


def _json_first(content: Json) -> Json:
    """FastMCP sends the first kind of body that is listed."""
    kind = next((kind for wanted in ("json", "form") for kind in content if wanted in kind), next(iter(content)))
    return {"application/json" if "*" in kind else kind: content[kind]}


def _swagger_schema(parameter: Json) -> Json:
    return {key: value for key, value in parameter.items() if key not in _BESIDE_THE_SCHEMA}


def _swagger_parameter(parameter: Json) -> Json:
    converted = {key: parameter[key] for key in _BESIDE_THE_SCHEMA[:4] if key in parameter}
    if parameter.get("type") == "array" and parameter["in"] == "query":
        form = parameter.get("collectionFormat", "csv")
        converted |= {"style": _STYLES.get(form, "form"), "explode": form == "multi"}
    return converted | {"schema": _swagger_schema(parameter)}


def _swagger_body(parameters: list[Json], kinds: list[str]) -> Json:
    if body := next((each for each in parameters if each["in"] == "body"), None):
        content = {kind: {"schema": body.get("schema", {})} for kind in kinds or ["application/json"]}
        return {"required": body.get("required", False), "content": content}
    if not (fields := [each for each in parameters if each["in"] == "formData"]):
        return {}
    required = [each["name"] for each in fields if each.get("required")]
    properties = {each["name"]: {"description": each.get("description", "")} | _swagger_schema(each) for each in fields}
    kind = "multipart/form-data" if "multipart/form-data" in kinds else "application/x-www-form-urlencoded"
    schema = {"type": "object", "properties": properties, "required": required}
    return {"required": bool(required), "content": {kind: {"schema": schema}}}
