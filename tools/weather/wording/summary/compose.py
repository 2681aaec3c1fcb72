"""From what was asked to statements, and from statements to sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tools.runtime.language import Text
from tools.weather.analysis.gaps import known_part
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.weather_findings import WeatherFindings, forecast_end
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import ACTIVITIES, OF_THE_AIR, OF_THE_SUN, OF_WARNINGS, WORN, Angle, Topic
from tools.weather.wording.summary import choices, overview, quantities, rain, timing, usual, warmth
from tools.weather.wording.summary.comparisons import OF_WARMTH, comparison_of
from tools.weather.wording.summary.statement import Statement, no_figure
from tools.weather.wording.summary.thresholds import limited_topic, threshold
from tools.weather.wording.voice import Voice

type Answerer = Callable[[Voice, Stretch], Statement]


def _not_served(name: Text, voice: Voice, stretch: Stretch) -> Statement:
    return no_figure(voice, name, stretch)


_PLAINLY: dict[Topic, Answerer] = {
    Topic.WEATHER: overview.overview,
    Topic.RAIN: rain.rain,
    Topic.DRY: rain.dry_windows,
    Topic.UMBRELLA: rain.umbrella,
    Topic.SNOW: rain.snow,
    Topic.TEMPERATURE: warmth.temperature,
    Topic.SWING: warmth.swing,
    Topic.FROST: warmth.frost,
    Topic.WIND: quantities.wind,
    Topic.GUSTS: quantities.wind,
    Topic.SKY: quantities.sky,
    Topic.UV: quantities.uv,
    Topic.TIDE: quantities.tide,
    **{
        topic: partial(timing.whether, timing.EVENTS[topic])
        for topic in (Topic.STORM, Topic.HAIL, Topic.FREEZING_RAIN, Topic.FOG)
    },
    **{topic: partial(warmth.extreme, topic) for topic in (Topic.HIGH, Topic.LOW)},
    **{topic: partial(warmth.feel, topic) for topic in (Topic.COLD, Topic.HEAT)},
    **{topic: partial(warmth.clothes, topic) for topic in WORN},
    **{topic: partial(quantities.sun, topic) for topic in OF_THE_SUN},
    **{topic: partial(quantities.quantity, topic) for topic in quantities.QUANTITIES},
    **{topic: partial(_not_served, name) for topic, name in quantities.NOT_SERVED.items()},
    **{topic: partial(choices.suitability, topic) for topic in ACTIVITIES},
}
_AMOUNTS: dict[Topic, Answerer] = {Topic.RAIN: rain.rain_amount, Topic.SNOW: rain.snow_amount}
_OF_THE_MOMENT = (Topic.COLD, Topic.HEAT, Topic.FROST, Topic.WIND, Topic.SKY, Topic.UV, Topic.OUTDOORS)
_GIVE_THE_TEMPERATURE = {*OF_WARMTH, *ACTIVITIES, *WORN, Topic.SWING, Topic.SNOW, Topic.FROST}
_NEED_NO_MORE = {*quantities.QUANTITIES, *quantities.NOT_SERVED, *OF_THE_SUN, Topic.TIDE}


def sentences(found: WeatherFindings, voice: Voice) -> Iterator[str]:
    topics = _topics(found.asked)
    stretches = [each.so_far() for each in found.stretches] if Angle.SO_FAR in found.asked.angles else found.stretches
    statements = [statement for topic in topics for statement in _statements(topic, found, stretches, voice)]
    yield from worded(statements, voice)
    if Angle.USUAL not in found.asked.angles:
        yield from (usual.past_the_forecast(voice, each) for each in found.usual)
    yield from map(voice.sentence, filter(None, _further(topics, found, stretches[0], voice)))
    if found.lacking and found.lacking[-1] > (end := forecast_end(found.at)):
        yield usual.forecast_ends(voice, end)
    if ends_with_the_present(found) and (now := found.now):
        verdict, evidence, _ = overview.present(voice, now)
        yield voice.sentence(voice.joined([verdict, *evidence]))


def ends_with_the_present(found: WeatherFindings) -> bool:
    first = found.stretches[0]
    is_general = Topic.WEATHER in _topics(found.asked) and not (_is_pointed(found) or found.is_about_now)
    return is_general and first.is_one_day and bool(first.present and found.now)


def worded(statements: Sequence[Statement], voice: Voice) -> Iterator[str]:
    """The place is named once, and a time whenever it changes."""
    place, last_time, said = voice.place(), "", set()
    for verdict, evidence, about in statements:
        time = voice.stretch(about) if about else ""
        if (verdict, time) in said:
            continue
        said.add((verdict, time))
        new_time, reasons = "" if time == last_time else time, voice.joined(evidence)
        if voice.language == "zh":
            gap = "，" if new_time[-1:].isdigit() and verdict[:1].isdigit() else ""
            yield voice.sentence(voice.joined([f"{place}{new_time}{gap}{verdict}".lstrip("，"), reasons]))
        else:
            claim = " ".join(filter(None, [verdict, place and f"in {place}", new_time]))
            yield voice.sentence(f"{claim}: {reasons}" if reasons else claim)
        place, last_time = "", time


def _topics(asked: Asked) -> list[Topic]:
    """The weather in general comes after any other topic, if that does not give it anyway."""
    topics: list[Topic] = [topic for topic in asked.topics if topic not in (*OF_THE_AIR, *OF_WARNINGS, Topic.WEATHER)]
    if Topic.SUNRISE in topics and Topic.SUNSET in topics:
        topics.remove(Topic.SUNSET)  # Each gives the other.
    if asked.limit:
        limited = limited_topic(asked.limit, topics)
        topics = [limited, *(each for each in topics if each is not limited and each not in OF_WARMTH)]
    adds_to_them = Topic.WEATHER in asked.topics and not asked.angles and set(ACTIVITIES).isdisjoint(topics)
    return [*topics, Topic.WEATHER] if adds_to_them or not topics else topics


def _statements(topic: Topic, found: WeatherFindings, stretches: list[Stretch], voice: Voice) -> list[Statement]:
    """Only of the days that have a figure for the topic, and with a word on those that have none."""
    angles, first = found.asked.angles, stretches[0]
    if Angle.SO_FAR in angles and first.part and first.forecast.lacks_the_past:
        return [no_figure(voice, Text("the hours that have passed", "已过时段"), found.stretches[0])]
    parts = [known_part(topic, each, for_a_total=Angle.AMOUNT in angles) for each in stretches]
    if not (known := list(filter(None, parts))):
        name = quantities.QUANTITIES[topic][1] if topic in quantities.QUANTITIES else Text("that", "所问")
        return [no_figure(voice, name, first)]
    *others, last = _answers(topic, found, known, voice)
    missing = sum(len(each.periods) for each in stretches) - sum(len(each.periods) for each in known)
    gap = voice.say(f"with no figure for the other {missing} days", f"其余 {missing} 天没有数据") if missing else ""
    return [*others, last._replace(evidence=[*last.evidence, gap])]


def _answers(topic: Topic, found: WeatherFindings, stretches: list[Stretch], voice: Voice) -> list[Statement]:
    asked, first = found.asked, stretches[0]
    if Angle.USUAL in asked.angles:
        return [usual.against(topic, voice, first, found.usual[0])]
    if asked.limit and topic is limited_topic(asked.limit, asked.topics):
        throughout = Angle.THROUGHOUT in asked.angles
        return [threshold(asked.limit, topic, voice, each, throughout=throughout) for each in stretches]
    if comparison := comparison_of(topic, asked, stretches, voice):
        return [comparison]
    if found.is_about_now and first.present and not asked.angles - {Angle.AMOUNT}:
        if topic in (Topic.WEATHER, Topic.TEMPERATURE):
            return [overview.present(voice, first.present), overview.overview(voice, first)]
        if topic in _OF_THE_MOMENT:
            return [_PLAINLY[topic](voice, first.this_hour())]
        if topic in (Topic.RAIN, Topic.SNOW, Topic.STORM, Topic.FOG) and not asked.angles:
            return [timing.at_present(timing.EVENTS[topic], voice, first)]
    return [_answerer(topic, asked.angles)(voice, each) for each in stretches]


def _answerer(topic: Topic, angles: frozenset[Angle]) -> Answerer:
    if topic is Topic.DRY and Angle.END in angles:
        return partial(timing.starts, timing.RAIN)
    if topic in timing.EVENTS and Angle.END in angles:
        return partial(timing.ends, timing.EVENTS[topic])
    if topic in timing.EVENTS and Angle.START in angles:
        return partial(timing.starts, timing.EVENTS[topic])
    return _AMOUNTS[topic] if Angle.AMOUNT in angles and topic in _AMOUNTS else _PLAINLY[topic]


def _is_pointed(found: WeatherFindings) -> bool:
    """Anything more would distract from the answer."""
    return bool(found.asked.angles - {Angle.HOURLY, Angle.SO_FAR} or found.asked.limit) or len(found.stretches) > 1


def _further(topics: list[Topic], found: WeatherFindings, first: Stretch, voice: Voice) -> Iterator[str]:
    """What was not asked, and people would still want to hear."""
    if _is_pointed(found) or _NEED_NO_MORE.issuperset(topics):
        return
    is_general = Topic.WEATHER in topics
    notes = [words for topic, words in overview.hazards(voice, first) if topic not in topics]
    if is_general and (change := overview.change(voice, first)):
        notes.append(change)
    if is_general:
        yield overview.standouts(voice, first)
    if notes and (is_general or (first.is_one_day and not first.is_past)):
        yield voice.say("note: ", "注意：") + voice.say("; ", "；").join(notes)
    if first.is_one_day and _GIVE_THE_TEMPERATURE.isdisjoint(topics):
        if first.span.hours:
            temperatures = voice.temperatures(first.to_come().whole)
            yield voice.say(f"the temperature then is {temperatures}", f"气温 {temperatures}")
        else:
            temperatures = voice.temperatures(first.whole)
            yield voice.say(f"the day's range is {temperatures}", f"全天气温 {temperatures}")
