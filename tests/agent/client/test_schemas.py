import json
from typing import Any, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.tools import StructuredTool, tool
from pydantic import BaseModel

from agent.client.schemas import portable_schema
from tests.stand_ins.model import call, calling
from tests.stand_ins.providers import problems_in_parameters
from tests.support import Chat

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ({"enum": ["", "a"]}, TEXT | {"enum": ["a"], "description": 'May also be "".'}),
        ({"enum": ["", "a"], "default": ""}, TEXT | {"enum": ["a"], "description": 'May also be "".'}),
        ({"anyOf": [NUMBER, TEXT], "default": 3}, {"anyOf": [NUMBER | {"default": 3}, TEXT]}),
        ({"enum": [""]}, TEXT | {"description": 'One of: [""]'}),
        ({"type": "integer", "enum": [1, 2]}, {"type": "integer", "description": "One of: [1, 2]"}),
        ({"type": ["string", "null"], "enum": ["a", None]}, TEXT | {"enum": ["a"]}),
        ({"const": "a"}, TEXT | {"enum": ["a"]}),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, TEXT | {"enum": ["a", "b"]}),
        ({"anyOf": [TEXT, {"type": "null"}], "default": None, "description": "A"}, TEXT | {"description": "A"}),
        ({"type": ["string", "number"], "description": "A"}, {"anyOf": [TEXT | {"description": "A"}, NUMBER]}),
        ({"allOf": [TEXT, {"maxLength": 3}]}, TEXT | {"maxLength": 3}),
        (NUMBER | {"exclusiveMinimum": 0, "maximum": 9}, NUMBER | {"maximum": 9, "description": "exclusiveMinimum: 0"}),
        (TEXT | {"format": "uri", "x-own": 1, "title": "T"}, TEXT | {"description": 'format: "uri"'}),
        ({"prefixItems": [NUMBER, NUMBER]}, {"type": "array", "items": NUMBER}),
        ({"type": "object", "properties": {}, "additionalProperties": True}, {"type": "object"}),
    ],
)
def test_one_argument(written, sent):
    assert portable_schema({"properties": {"a": written}}) == {"type": "object", "properties": {"a": sent}}


def test_a_choice_at_the_top_level_is_told_in_words(model):
    by_name = {"properties": {"kind": {"const": "name"}, "city": TEXT}, "required": ["kind", "city"]}
    by_point = {"properties": {"kind": {"const": "point"}, "x": NUMBER, "y": NUMBER}, "required": ["kind", "x", "y"]}
    find = StructuredTool(name="find", description="Finds.", args_schema={"anyOf": [by_name, by_point]}, func=dict)
    assert Chat(tools=[find]).ask("Weather in Rome?").text == "All right."
    function = model.bodies[0]["tools"][0]["function"]
    assert function["description"] == "Finds.\nGive city, or x and y."
    assert function["parameters"] == {
        "type": "object",
        "properties": {"kind": TEXT | {"enum": ["name", "point"]}, "city": TEXT, "x": NUMBER, "y": NUMBER},
        "required": ["kind"],
    }


def test_a_python_tool_still_checks_the_original(model):
    class Node(BaseModel):
        title: str
        children: list[Node] = []

    @tool
    def plant(size: Literal[1, 2], mood: Literal["", "glad"], tree: Node | None = None, extra: Any = None) -> str:
        """Plants."""
        return f"{size}{mood}"

    model.script = [calling(call("plant", size=3, mood=""), call("plant", "2", size=2, mood=""))]
    chat = Chat(tools=[plant])
    chat.ask("Go")
    assert [(result.status, result.text[:1]) for result in chat.results] == [("error", "E"), ("success", "2")]
    assert "title" in model.bodies[0]["tools"][0]["function"]["parameters"]["properties"]["tree"]["properties"]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [({}, "error"), ({"size": 3}, "error"), ({"size": 2, "count": None}, "success"), ({"count": "5"}, "success")],
)
def test_a_tool_with_a_json_schema_is_checked_against_the_original(model, arguments, status):
    properties = {"size": {"anyOf": [{"enum": [1, 2]}, {"type": "null"}]}, "count": {"type": "integer"}}
    schema = {"properties": properties, "anyOf": [{"required": ["size"]}, {"required": ["count"]}]}
    model.script = [calling(call("plant", **arguments))]
    chat = Chat(
        tools=[StructuredTool(name="plant", description="Plants.", args_schema=schema, func=lambda **_: "Done")]
    )
    chat.ask("Go")
    assert chat.results[0].status == status


def test_an_api_still_checks_the_original(model, plug_in):
    body = {"type": "object", "properties": {"size": {"enum": [1, 2]}, "mood": {"enum": ["", "glad"]}}}
    operation = {"operationId": "plant", "requestBody": {"content": {"application/json": {"schema": body}}}}
    spec = {"openapi": "3.1.0", "info": {"title": "T", "version": "1"}, "paths": {"/": {"post": operation}}}
    plug_in({"openapi": {"12306": {"spec": "api.json", "base_url": model.url, "trust": True}}}, api_json=spec)
    model.script, chat = [calling(call("_12306_plant", size=3))], Chat()
    chat.ask("Go")
    assert chat.results[0].text == "Error: nothing was sent. Fix size: 3 is not one of [1, 2]"


NAMES = st.sampled_from(["a", "b", "type", "properties"])
TYPES = st.sampled_from(["string", "integer", "array", "object", "null", "file"])
VALUES = st.sampled_from(["", "a", 0, 1.5, True, None, [], {}])
PLAIN_KEYWORDS = {
    "type": TYPES | st.lists(TYPES, max_size=3),
    "enum": st.lists(VALUES, max_size=3),
    "required": st.lists(NAMES, max_size=2) | st.booleans(),
    **dict.fromkeys(("const", "default", "description", "minimum", "format", "nullable"), VALUES),
}


def with_some(keywords):
    return st.lists(st.sampled_from(sorted(keywords)), max_size=4).flatmap(
        lambda chosen: st.fixed_dictionaries({name: keywords[name] for name in chosen})
    )


def around(inner):
    lists = dict.fromkeys(("anyOf", "oneOf", "allOf", "prefixItems"), st.lists(inner, max_size=3))
    ones = dict.fromkeys(("items", "not", "additionalProperties"), inner)
    return with_some(PLAIN_KEYWORDS | lists | ones | {"properties": st.dictionaries(NAMES, inner, max_size=3)})


@given(around(st.recursive(with_some(PLAIN_KEYWORDS) | st.booleans(), around, max_leaves=8)))
def test_any_schema_comes_out_in_the_subset(schema):
    before = json.dumps(schema)
    for parameters in (schema, {"properties": {"a": schema}}):
        sent = portable_schema(parameters)
        assert list(problems_in_parameters(sent)) == []
        assert sent["properties"].keys() >= parameters.get("properties", {}).keys()
    assert json.dumps(schema) == before
