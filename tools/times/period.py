"""What a phrase for days and hours comes to."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple


class Span(NamedTuple):
    """Some days in a row, or the same hours of each."""

    first: date
    last: date
    hours: tuple[int, int] | None = None
    """From and until, counted from each day's midnight. A night runs past 24."""

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(offset) for offset in range(self.length)]

    def on(self, day: date, zone: tzinfo) -> tuple[datetime, datetime]:
        """When it begins and ends on one of its days."""
        start, end = self.hours or (0, 24)
        return instant(day, start, zone), instant(day, end, zone)


class When(NamedTuple):
    spans: tuple[Span, ...]
    """One for each time that was named: "8am and 6pm" has two, and "8am to 6pm" one."""
    is_usual: bool = False
    """The climate is meant, and no particular year."""
    is_now: bool = False
    """The present moment is meant. The span is all of today."""

    @property
    def first(self) -> date:
        return min(span.first for span in self.spans)

    @property
    def last(self) -> date:
        return max(span.last for span in self.spans)


def instant(day: date, hour: int, zone: tzinfo) -> datetime:
    """By the wall clock, where 30 is 06:00 the next day. In UTC, so that a difference holds when the clocks change."""
    return (datetime.combine(day, time(), zone) + timedelta(hours=hour)).astimezone(UTC)
