"""Runs of hours in which something holds: when the rain starts and stops, and the dry windows between."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from tools.weather.analysis.stretches import Stretch
from tools.weather.forecast import Step

type Test = Callable[[Step], bool]


class Spell(NamedTuple):
    start: datetime
    end: datetime


def spells(stretch: Stretch, holds: Test) -> list[Spell]:
    """Cut to the stretch."""
    found: list[Spell] = []
    for period in stretch.periods.values():
        for step in filter(holds, period.steps):
            start, end = max(step.start, period.start), min(step.end, period.end)
            if found and found[-1].end >= start:
                start = found.pop().start
            found.append(Spell(start, end))
    return found


def spells_from(stretch: Stretch, holds: Test) -> list[Spell]:
    """Uncut: those that reach into the stretch, and all that follow in the forecast."""
    onwards = stretch.onwards() or stretch
    return [spell for spell in spells(onwards, holds) if spell.end > stretch.whole.start]
