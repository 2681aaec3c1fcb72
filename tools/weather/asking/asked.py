"""A tool's `about` argument, read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tools.places.folding import simplify
from tools.runtime.language import HAN
from tools.runtime.settings import WindUnit
from tools.weather.asking.bounds import Limit, limit_at
from tools.weather.asking.lexicon import SENSES, WIND_UNITS
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_TOKEN = re.compile(rf"[{HAN}]|-?\d+(?:\.\d+)?|[a-z]+(?:\d+(?:\.\d)?)?|\S")
_LONGEST_ABOUT, _MOST_TOKENS = 200, 5
_HOW_WARM = (Topic.TEMPERATURE, Topic.COLD, Topic.HEAT)
_SPEAKS_FOR = {
    Topic.SEA_TEMPERATURE: (*_HOW_WARM, Topic.HIGH, Topic.LOW),
    Topic.FEELS_LIKE: _HOW_WARM,
    Topic.DEW_POINT: (Topic.TEMPERATURE,),
    Topic.SWING: (Topic.TEMPERATURE,),
    Topic.HIGH: _HOW_WARM,
    Topic.LOW: _HOW_WARM,
    Topic.FROST: (Topic.TEMPERATURE, Topic.DRIVING),
    Topic.COLD: (Topic.TEMPERATURE,),
    Topic.HEAT: (Topic.TEMPERATURE,),
    Topic.UMBRELLA: (Topic.RAIN,),
    Topic.DRY: (Topic.RAIN, Topic.OUTDOORS),
    Topic.GUSTS: (Topic.WIND,),
    Topic.SOIL: _HOW_WARM,
    Topic.SUNRISE: (Topic.SKY,),
    Topic.SUNSET: (Topic.SKY,),
    Topic.UV: (Topic.SKY,),
    Topic.STARS: (Topic.SKY,),
    Topic.SHORTS: (Topic.CLOTHES, *_HOW_WARM),
    Topic.COAT: (Topic.CLOTHES, *_HOW_WARM),
    Topic.WINTER_CLOTHES: (Topic.CLOTHES, Topic.COAT, *_HOW_WARM),
    Topic.RECORDS: (*_HOW_WARM, Topic.HIGH, Topic.LOW, Topic.RAIN, Topic.SNOW),
    **dict.fromkeys(ACTIVITIES[1:], (Topic.OUTDOORS,)),
}
"""Beside the first, the others are no topics of their own: "how warm is the sea" does not ask about the air."""


@dataclass(frozen=True)
class Asked:
    topics: tuple[Topic, ...] = ()
    angles: frozenset[Angle] = frozenset()
    limit: Limit | None = None
    wind_unit: WindUnit | None = None

    @classmethod
    def of(cls, meanings: Iterable[Topic | Angle], limit: Limit | None, wind_unit: WindUnit | None) -> Asked:
        named = dict.fromkeys(meanings)
        topics = [each for each in named if isinstance(each, Topic)]
        if not set(_HOW_WARM).isdisjoint(topics):
            topics = [Topic.SEA_TEMPERATURE if topic is Topic.SEA else topic for topic in topics]
        spoken_for = {Topic.SEA, *(other for topic in topics for other in _SPEAKS_FOR.get(topic, ()))}
        angles = frozenset(each for each in named if isinstance(each, Angle))
        return cls(tuple(topic for topic in dict.fromkeys(topics) if topic not in spoken_for), angles, limit, wind_unit)

    def __str__(self) -> str:
        """Words that read as this again."""
        topics = () if self.topics == (Topic.WEATHER,) else self.topics
        return ", ".join(map(str, filter(None, (*topics, *sorted(self.angles), self.limit, self.wind_unit))))


@lru_cache(256)
def read_about(words: str) -> Asked:
    """Words that are not known are passed over: a model may write a whole sentence here."""
    text = simplify(unicodedata.normalize("NFKC", words[:_LONGEST_ABOUT])).lower().replace("_", " ")
    tokens, position = list(_TOKEN.finditer(text)), 0
    meanings: list[Topic | Angle] = []
    limit, wind_unit = None, None
    for index, token in enumerate(tokens):
        if token.start() < position:
            continue
        if found := limit_at(text, token.start()):
            limit, position = found
            continue
        candidates = (text[token.start() : last.end()] for last in reversed(tokens[index : index + _MOST_TOKENS]))
        if phrase := next((each for each in candidates if each in SENSES or each in WIND_UNITS), None):
            position = token.start() + len(phrase)
            meanings += SENSES[phrase].meanings if phrase in SENSES else ()
            wind_unit = WIND_UNITS.get(phrase, wind_unit)
    return Asked.of(meanings, limit, wind_unit)
