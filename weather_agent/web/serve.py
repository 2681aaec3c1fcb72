"""LangGraph's local server, set up for one user on this machine."""

import logging
import os
from contextlib import chdir
from pathlib import Path

from langgraph_api.cli import run_server

from graphs.turn_taking import Graph
from weather_agent.conversations.store import Store
from weather_agent.web.dev_runtime import start_the_core_apart

HOST = "127.0.0.1"
_JOBS = 32
_NO_REPORTS = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_CONTROL_PLANE_API_KEY": ""}
"""With a LangSmith key in the environment, the server would send usage counts and turn tracing on."""

# The server takes these only by a module's name and a variable's.
served: Graph | None = None
store: Store | None = None


def serve(graph: Graph, opened: Store, folder: Path, port: int) -> None:
    """It runs in `folder`, because it makes an empty folder of its own wherever it runs."""
    global served, store
    served, store = graph, opened
    os.environ.update(_NO_REPORTS)
    os.environ.setdefault("LOG_LEVEL", "ERROR")
    logging.getLogger("langgraph_api.cli").setLevel(logging.WARNING)
    start_the_core_apart()
    with chdir(folder):
        run_server(
            HOST,
            port,
            graphs={"agent": f"{__name__}:served"},
            http={"app": "weather_agent.web.local:app"},
            checkpointer={"backend": "custom", "path": "weather_agent.web.saving.checkpointer"},
            store={"path": "weather_agent.web.saving.items"},
            disable_persistence=True,
            n_jobs_per_worker=_JOBS,
            allow_blocking=True,  # Its check for blocking calls is for developers, and would fail a plugin's call.
            server_level="ERROR",
        )
