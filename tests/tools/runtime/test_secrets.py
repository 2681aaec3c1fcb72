import json

import pytest
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.types import Command, interrupt

from agent.settings import Settings
from tests.stand_ins.model import call, calling
from tests.support import KEY, Chat

SECRET = "tr0ub4dor-and-3"
GENERATED = "a1B2c3D4e5F6g7H8i9"
NO_SECRETS = """Bearer authentication: GET /items?sort_key=created&page_token=abc, with sk-learn-pipeline.
Send `Authorization: Bearer YOUR_ACCESS_TOKEN_1`. Use the postgres image: postgresql://postgres:postgres@db/app.
POSTGRES_PASSWORD: postgres. London has sunshine, by created_at, in /etc/ssl/site.key, at most 10000000.
Tomorrow: sunshine. Put your-api-key-here in credentials.json, for http://backend:8080."""


def hidden(text):
    return Settings().secrets().hide(text)


@pytest.fixture
def files(model):
    """A model that reads a file and writes it back."""
    stored = {}

    @tool
    def read() -> str:
        """Read the file."""
        return stored["original"]

    @tool
    def write(lines: list[str]) -> str:
        """Write the file."""
        stored["written"] = "\n".join(lines)
        return "Written."

    def copy(original):
        stored["original"] = original
        model.script = [
            calling(call("read")),
            lambda body: calling(call("write", lines=body["messages"][-1]["content"].split("\n"))),
        ]
        chat.ask("Copy it")
        return stored.pop("written", None)

    chat = copy.chat = Chat(tools=[read, write])
    return copy


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, SECRET) for name in ("PGPASSWORD", "MYSQL_PWD", "DBPASS", "GITHUB_TOKEN_2", "PETS_KEY", "GH_PAT")),
        ("WEATHER_AGENT_TOKENS", f"ana:{GENERATED}, bo: {SECRET}"),
        ("DATABASE_URL", f"postgresql://app:{SECRET}@db/app"),
        ("DSN", f"app:{SECRET}@tcp(db:3306)/app"),
        ("ODBC", f"Server=db;Pwd={SECRET};"),
        ("REMOTE", f"https://{GENERATED}@example.com/a.git"),
        ("FEED", f"https://example.com/?q=1&api_key={SECRET}"),
        ("CONNECTION", f"Server=db;Password={SECRET};Database=app"),
        ("UPSTREAM_AUTHORIZATION", f"Bearer {SECRET}"),
        ("AWS_BEARER_TOKEN_BEDROCK", GENERATED),
        ("WEATHER_AGENT_MODEL_OPTIONS", json.dumps({"extra_headers": {"x-api-key": SECRET}})),
    ],
)
def test_a_credential_in_the_environment(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    for secret in (each for each in (SECRET, GENERATED) if each in value):
        assert hidden(f"ana has {secret}.") == "ana has [hidden]."


@pytest.mark.parametrize(
    "entry",
    [
        {"token": SECRET},
        {"headers": {"Authorization": "Bearer ${VALUE}"}},
        {"query": {"appid": "${VALUE}"}},
        {"env": {"clientSecret": "${UNSET:-" + SECRET + "}"}},
        {"args": ["--api-key", SECRET]},
        {"args": [f"--token={SECRET}"]},
        {"args": ["--header", f"Authorization: Bearer {SECRET}"]},
        {"url": f"https://example.com/mcp?key={SECRET}"},
        {"headers": {"X-Odd": "${OTHER}"}},
    ],
)
def test_a_credential_in_the_plugins_file_whether_or_not_it_loads(monkeypatch, plug_in, entry):
    monkeypatch.setenv("VALUE", SECRET)
    monkeypatch.setenv("OTHER", GENERATED)
    plug_in({"mcpServers": {"broken": entry}})
    assert hidden(GENERATED if "OTHER" in str(entry) else SECRET) == "[hidden]"
    plug_in({})
    assert hidden(SECRET) == SECRET  # Nothing is left over from what was built before.


def test_a_password_in_json_or_in_an_address(monkeypatch):
    monkeypatch.setenv("PGPASSWORD", 'pa"ss/wörd 1')
    assert hidden([json.dumps('pa"ss/wörd 1'), "pa%22ss%2Fw%C3%B6rd%201"]) == ['"[hidden]"', "[hidden]"]


def test_a_password_that_is_a_word_is_hidden_only_beside_its_name(monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "sunshine")
    assert hidden('PGPASSWORD=sunshine {"PGPASSWORD": "sunshine"}: sunshine all day') == (
        'PGPASSWORD=[hidden] {"PGPASSWORD": "[hidden]"}: sunshine all day'
    )


@pytest.mark.parametrize(
    "text", ["ENV PGPASSWORD {}", 'env["PGPASSWORD"]  = "{}"', "name: PGPASSWORD\n  value: {}", "redis://:{}@db"]
)
def test_other_places_where_such_a_word_is_the_password(monkeypatch, text):
    monkeypatch.setenv("PGPASSWORD", "sunshine")
    assert hidden(text.format("sunshine")) == text.format("[hidden]")


def test_a_given_models_own_key(model):
    model.script = [f"It is {SECRET}."]
    assert (
        Chat(model=ChatOpenAI(api_key=SECRET)).ask([("user", [{"type": "text", "text": SECRET}])]).text
        == "It is [hidden]."
    )
    assert SECRET not in str(model.bodies)


@pytest.fixture
def ordinary_values(monkeypatch, plug_in):
    words = {"POSTGRES_PASSWORD": "postgres", "DB_PASS": "sunshine", "MY_CITY": "London", "SORT_KEY": "created_at"}
    for name, value in (words | {"TLS_KEY": "/etc/ssl/site.key", "MAX_TOKENS": "10000000"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("REDIS_URL", "redis://:sunshine@db")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", "credentials.json")
    monkeypatch.setenv("PROXY_PASS", "http://backend:8080")
    monkeypatch.setenv("PETS_KEY", "your-api-key-here")
    plug_in({"openapi": {"api": {"query": {"city": "${MY_CITY}", "keyword": "authentication"}}}})


def test_nothing_else_is_changed_for_the_model_a_tool_or_the_user(model, ordinary_values, files):
    assert files(NO_SECRETS) == NO_SECRETS
    model.script = [lambda body: body["messages"][-1]["content"]]
    assert files.chat.ask(NO_SECRETS).text == NO_SECRETS


def test_a_call_that_carries_the_mark_does_not_run(files):
    assert files(f"DEBUG=1\nOPENAI_API_KEY={KEY}") is None
    assert files.chat.results[1].text.startswith("Error: this call did not run.")


def test_a_text_that_was_cut_is_not_written_back(files):
    assert files("A line.\n" * 3000) is None
    assert "would be lost" in files.chat.results[1].text


def test_a_file_may_have_the_mark_of_its_own_until_a_secret_is_hidden(files):
    assert files("[hidden] { display: none }") == "[hidden] { display: none }"
    assert files(f"[hidden] {KEY}") is None


@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
@pytest.mark.parametrize(
    "message",
    [KEY, ("user", KEY), {"role": "user", "content": KEY}, HumanMessage([{"type": "text", "text": KEY}])],
    ids=["text", "pair", "dict", "blocks"],
)
def test_a_callers_own_checkpointer_is_given_no_secret(model, way, message):
    chat = Chat(way, tools=[tool("ask", description="Asks.")(lambda: interrupt("Which?"))])
    model.script = [calling(call("ask"))]
    chat.ask([message])
    chat.graph.invoke(Command(resume=KEY), chat.config)
    chat.graph.update_state(chat.config, {"messages": [message]})
    saved = str(list(chat.graph.checkpointer.list(chat.config)))
    assert {str(each.text) for each in chat.messages if each.type != "ai"} == {"[hidden]"}
    assert (KEY in saved, KEY in str(message)) == (False, True)
