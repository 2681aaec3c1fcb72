"""Yes or no to a figure of the user's: will it be above 15."""

from collections.abc import Collection

from tools.runtime.language import Text
from tools.weather.analysis.periods import Period
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import FREEZING
from tools.weather.asking.bounds import Limit
from tools.weather.asking.topics import Topic
from tools.weather.units import BEAUFORT, BY_SYMBOL, CM, FAHRENHEIT, PERCENT, SNOW_INCH, Unit, wind_force
from tools.weather.wording.summary.quantities import QUANTITIES
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.voice import Voice

_TEMPERATURE = "temperature", Text("the temperature", "气温")
_FIELDS = QUANTITIES | {
    Topic.RAIN: ("precip", Text("the precipitation", "降水量")),
    Topic.SNOW: ("snowfall", Text("the snowfall", "降雪量")),
    Topic.WIND: ("wind", Text("the wind", "风")),
    Topic.UV: ("uv", Text("the UV index", "紫外线指数")),
}
_IN_DEGREES = (Topic.FEELS_LIKE, Topic.DEW_POINT, Topic.SEA_TEMPERATURE)
_MEASURES = {
    **dict.fromkeys(("°", "°C", "°F"), (*_IN_DEGREES, Topic.TEMPERATURE)),
    **dict.fromkeys(("km/h", "m/s", "mph", "kn", "Bft"), (Topic.WIND,)),
    "mm": (Topic.RAIN,),
    "cm": (Topic.SNOW_DEPTH, Topic.SNOW),
    "inch": (Topic.SNOW_DEPTH, Topic.SNOW, Topic.RAIN),
    "%": (Topic.HUMIDITY,),
    "": (*_FIELDS, Topic.TEMPERATURE),
}
"""The topics that a unit can measure. The last is meant if none is named."""
_VERDICTS = {
    ("above", True): Text("yes, {name} goes above {limit}", "{name}会超过 {limit}"),
    ("above", False): Text("no, {name} does not go above {limit}", "{name}不会超过 {limit}"),
    ("below", True): Text("yes, {name} goes below {limit}", "{name}会低于 {limit}"),
    ("below", False): Text("no, {name} does not go below {limit}", "{name}不会低于 {limit}"),
    ("at", True): Text("yes, {name} reaches {limit}", "{name}会达到 {limit}"),
    ("at", False): Text("no, {name} does not reach {limit}", "{name}到不了 {limit}"),
}


def limited_topic(limit: Limit, topics: Collection[Topic]) -> Topic:
    possible = _MEASURES[limit.unit]
    return next((topic for topic in possible if topic in topics), possible[-1])


def threshold(limit: Limit, topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    field, name = _FIELDS.get(topic, _TEMPERATURE)
    if not (extremes := _extremes(stretch.whole, field)):
        return no_figure(voice, name, stretch)
    unit = _unit(limit, field, voice)

    def is_met(low: float, high: float) -> bool:
        low, high = (wind_force(each) if unit is BEAUFORT else unit.from_metric(each) for each in (low, high))
        if limit.side == "at":
            is_cold = field == "temperature" and unit.to_metric(limit.value) <= FREEZING
            return round(low) <= limit.value if is_cold else round(high) >= limit.value
        return high > limit.value if limit.side == "above" else low < limit.value

    symbol = (
        voice.say(" Bft", "级") if unit is BEAUFORT else f" {unit.symbol}" if unit.symbol.isalpha() else unit.symbol
    )
    verdict = _VERDICTS[limit.side, is_met(*extremes)]
    evidence = [voice.between(field, *extremes)]
    if not stretch.is_one_day:
        days = [day for day in stretch.each_day() if (found := _extremes(day.whole, field)) and is_met(*found)]
        evidence.insert(0, voice.say("on ", "在") + voice.days(days) if days else "")
    words = verdict.say(voice.language, name=name.say(voice.language), limit=f"{limit.value:g}{symbol}")
    return Statement(words, evidence, stretch)


def _extremes(period: Period, field: str) -> tuple[float, float] | None:
    if field == "temperature":
        values = [period.figures.low, period.figures.high]
    elif field in ("precip", "snowfall", "wind", "uv"):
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
