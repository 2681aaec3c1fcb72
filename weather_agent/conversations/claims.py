"""Of two servers on one store, only the one that holds a cron or a queued run may start it."""

from filelock import FileLock

from weather_agent.conversations.database import Database
from weather_agent.conversations.locks import let_go, try_to_take
from weather_agent.conversations.records import Key, Record, Records, key_of


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: dict[Key, FileLock] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._locks

    def take(self, key: Key) -> bool:
        """False if another server has it."""
        _, kind, id = key
        lock = FileLock(self._database.locks / f"{kind}-{id}", thread_local=False)
        if key not in self and try_to_take(lock, self._database):
            self._locks[key] = lock
        return key in self

    def take_all(self, records: Records, kind: str) -> list[Record]:
        return [record for record in records.all_of(kind) if self.take(key_of(kind, record))]

    def give_up(self, key: Key) -> None:
        if lock := self._locks.pop(key, None):
            let_go(lock)

    def give_up_those_of(self, thread: str) -> None:
        for key in [key for key in self._locks if key[0] == thread]:
            self.give_up(key)
