"""Official warnings, for a UI, for a model and in sentences."""

from collections.abc import Iterator
from datetime import datetime

from tools.runtime.language import Language, Text
from tools.weather.alert import Alert
from tools.weather.analysis.alert_findings import AlertFindings
from tools.weather.wording.display import Json
from tools.weather.wording.outside_text import cut_to, literal, one_line
from tools.weather.wording.phrasing import Phrasing
from tools.weather.wording.report import Report

_LEVELS = (
    Text("severity not given", "未注明级别"),
    Text("minor", "级别：一般"),
    Text("moderate", "级别：较重"),
    Text("severe", "级别：严重"),
    Text("extreme", "级别：特别严重"),
)
"""By gravity."""
_LONGEST_NAME, _LONGEST_FOR_A_UI, _LONGEST_ADVICE = 160, 4000, 1500
_TEXT_BESIDE_AN_INSTRUCTION, _PROSE_OF_ONE, _PROSE_OF_ALL = 400, 2000, 3200
_NAMED_IN_THE_SUMMARY, _WITH_PROSE, _FOR_A_MODEL = 3, 5, 10


class AlertReport(Report[AlertFindings]):
    kind = "alerts"

    def details(self) -> Json:
        def whole(alert: Alert) -> Json:
            level = {"level": _LEVELS[alert.gravity]._asdict()}
            return self._facts(alert) | level | _prose(alert, _LONGEST_FOR_A_UI, _LONGEST_FOR_A_UI)

        return {"alerts": list(map(whole, self.findings.alerts))}

    def details_for_model(self, language: Language) -> Json:
        """The gravest share the room for prose, and the mildest of very many are only counted."""
        alerts = self.findings.alerts
        gravest, others = alerts[:_WITH_PROSE], alerts[_WITH_PROSE:_FOR_A_MODEL]
        room = min(_PROSE_OF_ONE, _PROSE_OF_ALL // max(len(gravest), 1))
        described = [self._facts(alert) | _prose_within(room, alert) for alert in gravest]
        left_out = {"more_alerts": len(alerts) - _FOR_A_MODEL} if len(alerts) > _FOR_A_MODEL else {}
        return {"alerts": [*described, *map(self._facts, others)], **left_out}

    def sentences(self, language: Language) -> Iterator[str]:
        alerts, words = self.findings.alerts, Phrasing(self.findings.at, language)
        place = words.place()
        if not alerts:
            yield words.say(
                "No official warnings are in force for {place}.", "{place}目前没有生效的官方预警。", place=place
            )
            return
        named = [literal(self.heading(alert, language)) for alert in alerts[:_NAMED_IN_THE_SUMMARY]]
        if unnamed := len(alerts) - len(named):
            named.append(words.say("and {count} more", "另有 {count} 条", count=unnamed))
        yield words.say(
            "{place} has {count} official {warnings} in force: {named}.",
            "{place}目前有 {count} 条官方预警生效：{named}。",
            place=place,
            count=len(alerts),
            warnings="warning" if len(alerts) == 1 else "warnings",
            named=words.say("; ", "；").join(named),
        )

    def listing(self, language: Language) -> Iterator[str]:
        colon = Text(": ", "：").say(language)
        for alert in self.findings.alerts:
            yield literal(colon.join(filter(None, (self.heading(alert, language), advice(alert, _LONGEST_ADVICE)))))

    def heading(self, alert: Alert, language: Language) -> str:
        """Its name, its severity and its time."""
        at, words = self.findings.at, Phrasing(self.findings.at, language)
        facts = [_LEVELS[alert.gravity].say(language)]
        if alert.starts and alert.starts > at.now:
            facts.append(words.say("from {time}", "{time}起", time=self._moment(alert.starts, words)))
        if alert.ends:
            facts.append(words.say("until {time}", "至{time}", time=self._moment(alert.ends, words)))
        event = _name(alert.event)
        return words.say(
            "{event} ({facts})", "{event}（{facts}）", event=event, facts=words.say(", ", "，").join(facts)
        )

    def _moment(self, instant: datetime, words: Phrasing) -> str:
        local = instant.astimezone(self.findings.at.zone)
        return words.say("{clock} {day}", "{day}{clock}", clock=f"{local:%H:%M}", day=words.day(local.date()))

    def _facts(self, alert: Alert) -> Json:
        names = {"event": alert.event, "severity": alert.severity, "sender": alert.sender}
        times = {"starts": alert.starts, "ends": alert.ends}
        zone = self.findings.at.zone
        return {
            **{key: _name(name) for key, name in names.items() if name},
            **{key: f"{time.astimezone(zone):%Y-%m-%d %H:%M}" for key, time in times.items() if time},
        }


def advice(alert: Alert, length: int) -> str:
    """What to do. A service that gives no instruction has it in the text."""
    return cut_to(length, one_line(alert.instruction) or one_line(alert.text))


def _name(name: str) -> str:
    return cut_to(_LONGEST_NAME, one_line(name))


def _prose(alert: Alert, longest_text: int, longest_instruction: int) -> Json:
    prose = {
        "text": cut_to(longest_text, one_line(alert.text)),
        "instruction": cut_to(longest_instruction, one_line(alert.instruction)),
    }
    return {key: words for key, words in prose.items() if words}


def _prose_within(room: int, alert: Alert) -> Json:
    """The instruction has the first claim, on up to three quarters."""
    for_instruction = min(len(one_line(alert.instruction)), room * 3 // 4)
    for_text = min(room - for_instruction, _TEXT_BESIDE_AN_INSTRUCTION) if for_instruction else room
    return _prose(alert, for_text, for_instruction)
