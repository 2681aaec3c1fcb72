"""What every kind of result shares. A kind is a subclass of `Report`, and nothing else needs to know of it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NotRequired, TypedDict

from tools.runtime.language import Language, Text
from tools.times.when import WEEKDAYS
from tools.weather.analysis.findings import Findings
from tools.weather.wording.display import Json

_CAPITAL = Text("{area} is a large area; this is its capital.", "{area}范围较大，这里是其首府。")
_MAIN_CITY = Text("{area} is a large area; this is its main city.", "{area}范围较大，这里是其主要城市。")
_CUT_SHORT = Text("No data is given for {first} to {last}.", "{first} 至 {last} 没有数据。")


@dataclass(frozen=True)
class Asked:
    """What a caller that cannot word an answer itself wants to know."""

    language: Language
    topics: list[str]
    when: str
    by_the_hour: bool
    looks_back: bool


class Answer(TypedDict):
    text: str
    place: NotRequired[str]
    mean_celsius: NotRequired[float]
    """Of a single day, by which places are compared."""


@dataclass(frozen=True)
class Report[F: Findings](ABC):
    kind: ClassVar[str]
    findings: F

    @abstractmethod
    def details(self) -> Json:
        """The artifact's own keys."""

    def details_for_model(self, language: Language) -> Json:
        return self.details()

    def sentences(self, language: Language) -> Iterable[str]:
        """The summary. The first answers the call alone; the last give way when a model's result is too long."""
        return ()

    def listing(self, language: Language) -> Iterable[str]:
        """The lines of a list that follows the summary in the planner's answer."""
        return ()

    def paragraphs(self, asked: Asked) -> Iterable[str]:
        """Only a kind that the planner asks for needs any."""
        return ()

    def caveats(self) -> Iterable[Text]:
        return ()

    def artifact(self) -> Json:
        at, place = self.findings.at, self.findings.at.place
        return {
            "kind": self.kind,
            "place": {
                "en": self._place_names("en"),
                "zh": self._place_names("zh"),
                "latitude": place.latitude,
                "longitude": place.longitude,
                "timezone": place.timezone,
            },
            "local_time": at.now.isoformat(timespec="minutes"),
            "notes": [note._asdict() for note in self.notes()],
            "source": self.findings.source._asdict(),
            **self.details(),
        }

    def for_model(self, language: Language) -> Json:
        """In one language, and in few characters."""
        source, note = self.findings.source, self._note(language)
        return {
            "place": ", ".join(self._place_names(language)),
            "local_time": f"{self.findings.at.now:%Y-%m-%d %H:%M}",
            **({"note": note} if note else {}),
            **self.details_for_model(language),
            "source": f"{source.name} ({source.licence})" if source.licence else source.name,
        }

    def answer(self, asked: Asked) -> Answer:
        paragraphs = [*self.paragraphs(asked), self._note(asked.language)]
        return Answer(text="\n\n".join(filter(None, paragraphs)))

    def notes(self) -> Iterator[Text]:
        place, lacking = self.findings.at.place, self.findings.lacking
        if place.stands_for:
            yield (_CAPITAL if place.is_capital else _MAIN_CITY).filled(area=place.stands_for)
        yield from self.caveats()
        if lacking:
            yield _CUT_SHORT.filled(first=lacking[0], last=lacking[-1])

    def _note(self, language: Language) -> str:
        return " ".join(note.say(language) for note in self.notes())

    def _place_names(self, language: Language) -> list[str]:
        place = self.findings.at.place
        return [place.names.say(language), *place.areas(language)]


def dated(day: date, language: Language) -> Json:
    """How a day begins for a model, which cannot work out a weekday."""
    return {"date": day.isoformat(), "weekday": WEEKDAYS[day.weekday()].say(language)}


def compact(result: Json) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":"))
