"""Where and when a phrase is said, and so which Friday or which April it means."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.times.period import Span
from tools.times.rules import Found

SHIFT = "(?P<shift>this|next|last)"
HAN_SHIFT = "(?P<shift>下下|上上|[这本上下])个?"
_SHIFTS = {"this": 0, "这": 0, "本": 0, "next": 1, "下": 1, "下下": 2, "last": -1, "past": -1, "上": -1, "上上": -2}
RECENT_DAYS = 31
"""A date with no year that passed this lately means that day, and not next year's."""


def shift_of(found: Found) -> int:
    return _SHIFTS[found.get("shift", "this")]


def one_day(day: date) -> Span:
    return Span(day, day)


@dataclass(frozen=True)
class Viewpoint:
    now: datetime
    country: str = ""
    is_southern: bool = False
    is_looking_back: bool = False
    is_daily: bool = False
    """A range's hours are those of each day."""
    within: Span | None = None
    """The week of "friday next week", or the year of "april 2025"."""
    onwards_from: date | None = None
    """The end of a range counts from its start."""

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def near(self) -> date:
        """The day around which to look for candidates."""
        return self.within.first if self.within else self.onwards_from or self.today

    def choose(self, candidates: Iterable[Span], found: Found, recent_days: int = 0) -> Span:
        """The one that is meant, of something that comes round again and again."""
        spans = sorted(candidates)
        if self.within:
            spans = [span for span in spans if self.within.first <= span.first <= self.within.last]
            if len(spans) > 1:
                raise ValueError("several days fit")
        elif shift_of(found) < 0:
            spans = [span for span in reversed(spans) if span.last < self.today]
        elif shift_of(found) > 0:
            spans = [span for span in spans if span.first > self.today]
        elif self.onwards_from:
            spans = [span for span in spans if span.last >= self.onwards_from]
        elif self.is_looking_back:
            spans = [span for span in reversed(spans) if span.first <= self.today]
        else:
            spans = [span for span in spans if span.last >= self.today - timedelta(recent_days)]
        if not spans:
            raise ValueError("no such day")
        return spans[0]
