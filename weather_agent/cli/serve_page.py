"""The `serve` command: checking that the server can start, and handing it the graph."""

import socket
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from agent.settings import Settings
from graphs import build_graph
from weather_agent.cli.list_tools import load_tools
from weather_agent.cli.terminal import aside
from weather_agent.conversations.opening import open_store
from weather_agent.environment import read_settings
from weather_agent.errors import CommandError
from weather_agent.web.serve import HOST, serve
from weather_agent.web.settings import WebSettings


def serve_page(settings: Settings, port: int) -> None:
    read_settings(WebSettings)
    settings = settings.model_copy(update={"data_dir": settings.data_dir.absolute()})  # The server changes folder.
    tools, _ = load_tools(settings)
    store = open_store(settings.data_dir, settings.secrets(), aside, is_strict=True)
    folder = settings.data_dir / "server"
    with _held(folder):
        _check_free(port)
        aside(f"Starting the chat page at http://{HOST}:{port} (Ctrl-C stops it).", "")
        serve(build_graph(tools=tools, settings=settings), store, folder, port)


def _held(folder: Path) -> AbstractContextManager[object]:
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        return FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise CommandError(f"Another `serve` is using {folder}. Stop it, or set WEATHER_AGENT_DATA_DIR.") from None
    except OSError as error:
        raise CommandError(f"Cannot use {folder} ({error.strerror}). Set WEATHER_AGENT_DATA_DIR.") from None


def _check_free(port: int) -> None:
    """The server would quietly take another port."""
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        raise CommandError(f"Port {port} is not free. Choose another with --port.") from None
