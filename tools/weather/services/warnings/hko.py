"""Warnings from the Hong Kong Observatory."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from tools.places import Place
from tools.runtime import context
from tools.runtime.language import Language, Text
from tools.weather.alert import Alert, Alerts
from tools.weather.forecast import Source
from tools.weather.services.http import Service, ServiceError

_NAME = Text("Hong Kong Observatory", "香港天文台")
SOURCE = Source(_NAME.en, "https://www.hko.gov.hk/")
_SERVICE = Service(_NAME.en, seconds=7)
_SEVERITY_OF = {
    "TC1": "minor",
    **dict.fromkeys(("TC3", "WRAINA"), "moderate"),
    **dict.fromkeys(("TC8NE", "TC8NW", "TC8SE", "TC8SW", "WRAINR"), "severe"),
    **dict.fromkeys(("TC9", "TC10", "WRAINB"), "extreme"),
}
"""The Observatory gives none. This follows the steps of its typhoon and rainstorm signals."""


def alerts(place: Place, language: Language) -> Alerts:
    in_force = _get("warnsum", language, partial(_in_force, language=language))
    texts: dict[str | None, str] = {}
    if in_force:
        with suppress(ServiceError):  # A warning without its text is still a warning.
            texts = _get("warningInfo", language, _texts)
    return Alerts(SOURCE, [alert.model_copy(update={"text": texts.get(alert.series)}) for alert in in_force])


def _get[T](data_type: str, language: Language, parse: Callable[[Any], T]) -> T:
    url = f"{context.current().settings.hko_url}/weatherAPI/opendata/weather.php"
    return _SERVICE.get(url, {"dataType": data_type, "lang": "sc" if language == "zh" else "en"}, parse)


def _in_force(body: dict[str, Any], language: Language) -> list[Alert]:
    return [
        Alert(
            event=_event(item["name"], item.get("type"), language),
            severity=_SEVERITY_OF.get(item["code"]),
            sender=_NAME.say(language),
            starts=item.get("issueTime"),
            ends=item.get("expireTime"),
            series=kind,
        )
        for kind, item in body.items()
        if "CANCEL" not in (item.get("actionCode"), item["code"])
    ]


def _event(name: str, signal: str | None, language: Language) -> str:
    if not signal or name in signal:
        return signal or name
    return Text("{name}: {signal}", "{name}：{signal}").say(language, name=name, signal=signal)


def _texts(body: dict[str, Any]) -> dict[str | None, str]:
    """What to do is part of each."""
    return {item["warningStatementCode"]: "\n".join(item.get("contents") or []) for item in body.get("details", [])}
