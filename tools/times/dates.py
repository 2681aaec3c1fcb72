"""Days by their number in a month."""

from contextlib import suppress
from datetime import date

from tools.times.months import HAN_MONTH, MONTH, month_number, month_span, months_later
from tools.times.numerals import ENGLISH_NUMBER, HAN_NUMBER, ORDINAL, value
from tools.times.period import Span
from tools.times.rules import Found, Kind, Rule, Synonym
from tools.times.viewpoint import RECENT_DAYS, SHIFT, Viewpoint, one_day
from tools.times.weeks import WEEKDAY

_RECENT_DAYS_OF_MONTH = 7
"""A day of this month that passed this lately means that day, and not next month's."""


def _date(found: Found, view: Viewpoint) -> Span:
    month, day = month_number(found["month"]), value(found["day"])
    candidates = []
    for year in range(view.near.year - 4, view.near.year + 5):  # Far enough to find a 29 February.
        with suppress(ValueError):
            candidates.append(one_day(date(year, month, day)))
    return view.choose(candidates, found, RECENT_DAYS)


def _day_of_month(found: Found, view: Viewpoint) -> Span:
    day = value(found["day"])
    ends = (month_span(view.near.year, view.near.month + months_on).last for months_on in range(-2, 3))
    candidates = (one_day(end.replace(day=day)) for end in ends if day <= end.day)
    return view.choose(candidates, found, min(_RECENT_DAYS_OF_MONTH, view.today.day - 1))


def _date_in_either_order(found: Found, view: Viewpoint) -> Span:
    month, day = sorted((found["one"], found["other"]), key=int)
    if int(day) <= 12 and int(day) != int(month):
        raise ValueError("4/3 is April in some countries and March in others")
    return _date({"month": month, "day": day}, view)


def _this_day(found: Found, view: Viewpoint) -> Span:
    return one_day(months_later(view.today, 12 * (view.near.year - view.today.year)))


# In "jan 10am" and "may 5 days" the number is not a day's.
_NO_UNIT = r"(?![:.]\d| ?[ap]\.?m\b| (?:days?|weeks?|hours?|o'?clock))"
_DAY = rf"(?P<day>{ORDINAL}|(?!\d{{3}})(?:{ENGLISH_NUMBER}){_NO_UNIT})"
_DIGITS = r"(\d\d?)(?:st|nd|rd|th)?"
_LAST_DIGITS = rf"{_DIGITS}(?!\d){_NO_UNIT}(?!(?:st|nd|rd|th)? (?:of )?(?:{MONTH})\b)"
_TO = " ?(?:[-–~]|to|through|thru|until|till) ?(?:the )?"
_SOME_MONTH = "(?:this|next|last) month"
_NO_WORD = "(?![点时个十般共直定]|天(?!气))"  # 四月一般 is not 1 April.
_HAN_DAY = f"(?P<day>{HAN_NUMBER})"

RULES = (
    Rule(Kind.DATE, rf"(?:{SHIFT} )?(?P<month>{MONTH})\.?[ /-]?(?:the )?{_DAY}", _date),  # jan. 21st
    Rule(Kind.DATE, rf"{_DAY}[ /-]?(?:of )?(?P<month>{MONTH})", _date),  # 9th of january
    Rule(Kind.DATE, f"(?P<month>{HAN_MONTH}) ?月 ?{_HAN_DAY}(?: ?[日号]|{_NO_WORD})", _date),  # 1月15号
    Rule(Kind.DATE, r"(?P<one>\d\d?)/(?P<other>\d\d?)", _date_in_either_order),  # 15/1
    Rule(Kind.DATE, r"(?P<month>0\d|1[0-2](?=-(?:0|2[5-9]|3)))-(?P<day>\d\d)", _date),  # 01-31
    # Beside a day, 10-14 is hours.
    Rule(Kind.DATE, r"(?:^|(?<=to ))(?P<month>1[0-2])-(?P<day>\d\d)(?=$| to | at | \d)", _date),
    Synonym(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t(?=\d))?", r"\1年\2月\3日"),  # 2027-01-31
    Synonym(r"((?:19|20)\d\d) ?(0[1-9]|1[0-2]) ?([0-3]\d)", r"\1年\2月\3日"),  # 20270131
    Synonym(r"(\d{4})[-/]([a-z]{3,9})[-/](\d\d?)", r"\2 \3, \1"),  # 2027/jan/31
    Synonym(r"(\d\d?)[-/]([a-z]{3,9})[-/](\d{4})", r"\2 \1, \3"),  # 31-jan-2027
    Synonym(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", r"\1/\2, \3"),  # 31.1.2027
    Rule(Kind.DATE, "this day", _this_day),
    Synonym("(?:this|same) (?:day|date|time) ((?:last|next) year)", r"this day \1"),  # this time last year
    Synonym("([前去明]年)的?(?:今[天日]|这个?时候|这一?天|同一天)", r"this day \1"),
    Rule(Kind.DAY_OF_MONTH, f"(?P<day>{ORDINAL})", _day_of_month),  # 15th
    Rule(Kind.DAY_OF_MONTH, f"{_HAN_DAY}[号日]", _day_of_month),  # 15号
    Synonym(rf"the (\d\d?){_NO_UNIT}(?=$|,| (?:at|from|in|on)\b)", r"\1th"),  # the 15
    Synonym(rf"({WEEKDAY}) (1[3-9]|2\d|3[01])(?=$|,| at\b)", r"\1 \2th"),  # friday 15
    Synonym(rf"({MONTH})\.? {_DIGITS}{_TO}{_LAST_DIGITS}", r"\1 \2 to \1 \3"),  # jan 10-14
    Synonym(rf"({MONTH})\.? {_DIGITS} (and|or|&) {_LAST_DIGITS}", r"\1 \2 \3 \1 \4"),  # jan 10 and 14
    Synonym(rf"{_DIGITS}{_TO}{_DIGITS} (?:of )?({MONTH})", r"\3 \1 to \3 \2"),  # 10-14 jan
    Synonym(rf"{_DIGITS} (and|or|&) (?:the )?{_DIGITS} (?:of )?({MONTH})", r"\4 \1 \2 \4 \3"),  # 10 and 14 jan
    Synonym(rf"{_DIGITS}{_TO}{_DIGITS} (?:of )?({_SOME_MONTH})", r"\3 \1th to \3 \2th"),  # 4 to 22 this month
    Synonym(rf"between {_DIGITS} and {_DIGITS} (?:of )?({_SOME_MONTH})", r"\3 \1th to \3 \2th"),
    Synonym(rf"between {_DIGITS} and {_DIGITS} (?:of )?({MONTH})", r"\3 \1 to \3 \2"),
    Synonym(rf"({MONTH}),? (?:between|from) {_DIGITS} (?:and|to) {_LAST_DIGITS}", r"\1 \2 to \1 \3"),
    Synonym(rf"(\d\d?){_TO}(\d\d?(?:st|nd|rd|th))", r"\1th to \2"),  # 10-14th
    Synonym(f"({HAN_NUMBER})([-–~到至、和])({HAN_NUMBER})[号日]", r"\1号\2\3号"),  # 10-14号
)
