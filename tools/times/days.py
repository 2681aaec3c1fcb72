"""The days that a mention covers."""

from dataclasses import replace
from datetime import timedelta

from tools.times.mentions import Mention
from tools.times.months import months_later
from tools.times.period import Span
from tools.times.rules import Bound, Kind
from tools.times.viewpoint import Viewpoint, one_day

_REST_OF_A_WEEK = timedelta(6)
"""With no end named, "from thursday" is a week."""


def years_later(span: Span, years: int) -> Span:
    # By way of the day after, so that February keeps its last day in a leap year.
    first = months_later(span.first, 12 * years)
    last = months_later(span.last + timedelta(1), 12 * years) - timedelta(1)
    return span._replace(first=first, last=first if span.length == 1 else last)


def named_days(mention: Mention, view: Viewpoint) -> Span:
    """Each atom is looked for within the one before: the year, then the date, then its weekday."""
    span = None
    for atom in mention.days:
        span = atom.meaning(atom.found, replace(view, within=span))
    if span is None:
        return one_day(view.onwards_from or view.today)
    return years_later(span, -1) if _is_winter_begun_last_year(span, mention, view) else span


def _is_winter_begun_last_year(span: Span, mention: Mention, view: Viewpoint) -> bool:
    """In January, 今年冬天 began last December, and 去年冬天 the December before."""
    year = mention.atoms.get(Kind.YEAR)
    if not year or "year" in year.found or Kind.MONTH not in mention.atoms or span.first.year == span.last.year:
        return False
    return view.today.month <= 2 or (view.is_looking_back and span.first > view.today)


def stepped(span: Span, mention: Mention) -> Span:
    step = mention.atoms[Kind.STEP]
    days = step.meaning(step.found)
    return one_day((span.last if days > 0 else span.first) + timedelta(days))


def days_of(mention: Mention, view: Viewpoint) -> Span:
    span = named_days(mention, view)
    if Kind.STEP in mention.atoms:
        return stepped(span, mention)
    if not span.first <= view.today <= span.last:
        return span
    # Of a week that is under way, only one side of today is meant.
    if view.is_looking_back:
        return span._replace(last=view.today)
    if mention.days and mention.days[-1].kind in (Kind.WEEK, Kind.WEEK_PART):
        return span._replace(first=view.today)
    return span


def bounded(span: Span, bound: Bound, view: Viewpoint) -> Span:
    if span.hours:
        raise ValueError("before or after some hours from now")
    match bound:
        case Bound.BEFORE:
            return Span(view.today, span.first - timedelta(1))
        case Bound.UNTIL:
            return Span(view.today, span.last)
        case Bound.SINCE:
            return Span(span.first, view.today)
        case Bound.AFTER:
            first = span.last + timedelta(1)
            return Span(first, first + _REST_OF_A_WEEK)
        case Bound.WEEK_OF:
            monday = span.first - timedelta(span.first.weekday())
            return Span(monday, monday + _REST_OF_A_WEEK)
        case Bound.FROM:
            return Span(span.first, max(span.last, span.first + _REST_OF_A_WEEK))
