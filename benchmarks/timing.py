"""Timing several things fairly on a noisy machine."""

from collections.abc import Callable, Mapping
from statistics import median


def side_by_side(
    tasks: Mapping[str, Callable[[], object]], rounds: int, clock: Callable[[], float]
) -> dict[str, float]:
    """Median milliseconds. The tasks take turns, after one round to warm up."""
    taken: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(rounds + 1):
        for name, task in tasks.items():
            started = clock()
            task()
            taken[name].append(1000 * (clock() - started))
    return {name: median(times[1:]) for name, times in taken.items()}
