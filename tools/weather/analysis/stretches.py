"""One span of days or hours with its weather, and the ways to narrow it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from statistics import fmean
from typing import Literal

from tools.times.period import Span
from tools.weather.analysis.periods import Period, combined, part_of_day, whole_day
from tools.weather.forecast import HOUR, Forecast, Step
from tools.weather.locate import Located


@dataclass(frozen=True, eq=False)
class Stretch:
    span: Span
    at: Located
    forecast: Forecast
    periods: dict[date, Period]
    """For each day that has data. There is at least one."""
    part: Literal["to come", "so far"] | None = None

    @classmethod
    def of(cls, span: Span, at: Located, forecast: Forecast) -> Stretch | None:
        def period(day: date) -> Period | None:
            if span.hours:
                return part_of_day(forecast, day, *span.on(day, at.zone), at.zone)
            return whole_day(forecast, day, at)

        periods = {day: found for day in span.days if (found := period(day))}
        return cls(Span(min(periods), max(periods), span.hours), at, forecast, periods) if periods else None

    @cached_property
    def whole(self) -> Period:
        return combined(list(self.periods.values()))

    @property
    def is_one_day(self) -> bool:
        return len(self.periods) == 1

    @property
    def day(self) -> date:
        """The one on which it begins: what is left of last night at 02:00 lies in today."""
        return self.whole.start.astimezone(self.at.zone).date() if self.span.hours else self.span.first

    @property
    def is_past(self) -> bool:
        return self.part == "so far" or self.whole.end <= self.at.now

    @property
    def is_under_way(self) -> bool:
        return self.whole.start <= self.at.now < self.whole.end

    @property
    def mean_temperature(self) -> float | None:
        means = [mean for period in self.periods.values() if (mean := period.mean_temperature) is not None]
        return fmean(means) if means else None

    @cached_property
    def present(self) -> Step | None:
        """The readings of this moment, if it lies in the stretch."""
        now = self.at.now
        if not any(period.start <= now < period.end for period in self.periods.values()):
            return None
        return present(self.forecast, now)

    def to_come(self) -> Stretch:
        """Without the hours that are over: rain at dawn needs no umbrella at noon."""
        if self.part or not self.is_under_way or self.whole.start >= self._this_hour:
            return self
        return self._clipped(self._this_hour, self.whole.end, "to come")

    def so_far(self) -> Stretch:
        if self.part or not self.is_under_way:
            return self
        return self._clipped(self.whole.start, self._this_hour + HOUR, "so far")

    def during(self, hours: tuple[int, int]) -> Stretch:
        """Those hours of each day, unless hours were asked for."""
        if self.span.hours:
            return self
        return Stretch.of(self.span._replace(hours=hours), self.at, self.forecast) or self

    def shifted(self, days: int) -> Stretch | None:
        first, last, hours = self.span
        return Stretch.of(Span(first + timedelta(days), last + timedelta(days), hours), self.at, self.forecast)

    def where(self, holds: Callable[[Period], bool]) -> Stretch | None:
        periods = {day: period for day, period in self.periods.items() if holds(period)}
        if len(periods) == len(self.periods):
            return self
        return (
            replace(self, span=Span(min(periods), max(periods), self.span.hours), periods=periods) if periods else None
        )

    def first_days(self, count: int) -> Stretch:
        periods = dict(list(self.periods.items())[:count])
        return replace(self, span=self.span._replace(last=max(periods)), periods=periods)

    def this_hour(self) -> Stretch:
        now = self.at.now
        return Stretch.of(Span(now.date(), now.date(), (now.hour, now.hour + 1)), self.at, self.forecast) or self

    def onwards(self) -> Stretch | None:
        """The whole days from its first to the end of the forecast."""
        if not self.forecast.steps:
            return None
        last = self.forecast.steps[-1].start.astimezone(self.at.zone).date()
        return Stretch.of(Span(self.span.first, last), self.at, self.forecast)

    def each_day(self) -> list[Stretch]:
        def alone(day: date, period: Period) -> Stretch:
            part = self.part if day == self.at.today else None
            return replace(self, span=Span(day, day, self.span.hours), periods={day: period}, part=part)

        return [alone(day, period) for day, period in self.periods.items()]

    def windows(self, length: int) -> Iterator[Stretch]:
        """Each run of that many hours in its first day."""
        day, (first, last) = self.span.first, self.span.hours or (0, 24)
        for hour in range(first, last - length + 1):
            window = Stretch.of(Span(day, day, (hour, hour + length)), self.at, self.forecast)
            if window and self.whole.start <= window.whole.start and window.whole.end <= self.whole.end:
                yield window

    @property
    def _this_hour(self) -> datetime:
        return self.at.now.replace(minute=0, second=0, microsecond=0).astimezone(UTC)

    def _clipped(self, start: datetime, end: datetime, part: Literal["to come", "so far"]) -> Stretch:
        periods = {}
        for day, period in self.periods.items():
            if start <= period.start and period.end <= end:
                periods[day] = period
            elif start < period.end and period.start < end:
                cut = part_of_day(self.forecast, day, max(start, period.start), min(end, period.end), self.at.zone)
                periods[day] = cut or period
        if not periods:
            return self
        return Stretch(Span(min(periods), max(periods), self.span.hours), self.at, self.forecast, periods, part)


def present(forecast: Forecast, now: datetime) -> Step | None:
    def is_current(step: Step) -> bool:
        return step.temperature is not None and abs(now - step.start) < HOUR

    if forecast.now and is_current(forecast.now):
        return forecast.now
    return next(filter(is_current, forecast.between(now - HOUR, now + HOUR)), None)
