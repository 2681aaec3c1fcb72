"""The air, for a UI, for a model and in sentences."""

from collections.abc import Iterator
from typing import Any

from tools.runtime.language import Language, Text
from tools.weather.analysis.air_figures import AirFigures, amount, grade
from tools.weather.analysis.air_findings import AirFindings, Stretch
from tools.weather.wording.air_sentences import AirSentences
from tools.weather.wording.air_words import AMOUNTS, CHINAS_LEVELS, NAMES, US_LEVELS
from tools.weather.wording.display import Json
from tools.weather.wording.outside_text import literal, one_line
from tools.weather.wording.report import Report, dated

_US_SCALE = Text("US AQI (0-500), modelled", "美国 AQI（0-500）模型值，不是中国国标 AQI")
_CHINAS_SCALE = Text(
    "China's AQI (HJ 633-2026), modelled, not the official figure", "中国 AQI（HJ 633-2026）模型值，非官方数据"
)
_BOTH_SCALES = Text(
    "level: US AQI; china_*: HJ 633-2026; modelled, not official",
    "level 为美国 AQI；china_* 按 HJ 633-2026；模型值，非官方数据",
)
_POLLEN_SCALE = Text("Pollen in grains/m³, modelled", "花粉模型值，单位为粒/m³")
_UNREAD = Text('There is no figure or verdict for "{words}" itself.', "没有专门针对“{words}”的数据或结论。")
_MOST_ROWS = 7


class AirReport(Report[AirFindings]):
    kind = "air"

    def details(self) -> Json:
        found = self.findings
        return {
            "scale": (_US_SCALE if found.has_index else _POLLEN_SCALE)._asdict(),
            **({"china_scale": _CHINAS_SCALE._asdict()} if self._has_chinas_index() else {}),
            "now": self._values(found.now, None) if found.now else None,
            "days": [{"date": each.span.first.isoformat(), **self._row(each, None)} for each in found.stretches],
        }

    def details_for_model(self, language: Language) -> Json:
        found = self.findings
        scale = _BOTH_SCALES if self._has_chinas_index() else _US_SCALE if found.has_index else _POLLEN_SCALE
        rows = [dated(each.span.first, language) | self._row(each, language) for each in self._shown()]
        return {
            "scale": scale.say(language),
            "units": self._units(),
            **(self._values(found.now, language) if found.now else {}),
            **self._whole_period(),
            "days": rows,
        }

    def sentences(self, language: Language) -> Iterator[str]:
        return AirSentences(self.findings, language).summary()

    def listing(self, language: Language) -> list[str]:
        stretches = self.findings.stretches
        return (
            list(map(AirSentences(self.findings, language).line, stretches)) if 1 < len(stretches) <= _MOST_ROWS else []
        )

    def caveats(self) -> Iterator[Text]:
        if self.findings.unread:
            yield _UNREAD.filled(words=literal(one_line(", ".join(self.findings.unread))))

    def _has_chinas_index(self) -> bool:
        return self.findings.has_index and any(each.figures.china for each in self.findings.stretches)

    def _shown(self) -> list[Stretch]:
        found = self.findings
        if len(found.stretches) <= _MOST_ROWS:
            return found.stretches
        ranked = found.best_first(found.stretches, found.quantity)
        return [ranked[0], ranked[-1]]

    def _whole_period(self) -> Json:
        found = self.findings
        if len(found.stretches) <= _MOST_ROWS:
            return {}
        dates = [each.span.first for each in found.stretches]
        period: Json = {"first": str(min(dates)), "last": str(max(dates)), "days": "only the best, then the worst"}
        if found.has_index:
            period["mean_china_aqi" if found.is_on_chinas_scale else "mean_us_aqi"] = found.mean_index
        return {"period": period}

    def _units(self) -> Json:
        found = self.findings
        units = {"pm2_5,pm10": "μg/m³", "days": "highest us_aqi, mean pm"} if found.has_index else {}
        if any(each.figures.pollen for each in found.stretches):
            units["pollen"] = "highest grains/m³"
        if any(each.figures.dust is not None for each in found.stretches):
            units["dust"] = "highest μg/m³"
        return units

    def _row(self, stretch: Stretch, language: Language | None) -> Json:
        hours = stretch.span.hours
        clocks = {"hours": "–".join(f"{hour if hour == 24 else hour % 24:02}:00" for hour in hours)} if hours else {}
        return clocks | self._values(stretch.figures, language)

    def _values(self, figures: AirFigures, language: Language | None) -> Json:
        """With no language, words are given in both."""

        def said(text: Text) -> Any:
            return text.say(language) if language else text._asdict()

        values: Json = {}
        if self.findings.has_index and figures.us_aqi is not None:
            values |= {"us_aqi": figures.us_aqi, "level": said(US_LEVELS[grade(figures.us_aqi)].name)}
            values |= {name: round(mean, 1) for name, mean in figures.particles.items()}
        if self.findings.has_index and (china := figures.china):
            values |= {"china_aqi": china.value, "china_level": said(CHINAS_LEVELS[grade(china.value)].name)}
            if china.leading:
                values["china_leading"] = [said(NAMES[name]) for name in china.leading]
        if figures.pollen:
            values["pollen"] = {name.removesuffix("_pollen"): count for name, count in figures.pollen.items() if count}
            values["pollen_level"] = said(AMOUNTS[max(amount(*each) for each in figures.pollen.items())])
        if figures.dust is not None:
            values |= {"dust": figures.dust, "dust_level": said(AMOUNTS[amount("dust", figures.dust)])}
        return values
