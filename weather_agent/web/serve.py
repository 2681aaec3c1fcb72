"""LangGraph's local server, set up for one user on this machine."""

import logging
import os
import signal
from contextlib import chdir
from pathlib import Path

from langgraph_api.cli import run_server

from graphs.turn_taking import Graph

HOST = "127.0.0.1"
_JOBS = 32
_NO_REPORTS = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_CONTROL_PLANE_API_KEY": ""}
"""With a LangSmith key in the environment, the server would send usage counts and turn tracing on."""

served: Graph | None = None
"""The server takes a graph only by a module's name and a variable's."""


def serve(graph: Graph, folder: Path, port: int) -> None:
    """The server saves into `folder`."""
    global served
    served = graph
    os.environ.update(_NO_REPORTS)
    os.environ.setdefault("LOG_LEVEL", "ERROR")
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # Save when the terminal closes.
    logging.getLogger("langgraph_api.cli").setLevel(logging.WARNING)
    with chdir(folder):
        run_server(
            HOST,
            port,
            graphs={"agent": f"{__name__}:served"},
            http={"app": "weather_agent.web.local:app"},
            n_jobs_per_worker=_JOBS,
            allow_blocking=True,  # Its check for blocking calls is for developers, and would fail a plugin's call.
            server_level="ERROR",
        )
