"""The line that the services' licences want beside their data."""

from tools.runtime.language import Language, Text
from tools.weather.forecast import Source

_CREDIT = Text("Weather data by {name} ({links})", "天气数据来自 {name} ({links})")


def credit(source: Source, language: Language) -> str:
    links = " · ".join(filter(None, (source.url, source.licence)))
    return _CREDIT.say(language, name=source.name, links=links)
