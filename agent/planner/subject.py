"""What a question asks of the weather, and whether it is about the weather at all."""

import re
from itertools import takewhile
from typing import cast

from agent.planner.sentence import Sentence
from agent.planner.vocabulary import ALL_THE_TIME, Role
from tools.runtime.language import has_han
from tools.runtime.settings import WindUnit
from tools.weather.asking.asked import Asked
from tools.weather.asking.bounds import limit_at
from tools.weather.asking.lexicon import SENSES
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_SPARE_WORDS = {False: (1, 2, 4), True: (0, 0, 2)}
"""With only a hint of weather, more unread phrases than this mean that the sentence is about something else. It goes by
whether the hint is faint, and by the number of settings."""
_SAID_OF_A_DAY = (Topic.COLD, Topic.HEAT, Topic.DRY, Topic.RAIN, Topic.FROST, Topic.SKY, Topic.WIND)
_FAINT = {Topic.WEATHER, Topic.HIGH, Topic.LOW, Topic.RECORDS, Topic.MOON, Topic.STARS, Topic.WINDOWS}
"""Their hints are words such as "outside" and "low"."""
_CLIMATE = re.compile("climate|气候")
_IS_IT_SUITABLE = ("适合", "合适", "适宜", "suitable", "good for")
_ALL_DAY = re.compile("all (?:day|night|week)|全天|整天")
_IT = ("it", "it's", "its", "it'll")


def asked_in(sentence: Sentence) -> Asked:
    meanings: list[Topic | Angle] = []
    limit, wind_unit = None, None
    for index, piece in enumerate(sentence.pieces):
        if (
            piece.role in (Role.TOPIC, Role.HINT, Role.ANGLE)
            and not _only_leads_to_the_next(sentence, index)
            and not _is_waved_off(sentence, index)
        ):
            meanings += SENSES[piece.meaning].meanings
        elif piece.role is Role.THAN:
            meanings.append(Angle.CHANGE)
        elif piece.role is Role.LIMIT and (found := limit_at(piece.plain, 0)):
            limit = found[0]
        elif piece.role is Role.WIND_UNIT:
            wind_unit = cast(WindUnit, piece.meaning)
    words = {piece.plain for piece in sentence.pieces}
    if limit and (not ALL_THE_TIME.isdisjoint(words) or any(_ALL_DAY.search(word) for word in words)):
        meanings.append(Angle.THROUGHOUT)
    if Angle.START in meanings and "day" in words:  # When is the next dry day?
        meanings = [Angle.WHICH_DAY if each is Angle.START else each for each in meanings]
    if not _has_several_parts(sentence) and set(meanings) - {Topic.WEATHER, *Angle, *ACTIVITIES}:
        meanings = [each for each in meanings if each is not Topic.WEATHER]  # Is the weather cold, 外面冷吗
    if any(piece.plain in _IS_IT_SUITABLE for piece in sentence.pieces) and set(meanings) == {Topic.WEATHER}:
        meanings.append(Topic.OUTDOORS)  # 周六去长城天气合适吗
    asked = Asked.of(meanings, limit, wind_unit)
    if _asks_if_it_suits(sentence, asked) or set(asked.topics) <= {*ACTIVITIES, Topic.WEATHER, Topic.AIR}:
        return asked
    # In "will it rain on my run", the run is only the reason for asking.
    return Asked.of((each for each in meanings if each not in (Topic.OUTDOORS, Topic.DRIVING)), limit, wind_unit)


def is_about_weather(sentence: Sentence, asked: Asked, spare_words: int, *, settings: int) -> bool:
    """`settings` is how many of a place and a time it names."""
    roles = {piece.role for piece in sentence.pieces}
    if Role.OFF_TOPIC in roles:
        return False
    if Role.TOPIC in roles or any(_is_said_of_the_weather(sentence, index) for index in range(len(sentence.pieces))):
        return settings > 0 or Role.ASIDE not in roles
    if any(piece.role is Role.TIME and _CLIMATE.search(piece.plain) for piece in sentence.pieces):
        return True
    is_faint = _FAINT.issuperset(asked.topics) and not asked.angles
    most_spare_words = _SPARE_WORDS[is_faint][settings]
    if Role.ASIDE in roles or spare_words > most_spare_words:
        return False
    if not asked.topics:  # "Will it be above 15 in Athens?", 纽约多少华氏度
        asks_a_figure = asked.limit or (Role.UNITS in roles and Angle.AMOUNT in asked.angles)
        asks_which = Angle.MOST in asked.angles and (
            Angle.WHICH_DAY in asked.angles or {Role.WHICH, Role.TIME} <= roles
        )
        asks_which = asks_which or (Angle.WHICH_MONTH in asked.angles and Angle.MOST in asked.angles)
        has_a_unit = bool(asked.limit and asked.limit.unit.startswith("°"))
        return bool(asks_a_figure or asks_which) and settings > 0 and (has_a_unit or not spare_words)
    if set(asked.topics) <= set(ACTIVITIES):
        is_about_the_sky = (
            not {Topic.LAUNDRY, Topic.CAR_WASH, Topic.STARS}.isdisjoint(asked.topics) and Role.TIME in roles
        )
        return (is_about_the_sky or _asks_if_it_suits(sentence, asked)) and bool(
            settings or asked.angles or not spare_words
        )
    return True


def _has_several_parts(sentence: Sentence) -> bool:
    return any(piece.role in (Role.AND, Role.BREAK) for piece in sentence.pieces[:-1])


def _is_said_of_the_weather(sentence: Sentence, index: int) -> bool:
    """Whatever else the sentence holds: "will it be cold", 明天冷吗."""
    piece = sentence[index]
    if piece.role is not Role.HINT or SENSES[piece.meaning].meanings[0] not in _SAID_OF_A_DAY:
        return False
    before = list(takewhile(lambda each: each.role is Role.FILLER, reversed(sentence.pieces[:index])))
    return any(each.plain in _IT for each in before) or (
        sentence[index - len(before) - 1].role is Role.TIME and has_han(piece.text)
    )


def _asks_if_it_suits(sentence: Sentence, asked: Asked) -> bool:
    return Angle.MOST in asked.angles or any(
        each.role is Role.SUITS or each.plain in ("or", "还是") for each in sentence.pieces
    )


def _is_waved_off(sentence: Sentence, index: int) -> bool:
    """ "Forget the wind". But "will it not rain" still asks about rain."""
    word = sentence.denial(index)
    return word is not None and sentence[word].plain not in ("not", "不是", "不要", "不用", "no longer")


def _only_leads_to_the_next(sentence: Sentence, index: int) -> bool:
    """ "Storm warning" asks for no forecast, and "pack a raincoat" for no advice on clothes."""
    following = sentence[index + 2] if sentence[index + 1].plain in ("a", "an", "my") else sentence[index + 1]
    if following.role not in (Role.TOPIC, Role.HINT):
        return False
    return Topic.WARNINGS in SENSES[following.meaning].meanings or sentence[index].plain in ("pack", "wear", "穿")
