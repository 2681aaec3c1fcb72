"""What a tool's `metadata` may say about it. This is all that the graph knows of plugins."""

from typing import Any

READ_ONLY = "read_only"
"""Set by a tool's author. A plugin's tool without it is taken to write."""
WRITES = "writes"
"""Each call runs at most once, however the run is resumed."""
NEEDS_APPROVAL = "needs_approval"
"""Each call also waits for the user's consent."""
NEVER_PAUSES = "never_pauses"
"""It never calls LangGraph's `interrupt`, so its calls may share one task."""
SOURCE = "source"
ABOUT = "about"
"""What the model should know about the whole plugin."""


def mark(tool: object, name: str) -> Any:
    return (getattr(tool, "metadata", None) or {}).get(name)
