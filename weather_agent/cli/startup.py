"""A quicker start and exit."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Libraries last as long as the process, and searching them for garbage takes a quarter of a cold start.

    Never load a plugin here: a file that it leaves open would not be flushed at exit.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
