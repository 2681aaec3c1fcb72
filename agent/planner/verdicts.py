"""The direct answer to what was asked: is an umbrella needed, is it cold, is it windy."""

from collections.abc import Callable
from typing import NamedTuple

from agent.planner.periods import Period
from tools.runtime.language import Text
from tools.weather.conditions import BY_NAME, Condition
from tools.weather.units import BY_SYMBOL

_LIKELY, _POSSIBLE = 60, 30
_COLDER_THAN = {
    0: (Text("freezing", "很冷"), Text("wear a heavy coat, a hat and gloves", "建议穿羽绒服，戴好帽子手套")),
    10: (Text("cold", "比较冷"), Text("wear a warm coat", "建议穿厚外套")),
    18: (Text("cool", "偏凉"), Text("take a jacket", "建议穿外套")),
    25: (Text("mild, neither cold nor hot", "不冷不热"), Text("light layers will do", "穿长袖或薄外套即可")),
    30: (Text("warm", "偏热"), Text("short sleeves will do", "穿短袖即可")),
    99: (Text("hot", "很热"), Text("dress lightly", "建议穿得轻薄，注意防暑")),
}


class Verdict(NamedTuple):
    words: Text | None
    evidence: tuple[str, ...]
    """The figures to show beside it."""


def _wetness(period: Period) -> int | None:
    """2 for wet, 1 for perhaps, 0 for dry, None if the service does not say."""
    chance, figures = period.figures.get("precip_chance"), period.figures
    if "precip" not in figures and chance is None and not period.conditions:
        return None
    wet = bool(figures.get("precip")) or any(condition.is_wet for condition in period.conditions)
    if period.is_past:
        return 2 * wet
    if (chance or 0) >= _LIKELY or ("condition" in figures and BY_NAME[figures["condition"]].is_wet):
        return 2
    return int(wet or (chance or 0) >= _POSSIBLE)


def _is_snowy(period: Period) -> bool:
    wet = [condition for condition in period.conditions if condition.is_wet]
    return bool(wet) and all(condition.is_snow for condition in wet)


def _rain(period: Period) -> Verdict:
    if (wetness := _wetness(period)) is None:
        return Verdict(None, ())
    if wetness and _is_snowy(period):
        words = Text("snow, not rain", "是雪，不是雨")
    elif period.is_past:
        words = Text("it rained", "下过雨") if wetness else Text("it stayed dry", "没有下雨")
    else:
        words = (
            Text("no rain expected", "预计不下雨"),
            Text("rain is possible", "可能有雨"),
            Text("rain is expected", "预计有雨"),
        )[wetness]
    return Verdict(words, ("precip_chance", "precip"))


def _umbrella(period: Period) -> Verdict:
    if (wetness := _wetness(period)) is None or period.is_past:
        return _rain(period)
    advice = (
        Text("no umbrella needed", "不用带伞"),
        Text("take an umbrella, just in case", "最好带把伞"),
        Text("take an umbrella", "要带伞"),
    )
    return Verdict(advice[wetness], ("precip_chance", "precip"))


def _any_hour(happens: Callable[[Condition], bool], en: str, zh: str) -> Callable[[Period], Verdict]:
    def verdict(period: Period) -> Verdict:
        if not period.conditions:
            return Verdict(None, ())
        expected = Text("", "") if period.is_past else Text(" expected", "预计")
        if any(map(happens, period.conditions)):
            return Verdict(Text(f"{en}{expected.en}", f"{expected.zh}有{zh}"), ())
        return Verdict(Text(f"no {en}{expected.en}", f"{expected.zh}没有{zh}"), ())

    return verdict


def _warmth(low_share: float, *, clothes: bool = False) -> Callable[[Period], Verdict]:
    def verdict(period: Period) -> Verdict:
        if not {"high", "low"} <= period.figures.keys():
            return Verdict(None, ())
        felt = period.figures["low"] * low_share + period.figures["high"] * (1 - low_share)
        celsius = BY_SYMBOL[period.units["temperature"]].to_metric(felt)
        return Verdict(next(words for top, words in _COLDER_THAN.items() if celsius < top)[clothes], ("range",))

    return verdict


def _threshold(name: str, least: float, yes: Text, no: Text, *evidence: str) -> Callable[[Period], Verdict]:
    def verdict(period: Period) -> Verdict:
        if name not in period.figures:
            return Verdict(None, ())
        return Verdict(yes if period.figures[name] >= least else no, evidence)

    return verdict


def _sun(period: Period) -> Verdict:
    polar = {
        "day": Text("the sun does not set", "极昼，太阳不落"),
        "night": Text("the sun does not rise", "极夜，太阳不升"),
    }
    return Verdict(polar.get(period.figures.get("polar", "")), ("sun",))


VERDICTS: dict[str, Callable[[Period], Verdict]] = {
    "rain": _rain,
    "umbrella": _umbrella,
    "snow": _any_hour(lambda condition: condition.is_snow, "snow", "雪"),
    "storm": _any_hour(lambda condition: condition.is_hazard, "storms", "雷雨或暴雨雪"),
    "fog": _any_hour(lambda condition: condition.is_fog, "fog", "雾"),
    "cold": _warmth(0.5),
    "heat": _warmth(0),
    "clothes": _warmth(0.5, clothes=True),
    "temperature": lambda period: Verdict(None, ("range",)),
    "sky": lambda period: Verdict(None, ("condition",)),
    "humidity": lambda period: Verdict(None, ("humidity",)),
    "wind": _threshold(
        "wind_force", 5, Text("windy", "风比较大"), Text("not windy", "风不大"), "strongest_wind", "gust"
    ),
    "uv": _threshold("uv", 3, Text("use sun protection", "需要防晒"), Text("UV is low", "紫外线不强"), "uv"),
    "sun": _sun,
}
