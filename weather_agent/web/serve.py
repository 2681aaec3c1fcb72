"""The `serve` command: LangGraph's local server, set up for one user on this machine."""

import logging
import os
import signal
import socket
from contextlib import chdir

from filelock import FileLock, Timeout
from langgraph_api.cli import run_server

from agent.settings import ModelSettings
from tools.runtime.settings import ToolSettings
from weather_agent.cli.list_tools import load_tools
from weather_agent.cli.terminal import aside
from weather_agent.environment import read_settings
from weather_agent.errors import CommandError
from weather_agent.web.settings import WebSettings

_HOST = "127.0.0.1"
_JOBS = 32
_NO_REPORTS = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_CONTROL_PLANE_API_KEY": ""}
"""With a LangSmith key in the environment, the server would send usage counts and turn tracing on."""


def serve(port: int) -> None:
    settings = read_settings(ToolSettings)
    read_settings(ModelSettings)
    read_settings(WebSettings)
    load_tools(settings)
    # The server saves into its current folder, so no setting may stay relative.
    paths = {"WEATHER_AGENT_DATA_DIR": settings.data_dir, "WEATHER_AGENT_PLUGINS": settings.plugins}
    os.environ.update({name: str(path.absolute()) for name, path in paths.items() if path} | _NO_REPORTS)
    os.environ.setdefault("LOG_LEVEL", "ERROR")
    folder = settings.data_dir.absolute() / "server"
    lock = FileLock(folder / "lock", timeout=0)
    try:
        for each in (folder.parent, folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise CommandError(f"Another `serve` is using {folder}. Stop it, or set WEATHER_AGENT_DATA_DIR.") from None
    except OSError as error:
        raise CommandError(f"Cannot use {folder} ({error.strerror}). Set WEATHER_AGENT_DATA_DIR.") from None
    _check_free(port)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # Save when the terminal closes.
    logging.getLogger("langgraph_api.cli").setLevel(logging.WARNING)
    aside(f"Starting the chat page at http://{_HOST}:{port} (Ctrl-C stops it).", "")
    with lock, chdir(folder):
        run_server(
            _HOST,
            port,
            graphs={"agent": "graphs.served:graph"},
            http={"app": "weather_agent.web.local:app"},
            n_jobs_per_worker=_JOBS,
            allow_blocking=True,  # Its check for blocking calls is for developers, and would fail a plugin's call.
            server_level="ERROR",
        )


def _check_free(port: int) -> None:
    """The server would quietly take another port."""
    try:
        socket.create_server((_HOST, port)).close()
    except OSError:
        raise CommandError(f"Port {port} is not free. Choose another with --port.") from None
