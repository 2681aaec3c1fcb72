"""Schemas that refer to each other, in every way that JSON Schema allows."""

TEXT = {"type": "string"}
NAMED = {"type": "object", "properties": {"name": TEXT}}

# From the references of one schema to that schema.
LINKS = {
    "properties": lambda to: {"type": "object", "properties": {"name": TEXT} | {f"p{n}": e for n, e in enumerate(to)}},
    "oneOf": lambda to: {"oneOf": [NAMED, *to]},
    "anyOf": lambda to: {"anyOf": [*to, NAMED]},
    "allOf": lambda to: {"allOf": [*to, NAMED]},
    "items": lambda to: {"oneOf": [NAMED, *({"type": "array", "items": each} for each in to)]},
    "items beside oneOf": lambda to: {"items": to[0], "oneOf": [NAMED, {"minItems": 1}, {"maxItems": 9}, *to[1:]]},
    "prefixItems": lambda to: {"type": ["array", "object"], "prefixItems": to},
    "additionalProperties": lambda to: NAMED | {"additionalProperties": {"anyOf": to}},
    "patternProperties": lambda to: NAMED | {"patternProperties": {f"^p{n}": each for n, each in enumerate(to)}},
    "not": lambda to: NAMED | {"not": {"allOf": [*to, {"required": ["never"]}]}},
}
# How many schemas there are, and those that the nth refers to. One past the last is a plain object.
SHAPES = {
    "clique": (9, lambda n: [other for other in range(9) if other != n]),
    "doubling": (40, lambda n: [n + 1, n + 1]),
    "chain of 300": (300, lambda n: [n + 1]),
    "ring of 300": (300, lambda n: [(n + 1) % 300]),
    "chain of 3000": (3000, lambda n: [n + 1]),
    "ring of 3000": (3000, lambda n: [(n + 1) % 3000]),
}


def linked(link, shape, prefix="#/components/schemas/"):
    """S0, S1 and so on. Each takes {"name": "a"}."""
    count, targets = SHAPES[shape]
    schemas = {f"S{n}": LINKS[link]([{"$ref": f"{prefix}S{to}"} for to in targets(n)]) for n in range(count)}
    return schemas | {f"S{count}": NAMED}


def description_of(schemas, server, operations=1):
    """Each operation has a reference in a parameter, in its body and in its response."""

    def operation(n):
        reference = {"$ref": f"#/components/schemas/S{n % len(schemas)}"}
        body = {"properties": {"title": TEXT, "tree": reference}, "required": ["title"]}
        return {
            "operationId": f"put{n}",
            "parameters": [{"name": "like", "in": "query", "schema": reference}],
            "requestBody": {"required": True, "content": {"application/json": {"schema": body}}},
            "responses": {"200": {"description": "", "content": {"application/json": {"schema": reference}}}},
        }

    paths = {f"/trees/{n}": {"put": operation(n)} for n in range(operations)}
    return {"openapi": "3.1.0", "servers": [{"url": server}], "paths": paths, "components": {"schemas": schemas}}
