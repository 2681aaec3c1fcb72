"""The weather in sentences, beginning with what was asked."""

from collections.abc import Iterator
from datetime import date, timedelta

from tools.runtime.language import Text
from tools.times.when import read_when
from tools.weather.analysis.periods import Period, part_of_day
from tools.weather.analysis.weather_findings import WeatherFindings
from tools.weather.wording.display import OF_AN_HOUR, OF_THE_PRESENT, Display
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.report import Asked
from tools.weather.wording.verdict_phrases import TOPICS, Topic

_NOW = ("temperature", "condition", "feels_like", "humidity", "wind")
_DAY = ("condition", "range", "precip_chance", "precip", "strongest_wind")
_HOUR = ("temperature", "condition", "precip_chance")
_FROM_NOW_ON = Text("{verdict} from now on", "接下来{verdict}")


class WeatherSentences:
    def __init__(self, findings: WeatherFindings, asked: Asked, display: Display) -> None:
        self._found, self._at, self._asked, self._display = findings, findings.at, asked, display
        self._words = Phrasing(findings.at, asked.language, display.symbols)
        self._hours_asked = read_when(asked.when, findings.at.now).hours

    def paragraphs(self) -> Iterator[str]:
        words, days = self._words, self._found.days
        if len(days) > 1:
            yield words.place() + words.say(":", "：")
            yield "\n".join(f"- {self._sentence(day, self._part_asked(day))}" for day in days)
            yield self._present()
            return
        (day,) = days
        part = self._part_asked(day)
        sentence = self._sentence(day, part, place=words.place() + words.say(", ", "，"))
        yield words.say(" ", "").join(filter(None, [sentence, "" if part else self._present()]))
        if self._asked.by_the_hour:
            yield self._by_the_hour(days[day])

    def _part_asked(self, day: date) -> Period | None:
        """None stands for the whole day."""
        return part_of_day(self._found.forecast, day, self._hours_asked, self._at.zone) if self._hours_asked else None

    def _sentence(self, day: date, part: Period | None, place: str = "") -> str:
        words = self._words
        if part:
            label = f"{words.day(day)} {self._span(day, part)}"
        else:
            label = words.day(day) + (words.say(", the whole day", "全天") if self._hours_asked else "")
        is_all_today = part is None and day == self._at.today
        return words.sentence(place + label, self._described(part or self._found.days[day], is_all_today))

    def _span(self, day: date, part: Period) -> str:
        """18:00–24:00, or 18:00–06:00 next day."""
        clocks = []
        for instant in (part.start, part.end):
            clock = self._display.clock(instant)
            if instant.astimezone(self._at.zone).date() == day + timedelta(1):
                clock = "24:00" if clock == "00:00" else self._words.say(f"{clock} next day", f"次日{clock}")
            clocks.append(clock)
        return "–".join(clocks)

    def _described(self, period: Period, is_all_today: bool) -> str:
        """What was asked, then the rest."""
        words, leads, shown = self._words, list[str](), set[str]()
        for topic in (TOPICS[name] for name in self._asked.topics if name in TOPICS):
            judged, verdict = self._judged(topic, period, is_all_today)
            values = self._display.values(judged.figures)
            if verdict or words.figures(values, *topic.evidence):
                leads += [verdict, words.figures(values, *(name for name in topic.evidence if name not in shown))]
                shown.update(topic.evidence)
            else:
                leads.append(words.say("the service gives no figure for that", "所问的数据暂缺"))
        values = self._display.values(period.figures)
        if not values.get("precip"):
            shown.add("precip")  # Nobody wants to hear of 0 mm unasked.
        lead = words.say(", ", "，").join(dict.fromkeys(filter(None, leads)))
        rest = words.figures(values, *(name for name in _DAY if name not in shown))
        return words.say("; ", "；").join(filter(None, [lead, rest]))

    def _judged(self, topic: Topic, period: Period, is_all_today: bool) -> tuple[Period, str]:
        """The period that the verdict is about, and the verdict, which may be empty."""
        at, asked = self._at, self._asked
        if is_all_today and topic.looks_ahead and not asked.looks_back:
            rest = part_of_day(self._found.forecast, at.today, (at.now.hour, 24), at.zone)
            if rest and (verdict := topic.verdict(rest, False)):
                return rest, _FROM_NOW_ON.filled(verdict=verdict).say(asked.language)
        verdict = topic.verdict(period, period.end <= at.now or (is_all_today and asked.looks_back))
        return period, verdict.say(asked.language) if verdict else ""

    def _present(self) -> str:
        if not (now := self._found.now):
            return ""
        words = self._words
        return words.sentence(words.say("now", "现在"), words.figures(self._display.values(now, OF_THE_PRESENT), *_NOW))

    def _by_the_hour(self, day: Period) -> str:
        since = self._at.now.replace(minute=0, second=0, microsecond=0) if self._found.now else day.start
        lines = [
            f"- {self._display.clock(step.start)} {self._words.figures(self._display.values(step, OF_AN_HOUR), *_HOUR)}"
            for step in self._found.hours
            if since <= step.start < day.end
        ]
        return "\n".join(lines)
