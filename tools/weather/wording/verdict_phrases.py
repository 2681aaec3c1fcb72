"""The direct answer for each topic: is an umbrella needed, is it cold, is it windy."""

from collections.abc import Callable
from typing import NamedTuple

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.periods import Period
from tools.weather.analysis.verdicts import Warmth, Wetness
from tools.weather.conditions import Condition

_RAIN = {
    Wetness.DRY: Text("no rain expected", "预计不下雨"),
    Wetness.PERHAPS: Text("rain is possible", "可能有雨"),
    Wetness.WET: Text("rain is expected", "预计有雨"),
}
_PAST_RAIN = {Wetness.DRY: Text("it stayed dry", "没有下雨"), Wetness.WET: Text("it rained", "下过雨")}
_SNOW_INSTEAD = Text("snow, not rain", "是雪，不是雨")
_UMBRELLA = {
    Wetness.DRY: Text("no umbrella needed", "不用带伞"),
    Wetness.PERHAPS: Text("take an umbrella, just in case", "最好带把伞"),
    Wetness.WET: Text("take an umbrella", "要带伞"),
}
_FEELS = {
    Warmth.FREEZING: Text("freezing", "很冷"),
    Warmth.COLD: Text("cold", "比较冷"),
    Warmth.COOL: Text("cool", "偏凉"),
    Warmth.MILD: Text("mild, neither cold nor hot", "不冷不热"),
    Warmth.WARM: Text("warm", "偏热"),
    Warmth.HOT: Text("hot", "很热"),
}
_CLOTHES = {
    Warmth.FREEZING: Text("wear a heavy coat, a hat and gloves", "建议穿羽绒服，戴好帽子手套"),
    Warmth.COLD: Text("wear a warm coat", "建议穿厚外套"),
    Warmth.COOL: Text("take a jacket", "建议穿外套"),
    Warmth.MILD: Text("light layers will do", "穿长袖或薄外套即可"),
    Warmth.WARM: Text("short sleeves will do", "穿短袖即可"),
    Warmth.HOT: Text("dress lightly", "建议穿得轻薄，注意防暑"),
}
_WINDY = {True: Text("windy", "风比较大"), False: Text("not windy", "风不大")}
_SUNSCREEN = {True: Text("use sun protection", "需要防晒"), False: Text("UV is low", "紫外线不强")}
_POLAR = {
    "day": Text("the sun does not set", "极昼，太阳不落"),
    "night": Text("the sun does not rise", "极夜，太阳不升"),
}


class Topic(NamedTuple):
    verdict: Callable[[Period, bool], Text | None]
    """Given the period, and whether it is past."""
    evidence: tuple[str, ...] = ()
    """The figures to show beside it."""
    looks_ahead: bool = False
    """For today it goes by the hours that are left: rain at dawn needs no umbrella at noon."""


def _rain(period: Period, is_past: bool) -> Text | None:
    if (wetness := verdicts.wetness(period, is_past=is_past)) is None:
        return None
    if wetness is not Wetness.DRY and verdicts.falls_as_snow(period):
        return _SNOW_INSTEAD
    return _PAST_RAIN[wetness] if is_past else _RAIN[wetness]


def _umbrella(period: Period, is_past: bool) -> Text | None:
    wetness = verdicts.wetness(period, is_past=is_past)
    return _rain(period, is_past) if wetness is None or is_past else _UMBRELLA[wetness]


def _in_any_hour(happens: Callable[[Condition], bool], name: Text) -> Topic:
    def verdict(period: Period, is_past: bool) -> Text | None:
        if not period.conditions:
            return None
        expected = Text("", "") if is_past else Text(" expected", "预计")
        if any(map(happens, period.conditions)):
            return Text(f"{name.en}{expected.en}", f"{expected.zh}有{name.zh}")
        return Text(f"no {name.en}{expected.en}", f"{expected.zh}没有{name.zh}")

    return Topic(verdict, looks_ahead=True)


def _cold(period: Period, is_past: bool) -> Text | None:
    return _by_warmth(_FEELS, verdicts.mean_temperature(period.figures))


def _heat(period: Period, is_past: bool) -> Text | None:
    return _by_warmth(_FEELS, period.figures.high)


def _clothes(period: Period, is_past: bool) -> Text | None:
    return _by_warmth(_CLOTHES, verdicts.mean_temperature(period.figures))


def _by_warmth(phrases: dict[Warmth, Text], celsius: float | None) -> Text | None:
    return None if celsius is None else phrases[verdicts.warmth(celsius)]


def _wind(period: Period, is_past: bool) -> Text | None:
    is_windy = verdicts.is_windy(period.figures)
    return None if is_windy is None else _WINDY[is_windy]


def _uv(period: Period, is_past: bool) -> Text | None:
    is_needed = verdicts.needs_sunscreen(period.figures)
    return None if is_needed is None else _SUNSCREEN[is_needed]


def _sun(period: Period, is_past: bool) -> Text | None:
    return _POLAR[period.figures.polar] if period.figures.polar else None


def _only_figures(period: Period, is_past: bool) -> None:
    return None


TOPICS = {
    "rain": Topic(_rain, ("precip_chance", "precip"), looks_ahead=True),
    "umbrella": Topic(_umbrella, ("precip_chance", "precip"), looks_ahead=True),
    "snow": _in_any_hour(lambda condition: condition.is_snow, Text("snow", "雪")),
    "storm": _in_any_hour(lambda condition: condition.is_hazard, Text("storms", "雷雨或暴雨雪")),
    "fog": _in_any_hour(lambda condition: condition.is_fog, Text("fog", "雾")),
    "cold": Topic(_cold, ("range",)),
    "heat": Topic(_heat, ("range",)),
    "clothes": Topic(_clothes, ("range",)),
    "temperature": Topic(_only_figures, ("range",)),
    "sky": Topic(_only_figures, ("condition",)),
    "humidity": Topic(_only_figures, ("humidity",)),
    "wind": Topic(_wind, ("strongest_wind", "gust")),
    "uv": Topic(_uv, ("uv",)),
    "sun": Topic(_sun, ("sun",)),
}
