"""The weather as a whole, and what stands out in it."""

from collections.abc import Iterator

from tools.runtime.language import Text
from tools.weather.analysis import verdicts
from tools.weather.analysis.rankings import candidates, foremost
from tools.weather.analysis.spells import spells
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Wetness
from tools.weather.asking.topics import Topic
from tools.weather.forecast import Step
from tools.weather.wording.summary.choices import SUPERLATIVES
from tools.weather.wording.summary.rain import account, rain
from tools.weather.wording.summary.statement import Statement
from tools.weather.wording.summary.warmth import compared, when_it_is
from tools.weather.wording.voice import Voice

_LEAST_DAYS_TO_RANK = 3
_STANDOUTS = {Topic.HEAT: "high", Topic.COLD: "low", Topic.RAIN: "precip", Topic.WIND: "wind"}


def overview(voice: Voice, stretch: Stretch) -> Statement:
    verdict = voice.joined([voice.condition(stretch.whole.figures.condition), voice.temperatures(stretch.whole)])
    if not stretch.whole.figures.condition:
        verdict = voice.say(f"the temperature is {verdict}", f"气温 {verdict}")
    mean = None if stretch.is_one_day else stretch.mean_temperature
    return Statement(
        verdict, [voice.labelled("a mean of {}", "平均 {}", "temperature", mean), *_rain(voice, stretch)], stretch
    )


def _rain(voice: Voice, stretch: Stretch) -> list[str]:
    wetness, condition = verdicts.wetness(stretch), stretch.whole.figures.condition
    if wetness is Wetness.DRY and condition and condition.is_wet:
        return [voice.labelled("but {} is forecast", "但预报降水量为 {}", "precip", stretch.whole.figures.precip)]
    if wetness is Wetness.DRY:
        return [voice.say("dry", "无雨")]
    if not wetness:
        return []
    if verdicts.wetness(stretch.to_come()) is Wetness.DRY:
        return [*account(voice, stretch.so_far()), voice.say("dry from now on", "接下来无雨")]
    fallen = account(voice, stretch)
    return fallen if fallen[0] else [rain(voice, stretch).verdict, *fallen]


def present(voice: Voice, now: Step) -> Statement:
    temperature = voice.labelled("it is {}", "现在 {}", "temperature", now.temperature)
    condition = voice.condition(now.condition)
    verdict = voice.say(f"{temperature}{condition and f' and {condition}'} now", voice.joined([temperature, condition]))
    return Statement(verdict, voice.surroundings(now))


def standouts(voice: Voice, stretch: Stretch) -> str:
    """The warmest, coldest, wettest, windiest and best of its days."""
    days, clauses = stretch.each_day(), []
    if len(days) < _LEAST_DAYS_TO_RANK:
        return ""
    for topic, field in _STANDOUTS.items():
        if 0 < len(winners := foremost(days, topic)) < len(days):
            day, word = voice.dated(winners[0].span.first), SUPERLATIVES[topic].say(voice.language)
            figure = voice.figure(field, getattr(winners[0].whole.figures, field))
            clauses.append(voice.say(f"{word} on {day} ({figure})", f"{day}{word}，{figure}"))
    if (
        not stretch.is_past
        and len(best := foremost(candidates([stretch], Topic.OUTDOORS), Topic.OUTDOORS)) < len(days) - 1
    ):
        day = voice.dated(best[0].span.first)
        clauses.append(voice.say(f"best outdoors on {day}", f"{day}最适合出门"))
    return voice.say(", ", "；").join(clauses)


def hazards(voice: Voice, stretch: Stretch) -> Iterator[tuple[Topic, str]]:
    """Each with the topic that would already have told of it."""
    stretch = stretch.to_come()
    figures = stretch.whole.figures

    def extreme(words: Text, celsius: float) -> str:
        label = words.say(voice.language).format(voice.figure("temperature", celsius))
        when = when_it_is(voice, stretch, celsius)
        return voice.say(f"{label} {when}".strip(), f"{when}{label}")

    if storms := voice.spells(spells(stretch, verdicts.is_stormy), stretch):
        yield Topic.STORM, voice.say(f"storms {storms}", f"{storms} 有雷雨或暴雨")
    if figures.low is not None and figures.low < verdicts.FREEZING:
        yield Topic.FROST, extreme(Text("frost, down to {}", "低至 {}，可能结冰"), figures.low)
    if figures.high is not None and figures.high >= verdicts.GREAT_HEAT:
        yield Topic.HEAT, extreme(Text("heat, up to {}", "高温达 {}"), figures.high)
    if verdicts.is_gale(figures.wind, figures.gust):
        gusts = max(figures.wind or 0, figures.gust or 0)
        yield Topic.WIND, voice.labelled("gales, up to {}", "大风可达{}", "gust", gusts)


def change(voice: Voice, stretch: Stretch) -> str:
    """From the day before, if people would notice it."""
    before = stretch.shifted(-1) if stretch.is_one_day and not stretch.span.hours else None
    mean, mean_before = stretch.mean_temperature, before.mean_temperature if before else None
    if mean is None or mean_before is None or abs(mean - mean_before) < verdicts.NOTABLE_CHANGE:
        return ""
    difference = compared(voice, mean - mean_before)
    return voice.say(f"{difference} than the day before", f"比前一天{difference}")
