"""Semantic Kernel plugins. The package conflicts with our dependencies, so it runs apart, as an MCP server."""

import os
import shutil
from pathlib import Path

from langchain_core.tools import BaseTool

from tools.plugins import mcp_servers
from tools.plugins.entries import KernelEntry, McpEntry
from tools.runtime.plugin_error import PluginError

REQUIREMENT = "semantic-kernel[mcp]>=1.48,<2"
_HOST = Path(__file__).with_name("kernel_host.py")
_START_SECONDS = 300
"""The first start installs the package."""


def python_from_uv(*packages: str) -> list[str]:
    """The command for an interpreter that has Semantic Kernel and these packages."""
    wanted = [f"--with={package}" for package in (REQUIREMENT, *packages)]
    return ["uv", "run", "--quiet", "--isolated", "--no-project", *wanted, "python"]


def load(entry: KernelEntry) -> list[BaseTool]:
    if not entry.path.is_file():
        raise PluginError(f"there is no file {entry.path}")
    if entry.python:
        command = [entry.python]
    elif shutil.which("uv"):
        command = python_from_uv(*entry.packages)
    else:
        raise PluginError(f'install uv, or name in "python" an interpreter that has {REQUIREMENT}')
    # It is the user's own code, so it sees the environment, as a Python plugin does.
    server = McpEntry(
        command=command[0],
        args=[*command[1:], str(_HOST), str(entry.path)],
        env=dict(os.environ),
        cwd=entry.path.parent,
    )
    return mcp_servers.load(server, _START_SECONDS)
