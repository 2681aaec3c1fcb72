"""The report of official warnings. An empty list means that a source was asked and has none."""

from typing import Any

from tools.runtime.language import Language
from tools.weather.errors import WeatherError
from tools.weather.forecast import Alert, Alerts
from tools.weather.locate import Located, locate
from tools.weather.services import nws, qweather
from tools.weather.services.http import ServiceError

_SEVERITIES = ("extreme", "severe", "moderate", "minor")
_LONGEST_TEXT = 400


def alerts_report(city: str, language: Language) -> dict[str, Any]:
    at = locate(city)
    source, alerts = _fetch(at, language)
    in_force = sorted((alert for alert in alerts if not alert.ends or alert.ends > at.now), key=_rank)
    return at.heading("alerts", source) | {"alerts": [_described(alert, at) for alert in in_force]}


def _fetch(at: Located, language: Language) -> Alerts:
    try:
        if at.place.country_code in nws.COUNTRIES:
            return nws.alerts(at.place)
        if at.place.country_code in qweather.COUNTRIES:
            return qweather.alerts(at.place, language)
    except ServiceError as error:
        raise WeatherError("alerts_unavailable", cause=str(error)) from None
    raise WeatherError("no_alert_source")


def _rank(alert: Alert) -> int:
    return _SEVERITIES.index(alert.severity) if alert.severity in _SEVERITIES else len(_SEVERITIES)


def _described(alert: Alert, at: Located) -> dict[str, str]:
    text = " ".join((alert.text or "").split())
    described = alert._asdict() | {
        "starts": alert.starts and f"{alert.starts.astimezone(at.zone):%Y-%m-%d %H:%M}",
        "ends": alert.ends and f"{alert.ends.astimezone(at.zone):%Y-%m-%d %H:%M}",
        "text": text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…",
    }
    return {name: value for name, value in described.items() if value}
