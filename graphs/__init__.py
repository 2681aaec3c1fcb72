"""The state machine."""

from graphs.graph import build_graph
from graphs.run_context import RunContext

__all__ = ["RunContext", "build_graph"]
