"""The normals in sentences. Each says that it is no forecast."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.climate_findings import ClimateFindings, Usual
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.topics import OF_SNOW, OF_THE_SUN, WORN, Angle, Topic
from tools.weather.wording.phrasing import is_whole_month
from tools.weather.wording.summary.choices import OPPOSITES, SUPERLATIVES
from tools.weather.wording.summary.quantities import NOT_SERVED, QUANTITIES
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.summary.warmth import CLOTHES, compared
from tools.weather.wording.voice import Voice

LABEL = Text("1991–2020 normals, not a forecast", "1991–2020 年常年平均，不是预报")
_WET = (Topic.RAIN, Topic.UMBRELLA, Topic.DRY)
_LACKING = {
    **{topic: name for topic, (_, name) in QUANTITIES.items()},
    **NOT_SERVED,
    **dict.fromkeys(OF_THE_SUN, Text("the sun's times", "日出日落")),
    Topic.WIND: Text("the wind", "风"),
    Topic.SKY: Text("sunshine", "日照"),
    Topic.UV: Text("the UV index", "紫外线"),
    Topic.FOG: Text("fog", "雾"),
    Topic.STORM: Text("storms", "雷雨"),
    Topic.TIDE: Text("the tide", "潮汐"),
}
_RANKS: dict[Topic, Callable[[Usual], float]] = {
    Topic.HEAT: lambda month: month.mean,
    Topic.COLD: lambda month: -month.mean,
    Topic.RAIN: lambda month: month.precip,
    Topic.DRY: lambda month: -month.precip,
    Topic.OUTDOORS: lambda month: -month.discomfort,
    Topic.SNOW: lambda month: month.snowfall or 0,
}
_A_YEAR = 365
_HARDLY_ANY_MM = 0.02
"""A day."""


def sentences(found: ClimateFindings, voice: Voice) -> Iterator[str]:
    topics, place, label = found.asked.topics, voice.place(), LABEL.say(voice.language)
    if lacking := [_LACKING[topic].say(voice.language) for topic in topics if topic in _LACKING]:
        names = voice.listed(dict.fromkeys(lacking))
        yield voice.say(f"There is no figure for {names} in {place} at that time.", f"没有{place}那时的{names}数据。")
    horizon = voice.dated(found.forecast_ends) if found.forecast_ends else ""
    asks_the_hour = horizon and not found.months and not found.asked.angles.isdisjoint({Angle.START, Angle.END})
    if asks_the_hour:
        yield voice.say(
            f"There is no figure for when: the forecast reaches only to {horizon}.",
            f"没有那时的预报数据：预报只到{horizon}。",
        )
    candidates = found.months or found.usual
    if len(candidates) > 1 and not found.asked.angles.isdisjoint(
        {Angle.MOST, Angle.START, Angle.CHANGE, Angle.WHICH_MONTH}
    ):
        ranked: list[Topic] = [Topic.SNOW if topic is Topic.SKIING else topic for topic in topics]
        if Angle.LEAST in found.asked.angles:
            ranked = [OPPOSITES[topic] for topic in ranked if topic in OPPOSITES]
        best = _foremost(next((topic for topic in ranked if topic in _RANKS), Topic.OUTDOORS), voice, candidates)
        yield voice.sentence(voice.say(f"{place} is usually {best} ({label})", f"{place}通常{best}（{label}）"))
    for usual in found.usual:
        lead, *rest = _facts(topics, voice, usual)
        days, details = _days(voice, usual), voice.joined(rest)
        yield voice.sentence(
            voice.say(f"{lead} in {place} {days} ({label}): {details}", f"{place}{days}{lead}，{details}（{label}）")
        )
    if found.months:
        ranks = (_foremost(topic, voice, found.months) for topic in (Topic.HEAT, Topic.COLD, Topic.RAIN, Topic.DRY))
        yield voice.sentence(voice.say("; ", "；").join(ranks))
    if found.forecast_ends and not asks_the_hour:
        yield forecast_ends(voice, found.forecast_ends)


def forecast_ends(voice: Voice, last: date) -> str:
    return voice.say(f"The forecast reaches only to {voice.dated(last)}.", f"预报只到{voice.dated(last)}。")


def past_the_forecast(voice: Voice, usual: Usual) -> str:
    days, facts, label = _days(voice, usual), voice.joined(_facts((), voice, usual)), LABEL.say(voice.language)
    return voice.sentence(
        voice.say(f"past the forecast, {days}, {facts} ({label})", f"{days}超出预报范围，{facts}（{label}）")
    )


def against(topic: Topic, voice: Voice, stretch: Stretch, usual: Usual) -> Statement:
    """Is it wetter, or warmer, than usual."""
    if topic in (*_WET, Topic.SNOW):
        field, normal = ("snowfall", usual.snowfall) if topic is Topic.SNOW else ("precip", usual.precip)
        amount = getattr(stretch.whole.figures, field)
        if amount is None or normal is None:
            return no_figure(voice, Text("precipitation", "降水"), stretch)
        verdict = (
            voice.say("more falls than usual", "降水比常年多")
            if amount > normal
            else voice.say("less falls than usual", "降水比常年少")
        )
        figures = voice.figure(field, amount), voice.figure(field, normal)
    elif topic in _LACKING or (mean := stretch.mean_temperature) is None:
        return no_figure(voice, Text("what is usual", "常年值"), stretch)
    else:
        change = compared(voice, mean - usual.mean)
        verdict = voice.say(f"against the usual, it is {change}", f"与常年相比{change}")
        figures = voice.figure("temperature", mean), voice.figure("temperature", usual.mean)
    return Statement(
        verdict, [voice.say("{0}, against {1} in 1991–2020", "{0}，1991–2020 年平均为 {1}").format(*figures)], stretch
    )


def month_by_month(found: ClimateFindings, voice: Voice) -> Iterator[str]:
    for month in found.months:
        figures = [voice.between("temperature", month.low, month.high), voice.figure("precip", month.precip)]
        yield voice.month(month.span.first) + voice.say(": ", "：") + voice.joined(figures)


def _facts(topics: Sequence[Topic], voice: Voice, usual: Usual) -> list[str]:
    """What was asked comes first."""
    temperatures = voice.between("temperature", usual.low, usual.high)
    warmth = voice.say(f"it is usually {temperatures}", f"通常 {temperatures}")
    if usual.precip < _HARDLY_ANY_MM * usual.span.length:
        rain = voice.say("hardly any rain falls", "几乎没有降水")
    elif usual.span.length == 1:
        share = round(usual.wet_days * 100)
        rain = voice.say(f"the day is wet in about {share}% of years", f"约 {share}% 的年份有降水")
    else:
        amount, days = voice.figure("precip", usual.precip), round(usual.wet_days)
        rain = voice.say(
            f"about {amount} falls on {days} of {usual.span.length} days", f"降水约 {amount}，{days} 天左右有降水"
        )
    facts = [rain, warmth] if any(topic in _WET for topic in topics) else [warmth, rain]
    if any(topic in WORN for topic in topics):
        facts.insert(0, CLOTHES[verdicts.warmth(usual.mean)].say(voice.language))
    if usual.snowfall is not None and any(topic in OF_SNOW for topic in topics):
        facts.insert(0, voice.labelled("about {} of snow usually falls", "通常降雪约 {}", "snowfall", usual.snowfall))
    return facts


def _foremost(topic: Topic, voice: Voice, candidates: Sequence[Usual]) -> str:
    best = max(candidates, key=_RANKS[topic])
    word, days = SUPERLATIVES[topic].say(voice.language), _days(voice, best)
    figures = [voice.between("temperature", best.low, best.high), voice.figure("precip", best.precip)]
    shown = {Topic.HEAT: figures[:1], Topic.COLD: figures[:1], Topic.RAIN: figures[1:], Topic.DRY: figures[1:]}
    details = voice.joined(shown.get(topic, figures))
    return voice.say(f"{word} {days}, with {details}", f"{days}{word}，{details}")


def _days(voice: Voice, usual: Usual) -> str:
    """With no year or weekday, since the normals have none."""
    first, last, _ = span = usual.span
    if span.length >= _A_YEAR:
        return voice.say("over the year", "全年")
    if is_whole_month(span):
        return voice.say("in ", "") + voice.month(first)
    start, end = voice.day_of_year(first), voice.day_of_year(last)
    return (
        voice.say(f"around {start}", f"{start}前后")
        if first == last
        else voice.say(f"from {start} to {end}", f"{start}至{end}")
    )
