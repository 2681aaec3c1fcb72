"""The normals, for a UI and for a model."""

from collections.abc import Iterable
from dataclasses import dataclass

from tools.runtime.language import Language
from tools.runtime.settings import Units
from tools.weather.analysis.climate_findings import ClimateFindings, Usual
from tools.weather.wording import sizing
from tools.weather.wording.display import Display, Json
from tools.weather.wording.report import Report
from tools.weather.wording.summary import usual
from tools.weather.wording.voice import Voice


@dataclass(frozen=True)
class ClimateReport(Report[ClimateFindings]):
    kind = "climate"
    units: Units

    def sentences(self, language: Language) -> Iterable[str]:
        return usual.sentences(self.findings, self._voice(language))

    def listing(self, language: Language) -> Iterable[str]:
        return usual.month_by_month(self.findings, self._voice(language))

    def measures(self) -> dict[str, float]:
        first = self.findings.usual[0]
        return {"heat": first.mean, "cold": -first.mean, "rain": first.precip, "dry": -first.precip}

    def details(self) -> Json:
        display = self._voice("en").display
        return {
            "units": {name: display.unit(name).symbol for name in ("temperature", "precip")},
            "normals": [normals(each, display) for each in self.findings.months or self.findings.usual],
        }

    def details_for_model(self, language: Language) -> Json:
        """The months go as rows, which costs a third as much."""
        display = self._voice(language).display
        result = self.details() | {"normals": [normals(each, display) for each in self.findings.usual]}
        if months := [normals(each, display) for each in self.findings.months]:
            result["month,low,high,precip"] = [
                [int(each["first"][:2]), each["low"], each["high"], round(each["precip"])] for each in months
            ]
        return result

    def fitted(self, result: Json, sentences: list[str]) -> Json:
        return sizing.shortened(result, sentences, sizing.budget(0, 0, len(self.findings.usual)))

    def _voice(self, language: Language) -> Voice:
        at = self.findings.at
        return Voice(at, language, Display(self.units, at.zone, language))


def normals(usual: Usual, display: Display) -> Json:
    figures = {name: getattr(usual, name) for name in ("high", "low", "precip", "snowfall")}
    return {
        "first": f"{usual.span.first:%m-%d}",
        "last": f"{usual.span.last:%m-%d}",
        **{name: display.number(name, value) for name, value in figures.items() if value is not None},
        "wet_days": round(usual.wet_days, 1),
    }
