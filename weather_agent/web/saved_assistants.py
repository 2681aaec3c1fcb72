"""The core serves the local server's assistants. The store keeps a copy, for the next start."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any
from uuid import UUID

from weather_agent.conversations.database import StoreError
from weather_agent.conversations.records import Record, Records, is_built_in, key_of
from weather_agent.conversations.store import Store
from weather_agent.web.dev_runtime import DevRuntime, Rows, as_rows, first_row, if_found
from weather_agent.web.saved_runs import SavedRuns
from weather_agent.web.saved_threads import SavedThreads
from weather_agent.web.thread_rows import row_of


class SavedAssistants:
    def __init__(self, store: Store, core: DevRuntime, threads: SavedThreads, runs: SavedRuns) -> None:
        self._store, self._core, self._threads, self._runs = store, core, threads, runs
        self._records, self._in_store = Records(store), store.database.call

    def take_over(self) -> None:
        theirs = vars(self._core.assistants)
        changes = {name: partial(self._change, theirs[name]) for name in ("put", "patch", "set_latest")}
        self._core.replace("Assistants", delete=self.delete, **changes)

    async def load(self) -> None:
        """The core numbers versions itself, so each is made again in its turn."""
        assistants = await self._in_store(self._records.all_of, "assistants")
        versions = sorted(await self._in_store(self._records.all_of, "assistant_versions"), key=itemgetter("version"))
        core = self._core.assistants
        for assistant in sorted(assistants, key=itemgetter("created_at")):
            id = assistant["assistant_id"]
            own = [version for version in versions if str(version["assistant_id"]) == str(id)] or [assistant]
            made = await first_row(core.put(None, id, if_exists="do_nothing", **_fields(own[0])))
            for version in own:
                while made["version"] < version["version"]:
                    await core.set_latest(None, id, 1)  # A patch adds to the metadata, and the first has the least.
                    made = await first_row(core.patch(None, id, **_fields(version)))
            await core.set_latest(None, id, assistant["version"])

    async def delete(self, _: object, assistant_id: UUID | str, *, delete_threads: bool = False) -> Rows:
        assistant = await first_row(self._core.assistants.get(None, assistant_id))
        id = assistant["assistant_id"]

        def remove() -> None:
            with self._store.database.writing():
                for kind in ("assistants", "assistant_versions", "crons"):
                    for record in self._records.all_of(kind):
                        if str(record["assistant_id"]) == id:
                            self._records.remove(key_of(kind, record))

        if delete_threads:
            threads = await self._in_store(self._store.threads)
            await self._threads.prune(
                [each.uuid for each in threads if row_of(each)["metadata"].get("assistant_id") == id]
            )
        await self._in_store(remove)
        await self._core.assistants.delete(None, id)
        await self._runs.save_the_cancelled()
        return as_rows([id])

    async def _change(self, operation: Callable[..., Any], *arguments: Any, **options: Any) -> Rows:
        assistant = await first_row(operation(*arguments, **options))

        def save() -> None:
            with self._store.database.writing():
                self._records.put("assistants", assistant)
                if not self._records.find(key_of("assistant_versions", assistant)):
                    self._records.put("assistant_versions", assistant)

        if not is_built_in(assistant):
            try:
                await self._in_store(save)
            except StoreError:
                await self._undo(assistant)
                raise
        return as_rows([assistant])

    async def _undo(self, assistant: Record) -> None:
        core, id = self._core.assistants, assistant["assistant_id"]
        saved = await self._in_store(self._records.find, key_of("assistants", assistant))
        await if_found(core.set_latest(None, id, saved["version"]) if saved else core.delete(None, id))


def _fields(version: Record) -> Record:
    """The core fills in `configurable` from the context, and refuses both."""
    config = dict(version["config"])
    context = config.pop("configurable", {}) | (version.get("context") or {})
    named = {field: version.get(field) for field in ("graph_id", "metadata", "name", "description")}
    return named | {"config": config, "context": context}
