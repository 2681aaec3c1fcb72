"""Words for days and hours, read by a place's own clock.

The `date` argument of the tools and the planner's questions share this one grammar.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime

from tools.places.folding import simplify
from tools.runtime.language import Text
from tools.times.grammar import COUNTED_ONWARDS, Hours, When, matches_at

WEEKDAYS = [
    Text(en, f"周{zh}")
    for en, zh in zip(
        ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"), "一二三四五六日", strict=True
    )
]
RANGE_WORD = re.compile("(?:to|through|thru|until|till)(?![a-z])|[到至~–-]")
LONGEST_SPAN = 366


def phrase_ends(text: str, start: int) -> set[int]:
    """Where a time phrase that begins at `start` can end, in lower-case simplified text."""
    return {match.end() for match, _ in matches_at(text, start)}


def _phrases(text: str, now: datetime) -> Iterator[When | Hours]:
    text, position = " ".join(simplify(unicodedata.normalize("NFKC", text)).lower().split()), 0
    latest, leads_on = None, False
    while position < len(text):
        if text[position] in " ,":
            position += 1
        elif matches := matches_at(text, position):
            match, rule = max(matches, key=lambda each: each[0].end())
            found = {name: part for name, part in match.groupdict().items() if part}
            since = now
            if latest and leads_on and rule in COUNTED_ONWARDS:
                since = datetime.combine(latest, now.timetz())
                found.pop("last", None)
            if isinstance(phrase := rule(found, since), When):
                latest, leads_on = phrase.first, "shift" in found or "month" in found
            yield phrase
            position = match.end()
        elif position and (joint := RANGE_WORD.match(text, position)):
            position, leads_on = joint.end(), True
        else:
            raise ValueError("not a time phrase")


def read_when(text: str, now: datetime) -> When:
    """The days and hours that cover every phrase in the text; today if there is none. Raises ValueError."""
    try:
        phrases = list(_phrases(text, now))
    except OverflowError:
        raise ValueError("beyond the calendar") from None
    spans = [phrase for phrase in phrases if isinstance(phrase, When)] or [When(now.date())]
    first = min(span.first for span in spans)
    days = max((span.first - first).days + span.days for span in spans)
    hours = _window([phrase for phrase in phrases if isinstance(phrase, Hours)])
    return When(first, min(days, LONGEST_SPAN), hours or (spans[0].hours if len(spans) == 1 else None))


def _window(phrases: list[Hours]) -> tuple[int, int] | None:
    parts = [phrase for phrase in phrases if not phrase.half_day_unknown]
    clocks = []
    for hour in (phrase.start for phrase in phrases if phrase.half_day_unknown):
        # 8点 is 20:00 after 晚上. With nothing to go by, people ask about waking hours.
        start, end, _ = parts[0] if parts else (7, 24, False)
        hour = next((each for each in (hour, hour + 12, hour + 24) if start - 1 <= each <= end), hour)
        clocks.append(Hours(hour, hour + 1))
    chosen = clocks or [part for part in parts if part.end - part.start == 1] or parts
    return (min(each.start for each in chosen), max(each.end for each in chosen)) if chosen else None
