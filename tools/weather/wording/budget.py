"""Keeping what a model reads of the weather within its documented size."""

from tools.weather.wording.display import Json
from tools.weather.wording.report import compact, summary_of

_ONE_DAY, _EACH_FURTHER_DAY, _A_DAY_OF_HOURS = 600, 200, 1400
"""Characters."""
_LEAST_FOR_TOTALS = 1000
_LESSER_FIGURES = (("humidity",), ("wind_from",), ("gust",))
_OTHER_FIGURES = (("sunrise", "sunset"), ("uv",), ("wind",), ("wind_force",))
_OF_THE_PRESENT = ("wind_from", "feels_like", "wind_force")


def fitted(result: Json, sentences: list[str], *, days_with_hours: int) -> Json:
    """A day's lesser figures give way first, then the summary's last sentences, and then other figures."""
    days = result["days"]
    budget = _ONE_DAY + _EACH_FURTHER_DAY * (len(days) - 1) if days else _LEAST_FOR_TOTALS
    budget += _A_DAY_OF_HOURS * min(len(days), days_with_hours)

    def is_too_long() -> bool:
        return len(compact(result)) > budget

    def give_up(groups: tuple[tuple[str, ...], ...]) -> None:
        for names in groups:
            if not is_too_long():
                return
            for day in days:
                for name in names:
                    day.pop(name, None)

    give_up(_LESSER_FIGURES)
    give_up(_OTHER_FIGURES)
    while len(sentences) > 1 and is_too_long():
        sentences = sentences[:-1]
        result["summary"] = summary_of(sentences)
    for name in _OF_THE_PRESENT:
        if is_too_long():
            result.pop(name, None)
    return result
