"""The spans of several times, which lean on each other for what they leave unsaid."""

from dataclasses import replace
from datetime import timedelta

from tools.times.days import named_days, years_later
from tools.times.mentions import Mention
from tools.times.one_span import span_of
from tools.times.period import Span
from tools.times.ranges import Time, times_of
from tools.times.rules import Kind
from tools.times.viewpoint import Viewpoint


def spans_of(mentions: list[Mention], view: Viewpoint) -> list[Span]:
    times = times_of(mentions)
    spans: list[Span] = []
    for index, time in enumerate(times):
        spans.append(_following(time, times[index - 1], spans[-1], view) if index else span_of(time, view))
    spans = [_on_neighbours_day(index, times, spans) for index in range(len(times))]
    return [span for index, span in enumerate(spans) if not _only_names_the_day(index, times, spans)]


def _following(time: Time, earlier: Time, earlier_span: Span, view: Viewpoint) -> Span:
    kinds = [atom.kind for atom in time.start.days]
    onwards = replace(view, onwards_from=earlier_span.last)
    if kinds == [Kind.DAY_OF_MONTH] and Kind.DATE in earlier.start.atoms:
        return span_of(time, onwards)  # "jan 10 and the 12th"
    if not kinds and Kind.STEP in time.start.atoms:
        return span_of(time, onwards)  # "friday and the next day"
    span = span_of(time, view)
    if kinds == [Kind.WEEKDAY] and Kind.WEEKDAY in earlier.start.atoms and span.first == view.today:
        return span_of(time, onwards)  # Said on a Sunday, "saturday or sunday" is one weekend.
    if kinds == [Kind.YEAR] and not time.end and earlier_span.length < 365:
        if "year" in time.start.days[0].found and not time.start.joint and Kind.YEAR not in earlier.start.atoms:
            raise ValueError("a year that fits nothing")
        # In "this winter, last year", the year stands for that year's winter.
        own_year = Mention({kind: atom for kind, atom in earlier.start.atoms.items() if kind is Kind.YEAR})
        return years_later(earlier_span, span.first.year - named_days(own_year, view).first.year)
    return span


def _on_neighbours_day(index: int, times: list[Time], spans: list[Span]) -> Span:
    """Hours with no day take that of the time before, or else of the time after."""
    time = times[index]
    lenders = [each for each, other in enumerate(times) if other.has_days and Kind.MOMENT not in other.start.atoms]
    if time.has_days or not time.hours or not lenders:
        return spans[index]
    lender = max((each for each in lenders if each < index), default=lenders[0])
    first, last, lent_hours = spans[lender]
    is_morning_after = lender < index and lent_hours and lent_hours[1] > 24 and time.hours[0] < 12
    days_on = timedelta(1 if is_morning_after else 0)
    return Span(first + days_on, last + days_on, time.hours)


def _only_names_the_day(index: int, times: list[Time], spans: list[Span]) -> bool:
    """As 今天 does in 今天未来两小时, and 明天 in 明天周四下午."""
    if list(times[index].start.atoms) != [Kind.COUNTED] or spans[index].hours:
        return False
    for other in (index - 1, index + 1):
        if not 0 <= other < len(times) or times[max(other, index)].start.joint:
            continue
        has_own_hours_of_that_day = spans[other].hours and spans[other].days == spans[index].days
        if has_own_hours_of_that_day and (not times[other].hours or Kind.WEEKDAY in times[other].start.atoms):
            return True
    return False
