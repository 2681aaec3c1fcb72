"""Making LangGraph's local server save in the store. The server names `checkpointer` and `items` in its options."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI
from starlette.middleware import Middleware

from agent.settings import Settings
from weather_agent.conversations.importing import import_pickles
from weather_agent.conversations.opening import open_store
from weather_agent.conversations.records import Items
from weather_agent.conversations.store import Store
from weather_agent.environment import read_settings, share_the_data_folder
from weather_agent.errors import CommandError
from weather_agent.web import serve
from weather_agent.web.dev_runtime import FOLDER, DevRuntime
from weather_agent.web.open_threads import OpenThreads
from weather_agent.web.server_saver import ServerSaver
from weather_agent.web.thread_requests import ThreadRequests
from weather_agent.web.thread_rows import ThreadSearch


def save_in_the_store(app: FastAPI) -> None:
    runtime = _runtime()
    runtime.use_no_files()
    threads, search = _open_threads(), ThreadSearch(_store(), runtime)
    runtime.read_a_thread_in_one_query()
    runtime.start_runs_at_once(threads.running)
    runtime.replace("search", search.search)
    runtime.replace("count", search.count)
    runtime.replace("delete", threads.delete)
    app.user_middleware.append(Middleware(ThreadRequests, threads))  # Last, so that the guard comes before it.
    app.router.lifespan_context = _with_saved_records


def checkpointer() -> ServerSaver:
    return ServerSaver(_store(), _open_threads())


@asynccontextmanager
async def items() -> AsyncIterator[Items]:
    yield await _store().database.call(Items, _store())


@cache
def _store() -> Store:
    return serve.store or _store_of_langgraph_dev()


@cache
def _runtime() -> DevRuntime:
    return DevRuntime()


@cache
def _open_threads() -> OpenThreads:
    return OpenThreads(_store(), _runtime())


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


@asynccontextmanager
async def _with_saved_records(app: FastAPI) -> AsyncIterator[None]:
    await _open_threads().load_records()
    yield
