"""Keeping what a model reads of the weather within its documented size."""

from itertools import product

from tools.weather.wording.display import Json
from tools.weather.wording.report import compact, summary_of

_ONE_DAY, _EACH_FURTHER_PART, _A_DAY_OF_HOURS, _TOTALS = 600, 200, 1400, 1000
"""Characters. A part is a day or a topic."""
_OF_A_DAY = (("humidity",), ("wind_from",), ("gust",), ("sunrise", "sunset"), ("uv",), ("wind",), ("wind_force",))
_OF_THE_PRESENT = (("wind_from",), ("feels_like",), ("wind_force",), ("wind",), ("humidity",))
_ALSO_IN_THE_VERDICT = (("weekday",), ("from", "until"))


def budget(days: int, days_with_hours: int, topics: int) -> int:
    further_parts = max(days - 1, 0) + max(topics - 1, 0)
    return (_ONE_DAY if days else _TOTALS) + _EACH_FURTHER_PART * further_parts + _A_DAY_OF_HOURS * days_with_hours


def shortened(result: Json, sentences: list[str], most: int) -> Json:
    while len(sentences) > 1 and len(compact(result)) > most:
        sentences = sentences[:-1]
        result["summary"] = summary_of(sentences)
    return result


def fitted(result: Json, sentences: list[str], most: int, *, ends_with_the_present: bool) -> Json:
    """Gives things up in this order, until the result is short enough. The first verdict always stays."""

    def is_too_long() -> bool:
        return len(compact(result)) > most

    def give_up(records: list[Json], groups: tuple[tuple[str, ...], ...]) -> None:
        for names in groups:
            if not is_too_long():
                return
            for record, name in product(records, names):
                record.pop(name, None)

    if not is_too_long():
        return result
    if ends_with_the_present:  # The figures say the same.
        sentences = sentences[:-1]
        result["summary"] = summary_of(sentences)
    give_up(result["days"], _OF_A_DAY)
    shortened(result, sentences, most)
    give_up([result], _OF_THE_PRESENT)
    if is_too_long() and ": " in result["summary"]:  # One English sentence is left: its verdict, then its evidence.
        result["summary"] = result["summary"].partition(": ")[0] + "."
    give_up(result["days"], _ALSO_IN_THE_VERDICT)
    return result
