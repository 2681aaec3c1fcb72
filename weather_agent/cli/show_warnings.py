"""The warnings under a forecast. They are fetched beside the weather, and never hold it up for long."""

from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text as Styled

from tools.places import Place
from tools.runtime import context, debug
from tools.runtime.deadline import detached
from tools.runtime.language import Language, Text
from tools.weather.analysis.alert_findings import AlertFindings, find_alerts
from tools.weather.errors import WeatherError
from tools.weather.services.warnings.coverage import service_for
from tools.weather.wording.alert_report import AlertReport, advice
from tools.weather.wording.credit import credit
from weather_agent.cli import terminal

_GRACE = 0.75
"""Seconds, once the weather has come."""
_LONGEST_ADVICE = 600
_NO_SOURCE = ("no_alert_source", "alerts_need_key")
_SLOW = Text("Warnings are unknown: their source was too slow.", "预警情况未知：预警来源响应太慢。")
_FAILED = Text("Warnings are unknown: their source failed.", "预警情况未知：预警来源查询失败。")
_IN_FORCE = Text("Official warnings in force now", "目前生效的官方预警")
_COLOURS = ("yellow", "yellow", "yellow", "red", "red")
"""By gravity."""


class Warnings:
    def __init__(self, city: str, language: Language) -> None:
        self._language = language
        self._lookup = detached(partial(find_alerts, city, language))

    def show(self, place: Place) -> None:
        for part in self._parts(place):
            terminal.out.print(part)

    def _parts(self, place: Place) -> list[RenderableType]:
        """None if there are no warnings, or no source of them."""
        try:
            return list(self._drawn(self._lookup.result(_patience(place))))
        except TimeoutError:
            reason = _SLOW.say(self._language)
        except WeatherError as error:
            if error.code in _NO_SOURCE:
                return []
            is_down = error.code == "alerts_unavailable"
            reason = _FAILED.say(self._language) if is_down else error.message(self._language)
        except Exception as bug:
            debug.report_bug(bug)
            reason = _FAILED.say(self._language)
        return [Styled(terminal.safe(reason), "yellow")]

    def _drawn(self, found: AlertFindings) -> Iterator[RenderableType]:
        if not found.alerts:
            return
        yield Styled("\n" + _IN_FORCE.say(self._language), "bold")
        for alert in found.alerts:
            heading = AlertReport(found).heading(alert, self._language)
            yield Styled(f"! {heading}", f"bold {_COLOURS[alert.gravity]}")
            if what_to_do := advice(alert, _LONGEST_ADVICE):
                yield Padding(Styled(what_to_do), (0, 0, 0, 2), expand=False)
        yield Styled(terminal.safe(credit(found.source, self._language)), "dim")


def _patience(place: Place) -> float:
    """Whoever had to move the US service's address, and has not moved this one's, probably cannot reach it."""
    moved, setting = context.current().settings.model_fields_set, service_for(place).address_setting
    is_out_of_reach = "nws_url" in moved and setting not in moved and setting != "qweather_host"
    return 0 if is_out_of_reach else _GRACE
