"""Things that come and go: whether they happen, when they start and when they stop."""

from typing import NamedTuple

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.spells import Spell, Test, spells, spells_from
from tools.weather.analysis.stretches import Stretch
from tools.weather.asking.topics import Topic
from tools.weather.wording.summary.statement import Statement, no_figure, tensed
from tools.weather.wording.voice import Voice


class Event(NamedTuple):
    name: Text
    holds: Test


RAIN = Event(Text("rain", "雨"), lambda step: verdicts.is_wet(step) and not verdicts.is_snowy(step))
EVENTS = {
    Topic.RAIN: RAIN,
    Topic.UMBRELLA: RAIN,
    Topic.SNOW: Event(Text("snow", "雪"), verdicts.is_snowy),
    Topic.STORM: Event(Text("stormy weather", "雷雨或暴雨"), verdicts.is_stormy),
    Topic.HAIL: Event(Text("risk of hail", "冰雹风险"), verdicts.may_hail),
    Topic.FREEZING_RAIN: Event(Text("freezing rain", "冻雨"), verdicts.is_glazing),
    Topic.FOG: Event(Text("fog", "雾"), verdicts.is_foggy),
    Topic.FROST: Event(Text("frost", "零下低温"), verdicts.is_freezing),
    Topic.WIND: Event(Text("strong wind", "大风"), verdicts.is_blowing),
    Topic.HUMIDITY: Event(Text("very humid air", "潮湿天气"), verdicts.is_muggy),
    Topic.SKY: Event(Text("clear sky", "晴天"), verdicts.is_clear),
}
_SOME = Text("{name} is expected", "预计有{name}"), Text("there was {name}", "有过{name}")
_NONE = Text("no {name} is expected", "预计没有{name}"), Text("there was no {name}", "没有{name}")


def whether(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    stretch = stretch.to_come()
    if not any(step.condition for step in stretch.whole.steps):
        return no_figure(voice, event.name, stretch)
    found = spells(stretch, event.holds)
    verdict = tensed(voice, stretch, *(_SOME if found else _NONE), name=event.name.say(voice.language))
    return Statement(verdict, [voice.spells(found, stretch)], stretch)


def starts(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    if stretch.is_past or not stretch.whole.steps:
        return _latest(event, voice, stretch)
    stretch, name, now = stretch.to_come(), event.name.say(voice.language), voice.at.now
    if not (coming := spells_from(stretch, event.holds)):
        return _none_in_the_forecast(event, voice, stretch)
    if (first := coming[0]).start <= now:
        return at_present(event, voice, stretch)
    if within := spells(stretch, event.holds):
        start = voice.at_time(first.start, stretch)
        evidence = [voice.spells([first, *within[1:]], stretch)]
        return Statement(voice.say(f"{name} starts {start}", f"{start}开始有{name}"), evidence, stretch)
    spell = voice.spell(first, None)
    if stretch.is_under_way:  # An open "when".
        return Statement(voice.say(f"the next {name} is expected {spell}", f"下一次{name}预计在{spell}"))
    return whether(event, voice, stretch)._replace(evidence=[_next(voice, coming)])


def ends(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    if stretch.is_past or not stretch.whole.steps:
        return _latest(event, voice, stretch)
    stretch, name = stretch.to_come(), event.name.say(voice.language)
    if not spells(stretch, event.holds):
        return whether(event, voice, stretch)._replace(evidence=[_next(voice, spells_from(stretch, event.holds))])
    first, *later = spells_from(stretch, event.holds)
    end, hours = voice.clock(first.end, None), voice.spell(first, stretch)
    if first.end >= (stretch.onwards() or stretch).whole.end:
        return Statement(voice.say(f"the {name} lasts to the end of the forecast", f"到预报结束时{name}都不会停"))
    evidence = [voice.say(f"it lasts {hours}", f"{hours} 有{name}"), _again(voice, later)]
    return Statement(voice.say(f"the {name} stops at {end}", f"的{name}到{end}结束"), evidence)


def at_present(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    """Whether it holds now, and when that changes."""
    stretch, name, now = stretch.to_come(), event.name.say(voice.language), voice.at.now
    if not stretch.whole.steps:
        return no_figure(voice, event.name, stretch)
    coming = spells_from(stretch, event.holds)
    if coming and coming[0].start <= now:
        end = voice.clock(coming[0].end, voice.at.today)
        evidence = [voice.say(f"until {end}", f"持续到{end}"), _again(voice, coming[1:])]
        return Statement(voice.say(f"there is {name} now", f"现在有{name}"), evidence)
    if stretch.present and event.holds(stretch.present):
        return Statement(voice.say(f"there is {name} now", f"现在有{name}"))
    return Statement(voice.say(f"there is no {name} now", f"现在没有{name}"), [_next(voice, coming)])


def _next(voice: Voice, coming: list[Spell]) -> str:
    spell = voice.spell(coming[0], None) if coming else ""
    return spell and voice.say(f"the next is expected {spell}", f"下一次预计在{spell}")


def _again(voice: Voice, later: list[Spell]) -> str:
    again = voice.spell(later[0], None) if later else ""
    return again and voice.say(f"and again {again}", f"下一次在{again}")


def _latest(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    if stretch.is_one_day or not (found := spells(stretch, event.holds)):
        return whether(event, voice, stretch)
    name, spell = event.name.say(voice.language), voice.spell(found[-1], stretch)
    return Statement(voice.say(f"the last {name} was {spell}", f"最近一次{name}在{spell}"))


def _none_in_the_forecast(event: Event, voice: Voice, stretch: Stretch) -> Statement:
    verdict = _NONE[0].say(voice.language, name=event.name.say(voice.language))
    evidence = [voice.say("the forecast goes no further", "预报只到这一天")]
    return Statement(verdict, evidence, (stretch.onwards() or stretch).to_come())
