"""What a call's `about` asks of the air."""

import re
import unicodedata
from enum import Enum

from tools.places.folding import simplify


class AirTopic(Enum):
    """With the words for each, in the order in which they are answered."""

    BEST_DAY = r"\b(?:best|cleanest|worst|which)[ _]days?\b|哪一?天|最好|最差"
    MASK = r"mask|\b(?:k?n95|ffp2)|口罩"
    EXERCISE = (
        r"\b(?:exercis|run|jog|cycl|bik|walk|hik|sport|work ?out|outdoor|outside)"
        "|运动|锻炼|跑|骑|散步|户外|晨练|爬山"
    )
    WINDOWS = r"window|ventilat|窗|通风"
    POLLEN = r"pollen|hay ?fever|allerg|\b(?:alder|birch|grass|mugwort|olive|ragweed)|花粉|过敏"
    DUST = r"\b(?:dust|sand|sahara|calima)|沙尘|扬沙|浮尘|灰尘"
    AIR = r"\b(?:air|aqi|pm ?(?:2|10)|smog|haz[ey]|pollut|health|particle)|空气|霾|污染|健康"


VERDICTS = (AirTopic.MASK, AirTopic.EXERCISE, AirTopic.WINDOWS)


def topics_in(about: str) -> list[AirTopic]:
    words = simplify(unicodedata.normalize("NFKC", about)).lower()
    return [topic for topic in AirTopic if re.search(topic.value, words)]


def unread_in(about: str) -> list[str]:
    """The items of the list that name no topic."""
    return [item.strip() for item in re.split("[,，、;；]", about) if item.strip() and not topics_in(item)]
