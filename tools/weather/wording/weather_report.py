"""The weather, for a UI and for a model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from tools.runtime.language import Language, Text
from tools.runtime.settings import Units
from tools.weather.analysis.periods import Period
from tools.weather.analysis.verdicts import mean_temperature
from tools.weather.analysis.weather_findings import DAYS_WITH_HOURS, WeatherFindings
from tools.weather.forecast import Step
from tools.weather.wording.display import EVERY_FIGURE, OF_AN_HOUR, OF_THE_PRESENT, Display, Json
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.report import Answer, Asked, Report, compact, dated
from tools.weather.wording.weather_sentences import WeatherSentences

_OF_THE_OUTLOOK = ("condition", "high", "low", "precip", "precip_chance")
_HOUR_COLUMNS = ("time", "hours", *OF_AN_HOUR)
_ONE_DAY, _EACH_FURTHER_DAY, _A_DAY_OF_HOURS = 600, 200, 1400
"""The characters that a model may be sent."""
_DISPENSABLE = (("humidity",), ("wind_from",), ("gust",), ("sunrise", "sunset"), ("uv",), ("wind",))
"""The figures that days give up, in this order, until the result is within its budget."""
_FROM_THE_FALLBACK = Text(
    "Open-Meteo failed. This source lacks past hours, feels-like, UV, sun times and often rain chance.",
    "Open-Meteo 不可用；此来源没有已过时段、体感、紫外线和日出日落，多数地区也没有降水概率。",
)
_REST_OF_TODAY = Text("Today's figures cover only the hours still to come.", "今天的数据只含剩余时段。")


@dataclass(frozen=True)
class WeatherReport(Report[WeatherFindings]):
    kind = "weather"
    units: Units
    hourly: bool = False
    """Whether the model is sent the hours too."""

    def display(self, language: Language) -> Display:
        return Display(self.units, self.findings.at.zone, language)

    def caveats(self) -> Iterator[Text]:
        found = self.findings
        if found.is_from_the_fallback:
            yield _FROM_THE_FALLBACK
        if found.forecast.lacks_the_past and found.at.today in found.days:
            yield _REST_OF_TODAY

    def details(self) -> Json:
        found, display = self.findings, self.display("en")

        def days(periods: dict[date, Period], names: Iterable[str]) -> list[Json]:
            return [{"date": day.isoformat(), **display.values(each.figures, names)} for day, each in periods.items()]

        return {
            "units": display.symbols,
            "now": display.values(found.now, OF_THE_PRESENT) if found.now else None,
            "days": days(found.days, EVERY_FIGURE),
            "ahead": days(found.ahead, _OF_THE_OUTLOOK),
            "hours": [dict(_hour(step, display)) for step in found.hours],
        }

    def details_for_model(self, language: Language) -> Json:
        found, display = self.findings, self.display(language)
        other_units = {"wind_force": "级" if language == "zh" else "Bft", "humidity,precip_chance": "%"}
        return {
            "units": display.symbols | other_units,
            **(display.values(found.now, OF_THE_PRESENT) if found.now else {}),
            "days": [dated(day, language) | display.values(period.figures) for day, period in found.days.items()],
        }

    def for_model(self, language: Language) -> Json:
        result = super().for_model(language)
        budget = _ONE_DAY + _EACH_FURTHER_DAY * (len(result["days"]) - 1)
        if self.hourly:
            self._add_hours(result, self.display(language))
            budget += _A_DAY_OF_HOURS * min(len(result["days"]), DAYS_WITH_HOURS)
        _fit(result, budget)
        return result

    def paragraphs(self, asked: Asked) -> Iterable[str]:
        return WeatherSentences(self.findings, asked, self.display(asked.language)).paragraphs()

    def answer(self, asked: Asked) -> Answer:
        answer = super().answer(asked)
        first, *others = self.findings.days.values()
        if not others and (mean := mean_temperature(first.figures)) is not None:
            answer["place"] = Phrasing(self.findings.at, asked.language).place()
            answer["mean_celsius"] = mean
        return answer

    def _add_hours(self, result: Json, display: Display) -> None:
        """As rows, which costs half as much as objects."""
        found = self.findings
        rows = {step: display.values(step, OF_AN_HOUR) | {"time": display.clock(step.start)} for step in found.hours}
        if any(step.hours > 1 for step in rows):
            rows = {step: row | {"hours": step.hours} for step, row in rows.items()}
        columns = [column for column in _HOUR_COLUMNS if any(column in row for row in rows.values())]
        for period, day in zip(found.days.values(), result["days"][:DAYS_WITH_HOURS], strict=False):
            its_rows = (row for step, row in rows.items() if period.start <= step.start < period.end)
            day["hours"] = [[row.get(column) for column in columns] for row in its_rows]
        result["hour_columns"] = columns


@lru_cache(4096)  # A forecast's hours are most of each artifact that is made from it.
def _hour(step: Step, display: Display) -> Json:
    time = step.start.astimezone(display.zone).isoformat(timespec="minutes")
    length = {"hours": step.hours} if step.hours > 1 else {}
    return {"time": time, **display.values(step, OF_AN_HOUR), **length}


def _fit(result: Json, budget: int) -> None:
    for names in _DISPENSABLE:
        if len(compact(result)) <= budget:
            return
        for day in result["days"]:
            for name in names:
                day.pop(name, None)
