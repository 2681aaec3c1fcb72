"""The periods that a part may fairly mean, and the made-up weather in each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import product
from statistics import fmean
from zoneinfo import ZoneInfo

from benchmarks.answers.cases import Part
from benchmarks.answers.made_up import Hour, hour_at
from benchmarks.answers.sites import Site

_PARTS_OF_THE_DAY = {
    # The hours at which it may begin, and those at which it may end.
    "dawn": (range(0, 6), range(5, 9)),
    "morning": (range(5, 10), range(9, 13)),
    "noon": (range(11, 13), range(13, 15)),
    "afternoon": (range(12, 15), range(17, 19)),
    "evening": (range(16, 20), range(19, 25)),
    "night": (range(18, 24), range(24, 33)),
    "daytime": (range(6, 10), range(17, 23)),
}


@dataclass(frozen=True)
class Period:
    site: Site
    first: date
    last: date
    start: int = 0
    """On the first day."""
    end: int = 24
    """On the last day."""
    clocks: tuple[int, ...] = ()
    """The hours that an answer must name, to be about this period."""
    is_now: bool = False

    @property
    def hours(self) -> list[Hour]:
        end = (self.last - self.first).days * 24 + self.end
        return [hour_at(self.site, self.first, hour) for hour in range(self.start, end)]

    @property
    def days(self) -> list[Period]:
        dates = (self.first + timedelta(number) for number in range((self.last - self.first).days + 1))
        return [Period(self.site, day, day, self.start if day == self.first else 0) for day in dates]

    def values(self, field: str) -> list[float]:
        return [getattr(hour, field) for hour in self.hours]

    def extremes(self, field: str) -> list[tuple[float, float]]:
        """A few hours may be read with the instant at which they end, or without it."""
        readings = [self, replace(self, end=self.end + 1)] if self.clocks else [self]
        return [(min(each.values(field)), max(each.values(field))) for each in readings]

    def normals(self) -> tuple[float, float, float]:
        """The mean low, the mean high and the total precipitation of these dates in 1991–2020."""
        starts = [self.first.replace(year=year) for year in range(1991, 2021)]
        days = [day for start in starts for day in Period(self.site, start, start + (self.last - self.first)).days]
        temperatures = [day.values("temperature") for day in days]
        total = sum(sum(day.values("precipitation")) for day in days)
        return fmean(map(min, temperatures)), fmean(map(max, temperatures)), total / len(starts)


def periods(part: Part, now: datetime) -> Iterator[Period]:
    now = now.astimezone(ZoneInfo(part.site.zone))
    is_half_hour_zone = bool((now.utcoffset() or timedelta()) % timedelta(hours=1))
    for days, hours in product(part.days.split("|"), part.hours.split("|")):
        first, _, last = days.partition("..")
        whole = Period(part.site, date.fromisoformat(first), date.fromisoformat(last or first))
        for period in _within(whole, hours, now):
            yield period
            if is_half_hour_zone:
                yield replace(period, start=period.start - 1)
                yield replace(period, start=period.start - 1, end=period.end - 1)


def _within(whole: Period, hours: str, now: datetime) -> Iterator[Period]:
    if hours == "now":
        yield replace(whole, start=now.hour, end=now.hour + 1, is_now=True)
        return
    if hours.isdigit():
        yield replace(whole, start=int(hours), end=int(hours) + 1, clocks=(int(hours),))
        return
    gone = (now.date() - whole.first).days * 24 + now.hour
    for start, end in _windows(hours):
        yield replace(whole, start=start, end=end, clocks=(start, end) if hours else ())
        # What has passed may be left out.
        if start < gone < end + (whole.last - whole.first).days * 24:
            yield replace(whole, start=gone, end=end, clocks=(end,) if hours else ())


def _windows(hours: str) -> list[tuple[int, int]]:
    match hours.replace("-", " ").split():
        case []:
            return [(0, 24)]
        case [name]:
            return [(start, end) for start, end in product(*_PARTS_OF_THE_DAY[name]) if start < end]
        case ["before", end]:
            return [(start, int(end)) for start in range(min(9, int(end)))]
        case ["after", start]:
            return [(int(start), end) for end in (24, 30)]
        case [start, end]:
            return [(int(start), int(end))]
    raise ValueError(hours)
