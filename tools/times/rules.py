"""What the grammar is made of. A rule finds an atom, such as "friday" or "6pm", and says what it means."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

Found = dict[str, str]
"""The named groups that took part in a match."""


class Kind(Enum):
    # Days, from the widest to the narrowest. Each is read into a Span.
    YEAR = auto()
    MONTH = auto()
    """Or a season."""
    MONTH_PART = auto()
    WEEK = auto()
    DATE = auto()
    """Or a festival."""
    DAY_OF_MONTH = auto()
    WEEK_PART = auto()
    WEEKDAY = auto()
    COUNTED = auto()
    """Counted from now, as "tomorrow" and "in 3 hours" are."""
    MOMENT = auto()
    """Now, or the hours of today on one side of it."""

    PART = auto()
    CLOCK = auto()
    LENGTH = auto()
    STEP = auto()

    # Little words, whose meaning is one of the enums below.
    JOINT = auto()
    BOUND = auto()
    BOUND_BEHIND = auto()
    MARK = auto()
    FILLER = auto()


class Joint(Enum):
    AND = auto()
    TO = auto()
    BETWEEN = auto()


class Bound(Enum):
    BEFORE = auto()
    UNTIL = auto()
    AFTER = auto()
    FROM = auto()
    SINCE = auto()
    WEEK_OF = auto()


class Mark(Enum):
    """It holds for the whole text."""

    USUAL = auto()
    CLIMATE = auto()
    PAST = auto()
    DAILY = auto()


@dataclass(frozen=True)
class Rule:
    kind: Kind
    pattern: str
    meaning: Any
    """For days, a function of what was found and a Viewpoint. For hours and lengths, of what was found alone."""


@dataclass(frozen=True)
class Synonym:
    """Other words for what the rules can read."""

    pattern: str
    template: str


class Atom(NamedTuple):
    kind: Kind
    words: str
    found: Found
    meaning: Any


def always[T](meaning: T) -> Callable[[Found], T]:
    return lambda found: meaning
