"""Joining mentions into ranges, and sharing hours between them."""

from dataclasses import dataclass, replace
from itertools import pairwise

from tools.times.mentions import FRAMES, Mention
from tools.times.rules import Bound, Joint, Kind
from tools.times.windows import Hours, clock_of, is_unsure, part_of, window, window_between


@dataclass
class Time:
    """What becomes one span: a mention, or a range of days from one mention to another."""

    start: Mention
    hours: Hours | None = None
    end: Mention | None = None
    end_hours: Hours | None = None

    @property
    def has_days(self) -> bool:
        return self.start.has_days or self.end is not None


def _is_range_of_hours(earlier: Mention, later: Mention) -> bool:
    if not later.has_hours or (earlier.has_days and later.has_days) or Kind.MOMENT in earlier.atoms:
        return False
    if later.has_days and not later.begins_with_hours:
        return False  # "2pm to tomorrow 4pm", unlike "2pm to 4pm tomorrow"
    is_closed_off = earlier.bound in (Bound.AFTER, Bound.FROM) and later.bound in (Bound.BEFORE, Bound.UNTIL)
    return later.joint is Joint.TO or (is_closed_off and earlier.has_hours)


def _with_hour_ranges(mentions: list[Mention]) -> list[Time]:
    times: list[Time] = []
    for mention in mentions:
        if not times or not _is_range_of_hours(times[-1].start, mention):
            times.append(Time(mention, window(mention) if mention.has_hours else None))
            continue
        earlier = times[-1].start
        until = replace(mention, bound=Bound.UNTIL)  # friday until 6pm
        hours = window_between(earlier, mention) if earlier.has_hours else window(until)
        times[-1] = Time(Mention(mention.atoms | earlier.atoms, earlier.joint), hours)
    return times


def _with_day_ranges(times: list[Time]) -> list[Time]:
    joined: list[Time] = []
    for time in times:
        if time.start.joint is not Joint.TO:
            joined.append(time)
        elif joined[-1].end:
            raise ValueError("a range has only two ends")
        else:
            joined[-1].end, joined[-1].end_hours = time.start, time.hours
    return joined


def _share_hours(earlier: Time, later: Time) -> None:
    """In "saturday and sunday morning", both are mornings. In "today and tomorrow morning", today is whole."""
    if earlier.hours or earlier.end or earlier.start.bound or not (earlier.start.days and later.start.days):
        return
    kind = earlier.start.days[-1].kind
    if kind is later.start.days[-1].kind and kind not in (Kind.COUNTED, *FRAMES):
        earlier.hours = later.hours


def _share_part_of_day(earlier: Time, later: Time) -> None:
    """In 晚上8点和10点, both are in the evening."""
    part, clock = part_of(earlier.start), clock_of(later.start)
    if not (part and clock and earlier.hours) or later.has_days or later.hours != window(later.start):
        return
    if is_unsure(later.start) and any(earlier.hours[0] < hour < part.end for hour in clock.readings):
        later.start.add([earlier.start.atoms[Kind.PART]])
        later.hours = window(later.start)


def times_of(mentions: list[Mention]) -> list[Time]:
    times = _with_day_ranges(_with_hour_ranges(mentions))
    for later, earlier in pairwise(reversed(times)):
        _share_hours(earlier, later)
    for earlier, later in pairwise(times):
        _share_part_of_day(earlier, later)
    return times
