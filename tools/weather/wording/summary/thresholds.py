"""Yes or no to a figure of the user's: will it be above 15."""

from collections.abc import Collection

from tools.runtime.language import Text
from tools.weather.analysis.periods import Period
from tools.weather.analysis.spells import spells
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import FREEZING
from tools.weather.asking.bounds import Limit
from tools.weather.asking.topics import Topic
from tools.weather.units import BEAUFORT, BY_SYMBOL, CM, FAHRENHEIT, PERCENT, SNOW_INCH, Unit, wind_force
from tools.weather.wording.summary.quantities import QUANTITIES
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.voice import Voice

_TEMPERATURE = "temperature", Text("the temperature", "气温")
_CHANCE = "precip_chance", Text("the chance of precipitation", "降水概率")
_FIELDS = QUANTITIES | {
    Topic.RAIN: ("precip", Text("the precipitation", "降水量")),
    Topic.SNOW: ("snowfall", Text("the snowfall", "降雪量")),
    Topic.WIND: ("wind", Text("the wind", "风")),
    Topic.GUSTS: ("gust", Text("the strongest gust", "阵风")),
    Topic.UV: ("uv", Text("the UV index", "紫外线指数")),
}
_TOTALS = ("precip", "snowfall")
_ONE_FOR_A_PERIOD = (*_TOTALS, "precip_chance", "wind", "gust", "uv")
_MEASURES = {
    **dict.fromkeys(("°", "°C", "°F"), (Topic.FEELS_LIKE, Topic.DEW_POINT, Topic.SEA_TEMPERATURE, Topic.TEMPERATURE)),
    **dict.fromkeys(("km/h", "m/s", "mph", "kn", "Bft"), (Topic.GUSTS, Topic.WIND)),
    "mm": (Topic.RAIN,),
    "cm": (Topic.SNOW_DEPTH, Topic.SNOW),
    "inch": (Topic.SNOW_DEPTH, Topic.SNOW, Topic.RAIN),
    "%": (Topic.HUMIDITY, Topic.RAIN),
    "": (*reversed(_FIELDS), Topic.TEMPERATURE),
}
"""The topics that a unit can measure. The last is meant if none is named."""
_AT_SOME_TIME = {
    ("above", True): Text("yes, {name} goes above {limit}", "{name}会超过 {limit}"),
    ("above", False): Text("no, {name} does not go above {limit}", "{name}不会超过 {limit}"),
    ("below", True): Text("yes, {name} goes below {limit}", "{name}会低于 {limit}"),
    ("below", False): Text("no, {name} does not go below {limit}", "{name}不会低于 {limit}"),
    ("at", True): Text("yes, {name} reaches {limit}", "{name}会达到 {limit}"),
    ("at", False): Text("no, {name} does not reach {limit}", "{name}到不了 {limit}"),
}
_THROUGHOUT = _AT_SOME_TIME | {
    ("above", True): Text("yes, {name} stays above {limit}", "{name}一直高于 {limit}"),
    ("above", False): Text("no, {name} does not stay above {limit}", "{name}不会一直高于 {limit}"),
    ("below", True): Text("yes, {name} stays below {limit}", "{name}一直低于 {limit}"),
    ("below", False): Text("no, {name} does not stay below {limit}", "{name}不会一直低于 {limit}"),
}
_PAST_TENSE = {
    " goes ": " went ",
    " does ": " did ",
    " reaches ": " reached ",
    " stays ": " stayed ",
    "不会": "没有",
    "会": "",
}


def limited_topic(limit: Limit, topics: Collection[Topic]) -> Topic:
    possible = _MEASURES[limit.unit]
    return next((topic for topic in possible if topic in topics), possible[-1])


def threshold(limit: Limit, topic: Topic, voice: Voice, stretch: Stretch, *, throughout: bool) -> Statement:
    field, name = _CHANCE if (limit.unit, topic) == ("%", Topic.RAIN) else _FIELDS.get(topic, _TEMPERATURE)
    stretch = stretch if field in _TOTALS else stretch.to_come()
    if not (extremes := _extremes(stretch.whole, field)):
        return no_figure(voice, name, stretch)
    unit = _unit(limit, field, voice)

    def is_met(low: float, high: float) -> bool:
        low, high = (wind_force(each) if unit is BEAUFORT else unit.from_metric(each) for each in (low, high))
        if limit.side == "at":
            is_cold = field == "temperature" and unit.to_metric(limit.value) <= FREEZING
            return round(low) <= limit.value if is_cold else round(high) >= limit.value
        if throughout:
            low, high = high, low
        return high > limit.value if limit.side == "above" else low < limit.value

    verdict = (_THROUGHOUT if throughout else _AT_SOME_TIME)[limit.side, is_met(*extremes)].say(voice.language)
    for present, past in _PAST_TENSE.items() if stretch.is_past else ():
        verdict = verdict.replace(present, past)
    if not stretch.is_one_day:
        days = [day for day in stretch.each_day() if (found := _extremes(day.whole, field)) and is_met(*found)]
        times = voice.say("on ", "在") + voice.days(days) if days and not throughout else ""
    elif field == "temperature" and not throughout:
        times = voice.spells(spells(stretch, lambda step: is_met(*[step.temperature or 0] * 2)), stretch)
    else:
        times = ""
    words = verdict.format(name=name.say(voice.language), limit=f"{limit.value:g}{_symbol(unit, voice)}")
    return Statement(words, [times, voice.between(field, *extremes)], stretch)


def _extremes(period: Period, field: str) -> tuple[float, float] | None:
    if field == "temperature":
        values = [period.figures.low, period.figures.high]
    elif field in _ONE_FOR_A_PERIOD:
        values = [getattr(period.figures, field)]
    else:
        values = [value for value, _ in period.readings(field)]
    known = [value for value in values if value is not None]
    return (min(known), max(known)) if known else None


def _unit(limit: Limit, field: str, voice: Voice) -> Unit:
    if limit.unit == "inch" and field != "precip":
        return SNOW_INCH
    if named := (BY_SYMBOL | {unit.symbol: unit for unit in (CM, PERCENT, BEAUFORT)}).get(limit.unit):
        return named
    return FAHRENHEIT if field == "temperature" and limit.is_imperial else voice.display.unit(field)


def _symbol(unit: Unit, voice: Voice) -> str:
    if unit is BEAUFORT:
        return voice.say(" Bft", "级")
    return f" {unit.symbol}" if unit.symbol[:1].isalpha() else unit.symbol
