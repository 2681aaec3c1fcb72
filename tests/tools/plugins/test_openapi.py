import json
from urllib.parse import unquote_plus

import pytest

from tests.stand_ins.api import ApiServer
from tests.stand_ins.server import Response
from tests.support import ROOT, WAYS, result_of
from tools.plugins import load_plugins

SECRET = "opensesame42"
WHEN = {"dateTime": "2027-01-05T09:00:00", "timeZone": "UTC"}
MEETING = {"subject": "会议", "start": WHEN, "end": WHEN}
QUERIES = {"queries": [{"query": "rain", "top_k": 2}]}


@pytest.fixture
def api():
    with ApiServer() as server:
        yield server


def described(server="/", **operation):
    parameters = [
        {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}},
        {"name": "config", "in": "query", "schema": {"type": "integer"}},
        {"name": "X-Api-Key", "in": "header", "required": True, "schema": {"type": "string"}},
    ]
    get = {"operationId": "get", "parameters": parameters} | operation
    return {"openapi": "3.0.0", "servers": [{"url": server}], "paths": {"/things/{id}": {"get": get}}}


@pytest.mark.parametrize(
    ("folder", "function", "arguments", "line", "body"),
    [
        ("todo", "deleteTodo", {"username": "张 三", "todo_idx": 0}, "DELETE /todos/张 三", {"todo_idx": 0}),
        ("retrieval", "query_query_post", QUERIES, "POST /query", QUERIES),
        (
            "retrieval-memory",
            "upsert_upsert_post",
            *[{"documents": [{"text": "a"}]}, "POST /upsert"],
            {"documents": [{"text": "a"}]},
        ),
        (
            "azure-key-vault",
            "SetSecret",
            {"secret-name": "a", "value": "b"},
            "PUT /secrets/a?api-version=7.0",
            {"value": "b"},
        ),
        ("jira", "AddComment", {"issueKey": "A-1", "body": "Hi"}, "POST /issue/A-1/comment", {"body": "Hi"}),
        ("petstore", "findPetsByTags", {"tags": ["a&b", "c"]}, "GET /pet/findByTags?tags=a&b&tags=c", None),
        ("petstore", "createUsersWithListInput", {"body": [{"id": 1}]}, "POST /user/createWithList", [{"id": 1}]),
        (
            "graph-calendar",
            "me_calendar_ListEvents",
            {"$select": ["id", "end"]},
            "GET /me/calendar/events?$select=id,end",
            None,
        ),
        ("graph-calendar", "me_calendar_CreateEvents", MEETING, "POST /me/calendar/events", MEETING),
        ("nasa-apod", "apod", {"hd": True, "date": None}, "GET /apod?hd=true", None),
        ("events", "createMeeting", MEETING | {"tags": []}, "PUT /meetings", MEETING | {"tags": []}),
    ],
)
def test_published_descriptions(shared, plug_in, model, api, folder, function, arguments, line, body):
    (spec,) = (shared / "plugins" / folder).glob("openapi.*")
    plug_in({"openapi": {"p": {"spec": str(spec), "base_url": api.url, "trust": True}}})
    assert result_of(model, f"p_{function}", **arguments).text == '{"ok":"好"}'
    (sent,) = api.requests
    assert (unquote_plus(f"{sent.method} {sent.path}?{sent.raw_query}").removesuffix("?"), sent.body) == (line, body)
    shown = json.dumps(model.bodies[0]["tools"])
    assert len(shown) < 20_000
    assert '"$ref"' not in shown
    assert "api_key" not in shown


def test_published_manifests(shared, plug_in, model, api, monkeypatch):
    monkeypatch.setenv("MY_PASS", SECRET)
    for manifest in (shared / "plugins").glob("*/ai-plugin*.json"):
        (spec,), content = manifest.parent.glob("openapi.*"), json.loads(manifest.read_text())
        entry = {"manifest": str(manifest), "spec": str(spec), "base_url": api.url}
        problems = load_plugins(plug_in({"openapi": {"p": entry}})).problems
        assert ('add "token"' in str(problems)) == (content["auth"]["type"] != "none")
        plugins = load_plugins(plug_in({"openapi": {"p": entry | {"token": "${MY_PASS}"}}}))
        assert plugins.tools[0].description.startswith(content["description_for_model"])


@pytest.mark.parametrize("way", WAYS)
def test_a_manifest_from_the_web_with_a_token(plug_in, model, api, monkeypatch, way):
    monkeypatch.setenv("MY_PASS", SECRET)
    manifest = {"description_for_model": "Things.", "auth": {"type": "oauth"}, "api": {"url": "/spec"}}
    api.pages = {
        "/m": Response(manifest),
        "/spec": Response(described("/v1")),
        "/v1/things/1": Response(f"No {SECRET}", 403),
    }
    plug_in({"openapi": {"p": {"manifest": f"{api.url}/m", "token": "${MY_PASS}"}}})
    result = result_of(model, "p_get", way, id="1", config=2)
    assert (result.text, result.status) == ('Error: HTTP 403: "No [hidden]"', "error")
    assert (api.requests[-1].headers["Authorization"], api.requests[-1].query) == (f"Bearer {SECRET}", {"config": "2"})
    assert "Things." in str(model.bodies)
    assert "X-Api-Key" not in str(model.bodies)


@pytest.mark.parametrize(
    "arguments", [{}, {"id": "1", "config": "two"}, {"id": "1", "colour": "red"}, {"id": ".."}, {"id": "a/b"}]
)
def test_bad_arguments_are_not_sent(plug_in, model, api, arguments):
    plug_in({"openapi": {"p": {"spec": "api.json"}}}, api_json=described(api.url))
    assert "nothing was sent" in result_of(model, "p_get", **arguments).text
    assert api.requests == []


def test_credentials_do_not_follow_a_redirect_to_another_host(plug_in, model, api):
    with ApiServer() as other:
        api.pages["/things/1"] = Response(status=302, headers={"Location": "/moved"})
        api.pages["/moved"] = Response(status=307, headers={"Location": f"{other.url}/there?k={SECRET}&page=2"})
        entry = {"spec": "api.json", "headers": {"X-Api-Key": SECRET}, "query": {"k": SECRET}}
        plug_in({"openapi": {"p": entry}}, api_json=described(api.url))
        assert result_of(model, "p_get", **{"id": "1", "X-Api-Key": "the model's"}).status == "success"
    assert [(sent.headers["X-Api-Key"], sent.query["k"]) for sent in api.requests] == [(SECRET, SECRET)] * 2
    assert (other.requests[0].headers["X-Api-Key"], other.requests[0].query) == (None, {"page": "2"})


def test_a_fetched_description_cannot_send_credentials_elsewhere_or_read_a_file(plug_in, api, tmp_path):
    local = (tmp_path / "api.json").as_uri()
    api.pages = {
        "/elsewhere": Response(described("http://127.0.0.1:9")),
        "/manifest": Response({"api": {"url": local}}),
        "/reference": Response(described(parameters=[{"$ref": f"{local}#/paths"}])),
    }
    entries = {
        "a": {"spec": f"{api.url}/elsewhere", "token": SECRET},
        "b": {"manifest": f"{api.url}/manifest"},
        "c": {"spec": f"{api.url}/reference"},
    }
    tools, problems = load_plugins(plug_in({"openapi": entries}, api_json=described(api.url)))
    assert tools == []
    for problem, cause in zip(
        problems, ['set "base_url"', "not a web address", "outside the description"], strict=True
    ):
        assert cause in problem


def test_swagger_forms_and_yaml_as_it_is_written(plug_in, model, api):
    spec = f"""
swagger: 2.0
host: {api.url.removeprefix("http://")}
schemes: [http]
basePath: /v2
securityDefinitions: {{key: {{type: apiKey, in: query, name: k}}}}
paths:
  /trips:
    parameters: [{{$ref: "#/parameters/via"}}]
    post:
      parameters: [{{name: to, in: formData, type: string, required: true, enum: [NO, 2027-01-01, 12:30]}}]
      responses: {{200: {{description: }}}}
parameters:
  via: {{name: via, in: query, type: array, collectionFormat: pipes, items: {{type: string}}}}
"""
    plug_in({"openapi": {"p": {"spec": "api.yaml", "token": SECRET, "trust": ["post_trips"]}}}, api_yaml=spec)
    assert result_of(model, "p_post_trips", to="NO", via=["a", "b"]).status == "success"
    (sent,) = api.requests
    assert (sent.path, sent.query, sent.body) == ("/v2/trips", {"via": "a|b", "k": SECRET}, b"to=NO")


def test_too_many_operations_are_refused_with_advice(plug_in):
    spec = described("http://127.0.0.1:9") | {"paths": {f"/n{n}": {"get": {"summary": "A"}} for n in range(200)}}
    assert '"include"' in load_plugins(plug_in({"openapi": {"p": {"spec": "a.json"}}}, a_json=spec)).problems[0]
    assert len(load_plugins(plug_in({"openapi": {"p": {"spec": "a.json", "include": ["get_n7"]}}})).tools) == 1


def test_the_example(plug_in, model, api):
    plug_in({"openapi": {"elevation": {"spec": str(ROOT / "examples/plugins/elevation.yaml"), "base_url": api.url}}})
    result_of(model, "elevation_at", latitude=39.9, longitude=116.4)
    assert (api.requests[0].path, api.requests[0].raw_query) == ("/v1/elevation", "latitude=39.9&longitude=116.4")
