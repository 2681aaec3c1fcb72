"""The hours that a mention covers, from and until."""

from math import ceil, floor

from tools.times.hours import Clock, Part
from tools.times.mentions import Mention
from tools.times.rules import Bound, Kind

Hours = tuple[int, int]
_EVENING = 17


def part_of(mention: Mention) -> Part | None:
    atom = mention.atoms.get(Kind.PART)
    return atom.meaning(atom.found) if atom else None


def clock_of(mention: Mention) -> Clock | None:
    atom = mention.atoms.get(Kind.CLOCK)
    return atom.meaning(atom.found) if atom else None


def is_unsure(mention: Mention) -> bool:
    """It is a clock time, with nothing to say which half of the day."""
    clock = clock_of(mention)
    return clock is not None and not clock.is_certain and not part_of(mention)


def edges(mention: Mention) -> tuple[float, float]:
    """Where a range that begins with it begins, and where one that ends with it ends."""
    part, clock = part_of(mention), clock_of(mention)
    if clock:
        time = clock.during(part) if part else clock.alone()
        return time, time
    if not part:
        return 0, 24
    return (part.point, part.point) if part.point else (part.start, part.end)


def window(mention: Mention) -> Hours:
    part = part_of(mention)
    start, end = edges(mention)
    if mention.bound is Bound.WEEK_OF:
        raise ValueError("the week of an hour")
    if mention.bound in (Bound.BEFORE, Bound.UNTIL):
        until = ceil(start) or 24
        if part and clock_of(mention) and _EVENING <= part.start < until:
            return part.start, until  # 今晚10点前
        return 0, until
    length = mention.atoms.get(Kind.LENGTH)
    if length and (seconds := length.meaning(length.found).seconds):
        return floor(start), ceil(start + seconds / 3600)
    if mention.bound:
        since = floor(end if mention.bound is Bound.AFTER else start)
        return since, max(24 if since < 24 else 30, part.end if part else 0, since + 1)
    if part and not clock_of(mention):
        return part.start, part.end
    return floor(start), floor(start) + 1


def window_between(first: Mention, last: Mention) -> Hours:
    """Both are on one day, or the second is in the night that follows."""
    start, end = edges(first)[0], edges(last)[1]
    first_clock, last_clock = clock_of(first), clock_of(last)
    is_last_english = all(atom.words.isascii() for atom in last.atoms.values())
    if last_clock and is_unsure(last):
        end = next((hour for hour in last_clock.readings if hour > start), last_clock.readings[0])
    elif first_clock and is_unsure(first) and is_last_english:
        # The pm of "2 to 5pm" is for both, where it can be.
        end = end if end > first_clock.readings[0] else end + 24
        start = max(hour for hour in first_clock.readings if hour < end)
    while end <= start:
        end += 24
    return floor(start), ceil(end)
