"""What every kind of result shares. A kind is a subclass of `Report`, and nothing else needs to know of it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NotRequired, TypedDict

from tools.runtime.language import Language, Text
from tools.times.when import WEEKDAYS
from tools.weather.analysis.findings import Findings
from tools.weather.wording.display import Json
from tools.weather.wording.outside_text import literal
from tools.weather.wording.phrasing import Phrasing

_CAPITAL = Text("{area} is a large area; this is its capital.", "{area}范围较大，这里是其首府。")
_MAIN_CITY = Text("{area} is a large area; this is its main city.", "{area}范围较大，这里是其主要城市。")
_RESPELT = Text('"{typed}" was not found, and is taken as {name}.', "找不到“{typed}”，按{name}查询。")
_CUT_SHORT = Text("No data is given for {first} to {last}.", "{first} 至 {last} 没有数据。")


class Answer(TypedDict):
    """For a caller that cannot word one itself."""

    text: str
    place: NotRequired[str]
    measures: NotRequired[dict[str, float]]
    """By topic, how much of it there is. Places are compared by these."""


@dataclass(frozen=True)
class Report[F: Findings](ABC):
    kind: ClassVar[str]
    findings: F

    @abstractmethod
    def sentences(self, language: Language) -> Iterable[str]:
        """The summary. The first answers the call alone; the last give way when a model's result is too long."""

    @abstractmethod
    def details(self) -> Json:
        """The artifact's own keys."""

    def details_for_model(self, language: Language) -> Json:
        return self.details()

    def listing(self, language: Language) -> Iterable[str]:
        """The lines of a list that follows the summary in the planner's answer."""
        return ()

    def measures(self) -> dict[str, float]:
        return {}

    def caveats(self) -> Iterable[Text]:
        return ()

    def fitted(self, result: Json, sentences: list[str]) -> Json:
        """The result for a model, cut to size."""
        return result

    def artifact(self, sentences: Sequence[str]) -> Json:
        at, place = self.findings.at, self.findings.at.place
        return {
            "kind": self.kind,
            "summary": summary_of(sentences),
            "place": {
                "en": self._place_names("en"),
                "zh": self._place_names("zh"),
                "latitude": place.latitude,
                "longitude": place.longitude,
                "timezone": place.timezone,
                **({} if place.elevation is None else {"elevation": place.elevation}),
            },
            "local_time": at.now.isoformat(timespec="minutes"),
            "notes": [note._asdict() for note in self.notes()],
            "source": self.findings.source._asdict(),
            **self.details(),
        }

    def for_model(self, sentences: list[str], language: Language) -> Json:
        """In few characters. The language is that of all but the summary."""
        source, note = self.findings.source, self._note(language)
        result = {
            "summary": summary_of(sentences),
            "place": ", ".join(self._place_names(language)),
            "local_time": f"{self.findings.at.now:%Y-%m-%d %H:%M}",
            **({"note": note} if note else {}),
            **self.details_for_model(language),
            "source": f"{source.name} ({source.licence})" if source.licence else source.name,
        }
        return self.fitted(result, sentences)

    def answer(self, sentences: Sequence[str], language: Language) -> Answer:
        lines = "\n".join(f"- {line}" for line in self.listing(language))
        text = "\n\n".join(filter(None, [summary_of(sentences), lines, self._note(language)]))
        return Answer(text=text, place=Phrasing(self.findings.at, language).place(), measures=self.measures())

    def notes(self) -> Iterator[Text]:
        place, lacking = self.findings.at.place, self.findings.lacking
        if place.stands_for:
            yield (_CAPITAL if place.is_capital else _MAIN_CITY).filled(area=place.stands_for)
        if typed := self.findings.at.misspelt_as:
            yield _RESPELT.filled(typed=literal(typed), name=place.names)
        yield from self.caveats()
        if lacking:
            yield _CUT_SHORT.filled(first=lacking[0], last=lacking[-1])

    def _note(self, language: Language) -> str:
        return summary_of([note.say(language) for note in self.notes()])

    def _place_names(self, language: Language) -> list[str]:
        place = self.findings.at.place
        return [place.names.say(language), *place.areas(language)]


def summary_of(sentences: Sequence[str]) -> str:
    return " ".join(sentences).replace("。 ", "。")


def dated(day: date, language: Language) -> Json:
    """How a day begins for a model, which cannot work out a weekday."""
    return {"date": day.isoformat(), "weekday": WEEKDAYS[day.weekday()].say(language)}


def compact(result: Json) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":"))
