"""Official warnings, for a UI, for a model and in sentences."""

from collections.abc import Iterator
from datetime import datetime

from tools.weather.analysis.alert_findings import AlertFindings
from tools.weather.forecast import Alert
from tools.weather.wording.display import Json
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.report import Asked, Report

_LONGEST_TEXT = 400


class AlertReport(Report[AlertFindings]):
    kind = "alerts"

    def details(self) -> Json:
        return {"alerts": list(map(self._described, self.findings.alerts))}

    def paragraphs(self, asked: Asked) -> Iterator[str]:
        words = Phrasing(self.findings.at, asked.language)
        place = words.place()
        if not self.findings.alerts:
            yield words.say(f"No official warnings are in force now for {place}.", f"{place}目前没有生效的官方预警。")
            return
        yield words.say(f"Warnings in force now for {place}:", f"{place}目前生效的预警：")
        lines = []
        for alert in self.findings.alerts:
            ends = self._local(alert.ends)
            lines.append(f"- {alert.event}" + (words.say(f" (until {ends})", f"（至 {ends}）") if ends else ""))
        yield "\n".join(lines)

    def _described(self, alert: Alert) -> dict[str, str]:
        text = " ".join((alert.text or "").split())
        described = alert._asdict() | {
            "starts": self._local(alert.starts),
            "ends": self._local(alert.ends),
            "text": text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…",
        }
        return {name: value for name, value in described.items() if value}

    def _local(self, instant: datetime | None) -> str | None:
        return f"{instant.astimezone(self.findings.at.zone):%Y-%m-%d %H:%M}" if instant else None
