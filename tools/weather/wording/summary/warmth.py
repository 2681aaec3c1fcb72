"""Temperatures: how warm, what to wear, and the change from one day to another."""

from itertools import pairwise

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.spells import spells
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Warmth, Wetness
from tools.weather.asking.topics import Topic
from tools.weather.wording.summary.rain import when_it_falls
from tools.weather.wording.summary.statement import Statement, it_is, no_figure, tensed
from tools.weather.wording.voice import Voice

_TEMPERATURE = Text("the temperature", "气温")
_FEELS = {
    Warmth.FREEZING: Text("freezing cold", "很冷"),
    Warmth.COLD: Text("cold", "比较冷"),
    Warmth.COOL: Text("cool", "偏凉"),
    Warmth.MILD: Text("mild", "不冷不热"),
    Warmth.WARM: Text("warm", "偏热"),
    Warmth.HOT: Text("hot", "很热"),
}
CLOTHES = {
    Warmth.FREEZING: Text("wear a heavy coat, a hat and gloves", "建议穿羽绒服，戴好帽子手套"),
    Warmth.COLD: Text("wear a warm coat", "建议穿厚外套"),
    Warmth.COOL: Text("take a jacket", "建议穿外套"),
    Warmth.MILD: Text("light layers will do", "穿长袖即可"),
    Warmth.WARM: Text("short sleeves will do", "穿短袖即可"),
    Warmth.HOT: Text("dress lightly", "建议穿得轻薄，注意防暑"),
}
_GARMENTS = {
    # The temperature that divides the two answers, the answer below it, and the one above.
    Topic.SHORTS: (
        21,
        Text("it is too cool for summer clothes", "穿夏装会冷"),
        Text("summer clothes are fine", "可以穿夏装"),
    ),
    Topic.COAT: (18, Text("you need a coat or jacket", "需要穿外套"), Text("no coat is needed", "不用穿外套")),
    Topic.WINTER_CLOTHES: (
        8,
        Text("you need winter clothes", "需要穿冬装"),
        Text("no winter clothes are needed", "不用穿冬装"),
    ),
}
_WIDE_SWING, _SAME_WARMTH = 10, 0.5
_A_WEEK = 7
_OUT_OF_DOORS = (7, 22)


def temperature(voice: Voice, stretch: Stretch) -> Statement:
    if not (temperatures := voice.temperatures(stretch.whole)):
        return no_figure(voice, _TEMPERATURE, stretch)
    verdict = it_is(voice, stretch, voice.say(temperatures, f"气温 {temperatures}"))
    return Statement(verdict, [_mean(voice, stretch), _now(voice, stretch)], stretch)


def extreme(topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    """The high or the low, and when it comes."""
    period = stretch.whole
    if (value := period.figures.high if topic is Topic.HIGH else period.figures.low) is None:
        return no_figure(voice, _TEMPERATURE, stretch)
    name = voice.say("high", "最高") if topic is Topic.HIGH else voice.say("low", "最低")
    coming, past = Text("the {name} is {it}", "{name}气温 {it}"), Text("the {name} was {it}", "{name}气温 {it}")
    verdict = tensed(voice, stretch, coming, past, name=name, it=voice.figure("temperature", value))
    when = when_it_is(voice, stretch, value)
    return Statement(verdict, [when and voice.say(when, f"出现在{when}")], stretch)


def when_it_is(voice: Voice, stretch: Stretch, celsius: float) -> str:
    """When one of its extremes comes."""
    if not stretch.is_one_day:
        days = (day for day, each in stretch.periods.items() if celsius in (each.figures.low, each.figures.high))
        return voice.on(next(days))
    readings = stretch.whole.readings("temperature")
    nearest = min(readings, key=lambda reading: abs(reading[0] - celsius), default=None)
    is_by_the_hour = len(readings) > 1 and all(step.hours == 1 for step in stretch.whole.steps)
    return voice.at_time(nearest[1], stretch) if nearest and is_by_the_hour else ""


def swing(voice: Voice, stretch: Stretch) -> Statement:
    days = (period.figures for period in stretch.periods.values())
    if not (swings := [day.high - day.low for day in days if day.high is not None and day.low is not None]):
        return no_figure(voice, _TEMPERATURE, stretch)
    degrees, is_wide = voice.degrees(max(swings)), max(swings) >= _WIDE_SWING
    verdict = voice.say(f"the temperature swings by {degrees}", f"温差{'较大' if is_wide else '不大'}，相差 {degrees}")
    return Statement(verdict, [voice.temperatures(stretch.whole)], stretch)


def feel(topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    """Heat goes by the high. Cold goes by the mean, but by the low of a night or a few hours."""
    figures = stretch.whole.figures
    celsius = figures.high if topic is Topic.HEAT else figures.low if stretch.span.hours else stretch.mean_temperature
    if celsius is None:
        return no_figure(voice, _TEMPERATURE, stretch)
    feels = _FEELS[verdicts.warmth(celsius)].say(voice.language)
    verdict = it_is(voice, stretch, feels)
    return Statement(verdict, [voice.temperatures(stretch.whole), _now(voice, stretch)], stretch)


def frost(voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    if (low := stretch.whole.figures.low) is None:
        return no_figure(voice, _TEMPERATURE, stretch)
    lowest = voice.labelled("the low is {}", "最低 {}", "low", low)
    lowest = voice.say(" ", "，在").join(filter(None, [lowest, when_it_is(voice, stretch, low)]))
    if low >= verdicts.FREEZING:
        coming, past = Text("no frost is expected", "不会到零下"), Text("there was no frost", "没有到零下")
        return Statement(tensed(voice, stretch, coming, past), [lowest], stretch)
    if stretch.is_one_day:
        times = voice.spells(spells(stretch, verdicts.is_freezing), stretch)
    else:
        days = [day for day in stretch.each_day() if (day.whole.figures.low or 0) < verdicts.FREEZING]
        times = voice.say("on ", "") + voice.days(days)
    coming, past = Text("frost is expected", "会到零下，可能结冰"), Text("there was frost", "到过零下")
    evidence = [times and voice.say(f"below freezing {times}", f"{times} 低于冰点"), lowest]
    return Statement(tensed(voice, stretch, coming, past), evidence, stretch)


def clothes(topic: Topic, voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    out_of_doors = stretch if stretch.part else stretch.during(_OUT_OF_DOORS)
    if (celsius := out_of_doors.mean_temperature) is None:
        return no_figure(voice, _TEMPERATURE, stretch)
    verdict, evidence = CLOTHES[verdicts.warmth(celsius)].say(voice.language), [voice.temperatures(stretch.whole)]
    if topic in _GARMENTS:
        # A coat is for the coldest hour, and shorts are for the day as a whole.
        divide, colder, warmer = _GARMENTS[topic]
        deciding = celsius if topic is Topic.SHORTS else (celsius + (out_of_doors.whole.figures.low or 0)) / 2
        verdict = (colder if deciding < divide else warmer).say(voice.language)
        advice = CLOTHES[verdicts.warmth(deciding)].say(voice.language)
        evidence.append(voice.say(f"so {advice}", advice))
    if verdicts.wetness(stretch) is Wetness.WET and not stretch.is_past:
        evidence += [when_it_falls(voice, stretch), voice.say("take an umbrella too", "记得带伞")]
    return Statement(verdict, evidence, stretch)


def difference(voice: Voice, stretch: Stretch, other: Stretch) -> Statement:
    """The first against the second, by their mean temperatures."""
    if abs(stretch.span.length - other.span.length) > _A_WEEK:  # This winter so far, and as much of the last.
        days = min(stretch.span.length, other.span.length)
        stretch, other = stretch.first_days(days), other.first_days(days)
    mean, other_mean = stretch.mean_temperature, other.mean_temperature
    if mean is None or other_mean is None:
        return no_figure(voice, _TEMPERATURE, stretch if mean is None else other)
    name = voice.temperatures(stretch.whole), voice.temperatures(other.whole)
    if not stretch.is_one_day:
        name = _mean(voice, stretch), _mean(voice, other)
    evidence = voice.say(
        f"{name[0]}, against {name[1]} {voice.stretch(other)}", f"{name[0]}，而{voice.stretch(other)}{name[1]}"
    )
    change = compared(voice, mean - other_mean)
    verdict = it_is(voice, stretch, change)
    return Statement(verdict, [evidence], stretch)


def compared(voice: Voice, change: float) -> str:
    """3°C colder"""
    if abs(change) < _SAME_WARMTH:
        return voice.say("about as warm", "气温差不多")
    degrees = voice.degrees(change)
    return (
        voice.say(f"{degrees} warmer", f"更暖，高 {degrees}")
        if change > 0
        else voice.say(f"{degrees} colder", f"更冷，低 {degrees}")
    )


def next_change(topic: Topic, voice: Voice, stretch: Stretch, *, greatest: bool = False) -> Statement:
    """The first day that is notably colder, or warmer, than the one before. Today's change is no news."""
    sign, word = (1, voice.say("warmer", "升温")) if topic is Topic.HEAT else (-1, voice.say("colder", "降温"))
    days, changes = stretch.each_day(), []
    for before, day in pairwise(filter(None, [None if stretch.is_under_way else days[0].shifted(-1), *days])):
        mean, mean_before = day.mean_temperature, before.mean_temperature
        if mean is not None and mean_before is not None and sign * (mean - mean_before) >= verdicts.NOTABLE_CHANGE:
            changes.append((abs(mean - mean_before), day, before))
    if not changes:
        verdict = voice.say(f"no day is much {word} than the one before", f"没有明显{word}")
        return Statement(verdict, [voice.temperatures(stretch.whole)], stretch)
    change, day, before = max(changes, key=lambda each: each[0]) if greatest else changes[0]
    when, degrees = voice.stretch(day), voice.degrees(change)
    verdict = voice.say(f"it turns {degrees} {word} {when}", f"{when}{word} {degrees}")
    return Statement(verdict, difference(voice, day, before).evidence)


def _mean(voice: Voice, stretch: Stretch) -> str:
    return (
        "" if stretch.is_one_day else voice.labelled("a mean of {}", "平均 {}", "temperature", stretch.mean_temperature)
    )


def _now(voice: Voice, stretch: Stretch) -> str:
    now = stretch.present if stretch.is_one_day else None
    return voice.labelled("now {}", "现在 {}", "temperature", now.temperature) if now else ""
