"""The weather, for a UI and for a model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from statistics import fmean

from tools.runtime.language import Language, Text
from tools.runtime.settings import ToolSettings, Units, WindUnit
from tools.weather.analysis.climate_findings import ClimateFindings
from tools.weather.analysis.periods import Period
from tools.weather.analysis.rankings import MEASURES, ranked_by
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Wetness, wetness
from tools.weather.analysis.weather_findings import DAYS_WITH_HOURS, WeatherFindings
from tools.weather.asking.topics import Angle, Topic
from tools.weather.forecast import Step
from tools.weather.wording import sizing
from tools.weather.wording.climate_report import ClimateReport
from tools.weather.wording.display import EVERY_FIGURE, OF_AN_HOUR, OF_THE_PRESENT, Display, Json
from tools.weather.wording.report import Report, dated
from tools.weather.wording.summary import compose, listing
from tools.weather.wording.summary.quantities import QUANTITIES
from tools.weather.wording.voice import Voice

_OF_THE_OUTLOOK = ("condition", "high", "low", "precip", "precip_chance")
_HOUR_COLUMNS = ("time", "hours", *OF_AN_HOUR)
_MOST_DAYS_FOR_A_MODEL, MOST_DAYS_FOR_A_UI = 16, 31
"""Past these, there are only the totals."""
_FROM_THE_FALLBACK = Text(
    "Open-Meteo failed. This source lacks past hours, feels-like, UV, sun times and often rain chance.",
    "Open-Meteo 不可用；此来源没有已过时段、体感、紫外线和日出日落，多数地区也没有降水概率。",
)
_REST_OF_TODAY = Text("Today's figures cover only the hours still to come.", "今天的数据只含剩余时段。")


@dataclass(frozen=True)
class WeatherReport(Report[WeatherFindings]):
    kind = "weather"
    units: Units
    wind_unit: WindUnit | None = None
    hourly: bool = False
    """Whether the model is sent the hours too."""

    def voice(self, language: Language) -> Voice:
        at = self.findings.at
        return Voice(at, language, Display(self.units, at.zone, language, self.wind_unit))

    def sentences(self, language: Language) -> Iterable[str]:
        return compose.sentences(self.findings, self.voice(language))

    def listing(self, language: Language) -> Iterable[str]:
        found = self.findings
        if self.hourly or Angle.HOURLY in found.asked.angles:
            return listing.by_the_hour(self.voice(language), found.stretches[0])
        is_general = set(found.asked.topics) <= {Topic.WEATHER, Topic.TEMPERATURE}
        is_general = is_general and not (found.asked.angles or found.asked.limit)
        if is_general and len(found.stretches) == 1 and 1 < len(found.periods) <= _MOST_DAYS_FOR_A_MODEL:
            return listing.by_the_day(self.voice(language), found.stretches[0])
        return ()

    def measures(self) -> dict[str, float]:
        first = self.findings.stretches[0]
        topics = filter(None, map(ranked_by, self.findings.asked.topics or [Topic.WEATHER]))
        values = {topic.value: MEASURES[topic](first) for topic in topics}
        if (mean := first.mean_temperature) is not None:
            values |= {Topic.HEAT.value: mean, Topic.COLD.value: -mean}
        return {name: value for name, value in values.items() if value is not None}

    def caveats(self) -> Iterator[Text]:
        found = self.findings
        if found.is_from_the_fallback:
            yield _FROM_THE_FALLBACK
        at = found.at
        starts_today = (each.span.on(at.today, at.zone)[0] for each in found.stretches if at.today in each.periods)
        if found.forecast.lacks_the_past and any(start <= at.now for start in starts_today):
            yield _REST_OF_TODAY

    def details(self) -> Json:
        found, display = self.findings, self.voice("en").display
        days = [{"date": day.isoformat()} | figures for day, figures in self._days(display, MOST_DAYS_FOR_A_UI)]
        ahead = found.ahead.items()
        return {
            "units": self._units(display),
            "now": display.values(now, OF_THE_PRESENT) if (now := found.now) else None,
            "days": days,
            "totals": [_totals(each, display) for each in found.stretches if not each.is_one_day],
            "ahead": [
                {"date": day.isoformat(), **display.values(each.figures, _OF_THE_OUTLOOK)} for day, each in ahead
            ],
            "hours": [dict(_hour(step, display)) for step in found.hours] if days else [],
        }

    def details_for_model(self, language: Language) -> Json:
        found, display = self.findings, self.voice(language).display
        days = [dated(day, language) | figures for day, figures in self._days(display, _MOST_DAYS_FOR_A_MODEL)]
        result = {
            "units": self._units(display),
            **(display.values(now, OF_THE_PRESENT) if (now := found.now) else {}),
            "days": days,
            **({} if days else {"totals": [_totals(each, display) for each in found.stretches]}),
        }
        if self.hourly and days:
            self._add_hours(result, display)
        return result

    def fitted(self, result: Json, sentences: list[str]) -> Json:
        found, days = self.findings, len(result["days"])
        most = sizing.budget(
            days,
            min(days, DAYS_WITH_HOURS) if self.hourly else 0,
            len(found.asked.topics) + (0 if days else len(found.stretches) - 1),
        )
        return sizing.fitted(result, sentences, most, ends_with_the_present=compose.ends_with_the_present(found))

    @property
    def _extras(self) -> list[str]:
        """The fields that were asked for, and that a day's figures do not have anyway."""
        fields = (QUANTITIES[topic][0] for topic in self.findings.asked.topics if topic in QUANTITIES)
        return [field for field in fields if field not in EVERY_FIGURE]

    def _units(self, display: Display) -> dict[str, str]:
        has_snow = any(period.figures.snowfall is not None for _, period in self.findings.periods)
        names = [*self._extras, "snowfall"] if has_snow else self._extras
        return display.symbols | {name: display.unit(name).symbol for name in names}

    def _days(self, display: Display, most: int) -> Iterator[tuple[date, Json]]:
        if len(self.findings.periods) > most:
            return
        for stretch in self.findings.stretches:
            for day, period in stretch.periods.items():
                hours = {"from": display.clock(period.start), "until": display.clock(period.end)}
                figures = display.values(period.figures) | _means(period, self._extras, display)
                yield day, hours | figures if stretch.span.hours else figures

    def _add_hours(self, result: Json, display: Display) -> None:
        """As rows, which costs half as much as objects."""
        periods = [period for _, period in self.findings.periods[:DAYS_WITH_HOURS]]
        steps = (step for period in periods for step in period.steps if step.temperature is not None)
        rows = {step: display.values(step, OF_AN_HOUR) | {"time": display.clock(step.start)} for step in steps}
        if any(step.hours > 1 for step in rows):
            rows = {step: row | {"hours": step.hours} for step, row in rows.items()}
        columns = [column for column in _HOUR_COLUMNS if any(column in row for row in rows.values())]
        for period, day in zip(periods, result["days"], strict=False):
            its_rows = (row for step, row in rows.items() if period.start <= step.start < period.end)
            day["hours"] = [[row.get(column) for column in columns] for row in its_rows]
        result["hour_columns"] = columns


def weather_report(
    found: WeatherFindings | ClimateFindings,
    settings: ToolSettings,
    units: Units | None = None,
    *,
    hourly: bool = False,
) -> WeatherReport | ClimateReport:
    """What the call asks for wins over the settings."""
    if isinstance(found, ClimateFindings):
        return ClimateReport(found, units or settings.units)
    limit = found.asked.limit
    units = units or ("imperial" if limit and limit.is_imperial else settings.units)
    wind_unit = found.asked.wind_unit or (limit.wind_unit if limit else None) or settings.wind_unit
    return WeatherReport(found, units, wind_unit, hourly)


def _means(period: Period, fields: Iterable[str], display: Display) -> Json:
    readings = {field: [value for value, _ in period.readings(field)] for field in fields}
    return {field: display.number(field, fmean(values)) for field, values in readings.items() if values}


def _totals(stretch: Stretch, display: Display) -> Json:
    mean = stretch.mean_temperature
    return {
        "first": stretch.span.first.isoformat(),
        "last": stretch.span.last.isoformat(),
        **({} if mean is None else {"mean": display.number("temperature", mean)}),
        **display.values(stretch.whole.figures, ("high", "low", "precip", "snowfall", "gust")),
        "wet_days": sum(wetness(day) in (Wetness.WET, Wetness.PERHAPS) for day in stretch.each_day()),
    }


@lru_cache(4096)  # A forecast's hours are most of each artifact that is made from it.
def _hour(step: Step, display: Display) -> Json:
    time = step.start.astimezone(display.zone).isoformat(timespec="minutes")
    length = {"hours": step.hours} if step.hours > 1 else {}
    return {"time": time, **display.values(step, OF_AN_HOUR), **length}
