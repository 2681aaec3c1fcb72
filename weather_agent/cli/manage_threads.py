"""The `threads` command."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from typing import Any

from agent.metadata import IS_THE_ANSWER, MID_STEP
from agent.settings import Settings
from tools.runtime.language import language_of
from weather_agent.cli.terminal import as_json, aside, out, print_answer, safe
from weather_agent.conversations.opening import open_store
from weather_agent.conversations.store import Store
from weather_agent.environment import read_settings
from weather_agent.errors import CommandError


def print_list() -> None:
    with _store() as store:
        threads = store.threads()
    if not threads:
        aside(f"There are no saved conversations in {store.folder}.")
    width = max((len(thread.id) for thread in threads), default=0)
    for thread in threads:
        updated = datetime.fromisoformat(thread.updated).astimezone()
        print(safe(f"{thread.id:<{width}}  {updated:%Y-%m-%d %H:%M}  {thread.title}"))


def print_thread(thread: str) -> None:
    from agent.client import turns
    from agent.client.failures import TOOL_NOTES

    with _store(having=thread) as store:
        messages = asyncio.run(_messages(store, thread))
    for message in messages:
        if MID_STEP in message.response_metadata:
            continue
        if message.type == "human":
            out.print(f"> {safe(message.text)}", style="bold", soft_wrap=True)
        elif message.type == "ai":
            for call in message.tool_calls:
                out.print(f"{safe(call['name'])} {as_json(call['args'])}", style="dim", soft_wrap=True)
            if message.text:
                print_answer(message.text)
                out.print()
        elif IS_THE_ANSWER in message.response_metadata:
            print_answer(message.text)
            out.print()
    turn = turns.current_turn(messages)
    for name in turns.cut_off_writes(turn):
        aside(TOOL_NOTES["outcome_unknown"].say(language_of(turns.question_of(turn).text), name=name), "yellow")


def delete(thread: str) -> None:
    with _store(having=thread) as store:
        store.delete(thread)
    aside(f"Deleted {thread}.")


@contextmanager
def _store(having: str | None = None) -> Iterator[Store]:
    settings = read_settings(Settings)
    store = open_store(settings.data_dir, settings.secrets(), aside)
    with closing(store.database):
        if having is not None and not store.find(having):
            raise CommandError(f"There is no conversation {having}. `weather-agent threads` lists them.")
        yield store


async def _messages(store: Store, thread: str) -> list[Any]:
    from agent.planner.model import BuiltInPlanner
    from graphs import build_graph
    from weather_agent.conversations.saver import Saver

    # Only the graph can put the saved steps together. Its model is never asked.
    graph = build_graph(model=BuiltInPlanner(), tools=[], checkpointer=Saver(store))
    state = await graph.aget_state({"configurable": {"thread_id": thread}})
    return list(state.values.get("messages", []))
