"""From mentions to spans, by the clock."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from math import ceil, floor

from tools.times.counting import Length, ending_now, present, starting_now
from tools.times.mentions import FRAMES, Mention
from tools.times.months import months_later, year_span
from tools.times.period import Span
from tools.times.rules import Bound, Joint, Kind
from tools.times.viewpoint import Viewpoint, one_day
from tools.times.windows import Hours, clock_of, edges, is_unsure, part_of, window, window_between

_NIGHT_ENDS = 5
_OPEN_ENDED = timedelta(6)
"""With no end named, "from thursday" is a week."""


@dataclass
class Time:
    """A mention, or a range of two."""

    start: Mention
    hours: Hours | None = None
    end: Mention | None = None
    end_hours: Hours | None = None

    @property
    def has_days(self) -> bool:
        return self.start.has_days or self.end is not None


def _is_range(earlier: Mention, later: Mention) -> bool:
    is_closed_off = earlier.bound in (Bound.AFTER, Bound.FROM) and later.bound in (Bound.BEFORE, Bound.UNTIL)
    return later.joint is Joint.TO or (is_closed_off and earlier.has_hours and not later.has_days)


def _with_hour_ranges(mentions: list[Mention]) -> list[Time]:
    times: list[Time] = []
    for mention in mentions:
        earlier = times[-1].start if times else None
        is_one_day = earlier and not (earlier.has_days and mention.has_days) and Kind.MOMENT not in earlier.atoms
        if earlier and is_one_day and mention.has_hours and _is_range(earlier, mention):
            if earlier.has_hours:
                hours = window_between(earlier, mention)
            else:
                hours = window(replace(mention, bound=Bound.UNTIL))  # friday until 6pm
            times[-1] = Time(Mention(mention.atoms | earlier.atoms, earlier.joint), hours)
        else:
            times.append(Time(mention, window(mention) if mention.has_hours else None))
    return times


def _with_day_ranges(times: list[Time]) -> list[Time]:
    joined: list[Time] = []
    for time in times:
        if time.start.joint is not Joint.TO:
            joined.append(time)
        elif joined[-1].end:
            raise ValueError("a range has two ends")
        else:
            joined[-1].end, joined[-1].end_hours = time.start, time.hours
    return joined


def _named_days(mention: Mention, view: Viewpoint) -> Span:
    span = None
    for atom in mention.days:
        span = atom.meaning(atom.found, replace(view, within=span))
    if span is None:
        return one_day(view.onwards_from or view.today)
    year = mention.atoms.get(Kind.YEAR)
    if year and "year" not in year.found and span.first.year < span.last.year and Kind.MONTH in mention.atoms:
        # In January, 今年冬天 is the winter that began last year.
        if view.today.month <= 2 or (view.is_looking_back and view.today.month < 12):
            return Span(months_later(span.first, -12), months_later(span.last + timedelta(1), -12) - timedelta(1))
    return span


def _without_days_gone_or_to_come(span: Span, mention: Mention, view: Viewpoint) -> Span:
    if not span.first <= view.today <= span.last:
        return span
    if view.is_looking_back:
        return span._replace(last=view.today)
    if mention.days and mention.days[-1].kind in (Kind.WEEK, Kind.WEEK_PART):
        return span._replace(first=view.today)
    return span


def _stepped(span: Span, mention: Mention) -> Span:
    if not (step := mention.atoms.get(Kind.STEP)):
        return span
    days = step.meaning(step.found)
    return one_day((span.last if days > 0 else span.first) + timedelta(days))


def _days(mention: Mention, view: Viewpoint) -> Span:
    span = _named_days(mention, view)
    if Kind.STEP in mention.atoms:
        return _stepped(span, mention)
    return _without_days_gone_or_to_come(span, mention, view)


def _lasting(length: Length, time: Time, span: Span, view: Viewpoint) -> Span:
    if length.seconds and time.hours:
        return span
    if not time.has_days and view.is_looking_back:
        return ending_now(length, view)
    if not length.seconds:
        return Span(span.first, length.after(span.first) - timedelta(1))
    if span != one_day(view.today):
        raise ValueError("which hours of that day?")
    return starting_now(length, view)


def _bounded(span: Span, bound: Bound, view: Viewpoint) -> Span:
    if span.hours:
        raise ValueError("before or after a length of time")
    match bound:
        case Bound.BEFORE if span.first > view.today:
            return Span(view.today, span.first - timedelta(1))
        case Bound.BEFORE:
            raise ValueError("it has no beginning")
        case Bound.UNTIL:
            return Span(view.today, span.last)
        case Bound.SINCE:
            return Span(span.first, view.today)
        case Bound.AFTER:
            return Span(span.last + timedelta(1), span.last + timedelta(1) + _OPEN_ENDED)
        case Bound.FROM:
            return Span(span.first, max(span.last, span.first + _OPEN_ENDED))


def _stretch(first: date, start: float, last: date, end: float) -> Span:
    return Span(first, first, (floor(start), 24 * (last - first).days + ceil(end)))


def _single(time: Time, view: Viewpoint) -> Span:
    mention = time.start
    if mention.bound is Bound.SINCE:
        view = replace(view, is_looking_back=True)
    span = _days(mention, view)
    if length := mention.atoms.get(Kind.LENGTH):
        if mention.bound is Bound.AFTER and not time.hours:
            span = one_day(span.last + timedelta(1))
        elif mention.bound not in (None, Bound.FROM):
            raise ValueError("a length needs a start")
        span = _lasting(length.meaning(length.found), time, span, view)
    elif mention.bound and not time.hours:
        return _bounded(span, mention.bound, view)
    if not time.hours:
        return span
    if span.hours:
        raise ValueError("two sets of hours")
    if mention.bound is Bound.SINCE:
        first = span.first if mention.has_days or time.hours[0] <= view.now.hour else span.first - timedelta(1)
        return _stretch(first, time.hours[0], view.today, view.now.hour + 1)
    return _nearest(span._replace(hours=time.hours), mention, view)


def _nearest(span: Span, mention: Mention, view: Viewpoint) -> Span:
    """Hours of today, or of no day, may be meant of the night under way or of tomorrow."""
    if not span.hours or span[:2] != (view.today, view.today):
        return span
    start, until = span.hours
    hour, days_on = view.now.hour, 0
    is_tonight = not mention.has_days or Kind.COUNTED in mention.atoms
    if is_tonight and hour < _NIGHT_ENDS and until > 24 + hour:
        days_on = -1
    elif not mention.has_days and view.is_looking_back:
        days_on = -1 if start > hour else 0
    elif not mention.has_days and until <= hour:
        days_on = 1
    day = view.today + timedelta(days_on)
    return Span(day, day, span.hours)


def is_present(mention: Mention) -> bool:
    return [atom.meaning for atom in mention.atoms.values()] == [present] and not mention.bound


def _range(time: Time, end: Mention, view: Viewpoint, is_daily: bool) -> Span:
    start = time.start
    step = start.atoms.get(Kind.STEP)
    is_step_from_all = step is not None and "all" in step.found
    first = _named_days(start, view) if is_step_from_all else _days(start, view)
    is_week_long = Kind.WEEKDAY in start.atoms and not (time.hours and time.end_hours)
    last = _days(end, replace(view, onwards_from=first.first + timedelta(is_week_long and end.has_days)))
    if Kind.LENGTH in start.atoms | end.atoms:
        raise ValueError("a range with a length")
    if is_step_from_all:
        return _stepped(Span(first.first, last.last), start)._replace(hours=time.end_hours)

    starts_today = first == one_day(view.today) and Kind.WEEKDAY not in start.atoms
    has_hours_first = next(iter(start.atoms)) in (Kind.PART, Kind.CLOCK)
    if not (first.hours or last.hours or is_present(start) or is_present(end)) or not (time.hours or time.end_hours):
        if (
            not time.hours
            and not first.hours
            and not last.hours
            and (is_daily or not starts_today or not time.end_hours)
        ):
            return Span(first.first, last.last, time.end_hours)  # monday to friday 9 to 5
        if time.hours and not time.end_hours and (is_daily or has_hours_first):
            return Span(first.first, last.last, time.hours)  # mornings monday to friday

    since = view.now.hour if is_present(start) else first.hours[0] if first.hours else edges(start)[0]
    until = view.now.hour + 1 if is_present(end) else last.hours[1] if last.hours else edges(end)[1]
    if not end.has_days:
        until = _next_reading(end, since)
    return _stretch(first.first, since, last.last, until)


def _next_reading(end: Mention, since: float) -> float:
    until = edges(end)[1]
    hours_apart = 12 if is_unsure(end) else 24
    return since + ((until - since) % hours_apart or hours_apart)


def _same_days_in(year: Span, earlier: Time, span: Span, view: Viewpoint) -> Span:
    """In "this winter last year", the year stands for that year's winter."""
    own = earlier.start.atoms.get(Kind.YEAR)
    own_year = own.meaning(own.found, view) if own else year_span(view.today.year)
    months = 12 * (year.first.year - own_year.first.year)
    return span._replace(first=months_later(span.first, months), last=months_later(span.last, months))


def _share_days_and_hours(times: list[Time]) -> None:
    # "saturday and sunday morning"
    for later, earlier in pairwise(reversed(times)):
        if later.hours and not earlier.hours and _are_alike(earlier.start, later.start) and not earlier.end:
            earlier.hours = later.hours
    # "晚上8点和10点"
    for earlier, later in pairwise(times):
        part, clock = part_of(earlier.start), clock_of(later.start)
        if part and clock and earlier.hours and is_unsure(later.start) and later.hours == window(later.start):
            if any(earlier.hours[0] < hour < part.end for hour in clock.readings) and not later.has_days:
                later.start.add([earlier.start.atoms[Kind.PART]])
                later.hours = window(later.start)


def _are_alike(one: Mention, other: Mention) -> bool:
    if not (one.days and other.days) or one.bound:
        return False
    kind = one.days[-1].kind
    return kind is other.days[-1].kind and kind is not Kind.COUNTED and kind not in FRAMES


def _is_bare_today(time: Time, view: Viewpoint) -> bool:
    return list(time.start.atoms) == [Kind.COUNTED] and _days(time.start, view) == one_day(view.today)


def spans_of(mentions: list[Mention], view: Viewpoint, *, is_daily: bool) -> list[Span]:
    times = _with_day_ranges(_with_hour_ranges(mentions))
    _share_days_and_hours(times)
    spans: dict[int, Span] = {}

    def resolve(time: Time, view: Viewpoint) -> Span:
        return _range(time, time.end, view, is_daily) if time.end else _single(time, view)

    # First the times that name their own days.
    for index, time in enumerate(times):
        if not time.has_days and time.hours:
            continue
        before = spans.get(index - 1)
        kinds = [atom.kind for atom in time.start.days]
        follows_a_date = before and kinds == [Kind.DAY_OF_MONTH] and Kind.DATE in times[index - 1].start.atoms
        if before and (follows_a_date or (Kind.STEP in time.start.atoms and not kinds)):
            spans[index] = resolve(time, replace(view, onwards_from=before.last))  # jan 10 and the 12th
        elif before and kinds == [Kind.YEAR] and not time.end and before.length < 365:
            spans[index] = _same_days_in(_named_days(time.start, view), times[index - 1], before, view)
        else:
            spans[index] = resolve(time, view)

    # Hours with no day take that of the time before, or else of the time after.
    lenders = [index for index in spans if times[index].has_days and Kind.MOMENT not in times[index].start.atoms]
    for index, time in enumerate(times):
        if index in spans:
            continue
        if not lenders:
            spans[index] = resolve(time, view)
            continue
        lender = max((each for each in lenders if each < index), default=lenders[0])
        lent = spans[lender]
        is_morning_after = lender < index and lent.hours and lent.hours[1] > 24 and time.hours and time.hours[0] < 12
        days_on = timedelta(1 if is_morning_after else 0)
        spans[index] = Span(lent.first + days_on, lent.last + days_on, time.hours)

    # In 今天未来两小时, today only says which day the hours are of.
    for index, time in enumerate(times):
        others = [each for each in (index - 1, index + 1) if each in spans and not times[max(each, index)].start.joint]
        if not time.end and _is_bare_today(time, view):
            if any(spans[each].hours and not times[each].hours for each in others):
                del spans[index]
    return [spans[index] for index in sorted(spans)]
