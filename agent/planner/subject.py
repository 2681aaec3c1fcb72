"""What a question asks of the weather, and whether it is about the weather at all."""

from typing import cast

from agent.planner.sentence import Sentence
from agent.planner.vocabulary import Role
from tools.runtime.settings import WindUnit
from tools.weather.asking.asked import Asked
from tools.weather.asking.lexicon import SENSES
from tools.weather.asking.bounds import limit_at
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_SPARE_WORDS, _SPARE_WORDS_WITH_A_SETTING = 1, 2
"""With only a hint of weather, more unread words than this mean that the sentence is about something else."""


def asked_in(sentence: Sentence) -> Asked:
    meanings: list[Topic | Angle] = []
    limit, wind_unit = None, None
    for index, piece in enumerate(sentence.pieces):
        if piece.role in (Role.TOPIC, Role.HINT, Role.ANGLE) and not _only_names_a_warning(sentence, index):
            meanings += SENSES[piece.meaning].meanings
        elif piece.role is Role.THAN:
            meanings.append(Angle.CHANGE)
        elif piece.role is Role.LIMIT and (found := limit_at(piece.plain, 0)):
            limit = found[0]
        elif piece.role is Role.WIND_UNIT:
            wind_unit = cast(WindUnit, piece.meaning)
    asked = Asked.of(meanings, limit, wind_unit)
    if _asks_if_it_suits(sentence, asked) or set(asked.topics) <= {*ACTIVITIES, Topic.WEATHER, Topic.AIR}:
        return asked
    # In "will it rain on my run", the run is only the reason for asking.
    return Asked.of((each for each in meanings if each not in ACTIVITIES), limit, wind_unit)


def is_about_weather(sentence: Sentence, asked: Asked, spare_words: int, *, has_setting: bool) -> bool:
    """The setting is a place or a time."""
    roles = {piece.role for piece in sentence.pieces}
    if Role.OFF_TOPIC in roles:
        return False
    if Role.TOPIC in roles:
        return has_setting or Role.ASIDE not in roles
    if Role.ASIDE in roles or spare_words > (_SPARE_WORDS_WITH_A_SETTING if has_setting else _SPARE_WORDS):
        return False
    if not asked.topics:  # "Will it be above 15 in Athens?", 纽约多少华氏度
        asks_a_figure = asked.limit or (Role.UNITS in roles and Angle.AMOUNT in asked.angles)
        return bool(asks_a_figure) and has_setting and not spare_words
    if set(asked.topics) <= set(ACTIVITIES):
        return _asks_if_it_suits(sentence, asked) and (has_setting or bool(asked.angles) or not spare_words)
    return True


def _asks_if_it_suits(sentence: Sentence, asked: Asked) -> bool:
    return Angle.MOST in asked.angles or any(piece.role is Role.SUITS for piece in sentence.pieces)


def _only_names_a_warning(sentence: Sentence, index: int) -> bool:
    """ "Storm warning" asks for no forecast."""
    following = sentence[index + 1]
    return following.role in (Role.TOPIC, Role.HINT) and Topic.WARNINGS in SENSES[following.meaning].meanings
