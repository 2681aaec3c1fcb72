"""Air quality, for a UI, for a model and in sentences."""

from collections.abc import Iterator

from tools.runtime.language import Language, Text
from tools.weather.analysis.air_findings import AirFigures, AirFindings
from tools.weather.wording.display import Json
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.report import Asked, Report, dated

_SCALE = Text("US AQI (0-500), modelled", "美国 AQI（0-500）模型值，不是中国国标 AQI")
_LEVELS_UP_TO = {
    50: Text("good", "优"),
    100: Text("moderate", "良"),
    150: Text("unhealthy for sensitive groups", "对敏感人群不健康"),
    200: Text("unhealthy", "不健康"),
    300: Text("very unhealthy", "非常不健康"),
    float("inf"): Text("hazardous", "危险"),
}


class AirReport(Report[AirFindings]):
    kind = "air"

    def details(self) -> Json:
        found = self.findings
        return {
            "scale": _SCALE._asdict(),
            "now": _values(found.now) if found.now else None,
            "days": [{"date": day.isoformat(), **_values(figures)} for day, figures in found.days.items()],
        }

    def details_for_model(self, language: Language) -> Json:
        found = self.findings
        return {
            "scale": _SCALE.say(language),
            "units": {"pm2_5,pm10": "μg/m³", "days": "highest us_aqi, mean pm"},
            **(_values(found.now, language) if found.now else {}),
            "days": [dated(day, language) | _values(figures, language) for day, figures in found.days.items()],
        }

    def paragraphs(self, asked: Asked) -> Iterator[str]:
        found, language = self.findings, asked.language
        words, lines = Phrasing(found.at, language), []
        if found.now:
            present = words.figures(_values(found.now, language), "us_aqi", "pm2_5", "pm10")
            lines.append(words.sentence(words.say("now", "现在"), present))
        for day, figures in found.days.items():
            peak = words.say("at its worst ", "最高 ") + words.figures(_values(figures, language), "us_aqi")
            lines.append(words.sentence(words.day(day), peak))
        yield words.say("Air quality in {place}:", "{place}的空气质量：", place=words.place())
        yield "\n".join(f"- {line}" for line in lines)
        yield words.sentence(words.say("scale", "标准"), _SCALE.say(language))


def _values(figures: AirFigures, language: Language | None = None) -> Json:
    """With no language, the level is given in both."""
    index = round(figures.us_aqi)
    level = next(level for top, level in _LEVELS_UP_TO.items() if index <= top)
    particles = {"pm2_5": figures.pm2_5, "pm10": figures.pm10}
    return {
        "us_aqi": index,
        "level": level.say(language) if language else level._asdict(),
        **{name: round(mean, 1) for name, mean in particles.items() if mean is not None},
    }
