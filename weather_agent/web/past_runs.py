"""The local server's reading and deleting of runs, for those too that only the store still has."""

from collections.abc import AsyncIterator
from operator import itemgetter
from typing import Any
from uuid import UUID

from weather_agent.conversations.records import Record, Records
from weather_agent.conversations.saver import Saver
from weather_agent.conversations.store import Store
from weather_agent.web.dev_runtime import DevRuntime, Rows, as_rows, if_found
from weather_agent.web.saved_runs import SavedRuns


class PastRuns:
    def __init__(self, store: Store, core: DevRuntime, runs: SavedRuns) -> None:
        self._store, self._core, self._runs, self._records = store, core, runs, Records(store)

    def take_over(self) -> None:
        self._core.replace("Runs", get=self.get, search=self.search, delete=self.delete)
        self._core.replace("Runs.Stream", check_run_stream_auth=self.check, join=self.join)

    async def get(self, _: object, run_id: UUID | str, *, thread_id: UUID | str, **options: Any) -> Rows:
        if saved := await self._find(thread_id, run_id):
            return as_rows([saved])
        rows: Rows = await self._core.runs.get(None, run_id, thread_id=thread_id, **options)
        return rows

    async def search(
        self,
        _: object,
        thread_id: UUID | str,
        *,
        limit: int = 10,
        offset: int = 0,
        status: str | None = None,
        select: list[str] | None = None,
        **unused: Any,
    ) -> Rows:
        end = offset + limit
        saved = await self._store.database.call(self._records.runs, str(thread_id))
        in_the_core = [run async for run in await self._core.runs.search(None, thread_id, limit=end, status=status)]
        runs = {run["run_id"]: run for run in (*saved, *in_the_core) if status in (None, run["status"])}
        page = sorted(runs.values(), key=itemgetter("created_at"), reverse=True)[offset:end]
        return as_rows({field: run.get(field) for field in select or run} for run in page)

    async def delete(self, _: object, run_id: UUID | str, *, thread_id: UUID | str) -> Rows:
        thread, run = str(thread_id), str(UUID(str(run_id)))

        def delete() -> None:
            with self._store.database.writing():
                Saver(self._store).delete_run(thread, run)
                self._records.remove((thread, "runs", run))

        await self.check(run, thread)
        await self._store.database.call(delete)
        await if_found(self._core.runs.delete(None, run, thread_id=thread))
        await self._runs.save_the_cancelled()
        return as_rows([run])

    async def check(self, run_id: UUID | str, thread_id: UUID | str, **unused: Any) -> None:
        """That there is such a run."""
        await self.get(None, run_id, thread_id=thread_id)

    async def join(self, run_id: UUID | str, *, thread_id: UUID | str, **options: Any) -> AsyncIterator[Any]:
        if await self._find(thread_id, run_id):
            options["ignore_404"] = True
        async for event in self._core.run_streams.join(run_id, thread_id=thread_id, **options):
            yield event

    async def _find(self, thread_id: UUID | str, run_id: UUID | str) -> Record | None:
        return await self._store.database.call(self._records.find, (str(thread_id), "runs", str(run_id)))
