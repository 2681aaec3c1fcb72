"""The `threads` command."""

import asyncio
from datetime import datetime
from typing import Any

from agent.metadata import IS_THE_ANSWER, MID_STEP
from tools.runtime import context
from weather_agent.cli.terminal import as_json, aside, out, print_answer, safe
from weather_agent.conversations.store import Store
from weather_agent.errors import CommandError


def print_list() -> None:
    threads = _store().threads()
    if not threads:
        aside("There are no saved conversations.")
    width = max((len(thread.id) for thread in threads), default=0)
    for thread in threads:
        updated = datetime.fromisoformat(thread.updated).astimezone()
        print(safe(f"{thread.id:<{width}}  {updated:%Y-%m-%d %H:%M}  {thread.title}"))


def print_thread(thread: str) -> None:
    for message in asyncio.run(_messages(_store(having=thread), thread)):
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


def delete(thread: str) -> None:
    _store(having=thread).delete(thread)
    aside(f"Deleted {thread}.")


def _store(having: str | None = None) -> Store:
    store = Store(context.current().settings.data_dir)
    if having is not None and having not in (thread.id for thread in store.threads()):
        raise CommandError(f"There is no conversation {having}. `weather-agent threads` lists them.")
    return store


async def _messages(store: Store, thread: str) -> list[Any]:
    from agent.planner.model import BuiltInPlanner
    from graphs import build_graph

    # Only the graph can put the saved steps together. Its model is never asked.
    async with store.saver() as saver:
        graph = build_graph(model=BuiltInPlanner(), tools=[], checkpointer=saver)
        state = await graph.aget_state({"configurable": {"thread_id": thread}})
    return list(state.values.get("messages", []))
