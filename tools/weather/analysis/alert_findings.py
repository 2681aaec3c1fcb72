"""The official warnings in force for a place."""

from dataclasses import dataclass
from itertools import permutations

from tools.runtime.language import Language
from tools.weather.alert import Alert, Alerts
from tools.weather.analysis.findings import Findings
from tools.weather.errors import WeatherError
from tools.weather.locate import locate
from tools.weather.services.http import ServiceError
from tools.weather.services.warnings.coverage import service_for


@dataclass(frozen=True)
class AlertFindings(Findings):
    alerts: list[Alert]
    """The gravest first. Empty means that a source was asked and has none."""


def find_alerts(city: str, language: Language) -> AlertFindings:
    at = locate(city)
    try:
        answer = service_for(at.place).alerts(at.place, language)
    except ServiceError as error:
        raise WeatherError("alerts_unavailable", cause=str(error)) from None
    in_force = [alert for alert in _latest_versions(answer) if not alert.ends or alert.ends > at.now]
    in_force.sort(key=lambda alert: (-alert.gravity, alert.starts or at.now))
    return AlertFindings(at, answer.source, in_force)


def _latest_versions(answer: Alerts) -> list[Alert]:
    standing = [alert for alert in answer.alerts if alert.message_id not in answer.withdrawn]
    distinct = dict.fromkeys(alert.model_copy(update={"message_id": None}) for alert in standing)
    outdated = {old for old, new in permutations(distinct, 2) if _is_replaced(old, new)}
    return [alert for alert in distinct if alert not in outdated]


def _is_replaced(old: Alert, new: Alert) -> bool:
    """By a message that does not name it. A milder one may stand beside a graver one, so it never hides that."""
    is_same_event = (old.sender, old.series or old.event) == (new.sender, new.series or new.event)
    is_later = bool(old.issued and new.issued and old.issued < new.issued)
    is_for_another_time = _ends_before(old, new) or _ends_before(new, old)
    return is_same_event and is_later and not is_for_another_time and new.gravity >= old.gravity


def _ends_before(one: Alert, other: Alert) -> bool:
    return bool(one.ends and other.starts and one.ends <= other.starts)
