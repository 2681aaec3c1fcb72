"""Making LangGraph's local server save in the store. The server names `checkpointer` and `items` in its options."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI
from starlette.middleware import Middleware

from agent.settings import Settings
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.importing import import_pickles
from weather_agent.conversations.opening import open_store
from weather_agent.conversations.records import Items
from weather_agent.conversations.store import Store
from weather_agent.environment import read_settings, share_the_data_folder
from weather_agent.errors import CommandError
from weather_agent.web import serve
from weather_agent.web.dev_runtime import FOLDER, DevRuntime, keep_the_core_in_memory, start_the_core_apart
from weather_agent.web.guard import refusal
from weather_agent.web.open_threads import OpenThreads
from weather_agent.web.past_runs import PastRuns
from weather_agent.web.saved_assistants import SavedAssistants
from weather_agent.web.saved_crons import SavedCrons
from weather_agent.web.saved_runs import SavedRuns
from weather_agent.web.saved_threads import SavedThreads
from weather_agent.web.server_saver import ServerSaver
from weather_agent.web.thread_requests import ThreadRequests
from weather_agent.web.thread_search import ThreadSearch

_INSUFFICIENT_STORAGE = 507
_ONE_USER = "The local server's conversations are one user's. Take `auth` out of langgraph.json, or use Aegra."


def save_in_the_store(app: FastAPI) -> None:
    core = DevRuntime()
    if core.has_sign_in:
        raise SystemExit(_ONE_USER)
    keep_the_core_in_memory()
    start_the_core_apart()
    core.offer_the_saver_on_no_port()
    core.read_a_thread_in_one_query()

    store = _store()
    open_threads = OpenThreads(store, core)
    threads, runs = SavedThreads(store, core, open_threads), SavedRuns(store, core, open_threads)
    assistants, crons = SavedAssistants(store, core, threads, runs), SavedCrons(store, core, open_threads)
    search, past_runs = ThreadSearch(store, core, open_threads, threads), PastRuns(store, core, runs)
    for operations in (threads, search, runs, past_runs, assistants, crons):
        operations.take_over()

    @asynccontextmanager
    async def with_what_was_saved(app: FastAPI) -> AsyncIterator[None]:
        await assistants.load()
        await crons.load()
        await runs.queue_again()
        watching = asyncio.create_task(open_threads.watch_for_deletions())
        yield
        watching.cancel()
        await runs.stop_all()

    app.router.lifespan_context = with_what_was_saved
    app.user_middleware.append(Middleware(ThreadRequests, open_threads))  # Last, so after the guard.
    app.add_exception_handler(StoreError, lambda request, error: refusal(_INSUFFICIENT_STORAGE, str(error)))


def checkpointer() -> ServerSaver:
    return ServerSaver(_store())


@asynccontextmanager
async def items() -> AsyncIterator[Items]:
    yield await _store().database.call(Items, _store())


@cache
def _store() -> Store:
    return serve.store or _store_of_langgraph_dev()


def _store_of_langgraph_dev() -> Store:
    try:
        share_the_data_folder()
        settings = read_settings(Settings)
        store = open_store(settings.data_dir, settings.secrets(), _tell, is_strict=True)
        if notice := import_pickles(store, FOLDER.absolute()):
            _tell(notice)
    except CommandError as error:
        raise SystemExit(str(error)) from None
    return store


def _tell(notice: str) -> None:
    print(notice, file=sys.stderr)
