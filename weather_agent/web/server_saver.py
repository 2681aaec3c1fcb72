"""The saver that the local server is given: the store's, and what copying and rolling back need."""

from collections.abc import Sequence

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata

from weather_agent.conversations.saver import Saver
from weather_agent.conversations.store import Store
from weather_agent.web.open_threads import OpenThreads


class ServerSaver(Saver):
    def __init__(self, store: Store, threads: OpenThreads) -> None:
        super().__init__(store)
        self._threads = threads

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        if not config["configurable"].get("checkpoint_id"):
            await self._threads.save()  # One request can make a thread and fill it.
        return await super().aput(config, checkpoint, metadata, new_versions)

    async def acopy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        async with self._threads.using([target_thread_id]):
            await self._threads.save()
            await self._database.call(self.copy_thread, source_thread_id, target_thread_id)

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        for thread in self._threads.in_use():
            for run in run_ids:
                await self._database.call(self.delete_run, thread, run)
