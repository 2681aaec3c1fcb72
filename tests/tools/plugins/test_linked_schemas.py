"""Schemas that refer to each other. Without the bounds, most of these run out of memory or of stack."""

import json
import sys

import pytest
from langchain_core.tools import StructuredTool
from pydantic import create_model

from tests.schema_graphs import LINKS, NAMED, SHAPES, TEXT, description_of, linked
from tests.stand_ins.api import ApiServer
from tests.support import Chat, result_of, slow
from tools.plugins import load_plugins
from tools.runtime.schema_rules import checker
from tools.runtime.schema_size import cut_down

A = {"name": "a"}
QUICK = {("items", "clique"), ("allOf", "doubling"), ("oneOf", "ring of 300"), ("items beside oneOf", "chain of 300")}
GRAPHS = [pytest.param(link, shape, marks=() if (link, shape) in QUICK else slow) for link in LINKS for shape in SHAPES]


@pytest.fixture
def api():
    with ApiServer() as server:
        yield server


@pytest.fixture
def describe(plug_in, api):
    return lambda spec, **entry: plug_in(
        {"openapi": {"p": {"spec": "api.yaml", "base_url": api.url, "trust": True} | entry}}, api_yaml=spec
    )


def shown(model):
    parameters = model.bodies[0]["tools"][-1]["function"]["parameters"]
    assert len(json.dumps(parameters)) < 16_000
    return parameters["properties"]


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def posting(schema, kind="application/json", **schemas):
    operation = {"operationId": "post", "requestBody": {"required": True, "content": {kind: {"schema": schema}}}}
    return {"openapi": "3.0.3", "paths": {"/": {"post": operation}}, "components": {"schemas": schemas}}


@pytest.mark.parametrize(("link", "shape"), GRAPHS)
def test_a_description_loads_and_its_tool_works(describe, model, api, link, shape):
    describe(description_of(linked(link, shape), api.url))
    assert result_of(model, "p_put0", title="t", tree=A, like=A).status == "success"
    assert (api.requests[0].query, api.requests[0].body) == (A, {"title": "t", "tree": A})
    assert shown(model)["title"] == TEXT
    assert link == "prefixItems" or '"name"' in json.dumps(shown(model)["tree"])


@slow
def test_an_mcp_tool(plug_in, model):
    server = """
import json, sys
for request in map(json.loads, sys.stdin):
    asked = request.get("params") or {}
    about = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "", "version": ""}}
    result = {
        "initialize": about,
        "tools/list": {"tools": [{"name": "plant", "inputSchema": json.load(open("schema.json"))}]},
        "tools/call": {"content": [{"type": "text", "text": json.dumps(asked.get("arguments"))}]},
    }.get(request["method"])
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "No such method"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | reply), flush=True)
"""
    schema = {"type": "object", "properties": {"tree": {"$ref": "#/$defs/S0"}}}
    entry = {"command": sys.executable, "args": ["server.py"], "trust": True}
    plug_in(
        {"mcpServers": {"s": entry}},
        server_py=server,
        schema_json=schema | {"$defs": linked("items", "clique", "#/$defs/")},
    )
    assert json.loads(result_of(model, "s_plant", tree=[A]).text) == {"tree": [A]}
    assert shown(model)["tree"]["anyOf"][0] == NAMED


@slow
def test_a_python_tool(model):
    fields = {f"to{n}": (f"M{n} | None", None) for n in range(9)}
    models = {f"M{n}": create_model(f"M{n}", name=(str, ""), **fields) for n in range(9)}
    for each in models.values():
        each.model_rebuild(_types_namespace=models)
    plant = StructuredTool(name="plant", description="Plants.", args_schema=models["M0"], func=lambda **_: "Done")
    assert Chat(tools=[plant]).ask("Go").text == "All right."
    assert shown(model)["to1"]["properties"]["name"]["type"] == "string"


def test_operations_share_the_room_of_their_plugin(describe, api):
    def depths(**entry):
        tools, problems = load_plugins(describe(description_of(linked("properties", "clique"), api.url, 20), **entry))
        assert problems == []
        return [json.dumps(tool.args_schema).count('"name"') for tool in tools]

    shared, (alone,) = depths(), depths(include="put0")
    assert len(shared) == 20
    assert 0 < shared[0] < alone


@pytest.mark.parametrize(
    "tree",
    [
        "*a40",
        "&self {properties: {name: {type: string}, child: *self}}",
        "{properties: {name: {type: string}}, example: *a40}",
    ],
)
def test_yaml_aliases(describe, model, api, tree):
    doubling = "".join(
        f"  - &a{n + 1} {{properties: {{name: {{type: string}}, l: *a{n}, r: *a{n}}}}}\n" for n in range(40)
    )
    operation = f"{{operationId: put, parameters: [{{name: b, in: body, schema: {{properties: {{tree: {tree}}}}}}}]}}"
    describe(f"swagger: '2.0'\nx-parts:\n  - &a0 {{}}\n{doubling}paths: {{/: {{put: {operation}}}}}")
    assert "Fix tree.name" in result_of(model, "p_put", tree={"name": 1}).text
    assert shown(model)["tree"]["properties"]["name"] == TEXT


def test_a_mistake_is_found_below_what_is_shown(describe, model, api):
    describe(description_of(linked("items", "clique"), api.url))
    tree = 5
    for _ in range(15):  # There are 8 to the power of 15 ways to get there.
        tree = [tree]
    assert "nothing was sent. Fix tree" in result_of(model, "p_put0", title="t", tree=tree).text


def test_a_condition_that_is_cut_short_refuses_nothing():
    forbidden = {"properties": {"a": {"properties": {"b": {"enum": list(range(5000))}}}}}
    checker(cut_down({"properties": {"x": {"not": forbidden}}}))({"x": {"a": {"b": -1}}})


def test_variants_inheritance_and_fields_that_the_server_sets(describe, model, api):
    pet = {"properties": {"id": ref("Id"), "kind": TEXT}, "required": ["id", "kind"]}
    schemas = {
        "Id": TEXT | {"readOnly": True},
        "Pet": pet | {"discriminator": {"propertyName": "kind", "mapping": {"dog": "Dog"}}},
        "Cat": {"allOf": [ref("Pet"), {"properties": {"lives": {"maximum": "9"}}, "required": ["id"]}]},
        "Dog": {"allOf": [ref("Pet"), {"properties": {"friend": {"nullable": True, "allOf": [ref("Cat")]}}}]},
    }
    describe(posting(ref("Pet"), **schemas))
    assert "Fix lives" in result_of(model, "p_post", kind="Cat", lives=10).text
    for dog in ({"kind": "dog", "friend": None}, {"kind": "dog", "friend": {"kind": "Cat"}}):
        result_of(model, "p_post", **dog)
        assert api.requests.pop().body == dog
    assert shown(model).keys() == {"kind", "lives", "friend"}
    assert "'Cat', with lives; 'dog', with friend" in shown(model)["kind"]["description"]
    assert shown(model)["friend"]["properties"].keys() == {"kind", "lives"}


def test_a_form_with_an_object_and_a_name_that_a_parameter_has_too(describe, model, api):
    spec = posting({"properties": {"a": ref("S0")}}, "application/x-www-form-urlencoded", **linked("allOf", "doubling"))
    spec["paths"]["/"]["parameters"] = [{"name": "a", "in": "query", "schema": TEXT}]
    describe(spec)
    result_of(model, "p_post", a={}, a__query="q")
    assert (api.requests[0].query, api.requests[0].body) == ({"a": "q"}, b"a=%7B%7D")


def test_a_reference_that_leads_nowhere_is_named(describe):
    (problem,) = load_plugins(describe(posting({"items": ref("A")}, A={"items": ref("Typo")}))).problems
    assert "#/components/schemas/Typo leads nowhere" in problem
