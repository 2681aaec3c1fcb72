"""What a question asks of the weather."""

import re
from itertools import takewhile
from typing import cast

from agent.planner.sentence import Sentence
from agent.planner.vocabulary import Role
from tools.runtime.settings import WindUnit
from tools.weather.asking.asked import Asked
from tools.weather.asking.bounds import limit_at
from tools.weather.asking.lexicon import SENSES
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_ALL_THE_TIME = re.compile("stays?|remain|keep|always|都|一直|始终|保持|.*(?:all (?:day|night|week)|全天|整天).*")
_CLEARS = {Topic.RAIN, Topic.SNOW, Topic.FOG, Topic.STORM}
_ENDS_A_PART = (Role.AND, Role.BREAK)
_ONLY_A_REASON = (Topic.OUTDOORS, Topic.DRIVING)
"""In "will it rain on my run", the run is only why they ask."""


def asked_in(sentence: Sentence) -> Asked:
    meanings = [meaning for index in range(len(sentence.pieces)) for meaning in _meanings(sentence, index)]
    found = limit_at(sentence.last_of(Role.LIMIT).plain, 0)
    limit, wind_unit = found[0] if found else None, cast(WindUnit, sentence.last_of(Role.WIND_UNIT).meaning) or None

    if limit and any(_ALL_THE_TIME.fullmatch(piece.plain) for piece in sentence.pieces):
        meanings.append(Angle.THROUGHOUT)
    if sentence.says("day"):  # When is the next dry day?
        meanings = [Angle.WHICH_DAY if each is Angle.START else each for each in meanings]
    if Topic.SNOW in meanings and sentence.says("deep", "厚", "深"):
        meanings = [Topic.SNOW_DEPTH if each is Topic.SNOW else each for each in meanings]
    if not _CLEARS.isdisjoint(meanings) and sentence.says("clear", "clear up", "lift") and not sentence.says("or"):
        meanings = [*(each for each in meanings if each is not Topic.SKY), Angle.END]  # When will the fog clear?
    particular = set(meanings) - {Topic.WEATHER, *Angle, *ACTIVITIES}
    if particular and not _has_several_parts(sentence):  # Is the weather cold? 外面冷吗
        meanings = [each for each in meanings if each is not Topic.WEATHER]
    if meanings == [Topic.WEATHER] and sentence.says("适合", "合适", "适宜", "suitable", "good for"):
        meanings.append(Topic.OUTDOORS)  # 周六去长城天气合适吗

    asked = Asked.of(meanings, limit, wind_unit)
    if particular <= {Topic.AIR} or asks_if_it_suits(sentence, asked):
        return asked
    return Asked.of((each for each in meanings if each not in _ONLY_A_REASON), limit, wind_unit)


def asks_if_it_suits(sentence: Sentence, asked: Asked) -> bool:
    return Angle.MOST in asked.angles or Role.SUITS in sentence.roles or sentence.says("or", "还是")


def _meanings(sentence: Sentence, index: int) -> tuple[Topic | Angle, ...]:
    piece = sentence[index]
    if piece.role is Role.THAN:
        return (Angle.CHANGE,)
    if piece.role not in (Role.TOPIC, Role.HINT, Role.ANGLE):
        return ()
    if piece.role is not Role.TOPIC and sentence.is_background(index):
        return ()
    if _is_waved_off(sentence, index) or _only_leads_to_the_next(sentence, index) or _is_only_a_level(sentence, index):
        return ()
    return SENSES[piece.meaning].meanings


def _has_several_parts(sentence: Sentence) -> bool:
    return any(piece.role in _ENDS_A_PART for piece in sentence.pieces[:-1])


def _is_waved_off(sentence: Sentence, index: int) -> bool:
    """Forget the wind. But "will it not rain" still asks about rain."""
    word = sentence.denials.get(index)
    return word is not None and sentence[word].plain not in ("not", "不是", "不要", "不用", "no longer")


def _is_only_a_level(sentence: Sentence, index: int) -> bool:
    """In "is the UV high" and 最高风力, it is not the day's high."""
    if sentence[index].role is not Role.HINT or SENSES[sentence[index].meaning].meanings[0] not in (
        Topic.HIGH,
        Topic.LOW,
    ):
        return False
    neighbours = [
        sentence[index + 1],
        *takewhile(lambda each: each.role not in _ENDS_A_PART, reversed(sentence.pieces[:index])),
    ]
    topics = {SENSES[each.meaning].meanings[0] for each in neighbours if each.role in (Role.TOPIC, Role.HINT)}
    return bool(topics - {Topic.WEATHER, Topic.TEMPERATURE, Topic.COLD, Topic.HEAT, Topic.HIGH, Topic.LOW})


def _only_leads_to_the_next(sentence: Sentence, index: int) -> bool:
    """A "storm warning" asks for no forecast, and "pack a raincoat" for no advice on clothes."""
    following = sentence[index + 2] if sentence[index + 1].plain in ("a", "an", "my") else sentence[index + 1]
    if following.role not in (Role.TOPIC, Role.HINT):
        return False
    return Topic.WARNINGS in SENSES[following.meaning].meanings or sentence[index].plain in ("pack", "wear", "穿")
