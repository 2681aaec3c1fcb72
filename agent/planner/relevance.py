"""Whether a sentence is a weather question, a piece of one, or about something else."""

import re
from itertools import takewhile

from agent.planner.leftovers import Leftovers
from agent.planner.sentence import Sentence
from agent.planner.subject import asks_if_it_suits
from agent.planner.vocabulary import OPENING_WORDS, OTHER_QUESTIONS, Role
from tools.runtime.language import has_han
from tools.weather.asking.asked import Asked
from tools.weather.asking.lexicon import SENSES
from tools.weather.asking.topics import ACTIVITIES, Angle, Topic

_MOST_UNREAD, _MOST_UNREAD_IF_FAINT = (1, 2, 4), (0, 0, 2)
"""Beside a mere hint of weather, by how many of a place and a time the sentence names."""
_FAINT = {Topic.WEATHER, Topic.HIGH, Topic.LOW, Topic.RECORDS, Topic.MOON, Topic.STARS, Topic.WINDOWS}
"""Their hints are words such as "outside" and "low"."""
_SAID_OF_A_DAY = (Topic.COLD, Topic.HEAT, Topic.DRY, Topic.RAIN, Topic.FROST, Topic.SKY, Topic.WIND)
_HANG_ON_THE_WEATHER = {Topic.LAUNDRY, Topic.CAR_WASH, Topic.STARS}
_IT = ("it", "it's", "its", "it'll")
_CLIMATE = re.compile("climate|气候")
_PARTS = (Role.TIME, Role.HERE, Role.UNITS, Role.LANGUAGE, Role.WHICH)


def is_about_weather(sentence: Sentence, asked: Asked, left: Leftovers, *, names_a_place: bool) -> bool:
    roles = sentence.roles
    settings = (names_a_place or Role.HERE in roles) + (Role.TIME in roles)
    has_an_aside = any(
        piece.role is Role.ASIDE and not sentence.is_background(index) for index, piece in enumerate(sentence.pieces)
    )
    if Role.OFF_TOPIC in roles:
        return False
    if any(_is_sure(sentence, index) for index in range(len(sentence.pieces))):
        return settings > 0 or not has_an_aside

    unread = len(left.unread) if settings else left.pieces
    is_faint = _FAINT.issuperset(asked.topics) and not asked.angles
    if has_an_aside or unread > (_MOST_UNREAD_IF_FAINT if is_faint else _MOST_UNREAD)[settings]:
        return False
    if not asked.topics:
        is_in_degrees = asked.limit is not None and asked.limit.unit.startswith("°")
        return settings > 0 and (is_in_degrees or (not unread and _needs_no_topic(sentence, asked)))
    if not set(ACTIVITIES).issuperset(asked.topics):
        return True
    if Role.TIME in roles and not _HANG_ON_THE_WEATHER.isdisjoint(asked.topics):
        return True
    return asks_if_it_suits(sentence, asked) and bool(settings or asked.angles or not unread)


def is_fragment(sentence: Sentence, asked: Asked, left: Leftovers, *, names_a_place: bool, tells_home: bool) -> bool:
    """Nothing but a place, a time, a preference or "until when", as a follow-up is."""
    roles = sentence.roles
    # A preference or a "what about" is plain enough to bear a word or two: I only understand Fahrenheit.
    spare = 2 if tells_home or not roles.isdisjoint({Role.AGAIN, Role.UNITS}) else 0
    if not roles.isdisjoint({Role.OFF_TOPIC, Role.ASIDE}) or left.pieces > len(left.possible_times) + spare:
        return False
    if names_a_place:
        asks_something_else = Role.ANGLE in roles or sentence.says(*OTHER_QUESTIONS)
        return Role.AGAIN in roles or not asks_something_else
    return bool(left.possible_times) or asked != Asked() or not roles.isdisjoint(_PARTS)


def can_open(sentence: Sentence) -> bool:
    """Whether a fragment would do for a first question: "how is Paris tomorrow"."""
    return all(piece.plain in OPENING_WORDS for piece in sentence.pieces if piece.role is Role.FILLER)


def _is_sure(sentence: Sentence, index: int) -> bool:
    """A word for the weather, or a hint that is said of a day: "will it be cold", 明天冷吗."""
    piece = sentence[index]
    if piece.role is Role.TIME:
        return bool(_CLIMATE.search(piece.plain))
    if piece.role is not Role.HINT or SENSES[piece.meaning].meanings[0] not in _SAID_OF_A_DAY:
        return piece.role is Role.TOPIC
    fillers = list(takewhile(lambda each: each.role is Role.FILLER, reversed(sentence.pieces[:index])))
    follows_a_time = sentence[index - len(fillers) - 1].role is Role.TIME
    return any(each.plain in _IT for each in fillers) or (follows_a_time and has_han(piece.text))


def _needs_no_topic(sentence: Sentence, asked: Asked) -> bool:
    """Will it be above 15 in Athens? 纽约多少华氏度. Which day is best in Rome?"""
    if asked.limit or (Role.UNITS in sentence.roles and Angle.AMOUNT in asked.angles):
        return True
    asks_which = {Role.WHICH, Role.TIME} <= sentence.roles
    return Angle.MOST in asked.angles and (asks_which or bool({Angle.WHICH_DAY, Angle.WHICH_MONTH} & asked.angles))
