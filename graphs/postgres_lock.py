"""Holding a thread against other machines that save to the same PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from psycopg import AsyncConnection
from psycopg.rows import tuple_row
from psycopg_pool import AsyncConnectionPool

_POLL = 0.05
_A_CENTURY = 100 * 365 * 86_400


@asynccontextmanager
async def advisory_lock(saver_pool: AsyncConnectionPool[Any], thread: str, seconds: float) -> AsyncIterator[None]:
    """The caller keeps this process's runs apart: a session may take a lock that it already has."""
    session = _session(saver_pool)
    await session.open()

    async def ask(function: str) -> bool:
        async with session.connection() as connection:
            rows = await connection.execute(f"SELECT {function}(hashtextextended(%s, 0))", (thread,))
            return bool((await rows.fetchall())[0][0])

    try:
        async with asyncio.timeout(seconds):
            # Shielded, because a cancelled query can end the session, and with it other threads' locks.
            while not await asyncio.shield(ask("pg_try_advisory_lock")):
                await asyncio.sleep(_POLL)
        yield
    finally:
        await asyncio.shield(ask("pg_advisory_unlock"))


@cache
def _session(saver_pool: AsyncConnectionPool[Any]) -> AsyncConnectionPool[Any]:
    """One connection holds all the locks, so runs cannot use up the saver's. They end with it, in a crash too."""
    return AsyncConnectionPool(
        saver_pool.conninfo,
        kwargs={
            **(saver_pool.kwargs if isinstance(saver_pool.kwargs, dict) else {}),
            "autocommit": True,
            "row_factory": tuple_row,
        },
        min_size=1,
        max_lifetime=_A_CENTURY,
        open=False,
        configure=_notice_a_lost_machine,
        check=AsyncConnectionPool.check_connection,
    )


async def _notice_a_lost_machine(connection: AsyncConnection[Any]) -> None:
    await connection.execute("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5")
