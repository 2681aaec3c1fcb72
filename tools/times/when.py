"""Words for days and hours, read by a place's own clock.

The `date` argument of the tools and the planner's questions share this one grammar. `scanning` cuts a text into atoms,
`mentions` and `ranges` put them together, and `spans` finds their days and hours.
"""

from datetime import datetime

from tools.runtime.language import Text
from tools.times.follow_ups import followed_by, looking_back
from tools.times.in_questions import RANGE_WORD, phrase_ends
from tools.times.mentions import read_mentions
from tools.times.months import month_span, year_span
from tools.times.period import Span, When
from tools.times.rules import Mark
from tools.times.spans import spans_of
from tools.times.viewpoint import Viewpoint, one_day

__all__ = ["LONGEST_SPAN", "RANGE_WORD", "WEEKDAYS", "followed_by", "looking_back", "phrase_ends", "read_when"]

WEEKDAYS = [
    Text(en, f"周{zh}")
    for en, zh in zip(
        ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"), "一二三四五六日", strict=True
    )
]
LONGEST_SPAN = 366


def read_when(text: str, now: datetime, *, country: str = "", is_southern: bool = False) -> When:
    """The times that the text names; today if there is none. Raises ValueError if any part is unclear.

    `country` is the place's ISO code, for festivals, and `is_southern` is for seasons.
    """
    mentions, marks = read_mentions(text)
    view = Viewpoint(
        now, country.upper(), is_southern, is_looking_back=Mark.PAST in marks, is_daily=Mark.DAILY in marks
    )
    try:
        spans = spans_of(mentions, view) or [_unnamed(marks, view)]
    except OverflowError:
        raise ValueError("beyond the calendar") from None
    for span in spans:
        _check(span)
    is_near = all(span.length == 1 and abs(span.first - view.today).days <= 2 for span in spans)
    is_usual = Mark.USUAL in marks or (Mark.CLIMATE in marks and not is_near)  # 今天气候怎么样 asks for the weather.
    distinct = tuple(dict.fromkeys(spans))
    is_now = len(distinct) == 1 and distinct[0] == one_day(view.today) and any(each.is_present for each in mentions)
    return When(distinct, is_usual, is_now and not is_usual)


def _unnamed(marks: set[Mark], view: Viewpoint) -> Span:
    if Mark.CLIMATE in marks:
        return year_span(view.today.year)
    if Mark.USUAL in marks:
        return month_span(view.today.year, view.today.month)
    return one_day(view.today)


def _check(span: Span) -> None:
    start, until = span.hours or (0, 24)
    if span.last < span.first or until <= start:
        raise ValueError("it ends before it begins")
    if span.length > LONGEST_SPAN or until > 24 * LONGEST_SPAN:
        raise ValueError(f"longer than {LONGEST_SPAN} days")
