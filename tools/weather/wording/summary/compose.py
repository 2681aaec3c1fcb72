"""From what was asked to statements, and from statements to sentences."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tools.runtime.language import Text
from tools.weather.analysis.rankings import ranked_by
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.weather_findings import WeatherFindings
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import ACTIVITIES, OF_THE_AIR, OF_WARNINGS, Angle, Topic
from tools.weather.wording.summary import choices, overview, quantities, rain, timing, usual, warmth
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
    Topic.SKY: quantities.sky,
    Topic.UV: quantities.uv,
    Topic.TIDE: quantities.tide,
    **{topic: partial(timing.whether, timing.EVENTS[topic]) for topic in (Topic.STORM, Topic.FOG)},
    **{topic: partial(warmth.extreme, topic) for topic in (Topic.HIGH, Topic.LOW)},
    **{topic: partial(warmth.feel, topic) for topic in (Topic.COLD, Topic.HEAT)},
    **{
        topic: partial(warmth.clothes, topic)
        for topic in (Topic.CLOTHES, Topic.SHORTS, Topic.COAT, Topic.WINTER_CLOTHES)
    },
    **{topic: partial(quantities.sun, topic) for topic in (Topic.SUNRISE, Topic.SUNSET, Topic.DAYLIGHT)},
    **{topic: partial(quantities.quantity, topic) for topic in quantities.QUANTITIES},
    **{topic: partial(_not_served, name) for topic, name in quantities.NOT_SERVED.items()},
    **{topic: partial(choices.suitability, topic) for topic in ACTIVITIES},
}
_AMOUNTS: dict[Topic, Answerer] = {Topic.RAIN: rain.rain_amount, Topic.SNOW: rain.snow_amount}
_OF_WARMTH = (Topic.TEMPERATURE, Topic.COLD, Topic.HEAT, Topic.HIGH, Topic.LOW, Topic.WEATHER)
_EXTREMES = {Topic.HEAT: Topic.HIGH, Topic.COLD: Topic.LOW}
_OF_THE_MOMENT = (Topic.COLD, Topic.HEAT, Topic.FROST, Topic.WIND, Topic.SKY, Topic.UV, Topic.OUTDOORS)
_GIVE_THE_TEMPERATURE = {
    *_OF_WARMTH,
    *ACTIVITIES,
    Topic.SWING,
    Topic.SNOW,
    Topic.CLOTHES,
    Topic.SHORTS,
    Topic.COAT,
    Topic.WINTER_CLOTHES,
    Topic.FROST,
}
_NEED_NO_MORE = {
    *quantities.QUANTITIES,
    *quantities.NOT_SERVED,
    Topic.TIDE,
    Topic.SUNRISE,
    Topic.SUNSET,
    Topic.DAYLIGHT,
}


def sentences(found: WeatherFindings, voice: Voice) -> Iterator[str]:
    topics = _topics(found.asked)
    stretches = [each.so_far() for each in found.stretches] if Angle.SO_FAR in found.asked.angles else found.stretches
    statements = [statement for topic in topics for statement in _statements(topic, found, stretches, voice)]
    yield from worded(statements, voice)
    if Angle.USUAL not in found.asked.angles:
        yield from (usual.past_the_forecast(voice, each) for each in found.usual)
    yield from map(voice.sentence, filter(None, _further(topics, found, stretches[0], voice)))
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
            yield voice.sentence(voice.joined([f"{place}{new_time}{verdict}".lstrip("，"), reasons]))
        else:
            claim = " ".join(filter(None, [verdict, place and f"in {place}", new_time]))
            yield voice.sentence(f"{claim}: {reasons}" if reasons else claim)
        place, last_time = "", time


def _topics(asked: Asked) -> list[Topic]:
    """The weather in general comes after any other topic, if that does not give it anyway."""
    topics: list[Topic] = [topic for topic in asked.topics if topic not in (*OF_THE_AIR, *OF_WARNINGS, Topic.WEATHER)]
    if asked.limit:
        limited = limited_topic(asked.limit, topics)
        topics = [limited, *(each for each in topics if each is not limited and each not in _OF_WARMTH)]
    adds_to_them = Topic.WEATHER in asked.topics and not asked.angles and set(ACTIVITIES).isdisjoint(topics)
    return [*topics, Topic.WEATHER] if adds_to_them or not topics else topics


def _statements(topic: Topic, found: WeatherFindings, stretches: list[Stretch], voice: Voice) -> list[Statement]:
    """First the questions that take all the spans together."""
    asked, first = found.asked, stretches[0]
    if Angle.USUAL in asked.angles:
        return [usual.against(topic, voice, first, found.usual[0])]
    if asked.limit and topic is limited_topic(asked.limit, asked.topics):
        return [threshold(asked.limit, topic, voice, each) for each in stretches]
    if Angle.CHANGE in asked.angles and topic in _OF_WARMTH and Angle.MOST not in asked.angles:
        return [_change(topic, asked, stretches, voice)]
    if Angle.END in asked.angles and topic in (Topic.COLD, Topic.HEAT):
        relief = Topic.HEAT if topic is Topic.COLD else Topic.COLD
        return [warmth.next_change(relief, voice, first.onwards() or first)]
    is_of_one_day = len(stretches) == 1 and first.is_one_day
    if asked.angles - {Angle.SO_FAR, Angle.AMOUNT} == {Angle.MOST} and is_of_one_day and topic in _EXTREMES:
        return [warmth.extreme(_EXTREMES[topic], voice, first)]
    if (measure := ranked_by(topic)) and _is_a_choice(topic, asked, stretches):
        return [choices.pick(measure, voice, stretches, least=Angle.LEAST in asked.angles)]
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


def _is_a_choice(topic: Topic, asked: Asked, stretches: Sequence[Stretch]) -> bool:
    if Angle.MOST in asked.angles or (Angle.CHANGE in asked.angles and len(stretches) > 1):
        return True
    # "Which day does it rain" asks for the days on which it does, and "which day is hot" for the hottest.
    return topic in (*_OF_WARMTH, *ACTIVITIES) and not asked.angles.isdisjoint({Angle.WHICH_DAY, Angle.START})


def _change(topic: Topic, asked: Asked, stretches: Sequence[Stretch], voice: Voice) -> Statement:
    first = stretches[0]
    if len(stretches) > 2:
        return choices.pick(
            Topic.COLD if topic in (Topic.COLD, Topic.LOW) else Topic.HEAT,
            voice,
            stretches,
            least=Angle.LEAST in asked.angles,
        )
    if len(stretches) == 2:
        return warmth.difference(voice, *stretches)
    if Angle.START in asked.angles and first.is_one_day and first.is_under_way:
        return warmth.next_change(topic, voice, first.onwards() or first)
    if not first.is_one_day:
        return warmth.next_change(topic, voice, first)
    if before := first.shifted(-1):
        return warmth.difference(voice, first, before)
    return no_figure(voice, Text("the day before", "前一天"), first)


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
