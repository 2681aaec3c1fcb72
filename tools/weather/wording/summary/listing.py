"""A line for each day or each hour, for those who asked to see them all."""

from collections.abc import Iterator

from tools.weather.analysis.stretches import Stretch
from tools.weather.wording.voice import Voice

_WORTH_A_MENTION = 20
"""Percent."""


def by_the_day(voice: Voice, stretch: Stretch) -> Iterator[str]:
    for day, period in stretch.periods.items():
        figures = period.figures
        chance = None if period.end <= voice.at.now else figures.precip_chance
        clauses = [
            voice.condition(figures.condition),
            voice.temperatures(period),
            *_rain(voice, figures.precip, chance),
        ]
        yield voice.dated(day) + voice.say(": ", "：") + voice.joined(clauses)


def by_the_hour(voice: Voice, stretch: Stretch) -> Iterator[str]:
    day = stretch.to_come().each_day()[0]
    for step in day.whole.steps:
        temperature = voice.labelled("{}", "{}", "temperature", step.temperature)
        clauses = [temperature, voice.condition(step.condition), *_rain(voice, step.precip, step.precip_chance)]
        yield f"{voice.clock(step.start, day.span.first)} {voice.joined(clauses)}"


def _rain(voice: Voice, amount: float | None, chance: float | None) -> list[str]:
    notable = chance if (chance or 0) >= _WORTH_A_MENTION else None
    return [
        voice.labelled("{}", "{}", "precip", amount or None),
        voice.labelled("{} chance of precipitation", "降水概率 {}", "precip_chance", notable),
    ]
