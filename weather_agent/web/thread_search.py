"""The local server's search of threads, done in the store."""

from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any
from uuid import UUID

from weather_agent.conversations.records import Record
from weather_agent.conversations.store import Order, Store
from weather_agent.web.dev_runtime import DevRuntime, Rows, as_rows
from weather_agent.web.open_threads import OpenThreads
from weather_agent.web.saved_threads import SavedThreads
from weather_agent.web.thread_rows import needs_the_state, row_of

_ORDERS: dict[str | None, Order] = {"created_at": "created", "thread_id": "uuid"}
_ALL = -1


@dataclass(frozen=True)
class _Query:
    metadata: Record | None = None
    metadata_any: list[Record] | None = None
    exclude_metadata: list[Record] | None = None
    values: Record | None = None
    status: str | None = None
    ids: list[str] | None = None
    created_after: datetime | None = None
    created_before: datetime | None = None
    state_updated_after: datetime | None = None
    state_updated_before: datetime | None = None
    sort_by: str | None = None
    sort_order: str | None = None

    def fits(self, row: Record) -> bool:
        """But for `values`."""
        return (
            _contains(row["metadata"], self.metadata or {})
            and any(_contains(row["metadata"], each) for each in self.metadata_any or [{}])
            and not any(_contains(row["metadata"], each) for each in self.exclude_metadata or [] if each)
            and self.status in (None, row["status"])
            and (not self.ids or row["thread_id"] in map(UUID, self.ids))
            and _is_between(row["created_at"], self.created_after, self.created_before)
            and _is_between(row["state_updated_at"], self.state_updated_after, self.state_updated_before)
        )


class ThreadSearch:
    def __init__(self, store: Store, core: DevRuntime, open_threads: OpenThreads, threads: SavedThreads) -> None:
        self._store, self._core, self._open, self._threads = store, core, open_threads, threads

    def take_over(self) -> None:
        self._core.replace("Threads", search=self.search, count=self.count)

    async def search(
        self,
        _: object,
        *,
        limit: int,
        offset: int,
        select: list[str] | None,
        extract: dict[str, str] | None,
        raw_values: bool,
        **query: Any,
    ) -> tuple[Rows, int | None]:
        """The page of results, and the offset of the next."""
        end = offset + limit
        found = await self._at_least(end + 1, _Query(**query))
        page = found[offset:end]
        for row in page:
            if extract or needs_the_state(select):
                await self._threads.add_state(row)
        return as_rows(self._shaped(row, select, extract) for row in page), end if len(found) > end else None

    async def count(self, _: object, **query: Any) -> int:
        return len(await self._at_least(_ALL, _Query(**query)))

    async def _at_least(self, wanted: int, query: _Query) -> list[Record]:
        """Looks at ever more threads until it has enough, so that the usual search reads only its page."""
        most = _ALL if query.sort_by == "status" else wanted
        while True:
            rows = await self._first(most, query)
            found = [row for row in rows if query.fits(row) and await self._has_values(row, query.values)]
            if len(rows) != most or len(found) >= wanted:
                return found
            most *= 8

    async def _first(self, most: int, query: _Query) -> list[Record]:
        order, ascending = _ORDERS.get(query.sort_by, "updated"), str(query.sort_order).lower() == "asc"
        threads = await self._store.database.call(lambda: self._store.threads(most, order, ascending=ascending))
        busy = self._open.busy()
        rows = [row_of(thread, is_busy=thread.uuid in busy) for thread in threads]
        return sorted(rows, key=itemgetter("status"), reverse=not ascending) if query.sort_by == "status" else rows

    async def _has_values(self, row: Record, values: Record | None) -> bool:
        if values:
            await self._threads.add_state(row)
        return not values or _contains(row["values"], values)

    def _shaped(self, row: Record, select: list[str] | None, extract: dict[str, str] | None) -> Record:
        shaped = {field: row.get(field) for field in select or row}
        if extract:
            shaped["extracted"] = {name: self._core.value_at(row, path) for name, path in extract.items()}
        return shaped


def _contains(value: Any, part: Any) -> bool:
    """As PostgreSQL's `@>`, which the server's filters follow."""
    if isinstance(part, dict):
        return isinstance(value, dict) and all(key in value and _contains(value[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(value, list) and all(any(_contains(each, item) for each in value) for item in part)
    return bool(value == part)


def _is_between(time: datetime, after: datetime | None, before: datetime | None) -> bool:
    return (not after or time >= after) and (not before or time < before)
