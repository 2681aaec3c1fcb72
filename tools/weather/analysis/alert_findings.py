"""The official warnings in force for a place."""

from dataclasses import dataclass

from tools.runtime.language import Language
from tools.weather.analysis.findings import Findings
from tools.weather.errors import WeatherError
from tools.weather.forecast import Alert, Alerts
from tools.weather.locate import Located, locate
from tools.weather.services import nws, qweather
from tools.weather.services.http import ServiceError

_SEVERITIES = ("extreme", "severe", "moderate", "minor")


@dataclass(frozen=True)
class AlertFindings(Findings):
    alerts: list[Alert]
    """The gravest first. Empty means that a source was asked and has none."""


def find_alerts(city: str, language: Language) -> AlertFindings:
    at = locate(city)
    source, alerts = _fetch(at, language)
    in_force = [alert for alert in alerts if not alert.ends or alert.ends > at.now]
    return AlertFindings(at, source, sorted(in_force, key=_rank))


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
