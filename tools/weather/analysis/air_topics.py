"""What a call's `about` asks of the air."""

import re
from enum import Enum

from tools.weather.asking.asked import Asked, read_about
from tools.weather.asking.topics import Angle, Topic


class AirTopic(Enum):
    """With what stands for each, in the order in which they are answered."""

    BEST_DAY = frozenset({Angle.MOST, Angle.WHICH_DAY})
    MASK = frozenset({Topic.MASK})
    EXERCISE = frozenset({Topic.OUTDOORS})
    WINDOWS = frozenset({Topic.WINDOWS})
    POLLEN = frozenset({Topic.POLLEN})
    DUST = frozenset({Topic.DUST})
    AIR = frozenset({Topic.AIR})


VERDICTS = (AirTopic.MASK, AirTopic.EXERCISE, AirTopic.WINDOWS)


def topics_in(about: str) -> list[AirTopic]:
    asked = read_about(about)
    return [topic for topic in AirTopic if not topic.value.isdisjoint({*asked.topics, *asked.angles})]


def unread_in(about: str) -> list[str]:
    """The items of the list that mean nothing to us."""
    items = filter(None, map(str.strip, re.split("[,，、;；]", about)))
    return [item for item in items if read_about(item) == Asked()]
