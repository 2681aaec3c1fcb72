"""Of two servers on one store, only the one that holds a cron or a queued run may start it."""

from filelock import FileLock

from weather_agent.conversations.database import Database
from weather_agent.conversations.locks import let_go, try_to_take
from weather_agent.conversations.records import QUEUED, Key


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: dict[Key, FileLock] = {}

    def take(self, key: Key) -> bool:
        """False if another server has it. Other kinds of record are everyone's."""
        _, kind, id = key
        if kind not in ("crons", QUEUED) or key in self._locks:
            return True
        lock = FileLock(self._database.locks / f"{kind}-{id}", thread_local=False)
        if try_to_take(lock, self._database):
            self._locks[key] = lock
        return lock.is_locked

    def give_up(self, key: Key) -> None:
        if lock := self._locks.pop(key, None):
            let_go(lock)
