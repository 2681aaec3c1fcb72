"""What a warm call through each kind of plugin adds to a turn, beside a tool that runs in the process.

uv run python -m benchmarks.plugins
"""

import json
import os
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from langchain_core.tools import tool

from benchmarks.stage import COMMAND, staged
from benchmarks.timing import side_by_side
from graphs import build_graph
from tests import servers
from tests.stand_ins.api import ApiServer
from tools import get_weather
from tools.plugins import load_plugins

ECHO = """
def echo(text: str) -> str:
    "Say it back."
    return text
"""
FILES = {
    "plain.py": ECHO,
    "kernel.py": "from semantic_kernel.functions import kernel_function\n"
    "class Echo:\n @kernel_function\n def echo(self, text: str) -> str: return text",
    "server.py": f"import sys, fastmcp\n{ECHO}\n"
    "server = fastmcp.FastMCP(); server.tool(echo)\n"
    "server.run(show_banner=False, **({'transport': 'http', 'port': int(sys.argv[1])} if sys.argv[1:] else {}))",
}
BODY = {"application/json": {"schema": {"type": "object", "properties": {"text": {"type": "string"}}}}}
OPERATION = {"operationId": "echo", "requestBody": {"content": BODY}, "responses": {"200": {"description": "Done"}}}
SPEC = {"openapi": "3.0.3", "info": {"title": "Echo", "version": "1"}, "paths": {"/echo": {"post": OPERATION}}}
ROUNDS = 100


@tool
def echo(text: str) -> str:
    """Say it back."""
    return text


def entries(api: str, port: int) -> dict[str, Any]:
    sections: dict[str, Any] = {
        "python": {"python": {"path": "plain.py", "include": ["echo"]}},
        "openapi": {"openapi": {"spec": "spec.json", "base_url": api}},
        "semanticKernel": {"kernel": {"path": "kernel.py"}},
        "mcpServers": {
            "stdio": {"command": sys.executable, "args": ["server.py"]},
            "http": {"url": f"http://127.0.0.1:{port}/mcp"},
            "served": {"command": COMMAND, "args": ["mcp"], "env": dict(os.environ), "include": ["get_weather"]},
        },
    }
    return {kind: {name: each | {"trust": True} for name, each in group.items()} for kind, group in sections.items()}


def added(baseline: Any, tools: list[Any], **arguments: Any) -> dict[str, float]:
    def turn(graph: Any, name: str) -> None:
        messages = graph.invoke({"messages": [("user", json.dumps({"name": name, **arguments}))]})["messages"]
        assert messages[-2].status == "success", messages[-2].text

    tasks = {each.name: partial(turn, build_graph(tools=[each]), each.name) for each in (baseline, *tools)}
    ms = side_by_side(tasks, ROUNDS, time.perf_counter)
    return {each.name: ms[each.name] - ms[baseline.name] for each in tools}


def main() -> None:
    with staged(0, 0), ApiServer() as api:
        folder, port = Path(os.environ["WEATHER_AGENT_DATA_DIR"]), servers.free_port()
        for name, text in (FILES | {"spec.json": json.dumps(SPEC), "all": json.dumps(entries(api.url, port))}).items():
            (folder / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "server.py", str(port)]
        with servers.running(command, f"http://127.0.0.1:{port}/", folder / "log", cwd=folder):
            (*echoes, served), problems = load_plugins(folder / "all")
            assert not problems, problems
            small = added(echo, echoes, text="word " * 100) | added(get_weather, [served], city="北京")
            large = added(echo, echoes, text="word " * 1000)
            large |= added(get_weather, [served], city="北京", days=16, hourly=True)
    print("| Tool | Small, ms added | Large, ms added |\n| --- | --- | --- |")
    for name in small:
        print(f"| {name} | {small[name]:.1f} | {large[name]:.1f} |")


if __name__ == "__main__":
    main()
