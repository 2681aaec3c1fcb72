"""From a description as it was published, in Swagger 2 or OpenAPI 3, to its operations in one form."""

from collections.abc import Iterator
from typing import Any

from tools.runtime.plugin_error import PluginError
from tools.runtime.schema_graph import Json, parts

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")

_BESIDE_THE_SCHEMA = ("name", "in", "required", "description", "collectionFormat", "allowEmptyValue")
_STYLES = {"ssv": "spaceDelimited", "pipes": "pipeDelimited"}


def operations(spec: Json) -> Iterator[tuple[str, str, Json]]:
    """Each with its path and its method. Responses are never read: the model takes whatever comes back."""
    if not (version := str(spec.get("openapi") or spec.get("swagger") or "")):
        hint = '; give it as "manifest"' if "api" in spec else ""
        raise PluginError(f'the description has no "openapi" or "swagger" version{hint}')
    for path, written in (spec.get("paths") or {}).items():
        item = followed(spec, written) if path.startswith("/") else {}
        for method in filter(item.get, METHODS):
            yield path, method.upper(), _operation(spec, path, item, method, version.startswith("2"))


def security_schemes(spec: Json) -> list[Json]:
    schemes = spec.get("securityDefinitions") or (spec.get("components") or {}).get("securitySchemes") or {}
    return [followed(spec, each) for each in schemes.values()]


def followed(spec: Json, part: Any) -> Json:
    """What the part refers to, if it does, and without the keys that were left blank."""
    chain = reversed(list(parts(spec, part, through=())))
    return {key: value for link in chain for key, value in link.items() if value is not None and key != "$ref"}


def _operation(spec: Json, path: str, item: Json, method: str, is_swagger: bool) -> Json:
    """With all that it inherits from its path and from the whole description."""
    operation = followed(spec, item[method])
    listed = [followed(spec, each) for each in (*item.get("parameters", ()), *operation.get("parameters", ()))]
    if not all(each.keys() >= {"in", "name"} for each in listed):
        raise PluginError(f'the description is not valid: a parameter of {method.upper()} {path} lacks "name" or "in"')
    parameters = list({(each["in"], each["name"]): each for each in listed}.values())
    body = followed(spec, operation.get("requestBody"))
    servers = operation.get("servers") or item.get("servers") or spec.get("servers") or [{"url": "/"}]
    if is_swagger:
        body = _swagger_body(parameters, operation.get("consumes") or spec.get("consumes") or [])
        parameters = [_swagger_parameter(each) for each in parameters if each["in"] not in ("body", "formData")]
        scheme = "https" if "https" in (spec.get("schemes") or ["https"]) else "http"
        servers = [{"url": (f"{scheme}://{spec['host']}" if spec.get("host") else "") + (spec.get("basePath") or "/")}]
    server = servers[0]["url"]
    for name, variable in (servers[0].get("variables") or {}).items():
        server = server.replace(f"{{{name}}}", str(variable.get("default", "")))
    mended: Json = {key: str(operation[key]) for key in ("operationId", "summary", "description") if key in operation}
    mended_body = {"requestBody": body | {"content": _json_first(body["content"])}} if body.get("content") else {}
    return {
        **mended,
        **mended_body,
        "parameters": [each | {"required": True} if each["in"] == "path" else each for each in parameters],
        "x-server": server,
    }


def _json_first(content: Json) -> Json:
    """The one kind of body that is sent."""
    kind = next((kind for wanted in ("json", "form") for kind in content if wanted in kind), next(iter(content)))
    return {"application/json" if "*" in kind else kind: content[kind] or {}}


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
