"""A saved thread as the local server describes it, and searching all of them."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any
from uuid import UUID

from weather_agent.conversations.records import Record
from weather_agent.conversations.store import Order, Store, Thread
from weather_agent.web.dev_runtime import DevRuntime

GRAPH = "agent"
_ASSISTANT = "fe096781-5601-53d2-b2f6-0d3403f7e9ca"
"""The id that the server derives from that graph's name. Chat UIs list threads by either."""
_ORDERS: dict[str | None, Order] = {
    None: "updated",
    "updated_at": "updated",
    "state_updated_at": "updated",
    "created_at": "created",
    "thread_id": "uuid",
}
_FROM_THE_STATE = {"values", "interrupts"}


def row_of(thread: Thread) -> Record:
    """Without `values` and `interrupts`, which take a reading of the whole thread."""
    defaults = {"graph_id": GRAPH, "assistant_id": _ASSISTANT} | ({"title": thread.title} if thread.title else {})
    outcome, updated = thread.details.get("outcome", {}), datetime.fromisoformat(thread.updated)
    return {
        "thread_id": UUID(thread.uuid),
        "created_at": datetime.fromisoformat(thread.created),
        "updated_at": updated,
        "state_updated_at": updated,
        "metadata": defaults | thread.details.get("metadata", {}),
        "status": "interrupted" if thread.is_waiting else outcome.get("status", "idle"),
        "config": thread.details.get("config", {}),
        "error": outcome.get("error"),
        "values": None,
        "interrupts": {},
    }


class ThreadSearch:
    """The store gives the candidates, and the server's own code filters them."""

    def __init__(self, store: Store, runtime: DevRuntime) -> None:
        self._store, self._runtime = store, runtime

    async def search(self, **query: Any) -> tuple[AsyncIterator[Record], int | None]:
        chosen, next_offset = await self._page(query | {"select": None, "extract": None})
        if query["extract"] or not query["select"] or _FROM_THE_STATE & set(query["select"]):
            for row in chosen:
                await self._runtime.add_state(row)
        shaped, _ = await self._runtime.search_among(chosen, **query | {"offset": 0, "status": None})
        return shaped, next_offset

    async def count(self, **query: Any) -> int:
        return await self._runtime.count_among(await self._candidates(-1, query), **query)

    async def _page(self, query: dict[str, Any]) -> tuple[list[Record], int | None]:
        """Looks at ever more threads until the page is full, so that the usual search reads only that page."""
        most = query["offset"] + query["limit"] + 1 if query["sort_by"] in _ORDERS else -1
        while True:
            candidates = await self._candidates(most, query)
            found, next_offset = await self._runtime.search_among(candidates, **query)
            if next_offset is not None or len(candidates) != most:
                return [row async for row in found], next_offset
            most *= 8

    async def _candidates(self, most: int, query: dict[str, Any]) -> list[Record]:
        order = _ORDERS.get(query.get("sort_by"), "updated")
        ascending = bool(query.get("sort_by")) and str(query.get("sort_order")).lower() == "asc"
        threads = await self._store.database.call(lambda: self._store.threads(most, order, ascending=ascending))
        busy = self._runtime.busy_threads()
        rows = [row_of(thread) | ({"status": "busy"} if thread.uuid in busy else {}) for thread in threads]
        if query["values"]:
            for row in rows:
                await self._runtime.add_state(row)
                row["values"] = row["values"] or {}
        return rows
