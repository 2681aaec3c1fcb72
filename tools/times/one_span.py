"""The span of one time, by the clock."""

from dataclasses import replace
from datetime import date, timedelta
from math import ceil, floor

from tools.times.counting import Length, ending_now, starting_now
from tools.times.days import bounded, days_of, named_days, stepped, years_later
from tools.times.mentions import Mention
from tools.times.period import Span
from tools.times.ranges import Time
from tools.times.rules import Bound, Kind
from tools.times.viewpoint import Viewpoint, one_day
from tools.times.windows import Hours, edges, is_unsure, part_of

_NIGHT_ENDS = 5


def span_of(time: Time, view: Viewpoint) -> Span:
    if time.end:
        return _range(time, time.end, view)
    mention = time.start
    if mention.bound is Bound.SINCE:
        view = replace(view, is_looking_back=True)
    span = days_of(mention, view)
    if length := mention.atoms.get(Kind.LENGTH):
        span = _lasting(length.meaning(length.found), time, span, view)
    elif mention.bound and not time.hours:
        return bounded(span, mention.bound, view)
    if not time.hours:
        return span
    if span.hours:
        raise ValueError("two sets of hours")
    if span == one_day(view.today):
        span = one_day(view.today + timedelta(_days_to_nearest(time.hours, mention, view)))
    if mention.bound is Bound.SINCE:
        return _stretch(span.first, time.hours[0], view.today, view.now.hour + 1)
    return span._replace(hours=time.hours)


def _days_to_nearest(hours: Hours, mention: Mention, view: Viewpoint) -> int:
    """Hours of today, or of no day, may be those of the night under way, or the next ones to come."""
    start, until = hours
    hour = view.now.hour
    if mention.has_days and Kind.COUNTED not in mention.atoms:
        return 0
    if hour < _NIGHT_ENDS and until > 24 + hour:
        return -1
    if mention.has_days:
        return 0
    if view.is_looking_back:
        return -1 if start > hour else 0
    return 1 if until <= hour else 0


def _lasting(length: Length, time: Time, span: Span, view: Viewpoint) -> Span:
    if _steps_from_all(time.start):
        raise ValueError("the day after which of them?")
    if length.seconds and time.hours:
        return span  # The window has counted it.
    if not time.hours and time.start.bound not in (None, Bound.FROM):
        raise ValueError("a length needs a start")
    if not time.has_days and view.is_looking_back:
        return ending_now(length, view)
    if not length.seconds:
        return Span(span.first, length.after(span.first) - timedelta(1))
    if span != one_day(view.today):
        raise ValueError("which hours of that day?")
    return starting_now(length, view)


def _steps_from_all(mention: Mention) -> bool:
    """As in "the day after all of friday to sunday", which a follow-up writes."""
    return Kind.STEP in mention.atoms and "all" in mention.atoms[Kind.STEP].found


def _stretch(first: date, start: float, last: date, end: float) -> Span:
    return Span(first, first, (floor(start), 24 * (last - first).days + ceil(end)))


def _range(time: Time, end: Mention, view: Viewpoint) -> Span:
    start = time.start
    if Kind.LENGTH in start.atoms or Kind.LENGTH in end.atoms:
        raise ValueError("a range with a length")
    if _steps_from_all(start):
        first = named_days(start, view).first
        whole = Span(first, named_days(end, replace(view, onwards_from=first)).last)
        return stepped(whole, start)._replace(hours=time.end_hours)

    opening, closing = _ends(time, end, view)
    if not (opening.hours or closing.hours) and _is_same_hours_each_day(time, end, opening, view):
        return Span(opening.first, closing.last, time.hours or time.end_hours)
    since = view.now.hour if start.is_present else (opening.hours or edges(start))[0]
    until = view.now.hour + 1 if end.is_present else (closing.hours or edges(end))[1]
    if not end.has_days:
        # "now to 6" ends at the next six o'clock.
        hours_apart = 12 if is_unsure(end) else 24
        until = since + ((until - since) % hours_apart or hours_apart)
    return _stretch(opening.first, since, closing.last, until)


def _ends(time: Time, end: Mention, view: Viewpoint) -> tuple[Span, Span]:
    start = time.start
    if end.is_present:
        view = replace(view, is_looking_back=True)
    opening = days_of(start, view)
    # "saturday to saturday" is eight days, and "saturday 9am to saturday 5pm" one.
    cannot_be_one_day = Kind.WEEKDAY in start.atoms and end.has_days and not (time.hours and time.end_hours)
    earliest = opening.first + timedelta(1 if cannot_be_one_day else 0)
    closing = days_of(end, replace(view, onwards_from=earliest))
    has_borrowed_year = Kind.YEAR in start.atoms and start.atoms[Kind.YEAR] is end.atoms.get(Kind.YEAR)
    if has_borrowed_year and closing.last < opening.first:
        opening = years_later(opening, -1)  # dec 28 to jan 3, 2027
    is_backwards = opening.first.month == closing.last.month and opening.first.day > closing.last.day
    if is_backwards and Kind.DATE in end.atoms and Kind.YEAR not in end.atoms:
        raise ValueError('"jan 5 to jan 3" is a slip, and not a year')
    return opening, closing


def _is_same_hours_each_day(time: Time, end: Mention, opening: Span, view: Viewpoint) -> bool:
    """As in "monday to friday 9 to 5", and unlike "friday 6pm to sunday noon"."""
    start = time.start
    if not (time.hours or time.end_hours):
        return True
    if (time.hours and time.end_hours) or start.is_present or end.is_present:
        return False
    if view.is_daily:
        return True
    if time.hours:
        return start.begins_with_hours and start.has_days  # "mornings monday to friday"
    part = part_of(end)
    starts_today = Kind.COUNTED in start.atoms and opening == one_day(view.today)
    return not starts_today and not (part and part.point)
