"""The wind, the sun, the sea, and quantities that need no verdict. None ever stands in for another."""

from collections.abc import Sequence
from datetime import datetime

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.spells import spells
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Wetness
from tools.weather.asking.topics import Topic
from tools.weather.forecast import HOUR
from tools.weather.wording.summary.statement import Statement, it_is, no_figure, tensed
from tools.weather.wording.voice import Voice

QUANTITIES = {
    Topic.FEELS_LIKE: ("feels_like", Text("the feels-like temperature", "体感温度")),
    Topic.HUMIDITY: ("humidity", Text("the humidity", "湿度")),
    Topic.DEW_POINT: ("dew_point", Text("the dew point", "露点")),
    Topic.PRESSURE: ("pressure", Text("the sea-level pressure", "海平面气压")),
    Topic.VISIBILITY: ("visibility", Text("the visibility", "能见度")),
    Topic.SNOW_DEPTH: ("snow_depth", Text("the snow depth", "积雪深度")),
    Topic.SEA_TEMPERATURE: ("sea_temperature", Text("the sea temperature", "海水温度")),
    Topic.WAVES: ("wave_height", Text("the wave height", "浪高")),
}
"""Each with the field of a step that holds it."""
NOT_SERVED = {
    Topic.AURORA: Text("the aurora", "极光"),
    Topic.MOON: Text("the moon", "月相和月出"),
    Topic.SOIL: Text("the soil", "土壤"),
    Topic.UPPER_AIR: Text("cloud or freezing levels", "云层高度和雪线"),
    Topic.RECORDS: Text("all-time records", "历史纪录"),
}
_WINDY = {True: Text("windy", "风比较大"), False: Text("not windy", "风不大")}
_SUNNY_BELOW = {
    verdicts.SUNNY: Text("sunny", "天气晴好"),
    2.5: Text("partly sunny", "多云，有些阳光"),
    4.0: Text("not sunny", "没有太阳"),
}
_CLEAR_BELOW = {
    verdicts.SUNNY: Text("clear", "天空晴朗"),
    2.5: Text("partly cloudy", "多云"),
    4.0: Text("not clear", "不晴"),
}
_POLAR = {
    "day": Text("the sun does not set", "极昼，太阳不落"),
    "night": Text("the sun does not rise", "极夜，太阳不升"),
}
_DAYTIME = (8, 18)


def quantity(topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    field, name = QUANTITIES[topic]
    if not (readings := stretch.whole.readings(field)):
        return no_figure(voice, name, stretch)
    values = voice.between(field, min(readings)[0], max(readings)[0])
    coming, past = Text("{name} is {it}", "{name} {it}"), Text("{name} was {it}", "{name} {it}")
    verdict = tensed(voice, stretch, coming, past, name=name.say(voice.language), it=values)
    now = _now(stretch, field)
    is_steady = now is not None and voice.figure(field, now) == values
    return Statement(verdict, ["" if is_steady else voice.labelled("now {}", "现在 {}", field, now)], stretch)


def _now(stretch: Stretch, field: str) -> float | None:
    if not (stretch.present and stretch.is_one_day):
        return None
    now = stretch.at.now
    known = (getattr(step, field) for step in (stretch.present, *stretch.forecast.between(now, now + HOUR)))
    return next((value for value in known if value is not None), None)


def wind(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    if (strongest := stretch.whole.figures.wind) is None:
        return no_figure(voice, Text("the wind", "风"), stretch)
    _, then = max(stretch.whole.readings("wind"), key=lambda reading: reading[0], default=(0, None))
    direction = next((step.wind_from for step in stretch.whole.steps if step.start == then), None)
    is_windy, now = verdicts.is_windy(strongest), stretch.present
    evidence = [
        voice.say("at most ", "最大") + voice.wind(strongest, direction).removeprefix("wind "),
        voice.at_time(then, stretch) if then and is_windy else "",
        voice.labelled("gusts up to {}", "阵风{}", "gust", stretch.whole.figures.gust),
        voice.labelled("now {}", "现在{}", "wind", now.wind) if now else "",
    ]
    return Statement(it_is(voice, stretch, _WINDY[is_windy].say(voice.language)), evidence, stretch)


def sky(voice: Voice, stretch: Stretch) -> Statement:
    daytime = stretch.during(_DAYTIME)
    stretch = (stretch if daytime.is_past and not stretch.is_past else daytime).to_come()
    if (clouds := verdicts.cloudiness(stretch.whole)) is None:
        return no_figure(voice, Text("the sky", "天空状况"), stretch)
    first, last = stretch.span.hours or (0, 24)
    scale = _SUNNY_BELOW if _DAYTIME[0] <= (first + last) / 2 <= _DAYTIME[1] else _CLEAR_BELOW
    words = next(words for top, words in scale.items() if clouds < top).say(voice.language)
    if stretch.is_one_day:
        clear = voice.spells(spells(stretch, verdicts.is_clear), stretch)
    else:
        clear = voice.days(
            [day for day in stretch.each_day() if (verdicts.cloudiness(day.whole) or 0) < verdicts.SUNNY]
        )
    condition = voice.condition(stretch.whole.figures.condition)
    evidence = [
        condition if verdicts.wetness(stretch) is Wetness.WET else "",
        clear and voice.say(f"clear {clear}", f"{clear} 晴"),
    ]
    return Statement(it_is(voice, stretch, words), evidence, stretch)


def uv(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    not_needed = voice.say("no sunscreen is needed", "不用防晒")
    if all(map(verdicts.is_dark, stretch.periods.values())):
        return Statement(not_needed, [voice.say("the sun is down", "这时没有太阳")], stretch)
    if (highest := stretch.whole.figures.uv) is None:
        return no_figure(voice, Text("the UV index", "紫外线"), stretch)
    is_strong = verdicts.needs_sunscreen(highest)
    verdict = voice.say("use sun protection", "需要防晒") if is_strong else not_needed
    if stretch.is_past:
        verdict = (
            voice.say("the sun was strong", "紫外线较强") if is_strong else voice.say("the sun was weak", "紫外线不强")
        )
    return Statement(verdict, [voice.labelled("UV index up to {}", "紫外线指数最高 {}", "uv", highest)], stretch)


def sun(topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    """Of its first day."""
    day = stretch.each_day()[0]
    figures = day.whole.figures
    day = Stretch.of(day.span._replace(hours=None), day.at, day.forecast) or day
    if figures.polar:
        return Statement(_POLAR[figures.polar].say(voice.language), about=day)
    if not (figures.sunrise and figures.sunset):
        return no_figure(voice, Text("sunrise and sunset", "日出日落"), day)
    rises, sets = voice.display.clock(figures.sunrise), voice.display.clock(figures.sunset)
    hours, minutes = divmod(round((figures.sunset - figures.sunrise) / HOUR * 60), 60)
    facts = {
        Topic.SUNRISE: voice.say(f"sunrise is at {rises}", f"{rises} 日出"),
        Topic.SUNSET: voice.say(f"sunset is at {sets}", f"{sets} 日落"),
        Topic.DAYLIGHT: voice.say(f"daylight lasts {hours} h {minutes} min", f"昼长 {hours} 小时 {minutes} 分"),
    }
    return Statement(facts.pop(topic), list(facts.values()), day)


def tide(voice: Voice, stretch: Stretch) -> Statement:
    day = stretch.each_day()[0]
    steps = day.forecast.between(day.whole.start - HOUR, day.whole.end + HOUR)
    levels = [(step.sea_level, step.start) for step in steps if step.sea_level is not None]
    highs, lows = (voice.some([voice.clock(time, day.span.first) for time in _peaks(levels, sign)]) for sign in (1, -1))
    if not highs:
        return no_figure(voice, Text("the tide", "潮汐"), day)
    low_tide = lows and voice.say(f"low tide at about {lows}", f"约 {lows} 低潮")
    caution = voice.say("modelled to the hour and not for navigation", "为逐小时模型值，不可用于航行")
    return Statement(voice.say(f"high tide is at about {highs}", f"约 {highs} 高潮"), [low_tide, caution], day)


def _peaks(levels: Sequence[tuple[float, datetime]], sign: int) -> list[datetime]:
    triples = zip(levels, levels[1:], levels[2:], strict=False)
    return [time for (before, _), (level, time), (after, _) in triples if sign * before < sign * level >= sign * after]
