import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.tools import ToolException

from tests.servers import until
from tests.stand_ins import mcp_server, unending
from tests.stand_ins.server import Response, StandIn
from tests.support import result_of, run, slow
from tools.plugins import load_plugins
from tools.runtime.context import CallContext, calling_with
from tools.runtime.settings import ToolSettings


def caller(file):
    tools = {tool.name: tool for tool in load_plugins(file).tools}

    def call(name, seconds=10):
        with calling_with(CallContext(ToolSettings(tool_timeout=seconds))):
            return tools[f"s_{name}"].invoke({})

    return call


@pytest.fixture
def call(plug_in, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_TOOL_TIMEOUT", "2")
    return caller(
        plug_in({"mcpServers": {"s": {"command": sys.executable, "args": [mcp_server.__file__], "trust": True}}})
    )


def has_ended(pid):
    return until(lambda: run("ps", "-o", "stat=", "-p", pid).stdout.strip()[:1] in ("", "Z"), seconds=5)


def test_a_hung_server_is_replaced_with_its_children(call, tmp_path):
    first, child = call("pid"), call("child")
    with pytest.raises(TimeoutError):
        call("hang", 0.2)
    assert call("pid") != first
    assert has_ended(first) and has_ended(child)
    assert (tmp_path / "calls").read_text().split() == ["pid", "child", "hang", "pid"]


@slow
@pytest.mark.parametrize("way", ["invoke", "ainvoke"])
def test_the_model_is_told_and_its_next_call_works(call, model, way):
    assert "outcome is unknown. Do not repeat it" in result_of(model, "s_hang", way).text
    assert result_of(model, "s_pid", way).text.isdigit()


@slow
def test_a_server_that_is_slow_on_one_call_is_kept(call):
    first = call("pid")
    with pytest.raises(TimeoutError):
        call("slow", 1)
    assert call("pid") == first


@slow
def test_other_calls_in_flight_hear_that_the_connection_was_lost(call, tmp_path):
    with ThreadPoolExecutor() as pool:
        other = pool.submit(call, "slow", 30)
        until((tmp_path / "calls").exists)
        with pytest.raises(TimeoutError):
            call("hang", 0.5)
        assert isinstance(other.exception(), ConnectionError)
    call("pid")
    assert (tmp_path / "calls").read_text().split() == ["slow", "hang", "pid"]


@slow
def test_a_server_that_hangs_at_its_restart(call, tmp_path):
    (tmp_path / "hang-at-start").touch()
    with pytest.raises(TimeoutError):
        call("hang", 0.2)
    with pytest.raises(ToolException, match="did not run"):
        call("child", 1)
    assert has_ended((tmp_path / "hung").read_text())
    time.sleep(0.2)
    call("pid")
    assert (tmp_path / "calls").read_text().split() == ["hang", "pid"]


@slow
def test_an_endless_line_ends_the_server(call):
    first = call("pid")
    with pytest.raises(ConnectionError):
        call("flood")
    assert call("pid") != first and has_ended(first)


@slow
def test_its_stderr_fills_no_file(call):
    assert int(call("shout")) < 1_000_000


class OverHttp(StandIn):
    def __init__(self, fault):
        super().__init__()
        self._fault = fault

    def respond(self, request):
        if request.method != "POST":
            return Response(status=405)
        if request.body.get("params", {}).get("name") == "hang":
            return self._fault()
        reply = mcp_server.reply_to(request.body, lambda tool: "Done.")
        return Response(reply or b"", 200 if reply else 202, {"Mcp-Session-Id": "session"})

    def count(self, method):
        return sum(request.body["method"] == method for request in self.requests if request.body)


@slow
@pytest.mark.parametrize("fault", unending.SLOW + unending.LARGE)
def test_over_http_an_unending_reply_is_closed(plug_in, fault):
    with OverHttp(fault) as server:
        call, is_slow = caller(plug_in({"mcpServers": {"s": {"url": f"{server.url}/mcp"}}})), fault in unending.SLOW
        with pytest.raises(TimeoutError if is_slow else ConnectionError):
            call("hang", 1 if is_slow else 10)
        until(lambda: not server.unfinished, seconds=4)
        assert (call("pid"), server.count("tools/call")) == ("Done.", 2)
        assert server.count("initialize") == 1 or not is_slow
