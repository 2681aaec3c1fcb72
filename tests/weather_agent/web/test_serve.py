import socket
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from langgraph_sdk import get_sync_client
from starlette.testclient import TestClient

from tests.servers import serving
from weather_agent.web.app import make_app
from weather_agent.web.settings import WebSettings

STUDIO = "https://smith.langchain.com"


def ask(client, thread, question):
    return client.runs.wait(thread, "agent", input={"messages": [{"role": "user", "content": question}]})["messages"]


def test_serve_guards_its_routes_and_runs_jobs_at_once(tmp_path, model, cli):
    (tmp_path / "tools.py").write_text("raise SystemExit('the wrong tools.py')")
    (tmp_path / ".env").write_text("OPENAI_BASE_URL=http://127.0.0.1:9/v1")
    with serving(tmp_path) as (url, _):
        assert "frame-ancestors 'none'" in requests.get(url).headers["Content-Security-Policy"]
        for path in ("/", "/ok", "/info", "/threads", "/runs/wait", "/mcp", "/page/main.js"):
            assert requests.post(url + path, data="{}", headers={"Origin": "https://evil.test"}).status_code == 403
            assert requests.post(url + path, data="{}", headers={"Host": "evil.test"}).status_code == 400
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Private-Network": "true"}
        assert requests.options(f"{url}/threads", headers={"Origin": STUDIO} | asking).status_code == 200
        answer = requests.post(f"{url}/threads/search", json={}, headers={"Origin": STUDIO})
        assert (answer.json(), answer.headers["Access-Control-Allow-Origin"]) == ([], STUDIO)

        client, all_asked = get_sync_client(url=url), threading.Barrier(4, timeout=20)
        model.script = [lambda body: f"Number {all_asked.wait()}."] * 4
        threads = [client.threads.create()["thread_id"] for _ in range(4)]
        with ThreadPoolExecutor(4) as pool:
            answers = {turn[-1]["content"] for turn in pool.map(lambda thread: ask(client, thread, "Hi"), threads)}
        assert answers == {f"Number {number}." for number in range(4)}

        assert "Another `serve`" in cli("serve").err
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert not (tmp_path / ".langgraph_api").exists()


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert (result.status, "--port" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("localhost:2024", "http://localhost:2024", 200),
        ("[::1]:2024", None, 200),
        ("[::1]", None, 200),
        ("Weather.Example.com", "https://weather.example.com", 200),
        ("127.0.0.1:2024", "http://localhost:3000", 200),
        ("127.0.0.1:2024", "http://127.0.0.1:8000", 403),
        ("127.0.0.1:2024", "null", 403),
        ("127.0.0.1:2024", f"{STUDIO}.evil.test", 403),
        ("localhost.evil.test", None, 400),
        ("evil.test:2024", "http://evil.test:2024", 400),
    ],
)
def test_who_may_ask(monkeypatch, host, origin, status):
    monkeypatch.setenv("WEATHER_AGENT_HOSTS", "other.test, *.example.com")
    monkeypatch.setenv("WEATHER_AGENT_ORIGINS", "http://LOCALHOST:3000/")
    client = TestClient(make_app(WebSettings(), needs_token=False))
    assert client.get("/", headers={"Host": host} | ({"Origin": origin} if origin else {})).status_code == status


@pytest.mark.parametrize(
    "tokens", ["x" * 20, "ana:short", f"ana:{'x' * 20},bo:{'x' * 20}", f"system:{'x' * 20}", f":{'x' * 20}"]
)
def test_bad_tokens_are_refused_without_being_shown(monkeypatch, cli, tokens):
    monkeypatch.setenv("WEATHER_AGENT_TOKENS", tokens)
    result = cli("serve")
    assert (result.status, "WEATHER_AGENT_TOKENS" in result.err, "xxxx" in result.err) == (2, True, False)
