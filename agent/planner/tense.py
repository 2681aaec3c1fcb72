"""Whether a question is about this moment, the past, the future, or no particular day."""

import re

from agent.planner.question import Question
from agent.planner.vocabulary import Role
from tools.times.months import HAN_MONTH, MONTH
from tools.weather.asking.topics import Angle, Topic

_PAST_VERBS = {"rained", "snowed"}
_FUTURE_VERBS = {"will", "won't", "gonna", "会", "会不会"}
_UNDER_WAY = {"raining", "snowing", "drizzling", "pouring", "storming", "了吗", "了没", "了么"}
_FALLS = {Topic.RAIN, Topic.SNOW, Topic.STORM}
_HAS_NORMALS = {Topic.WEATHER, Topic.RAIN, Topic.SNOW, Topic.TEMPERATURE, Topic.COLD, Topic.HEAT, Topic.HIGH, Topic.LOW}
_A_MONTH_OR_SEASON = re.compile(
    rf"(?:in |during )?(?:the )?(?:{MONTH}|spring|summer|autumn|fall|winter)|(?:{HAN_MONTH})月份?|[春夏秋冬][天季]"
)


def is_about_now(question: Question) -> bool:
    """Is it raining? 下雨了吗"""
    if question.when or question.asked.angles or question.says("be", "was", "been", "will"):
        return False
    return question.says(*_UNDER_WAY) and not _FALLS.isdisjoint(question.asked.topics)


def looks_back(question: Question) -> bool:
    return (Role.PAST in question.roles or question.says(*_PAST_VERBS)) and not is_about_now(question)


def looks_ahead(question: Question) -> bool:
    return question.says(*_FUTURE_VERBS)


def is_timeless(question: Question) -> bool:
    """The average rainfall in Seattle. How cold does it get in May?"""
    if question.when and not _A_MONTH_OR_SEASON.fullmatch(question.when):
        return False
    if looks_back(question) or Angle.START in question.asked.angles or _HAS_NORMALS.isdisjoint(question.asked.topics):
        return False
    return question.says("average", "平均") or (question.says("does") and question.says("get", "ever", "how much"))
