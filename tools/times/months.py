"""Months, their parts, seasons and years."""

import calendar
from collections.abc import Callable
from datetime import date

from tools.times.numerals import value
from tools.times.period import Span
from tools.times.rules import Found, Kind, Rule, Synonym
from tools.times.viewpoint import HAN_SHIFT, SHIFT, Viewpoint, shift_of

MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember|t)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?"
)
HAN_MONTH = "1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]"
SHORT_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NORTHERN_SEASONS = {
    "spring": 3,
    "summer": 6,
    "autumn": 9,
    "fall": 9,
    "winter": 12,
    "春": 3,
    "夏": 6,
    "秋": 9,
    "冬": 12,
}
_HAN_YEARS = {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}


def month_number(word: str) -> int:
    return SHORT_NAMES.index(word[:3]) + 1 if word[:3] in SHORT_NAMES else value(word)


def month_span(year: int, month: int) -> Span:
    """Month 13 is the next year's January, and month 0 the last year's December."""
    years_on, index = divmod(month - 1, 12)
    first = date(year + years_on, index + 1, 1)
    return Span(first, first.replace(day=calendar.monthrange(first.year, first.month)[1]))


def months_later(day: date, months: int) -> date:
    last = month_span(day.year, day.month + months).last
    return last.replace(day=min(day.day, last.day))


def year_span(year: int) -> Span:
    return Span(date(year, 1, 1), date(year, 12, 31))


def _counted_year(found: Found, view: Viewpoint) -> Span:
    return year_span(view.today.year + (_HAN_YEARS[found["han"]] if "han" in found else shift_of(found)))


def _numbered_year(found: Found, view: Viewpoint) -> Span:
    digits = found["year"].translate(str.maketrans("〇零一二三四五六七八九", "00123456789"))
    return year_span(int(digits))


def _counted_month(found: Found, view: Viewpoint) -> Span:
    return month_span(view.today.year, view.today.month + shift_of(found))


def _yearly(month: int, months: int, found: Found, view: Viewpoint) -> Span:
    years = range(view.near.year - 3, view.near.year + 3)
    spans = [Span(month_span(year, month).first, month_span(year, month + months - 1).last) for year in years]
    if view.is_looking_back and shift_of(found) < 0:
        # Beside "this december", which has ended, "last december" is the one before.
        spans.remove(view.choose(spans, {}))
    return view.choose(spans, found)


def _named_month(found: Found, view: Viewpoint) -> Span:
    return _yearly(month_number(found["month"]), 1, found, view)


def _season(found: Found, view: Viewpoint) -> Span:
    month = _NORTHERN_SEASONS[found["season"]]
    if view.is_southern:
        month = (month + 5) % 12 + 1
    return _yearly(month, 3, found, view)


def _days_of_month(first: int, last: int) -> Callable[[Found, Viewpoint], Span]:
    def read(found: Found, view: Viewpoint) -> Span:
        ends = (month_span(view.near.year, view.near.month + months_on).last for months_on in range(-1, 3))
        return view.choose((Span(end.replace(day=first), end.replace(day=min(last, end.day))) for end in ends), found)

    return read


_SOME_MONTH = f"[ -](?:in |of )?(?:the month|(?P<month>(?:this|next|last) month|{MONTH}))"

RULES = (
    Rule(Kind.YEAR, f"{SHIFT} year", _counted_year),  # last year
    Rule(Kind.YEAR, "(?P<han>[前去今明后])年", _counted_year),  # 去年
    Rule(Kind.YEAR, r"(?:year )?(?P<year>(?:19|20)\d\d)", _numbered_year),  # 2025
    Rule(Kind.YEAR, r"(?P<year>\d{4}|[一二][〇零九][〇零一二三四五六七八九]{2}) ?年", _numbered_year),  # 2025年
    Synonym("all year(?: round)?|year[- ]round|whole year", "this year"),
    Synonym("全年|一年四季", "this year"),
    Synonym("year to date", "this year so far"),
    Rule(Kind.MONTH, f"{SHIFT} month", _counted_month),  # last month
    Rule(Kind.MONTH, f"{HAN_SHIFT}月", _counted_month),  # 上个月
    Synonym("current month|all month|this time of (?:the )?year", "this month"),
    Synonym("当月", "this month"),
    Synonym("following month", "next month"),
    Synonym("previous month", "last month"),
    Synonym("month to date|earlier this month", "this month so far"),
    Synonym("(?:rest of|remainder of|later(?: in)?) (?:the|this) (month|year)", r"today to this \1"),
    Rule(Kind.MONTH, f"(?:{SHIFT} )?(?P<month>{MONTH})", _named_month),  # last december
    Rule(Kind.MONTH, f"(?P<month>{HAN_MONTH}) ?月份?", _named_month),  # 四月份
    Synonym(r"((?:19|20)\d\d)[-/](0[1-9]|1[0-2])", r"\1年\2月"),  # 2025-12
    Rule(Kind.MONTH, f"(?:{SHIFT} )?(?P<season>spring|summer|autumn|fall|winter)(?:time)?", _season),  # this winter
    Rule(Kind.MONTH, "(?:(?P<shift>[这上下])个)?(?P<season>[春夏秋冬])[天季]", _season),  # 这个冬天
    Synonym("([今去明])年?([春夏秋冬])(?![天季节至分])", r"\1年\2天"),  # 今冬
    Rule(Kind.MONTH_PART, "early-month", _days_of_month(1, 10)),
    Rule(Kind.MONTH_PART, "上旬|月初", _days_of_month(1, 10)),
    Rule(Kind.MONTH_PART, "mid[- ]?month", _days_of_month(11, 20)),
    Rule(Kind.MONTH_PART, "中旬|月中(?![旬午])", _days_of_month(11, 20)),
    Rule(Kind.MONTH_PART, "late-month", _days_of_month(21, 31)),
    Rule(Kind.MONTH_PART, "下旬|月[底末]", _days_of_month(21, 31)),
    Rule(Kind.MONTH_PART, "上半个?月", _days_of_month(1, 15)),
    Rule(Kind.MONTH_PART, "下半个?月", _days_of_month(16, 31)),
    Synonym(f"(?:early|start|beginning){_SOME_MONTH}", r"early-month \g<month>"),  # early april
    Synonym(f"mid(?:dle)?{_SOME_MONTH}", r"mid-month \g<month>"),  # mid-april
    Synonym(f"(?:late|end){_SOME_MONTH}", r"late-month \g<month>"),  # end of the month
    Synonym(f"((?:{HAN_MONTH}|[这本上下]个?)月)份?([初底末]|中(?![旬午]))", r"\1 月\2"),  # 四月底
)
