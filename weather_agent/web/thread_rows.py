"""A saved thread as the local server describes it."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from weather_agent.conversations.records import Record
from weather_agent.conversations.store import Thread

_OF_THE_COMMAND_LINE = {"graph_id": "agent", "assistant_id": "fe096781-5601-53d2-b2f6-0d3403f7e9ca"}
"""The server derives that id from the graph's name. Chat UIs list threads by either."""

_FROM_THE_STATE = {"values", "interrupts"}


def needs_the_state(fields: Collection[str] | None) -> bool:
    return fields is None or not _FROM_THE_STATE.isdisjoint(fields)


def row_of(thread: Thread, *, is_busy: bool = False) -> Record:
    """Without `values` and `interrupts`, which take a reading of the whole thread."""
    defaults = _OF_THE_COMMAND_LINE if thread.title or not thread.details else {}
    title = {"title": thread.title} if thread.title else {}
    outcome, updated = thread.details.get("outcome", {}), datetime.fromisoformat(thread.updated)
    status = "interrupted" if thread.is_waiting else outcome.get("status", "idle")
    return {
        "thread_id": UUID(thread.uuid),
        "created_at": datetime.fromisoformat(thread.created),
        "updated_at": updated,
        "state_updated_at": updated,
        "metadata": defaults | title | thread.details.get("metadata", {}),
        "status": "busy" if is_busy else status,
        "config": thread.details.get("config", {}),
        "error": outcome.get("error"),
        "values": None,
        "interrupts": {},
    }
