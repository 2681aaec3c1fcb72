"""Weeks, their parts and their days. A week begins on Monday."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from tools.times.period import Span
from tools.times.rules import Found, Kind, Rule, Synonym
from tools.times.viewpoint import HAN_SHIFT, SHIFT, Viewpoint, one_day, shift_of

_NAMES = (
    "mon(?:days?)?",
    "tue(?:sdays?|s)?",
    "wed(?:nesdays?|s)?",
    "thu(?:rsdays?|rs?)?",
    "fri(?:days?)?",
    "sat(?:urdays?)?",
    "sun(?:days?)?",
)
_HAN_NAMES = ("[一1]", "[二2]", "[三3]", "[四4]", "[五5]", "[六6]", "[日天7]")
WEEKDAY = "|".join(_NAMES)
_HAN_WEEK = "(?:周|星期|礼拜)"
# 下周天气 is 下周 and 天气, and 下周5天 is 下周 and 5天. But 周天气温 is 周天 and 气温, and 周五天气 is Friday's.
_HAN_WEEKDAY = r"(?P<weekday>[一二三四五六日]|[1-7](?![\d号月]|天(?!气))|天(?!天(?!气)|气(?![温候压])))"
_WEEKEND = "(?:week-?ends?|wknd|wkend)"


def _monday(day: date, weeks_on: int) -> date:
    return day + timedelta(weeks=weeks_on, days=-day.weekday())


def _week(found: Found, view: Viewpoint) -> Span:
    monday = _monday(view.today, shift_of(found))
    return Span(monday, monday + timedelta(6))


def _days_of_week(first: int, last: int) -> Callable[[Found, Viewpoint], Span]:
    def read(found: Found, view: Viewpoint) -> Span:
        mondays = (_monday(view.near, weeks_on) for weeks_on in range(-2, 3))
        return view.choose((Span(day + timedelta(first), day + timedelta(last)) for day in mondays), found)

    return read


def _weekday(found: Found, view: Viewpoint) -> Span:
    names = _HAN_NAMES if len(found["weekday"]) == 1 else _NAMES
    number = next(number for number, name in enumerate(names) if re.fullmatch(name, found["weekday"]))
    span = _days_of_week(number, number)(found, view)
    if found.get("shift") == "last" and span.first == view.today - timedelta(1) and view.today.weekday():
        return one_day(span.first - timedelta(7))  # Yesterday is "last" only if it was last week.
    return span


_SOME_WEEK = "(?:in |of )?(?:the week|(?P<week>(?:this|next|last) week))"

RULES = (
    Rule(Kind.WEEK, f"{SHIFT} (?:week|wk)s?", _week),  # next week
    Rule(Kind.WEEK, f"{HAN_SHIFT}{_HAN_WEEK}", _week),  # 下个星期
    Synonym("week after next", "下下周"),
    Synonym(f"a week (?:on|from) ({WEEKDAY})|({WEEKDAY}) week(?! [a-z])", r"7 days after \1\2"),  # a week on friday
    Synonym(f"{HAN_SHIFT}周的?后半周", r"\g<shift>周 late-week"),
    Synonym(f"{HAN_SHIFT}周的?前半周", r"\g<shift>周 early-week"),
    Synonym("week before last", "上上周"),
    Synonym("following week", "next week"),
    Synonym("下一(?:周|个?星期)", "next week"),
    Synonym("previous week", "last week"),
    Synonym("上一(?:周|个?星期)", "last week"),
    Synonym("current week|(?:rest|remainder) of (?:the|this) week|all week", "this week"),
    Synonym("earlier (?:this|in the) week", "this week so far"),
    Rule(Kind.WEEKDAY, f"(?:(?P<shift>this|last|past) )?(?P<weekday>{WEEKDAY})", _weekday),  # last friday
    Rule(Kind.WEEKDAY, f"{_HAN_WEEK}{_HAN_WEEKDAY}", _weekday),  # 礼拜六
    Synonym(f"(?:next|following) ({WEEKDAY}|{_WEEKEND})", r"next week \1"),  # next friday
    Synonym(f"(?:this )?(?:up)?coming ({WEEKDAY}|{_WEEKEND})", r"this \1"),  # this coming friday
    Synonym(f"this (past (?:{WEEKDAY}|{_WEEKEND}))", r"\1"),  # this past friday
    Synonym(f"{HAN_SHIFT}{_HAN_WEEK}(?!一[般共定样]|一直(?!到)){_HAN_WEEKDAY}", r"\g<shift>周 周\g<weekday>"),  # 下周三
    Rule(Kind.WEEK_PART, f"(?:(?P<shift>this|last|past) )?{_WEEKEND}", _days_of_week(5, 6)),  # this weekend
    Rule(Kind.WEEK_PART, "(?:[这本]个?)?周末|双休日", _days_of_week(5, 6)),
    Synonym("(下下|上上|[上下])个?周末", r"\1周 周末"),  # 下个周末
    Synonym(f"{_WEEKEND} after next", "下下周 周末"),
    Rule(Kind.WEEK_PART, "weekdays|(?:work(?:ing)?|school) ?week", _days_of_week(0, 4)),
    Rule(Kind.WEEK_PART, "工作日", _days_of_week(0, 4)),
    Synonym("(this|next|last) (?:work(?:ing)?|school) ?week", r"\1 week weekdays"),
    Rule(Kind.WEEK_PART, "early-week", _days_of_week(0, 2)),
    Rule(Kind.WEEK_PART, "周初", _days_of_week(0, 2)),
    Rule(Kind.WEEK_PART, "mid[- ]?week", _days_of_week(1, 3)),
    Rule(Kind.WEEK_PART, "周中(?!午)", _days_of_week(1, 3)),
    Rule(Kind.WEEK_PART, "late-week", _days_of_week(3, 6)),
    Synonym(f"(?:early|start|beginning) {_SOME_WEEK}", r"early-week \g<week>"),  # early next week
    Synonym(f"mid(?:dle)? {_SOME_WEEK}", r"midweek \g<week>"),  # middle of the week
    Synonym(f"(?:later?|end) {_SOME_WEEK}", r"late-week \g<week>"),  # end of next week
    Synonym(f"{HAN_SHIFT}周(?P<part>初|中(?!午))", r"\g<shift>周 周\g<part>"),  # 下周初
)
