"""Keeping what a model reads of the weather within its documented size."""

from tools.weather.wording.display import Json
from tools.weather.wording.report import compact, summary_of

_ONE_DAY, _EACH_FURTHER_PART, _A_DAY_OF_HOURS, _TOTALS = 600, 200, 1400, 1000
"""Characters. A part is a day or a topic."""
_OF_A_DAY = (("humidity",), ("wind_from",), ("gust",), ("sunrise", "sunset"), ("uv",), ("wind",), ("wind_force",))
_OF_THE_PRESENT = ("wind_from", "feels_like", "wind_force", "wind", "humidity")


def budget(days: int, days_with_hours: int, topics: int) -> int:
    further_parts = max(days - 1, 0) + max(topics - 1, 0)
    return (_ONE_DAY if days else _TOTALS) + _EACH_FURTHER_PART * further_parts + _A_DAY_OF_HOURS * days_with_hours


def shortened(result: Json, sentences: list[str], most: int) -> Json:
    while len(sentences) > 1 and len(compact(result)) > most:
        sentences = sentences[:-1]
        result["summary"] = summary_of(sentences)
    return result


def fitted(result: Json, sentences: list[str], most: int, *, ends_with_the_present: bool) -> Json:
    """Gives things up in this order, until the result is short enough. The first sentence always stays."""

    def is_too_long() -> bool:
        return len(compact(result)) > most

    if not is_too_long():
        return result
    if ends_with_the_present:  # The figures say the same.
        sentences = sentences[:-1]
        result["summary"] = summary_of(sentences)
    for names in _OF_A_DAY:
        if not is_too_long():
            break
        result["days"] = [{name: each for name, each in day.items() if name not in names} for day in result["days"]]
    shortened(result, sentences, most)
    for name in _OF_THE_PRESENT:
        if not is_too_long():
            break
        result.pop(name, None)
    return result
