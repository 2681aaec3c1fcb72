"""Each operation as a route for FastMCP to send, with its parameters and its body's fields as one set of arguments.

FastMCP's own parser converts, for every operation, every schema that it leads to, and it recurses along references.
"""

import re
from collections import Counter

from fastmcp.utilities.openapi import HTTPRoute, ParameterInfo, RequestBodyInfo
from pydantic import ValidationError

from tools.plugins.openapi.definitions import Definitions
from tools.plugins.openapi.keywords import required_names
from tools.plugins.openapi.mending import followed, operations
from tools.runtime.plugin_error import PluginError
from tools.runtime.schema_graph import Json, merged, parts
from tools.runtime.schema_size import cut_down


def routes_of(spec: Json) -> list[HTTPRoute]:
    definitions, routes = Definitions(spec), []
    for path, method, operation in operations(spec):
        try:
            routes.append(_route(path, method, operation, definitions))
        except ValidationError as error:
            problem = error.errors()[0]
            where = f"{method} {path}, {problem['loc'][0]}"
            raise PluginError(f"the description is not valid at {where}: {problem['msg']}") from None
    return routes


def outlined(route: HTTPRoute) -> HTTPRoute:
    """With schemas that are small and have no references. FastMCP walks every path in them to encode a value."""
    schema = cut_down(route.flat_param_schema)
    by_place = {
        (place["location"], place["openapi_name"]): schema["properties"].get(argument, {})
        for argument, place in route.parameter_map.items()
    }
    parameters = [each.model_copy(update={"schema_": by_place[each.location, each.name]}) for each in route.parameters]
    if body := route.request_body:
        ((kind, written),) = body.content_schema.items()
        fields = {name: by_place.get(("body", name), {}) for name in written.get("properties", ())}
        outline = {"properties": fields, "additionalProperties": schema.get("additionalProperties", False)}
        body = body.model_copy(update={"content_schema": {kind: outline}})
    return route.model_copy(update={"flat_param_schema": schema, "parameters": parameters, "request_body": body})


def _route(path: str, method: str, operation: Json, definitions: Definitions) -> HTTPRoute:
    parameters = [_parameter(each, definitions) for each in operation["parameters"]]
    body, in_body = _body(operation["requestBody"], definitions) if "requestBody" in operation else (None, {})
    fields = in_body.get("properties", {})

    properties, required, places = {}, [], {}
    uses = Counter([*(each.name for each in parameters), *fields])
    for parameter in parameters:
        argument, schema = parameter.name, parameter.schema_
        if uses[argument] > 1:
            argument = f"{argument}__{parameter.location}"
            note = f"{schema.get('description', '')} ({parameter.location.capitalize()} parameter)"
            schema = schema | {"description": note.strip()}
        properties[argument] = schema
        places[argument] = {"location": parameter.location, "openapi_name": parameter.name}
        if parameter.required:
            required.append(argument)
    if body and body.required:
        required += in_body["required"]
    arguments = {"type": "object", "properties": properties | fields, "required": required}
    return HTTPRoute(
        path=path,
        method=method,
        operation_id=operation.get("operationId"),
        summary=operation.get("summary"),
        description=operation.get("description"),
        parameters=parameters,
        request_body=body,
        extensions={"x-server": operation["x-server"]},
        flat_param_schema=in_body | arguments | {"$defs": definitions.by_name},
        parameter_map=places | {name: {"location": "body", "openapi_name": name} for name in fields},
    )


def _parameter(parameter: Json, definitions: Definitions) -> ParameterInfo:
    kind, holder = next(iter(parameter["content"].items())) if parameter.get("content") else (None, parameter)
    schema = followed(definitions.spec, (holder or {}).get("schema"))
    description = schema.get("description") or parameter.get("description") or None
    example = parameter.get("example", schema.get("example"))
    return ParameterInfo(
        name=str(parameter["name"]),
        location=parameter["in"],
        required=parameter.get("required", False),
        schema=definitions.converted(schema | {"description": description, "example": example}),
        explode=parameter.get("explode"),
        style=parameter.get("style"),
        content_type=kind,
    )


def _body(body: Json, definitions: Definitions) -> tuple[RequestBodyInfo, Json]:
    """And the schema of its arguments: one for each of its properties or, if it has none, one for all of it."""
    ((kind, media),) = body["content"].items()
    written = media.get("schema") or {}
    family = list(parts(definitions.spec, written))
    named = next((part for part in family if "$ref" not in part), {})
    whole = merged(family) | definitions.variants.fields(named)

    if properties := whole.get("properties"):
        read_only = {name for name, each in properties.items() if definitions.is_read_only(each)}
        required = dict.fromkeys(name for part in reversed(family) for name in required_names(part))
        arguments: Json = {
            "properties": {
                name: definitions.converted(each) for name, each in properties.items() if name not in read_only
            },
            "required": [name for name in required if name not in read_only],
        }
        if "json" in kind and (others := whole.get("additionalProperties", False)) is not False:
            arguments["additionalProperties"] = definitions.converted(others) or True
    else:
        name = re.sub(r"^(\d.*)?$", "body", re.sub(r"[^a-z0-9_]", "_", str(named.get("title") or "").lower()))
        schema = followed(definitions.spec, written)
        description = schema.get("description") or body.get("description") or None
        arguments = {"properties": {name: definitions.converted(schema | {"description": description})}}
        arguments["required"] = [name] if written else []

    info = RequestBodyInfo(
        required=body.get("required", False),
        content_schema={kind: {"properties": dict.fromkeys(properties or ())}},
        encoding={kind: media.get("encoding") or {}},
    )
    return info, arguments
