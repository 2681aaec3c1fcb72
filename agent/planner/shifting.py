"""Times that only a calendar can settle: "an hour later", or "will it snow at Christmas" asked in January."""

import re
from datetime import timedelta

from tools.places import resolve
from tools.times import numerals
from tools.times.period import Span
from tools.weather.errors import WeatherError
from tools.weather.locate import Located, located

_STEP = re.compile(
    rf"(?P<count>{numerals.ENGLISH_AMOUNT}) (?P<unit>hour|day|week)s? (?P<way>later|earlier|after|before)"
    rf"|(?P<han_count>{numerals.HAN_AMOUNT})个?(?P<han_unit>小时|天|周|星期)(?P<han_way>之后|之前|(?<=小时)以?[前后])"
)
_HOURS_IN = {"hour": 1, "小时": 1, "day": 24, "天": 24, "week": 168, "周": 168, "星期": 168}
_ONWARDS = ("later", "after", "后", "以后", "之后", "later on", "after that", "晚一点", "晚点", "晚些时候")
_BACKWARDS = ("earlier", "before", "之前", "before that", "早一点", "早点", "早些时候")


def shifted(earlier: str, words: str, place: str) -> str | None:
    """A follow-up that counts from the time that was being talked about. None for any other."""
    step = _STEP.fullmatch(words)
    if not (step or words in (*_ONWARDS, *_BACKWARDS)) or not (span := _span(earlier, place)):
        return None
    if not step:
        start, end = span.hours or (0, 0)
        if not span.hours or end >= 24:
            return str(span.last + timedelta(1) if words in _ONWARDS else span.first - timedelta(1))
        return _written(span._replace(hours=(end, 24) if words in _ONWARDS else (0, start)))
    hours = numerals.value(step["count"] or step["han_count"]) * _HOURS_IN[step["unit"] or step["han_unit"]]
    hours *= 1 if (step["way"] or step["han_way"]) in _ONWARDS else -1
    start, end = span.hours or (0, 24)
    days, new_start = divmod(start + hours, 24)
    new_hours = (new_start, new_start + end - start) if span.hours else None
    return _written(Span(span.first + timedelta(days), span.last + timedelta(days), new_hours))


def in_the_future(words: str, place: str) -> str:
    """A date that passed lately means that day, unless the question is in the future tense."""
    at, span = _at(place), _span(words, place)
    if not (at and span and span.last < at.today - timedelta(1)):
        return words
    bare = re.sub("^(?:on|at|for|over) ", "", words)
    following = _span(f"next {bare}", place)
    return f"next {bare}" if following and following.first >= at.today else words


def _at(place: str) -> Located | None:
    places = resolve(place)
    return located(places[0]) if len(places) == 1 else None


def _span(words: str, place: str) -> Span | None:
    try:
        return at.when(words, 1).spans[-1] if words and (at := _at(place)) else None
    except WeatherError:
        return None


def _written(span: Span) -> str:
    days = str(span.first) if span.length == 1 else f"{span.first} to {span.last}"
    return f"{days} {span.hours[0]:02}:00 to {span.hours[1] % 24:02}:00" if span.hours else days
