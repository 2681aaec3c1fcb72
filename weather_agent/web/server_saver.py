"""The saver that the local server is given. The server needs these two methods, but their work is done elsewhere."""

from collections.abc import Sequence

from weather_agent.conversations.saver import Saver


class ServerSaver(Saver):
    async def adelete_thread(self, thread_id: str) -> None:
        """Called whenever a thread leaves the core, also an idle one. SavedThreads deletes."""

    async def adelete_for_runs(self, run_ids: Sequence[str]) -> None:
        """Not called for a run that is rolled back just as it ends. SavedRuns deletes."""
