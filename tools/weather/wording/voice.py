"""Figures as short phrases, in the user's language and units."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tools.weather.analysis.periods import Period
from tools.weather.analysis.spells import Spell
from tools.weather.analysis.stretches import Stretch
from tools.weather.conditions import Condition
from tools.weather.forecast import Step
from tools.weather.units import COMPASS, compass_point, wind_force
from tools.weather.wording.display import Display
from tools.weather.wording.phrasing import Phrasing

_MOST_LISTED = 4


@dataclass(frozen=True)
class Voice(Phrasing):
    """A phrase whose figure is not known is empty."""

    display: Display

    def place(self) -> str:
        """On a mountain, the figures hold only at one height."""
        if (metres := self.at.place.elevation) is None:
            return super().place()
        unit = self.display.unit("elevation")
        height = f"{round(unit.from_metric(metres))} {unit.symbol}"
        return super().place() + self.say(f" (at {height})", f"（海拔 {height}）")

    def figure(self, name: str, value: float) -> str:
        """With its unit: 14°C, 3.2 mm, 3级."""
        if name in ("wind", "gust") and self.display.gives_wind_as_force:
            return self.say("force {force}", "{force}级", force=wind_force(value))
        return self._with_unit(name, self.display.number(name, value))

    def between(self, name: str, low: float | None, high: float | None) -> str:
        known = [value for value in (low, high) if value is not None]
        if not known:
            return ""
        least, most = self.display.number(name, known[0]), self.figure(name, known[-1])
        return most if self.figure(name, known[0]) == most else self.say(f"{least} to {most}", f"{least}～{most}")

    def degrees(self, difference: float) -> str:
        unit = self.display.unit("temperature")
        return self._with_unit("temperature", unit._replace(zero=0).from_metric(abs(difference)))

    def temperatures(self, period: Period) -> str:
        return self.between("temperature", period.figures.low, period.figures.high)

    def labelled(self, en: str, zh: str, name: str, value: float | None) -> str:
        """The label has {} where the figure goes."""
        return "" if value is None else self.say(en, zh).format(self.figure(name, value))

    def condition(self, condition: Condition | None) -> str:
        return "" if condition in (None, Condition.UNKNOWN) else condition.words.say(self.language)

    def wind(self, kmh: float | None, degrees: float | None) -> str:
        if kmh is None:
            return ""
        point = "" if degrees is None else compass_point(degrees)
        speed = self.figure("wind", kmh)
        return self.say(" ".join(filter(None, ("wind", point, speed))), f"{COMPASS.get(point, '')}风{speed}")

    def surroundings(self, now: Step) -> list[str]:
        """What goes with the present temperature."""
        return [
            self.labelled("feels like {}", "体感 {}", "feels_like", now.feels_like),
            self.labelled("humidity {}", "湿度 {}", "humidity", now.humidity),
            self.wind(now.wind, now.wind_from),
        ]

    def stretch(self, stretch: Stretch) -> str:
        span, whole = stretch.span, stretch.whole
        if stretch.is_one_day and span.hours:
            return self.with_hours(self.on(stretch.day), whole.start, whole.end, stretch.day)
        if stretch.is_one_day and stretch.part:
            today = self.day(span.first)
            if stretch.part == "so far":
                return self.say(f"so far {today}", f"{today}到现在")
            return self.say(f"for the rest of {today}", f"{today}接下来")
        return self.span(span)

    def at_time(self, instant: datetime, stretch: Stretch) -> str:
        """With its date if the stretch has several days."""
        clock = self.clock(instant, stretch.day if stretch.is_one_day else None)
        return self.say(f"at {clock}", clock)

    def spell(self, spell: Spell, stretch: Stretch | None) -> str:
        if stretch and stretch.is_one_day:
            return self.hours(*spell, stretch.day)
        day = self.day_of(spell.start)
        return self.on(day) + self.say(" ", "") + self.hours(*spell, day)

    def spells(self, spells: Sequence[Spell], stretch: Stretch) -> str:
        if stretch.is_one_day:
            return self.some([self.spell(spell, stretch) for spell in spells])
        days = [self.day_of(spell.start) for spell in spells]
        pairs = zip(days, spells, strict=True)
        return self.some([self.dated(day) + self.say(" ", "") + self.hours(*spell, day) for day, spell in pairs])

    def days(self, days: Sequence[Stretch]) -> str:
        return self.some([self.dated(day.span.first) for day in days])

    def some(self, items: Sequence[str]) -> str:
        """The first few, and how many more."""
        if len(items) <= _MOST_LISTED:
            return self.listed(items) if items else ""
        shown = items[: _MOST_LISTED - 1]
        return self.say(f"{', '.join(shown)} and {len(items) - len(shown)} more", f"{'、'.join(shown)}等")

    def _with_unit(self, name: str, number: float) -> str:
        symbol = self.display.unit(name).symbol
        return f"{number} {symbol}" if symbol[:1].isalpha() else f"{number}{symbol}"
