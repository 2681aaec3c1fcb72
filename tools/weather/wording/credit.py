"""The line that the services' licences want beside their data."""

from typing import Any

from tools.runtime.language import Language, Text

_CREDIT = Text("Weather data by {name} ({links})", "天气数据来自 {name} ({links})")


def credit(source: dict[str, Any], language: Language) -> str:
    return _CREDIT.say(
        language, name=source["name"], links=" · ".join(filter(None, (source["url"], source["licence"])))
    )
