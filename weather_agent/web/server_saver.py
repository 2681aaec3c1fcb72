"""The saver that the local server is given: the store's, and what rolling back needs."""

from collections.abc import Sequence

from weather_agent.conversations.saver import Saver
from weather_agent.conversations.store import Store
from weather_agent.web.open_threads import OpenThreads


class ServerSaver(Saver):
    def __init__(self, store: Store, threads: OpenThreads) -> None:
        super().__init__(store)
        self._threads = threads

    async def adelete_thread(self, thread_id: str) -> None:
        """Called whenever a thread leaves the core, also an idle one. Only SavedThreads deletes from the store."""

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        for run in run_ids:
            if thread := self._threads.unfinished_runs.get(run):
                await self._database.call(self.delete_run, thread, run)
