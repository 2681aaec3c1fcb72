"""Time limits for blocking calls.

Python cannot stop a thread, and it waits at exit for those in a pool. So a limited call gets a daemon
thread of its own, which is left behind when the time is up. It ends at its next `seconds_left`, which
our HTTP clients call before each read.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar, copy_context

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def detached[T](function: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function())
        except StopIteration as error:
            wrapped = RuntimeError("StopIteration")  # asyncio cannot pass it on, and would wait for ever.
            wrapped.__cause__ = error
            future.set_exception(wrapped)
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Sets what `seconds_left` counts down to, unless an outer limit is nearer. It interrupts nothing."""
    token = _deadline.set(min(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def within[T](seconds: float, function: Callable[[], T]) -> T:
    """The function's result, or TimeoutError."""
    with time_limit(seconds):
        return detached(function).result(seconds)


def deadline() -> float:
    """On the monotonic clock, and infinite if there is no limit."""
    return _deadline.get()


def seconds_left() -> float:
    """Raises TimeoutError in a call that was left behind, which lets it stop."""
    if (left := _deadline.get() - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def shortened(timeout: float | None) -> float | None:
    """A socket's timeout, cut to the time that is left. None is no limit."""
    if deadline() == math.inf:
        return timeout
    return seconds_left() if timeout is None else min(timeout, seconds_left())
