"""Aegra hands a run to another instance when its own is lost. By then the user may have asked something else."""

from typing import Any

from psycopg.errors import UndefinedColumn, UndefinedTable
from psycopg_pool import AsyncConnectionPool

# The thread's last step is another run's, and this one has saved a step, or is a retry and was asked for before it.
_IS_OVERTAKEN = """
    SELECT 1 FROM runs own
    CROSS JOIN LATERAL (
        SELECT metadata ->> 'run_id' AS run_id FROM checkpoints WHERE thread_id = own.thread_id AND checkpoint_ns = ''
        ORDER BY checkpoint_id DESC LIMIT 1
    ) last_step
    LEFT JOIN runs other ON other.run_id = last_step.run_id
    WHERE own.run_id = %s AND last_step.run_id IS DISTINCT FROM own.run_id AND (
        EXISTS (SELECT 1 FROM checkpoints WHERE thread_id = own.thread_id AND metadata ->> 'run_id' = own.run_id)
        OR (own.execution_params ? '_retry_count' AND own.created_at < other.created_at)
    )
"""


async def is_overtaken(pool: AsyncConnectionPool[Any], run: str) -> bool:
    """Its answer would come after the later question, and its approval could meet another request."""
    try:
        async with pool.connection() as connection:
            rows = await connection.execute(_IS_OVERTAKEN, (run,))
            return bool(await rows.fetchall())
    except UndefinedTable, UndefinedColumn:  # The database is not Aegra's.
        return False
