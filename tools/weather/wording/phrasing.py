"""Places, days and hours as short phrases."""

import re
from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tools.runtime.language import HAN, Language, Text, has_han
from tools.times.period import Span
from tools.times.when import WEEKDAYS
from tools.weather.locate import Located

_NEAR_DAYS = {-1: Text("yesterday", "昨天"), 0: Text("today", "今天"), 1: Text("tomorrow", "明天")}
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_AFTER_A_CLOCK = re.compile(rf"(?<=:\d\d)(?=[{HAN}])")


@dataclass(frozen=True)
class Phrasing:
    at: Located
    language: Language

    def say(self, en: str, zh: str, **values: object) -> str:
        return Text(en, zh).say(self.language, **values)

    def joined(self, clauses: Iterable[str]) -> str:
        """Those that are not empty."""
        return self.say(", ", "，").join(filter(None, clauses))

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        return self.say(f"{', '.join(others)} and {last}", f"{'、'.join(others)}和{last}") if others else last

    def sentence(self, text: str) -> str:
        if self.language == "zh":
            return _AFTER_A_CLOCK.sub(" ", text) + "。"
        return f"{text[:1].upper()}{text[1:]}."

    def place(self) -> str:
        place = self.at.place
        name, areas = place.names.say(self.language), place.areas(self.language)
        if self.language == "en":
            return ", ".join([name, *areas])
        # In Chinese nobody says 中国 before a place there, or 上海市 before 上海浦东机场.
        spoken = (area for area in reversed(areas) if area != "中国" and not name.startswith(area.removesuffix("市")))
        largest_first = [*spoken, name]
        return "".join(largest_first) if all(map(has_han, largest_first)) else " ".join(largest_first) + " "

    def month(self, day: date) -> str:
        return self.say(_MONTHS[day.month - 1], f"{day.month}月")

    def day_of_year(self, day: date) -> str:
        return self.say(f"{day.day} {_MONTHS[day.month - 1][:3]}", f"{day.month}月{day.day}日")

    def dated(self, day: date) -> str:
        """Friday 8 Jan, with the year if it is another."""
        weekday, written = WEEKDAYS[day.weekday()].say(self.language), self.day_of_year(day)
        if day.year != self.at.today.year:
            written = self.say(f"{written} {day.year}", f"{day.year}年{written}")
        return self.say(f"{weekday} {written}", f"{written}（{weekday}）")

    def day(self, day: date) -> str:
        """tomorrow (Friday 8 Jan)"""
        if not (near := _NEAR_DAYS.get((day - self.at.today).days)):
            return self.dated(day)
        weekday = WEEKDAYS[day.weekday()].zh
        return self.say(f"{near.en} ({self.dated(day)})", f"{near.zh}（{self.day_of_year(day)} {weekday}）")

    def on(self, day: date) -> str:
        is_near = (day - self.at.today).days in _NEAR_DAYS
        return self.day(day) if is_near else self.say(f"on {self.day(day)}", self.day(day))

    def span(self, span: Span) -> str:
        """As it stands in a sentence: on Friday 8 Jan at 08:00, in December 2026."""
        first, last, hours = span
        if first == last:
            days = self.on(first)
        elif is_whole_month(span):
            days = self.say(f"in {self.month(first)} {first.year}", f"{first.year}年{self.month(first)}")
        else:
            days = self.say(
                f"from {self.dated(first)} to {self.dated(last)}", f"{self.dated(first)}至{self.dated(last)}"
            )
        return self.with_hours(days, *span.on(first, self.at.zone), first) if hours else days

    def with_hours(self, days: str, start: datetime, end: datetime, day: date) -> str:
        if end - start == timedelta(hours=1):
            return days + self.say(" at ", "") + self.clock(start, day)
        return days + self.say(", ", "") + self.hours(start, end, day)

    def hours(self, start: datetime, end: datetime, day: date) -> str:
        """18:00–24:00, or 18:00–06:00 next day, as seen from that day."""
        if self.day_of(start) == day + timedelta(1):
            hours = self.hours(start, end, self.day_of(start))
            return self.say(f"{hours} next day", f"次日{hours}")
        ends_at_midnight = f"{end.astimezone(self.at.zone):%H:%M}" == "00:00" and self.day_of(end) == day + timedelta(1)
        return f"{self.clock(start, day)}–{'24:00' if ends_at_midnight else self.clock(end, day)}"

    def clock(self, instant: datetime, day: date | None) -> str:
        """With its date, unless it lies in that day or the next."""
        clock, its_day = f"{instant.astimezone(self.at.zone):%H:%M}", self.day_of(instant)
        if its_day == day:
            return clock
        if its_day - timedelta(1) == day:
            return self.say(f"{clock} next day", f"次日{clock}")
        return self.say(f"{clock} {self.on(its_day)}", f"{self.on(its_day)}{clock}")

    def day_of(self, instant: datetime) -> date:
        return instant.astimezone(self.at.zone).date()


def is_whole_month(span: Span) -> bool:
    first = span.first
    return first.day == 1 and span.length == monthrange(first.year, first.month)[1]
