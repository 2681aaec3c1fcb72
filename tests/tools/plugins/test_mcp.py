import json
import os
import signal
import sys
import time

from tests.servers import free_port, running
from tests.support import COMMAND, ROOT, WAYS, result_of, run, slow
from tools.plugins import load_plugins

SERVER = """
import os, sys, time
from mcp.server.mcpserver import MCPServer

server = MCPServer("subject")

@server.tool(annotations={"readOnlyHint": True})
def pid() -> str:
    return str(os.getpid())

@server.tool()
def crash() -> str:
    os._exit(1)

server.run()
"""
STDIO = {"mcpServers": {"s": {"command": sys.executable, "args": ["server.py"], "trust": True, "autoApprove": []}}}


def is_alive(pid):
    try:
        return os.kill(pid, 0) is None
    except ProcessLookupError:
        return False


@slow
def test_a_server_starts_once_and_again_after_a_crash(plug_in, model):
    plug_in(STDIO, server_py=SERVER)
    (first,) = {result_of(model, "s_pid", way).text for way in WAYS}
    assert "outcome is unknown" in result_of(model, "s_crash").text
    second = result_of(model, "s_pid").text
    os.kill(int(second), signal.SIGKILL)
    time.sleep(0.3)
    assert len({int(first), int(second), int(result_of(model, "s_pid").text)}) == 3


@slow
def test_a_server_ends_with_us(plug_in):
    program = "import sys, tools.plugins as p; print(p.load_plugins(sys.argv[1]).tools[0].invoke({}))"
    result = run(sys.executable, "-c", program, plug_in(STDIO, server_py=SERVER + "time.sleep(60)"))
    assert (is_alive(int(result.stdout)), result.stderr) == (False, "")


@slow
def test_our_tools_over_stdio_have_the_same_schemas(plug_in, model):
    plug_in({"mcpServers": {"w": {"command": COMMAND[0], "args": ["mcp"], "env": dict(os.environ)}}})
    assert json.loads(result_of(model, "w_get_weather", city="北京").text)["place"] == "北京市, 中国"
    assert result_of(model, "w_get_weather", city="Qxzzy").status == "error"
    assert "days" in result_of(model, "w_get_weather", city="北京", days=0).text
    offered = [tool["function"] for tool in model.bodies[0]["tools"]]
    assert [each | {"name": f"w_{each['name']}"} for each in offered[:3]] == offered[3:]


def test_a_server_that_we_did_not_write(plug_in, model, installed, tmp_path):
    program, port = installed("mcp/node_modules/.bin/mcp-server-everything"), free_port()
    # It has no option to listen on loopback alone.
    loopback = 'const s = require("net").Server.prototype, l = s.listen; s.listen = function (p, f) { return l.call(this, p, "127.0.0.1", f) }'  # noqa: E501
    url = f"http://127.0.0.1:{port}/mcp"
    servers = {"io": {"command": str(program)}, "web": {"type": "http", "url": url, "trust": True}}
    plug_in({"mcpServers": servers}, loopback_cjs=loopback)
    command = ["node", "-r", tmp_path / "loopback.cjs", program, "streamableHttp"]
    for function, arguments, words in [("echo", {"message": "雨"}, "雨")] * 2 + [
        ("toggle-simulated-logging", {}, "Started")
    ]:
        with running(command, url, tmp_path / "log", env=os.environ | {"PORT": str(port)}):
            assert words in result_of(model, f"web_{function}", **arguments).text
    assert result_of(model, "web_echo", message="down").status == "error"
    assert "5" in result_of(model, "io_get-sum", "astream", a=2, b=3).text
    assert "[image left out]" in result_of(model, "io_get-tiny-image").text


KERNEL = """
from semantic_kernel.functions import kernel_function
print("Noise on stdout")

class Up:
    @kernel_function(name="step")
    async def up(self, n: int) -> int:
        return n + 1
    up.read_only = True

class Down:
    def __init__(self, by):
        self.by = by

    @kernel_function
    def step(self, n: int) -> int:
        return n - self.by

down = Down(10)
"""


def test_semantic_kernel(plug_in, model, installed, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")  # .ci/run has filled uv's cache.
    entries = {
        "k": {"path": "k.py", "python": str(installed("kernel/bin/python")), "trust": ["Down_step"]},
        "lights": {"path": str(ROOT / "examples/plugins/lights.py"), "trust": True},
        "bare": {"path": "k.py", "python": sys.executable},
    }
    (problem,) = load_plugins(plug_in({"semanticKernel": entries}, k_py=KERNEL)).problems
    assert "No module named 'semantic_kernel'" in problem
    assert [result_of(model, f"k_{name}_step", n=1).text for name in ("Up", "Down")] == ["2", "-9"]
    result_of(model, "lights_switch", "astream", name="porch", on=True)
    assert result_of(model, "lights_states").text == "porch: on, kitchen: on"
    assert "porch or kitchen" in str(model.bodies[-1]["tools"])
