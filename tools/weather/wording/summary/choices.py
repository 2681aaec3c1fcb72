"""Whether the weather suits a plan, and which day or hour is the warmest, the wettest or the best."""

from collections.abc import Sequence

from tools.runtime.language import Text
from tools.weather.analysis import activities, rankings, verdicts
from tools.weather.analysis.activities import Drawback, Rating
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.topics import ACTIVITIES, Topic
from tools.weather.wording.summary.quantities import QUANTITIES
from tools.weather.wording.summary.rain import when_it_falls
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.voice import Voice

_DOING = {
    Topic.OUTDOORS: Text("being outdoors", "户外活动"),
    Topic.DRIVING: Text("driving", "开车"),
    Topic.LAUNDRY: Text("drying laundry", "晾晒"),
    Topic.CAR_WASH: Text("washing the car", "洗车"),
    Topic.SKIING: Text("skiing", "滑雪"),
    Topic.SWIMMING: Text("the beach", "下水游泳"),
    Topic.STARS: Text("stargazing", "观星"),
}
SUPERLATIVES = {
    Topic.HEAT: Text("warmest", "最暖"),
    Topic.COLD: Text("coldest", "最冷"),
    Topic.RAIN: Text("wettest", "雨最多"),
    Topic.DRY: Text("driest", "雨最少"),
    Topic.SWING: Text("most changeable", "温差最大"),
    Topic.GUSTS: Text("gustiest", "阵风最大"),
    Topic.SNOW: Text("snowiest", "雪最多"),
    Topic.WIND: Text("windiest", "风最大"),
    Topic.SKY: Text("clearest", "最晴"),
    Topic.HUMIDITY: Text("most humid", "最潮湿"),
    Topic.UV: Text("highest in UV", "紫外线最强"),
    Topic.SNOW_DEPTH: Text("deepest in snow", "积雪最深"),
    Topic.WAVES: Text("roughest", "浪最大"),
    Topic.SEA_TEMPERATURE: Text("warmest at sea", "海水最暖"),
    **{topic: Text(f"best for {doing.en}", f"最适合{doing.zh}") for topic, doing in _DOING.items()},
}
OPPOSITES = {Topic.HEAT: Topic.COLD, Topic.COLD: Topic.HEAT, Topic.RAIN: Topic.DRY, Topic.DRY: Topic.RAIN}
_LEAST = {
    **{topic: SUPERLATIVES[opposite] for topic, opposite in OPPOSITES.items()},
    Topic.SWING: Text("steadiest", "温差最小"),
    Topic.GUSTS: Text("least gusty", "阵风最小"),
    Topic.SNOW: Text("least snowy", "雪最少"),
    Topic.WIND: Text("calmest", "风最小"),
    Topic.SKY: Text("cloudiest", "云最多"),
    Topic.HUMIDITY: Text("least humid", "最干燥"),
    Topic.UV: Text("lowest in UV", "紫外线最弱"),
    Topic.SNOW_DEPTH: Text("shallowest in snow", "积雪最浅"),
    Topic.WAVES: Text("calmest at sea", "浪最小"),
    Topic.SEA_TEMPERATURE: Text("coldest at sea", "海水最凉"),
    **{topic: Text(f"worst for {doing.en}", f"最不适合{doing.zh}") for topic, doing in _DOING.items()},
}
_RATINGS = {
    Rating.GOOD: Text("the weather is good for {doing}", "适合{doing}"),
    Rating.FAIR: Text("the weather is only fair for {doing}", "{doing}条件一般"),
    Rating.POOR: Text("the weather is poor for {doing}", "不适合{doing}"),
}
_DRAWBACKS = {
    Drawback.PERHAPS_WET: Text("rain is possible", "可能有雨"),
    Drawback.WET_SOON_AFTER: Text("rain follows within two days", "之后两天内有雨"),
    Drawback.STORM: Text("storms", "有雷雨或暴雨"),
    Drawback.WIND: Text("strong wind", "风大"),
    Drawback.COLD: Text("cold", "偏冷"),
    Drawback.HEAT: Text("hot", "太热"),
    Drawback.ICE: Text("below freezing", "可能结冰"),
    Drawback.FOG: Text("fog", "有雾"),
    Drawback.CLOUD: Text("cloud", "云多"),
    Drawback.DAYLIGHT: Text("the sun does not set", "极昼"),
    Drawback.DAMP: Text("damp air", "空气潮湿"),
    Drawback.LITTLE_SNOW: Text("little natural snow", "自然积雪少"),
    Drawback.THAW: Text("a thaw", "气温偏高，雪会融化"),
    Drawback.COLD_WATER: Text("cold water", "水凉"),
    Drawback.WAVES: Text("big waves", "浪大"),
}


def superlative(topic: Topic, *, least: bool) -> Text:
    return (_LEAST if least else SUPERLATIVES)[topic]


def suitability(activity: Topic, voice: Voice, stretch: Stretch) -> Statement:
    stretch = activities.hours_for(activity, stretch)
    days = stretch.each_day()
    ratings = [activities.outlook(activity, day).rating for day in days]
    best = min(ratings, key=lambda rating: rating.value)
    verdict = _RATINGS[best].say(voice.language, doing=_DOING[activity].say(voice.language))
    if len(set(ratings)) == 1:
        return Statement(verdict, _reasons(activity, voice, stretch), stretch)
    those = voice.days([day for day, rating in zip(days, ratings, strict=True) if rating is best])
    evidence = [when_it_falls(voice, stretch), voice.temperatures(stretch.whole)]
    return Statement(voice.say(f"{verdict} on {those}", f"，{those}{verdict}"), evidence, stretch)


def pick(topic: Topic, voice: Voice, stretches: Sequence[Stretch], *, least: bool) -> Statement:
    """Among several spans, the days of one span, or the hours of one day."""
    first, candidates = stretches[0], rankings.candidates(stretches, topic)
    if not (winners := rankings.foremost(candidates, topic, least=least)):
        return no_figure(voice, Text("that", "所问"), first)
    word, evidence = superlative(topic, least=least).say(voice.language), measured(topic, voice, winners[0])
    if len(winners) == len(candidates) > 1:
        return Statement(
            voice.say("there is little to choose between them", "各时段都差不多"),
            evidence,
            None if stretches[1:] else first,
        )
    if len(stretches) > 1:
        others = (each for each in candidates if each not in winners)
        evidence += [voice.say("against ", "而") + _briefly(topic, voice, each) for each in others]
    elif first.is_one_day:
        winners = winners[:1]
    else:
        days, start = len(candidates), voice.day_of_year(candidates[0].span.first)
        evidence.append(voice.say(f"out of the {days} days from {start}", f"比较的是{start}起的 {days} 天"))
    times = voice.some([voice.stretch(each) for each in winners])
    return Statement(
        voice.say(f"it {'was' if winners[0].is_past else 'is'} {word} {times}", f"{word}的是{times}"),
        evidence,
    )


def measured(topic: Topic, voice: Voice, stretch: Stretch) -> list[str]:
    """The figures by which it was ranked."""
    figures = stretch.whole.figures
    if topic in ACTIVITIES:
        return _reasons(topic, voice, activities.hours_for(topic, stretch))
    if topic in (Topic.HEAT, Topic.COLD, Topic.SWING):
        return [voice.temperatures(stretch.whole)]
    if topic is Topic.SKY:
        return [voice.condition(figures.condition)]
    fields = {
        Topic.RAIN: "precip",
        Topic.DRY: "precip",
        Topic.SNOW: "snowfall",
        Topic.WIND: "wind",
        Topic.GUSTS: "gust",
        Topic.UV: "uv",
    }
    value = figures.precip if topic is Topic.DRY else rankings.MEASURES[topic](stretch)
    return [voice.labelled("{}", "{}", fields.get(topic) or QUANTITIES[topic][0], value)]


def _briefly(topic: Topic, voice: Voice, stretch: Stretch) -> str:
    figures, when = voice.joined(measured(topic, voice, stretch)), voice.stretch(stretch)
    return voice.say(f"{figures} {when}", f"{when}{figures}")


def _reasons(activity: Topic, voice: Voice, stretch: Stretch) -> list[str]:
    period, drawbacks = stretch.whole, activities.outlook(activity, stretch).drawbacks
    is_dry = verdicts.wetness(stretch) is verdicts.Wetness.DRY
    reasons = [voice.say("dry", "无雨") if is_dry else when_it_falls(voice, stretch)]
    reasons += [words.say(voice.language) for drawback, words in _DRAWBACKS.items() if drawback in drawbacks]
    reasons += [voice.condition(period.figures.condition) if is_dry else "", voice.temperatures(period)]
    for topic in (Topic.SNOW_DEPTH, Topic.SEA_TEMPERATURE, Topic.WAVES):
        field, name = QUANTITIES[topic]
        if readings := period.readings(field):
            reasons.append(f"{name.say(voice.language).removeprefix('the ')} {voice.figure(field, max(readings)[0])}")
    return reasons
