"""Opening the store, with all that an earlier `serve` saved in the same data folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tools.runtime.secrets import Secrets
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.store import Store


def open_store(folder: Path, secrets: Secrets, tell: Callable[[str], None], *, is_strict: bool = False) -> Store:
    """Old files that cannot be imported are an error if `is_strict`. Otherwise they are told of, and tried again."""
    store, pickles = Store(folder, secrets), folder / "server/.langgraph_api"
    if any(pickles.glob("*.pckl*")):
        from weather_agent.conversations.importing import import_pickles

        try:
            # The `serve` that saves there may still be running.
            with suppress(Timeout), FileLock(folder / "server/lock", timeout=0):
                if notice := import_pickles(store, pickles):
                    tell(notice)
        except StoreError as error:
            if is_strict:
                raise
            tell(str(error))
    return store
