"""The air for a place and a period: its index, pollen and dust, and what they mean for someone going out."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from tools.times.period import Span, When
from tools.weather.air import POLLENS, Air, AirSample
from tools.weather.analysis.air_figures import HIGH, AirFigures, amount, burden, figures_of, grade
from tools.weather.analysis.air_topics import VERDICTS, AirTopic, topics_in, unread_in
from tools.weather.analysis.findings import Findings, days_lacking
from tools.weather.errors import WeatherError
from tools.weather.forecast import HOUR
from tools.weather.locate import Located, locate
from tools.weather.services import open_meteo
from tools.weather.services.http import ServiceError

_LONGEST_ABOUT = 200
_FOR_THE_SENSITIVE = 2
"""The grade at which only some people need take care."""


class Stretch(NamedTuple):
    """One day, or the hours of it that were asked for."""

    span: Span
    figures: AirFigures


@dataclass(frozen=True)
class AirFindings(Findings):
    topics: list[AirTopic]
    unread: list[str]
    """What `about` asks that no topic answers."""
    when: When
    now: AirFigures | None
    """If the period includes the present."""
    stretches: list[Stretch]
    to_come: list[Stretch]
    """The same, without the hours that have passed."""

    @cached_property
    def has_index(self) -> bool:
        return not _is_only_pollen(self.topics)

    @cached_property
    def is_on_chinas_scale(self) -> bool:
        """Only if every figure has it, since two scales cannot be compared."""
        every = [each.figures for each in (*self.stretches, *self.to_come)] + ([self.now] if self.now else [])
        return all(figures.china for figures in every)

    def index(self, figures: AirFigures) -> int:
        index = figures.china.value if figures.china and self.is_on_chinas_scale else figures.us_aqi
        assert index is not None  # Hours without one were left out.
        return index

    @property
    def mean_index(self) -> int:
        return round(fmean(self.index(each.figures) for each in self.stretches))

    def best_first(self, stretches: list[Stretch], topic: AirTopic) -> list[Stretch]:
        """Those that have the topic's quantity."""
        scores = [(self.score(each.figures, topic), each) for each in stretches]
        known = [(score, each) for score, each in scores if score is not None]
        return [each for _, each in sorted(known, key=lambda pair: pair[0])]

    def score(self, figures: AirFigures, topic: AirTopic) -> float | None:
        match topic:
            case AirTopic.POLLEN:
                return max((burden(*each) for each in figures.pollen.items()), default=None)
            case AirTopic.DUST:
                return figures.dust
            case _:
                return self.index(figures)

    @property
    def quantity(self) -> AirTopic:
        """By which days are compared."""
        named = (topic for topic in (AirTopic.POLLEN, AirTopic.DUST) if self.best_first(self.stretches, topic))
        return AirTopic.AIR if AirTopic.AIR in self.topics else next(named, AirTopic.AIR)

    @property
    def ranked_days(self) -> list[Stretch]:
        """The best first, of those still to come if there is a choice."""
        ahead = self.to_come
        if self.is_on_chinas_scale and self.quantity is AirTopic.AIR:
            # Its index for a day comes from means, which the worst of today's last hours cannot be set against.
            days = {each.span.first for each in ahead}
            ahead = [each for each in self.stretches if each.span.first in days]
        ranked = self.best_first(ahead, self.quantity)
        return ranked if len(ranked) > 1 else self.best_first(self.stretches, self.quantity)

    def concern(self, figures: AirFigures) -> int:
        """The grade that verdicts go by."""
        return max(grade(self.index(figures)), _FOR_THE_SENSITIVE if irritants(figures) else 0)


def irritants(figures: AirFigures) -> list[AirTopic]:
    """Pollen and dust, where they were asked for and are high."""
    is_high = {
        AirTopic.POLLEN: any(amount(*each) == HIGH for each in figures.pollen.items()),
        AirTopic.DUST: amount("dust", figures.dust or 0) == HIGH,
    }
    return [topic for topic in is_high if is_high[topic]]


def find_air(city: str, date_words: str, count: int, about: str = "") -> AirFindings:
    at, about = locate(city), about[:_LONGEST_ABOUT]
    topics = topics_in(about)
    when = _period(at, date_words, count, topics)
    air = _fetch(at, when, topics)
    needed = POLLENS if _is_only_pollen(topics) else ("us_aqi",)
    hours = [hour for hour in air.hours if hour.readings.keys() & needed]
    days = [Span(day, day, span.hours) for span in when.spans for day in span.days]
    stretches = list(_stretches(at, days, hours))
    if not stretches and _is_only_pollen(topics):
        raise WeatherError("no_pollen_data", city=city[:_LONGEST_ABOUT])
    asked, answered = sorted({day.first for day in days}), {each.span.first for each in stretches}
    lacking = days_lacking(asked, answered, air.source)

    now = None
    is_current = air.now and air.now.readings.keys() & needed and abs(at.now - air.now.time) < 2 * HOUR
    if air.now and is_current and any(_includes_now(at, each.span) for each in stretches):
        now = figures_of([air.now], in_china=_is_in_china(at))
    to_come = list(_stretches(at, list(_still_to_come(at, days, when)), hours))
    if when.is_now and now:
        to_come = [each._replace(figures=now) for each in to_come]
    return AirFindings(at, air.source, topics, unread_in(about), when, now, stretches, to_come, lacking=lacking)


def prefetch_air(at: Located, date_words: str, count: int, about: str = "") -> None:
    """Makes the request that `find_air` would make. Raises WeatherError as it does."""
    topics = topics_in(about[:_LONGEST_ABOUT])
    _fetch(at, _period(at, date_words, count, topics), topics)


def _period(at: Located, date_words: str, count: int, topics: list[AirTopic]) -> When:
    when = at.when(date_words, count)
    first, last = at.today - timedelta(open_meteo.AIR_PAST_DAYS), at.today + timedelta(open_meteo.AIR_DAYS - 1)
    if when.is_usual:
        raise WeatherError("no_usual_air", first=str(first), last=str(last))
    if not first <= when.first <= last:
        raise WeatherError("out_of_range", date=str(when.first), first=str(first), last=str(last))
    if AirTopic.BEST_DAY in topics and when.spans == (Span(at.today, at.today),):
        return When((Span(at.today, last),))
    return when


def _fetch(at: Located, when: When, topics: list[AirTopic]) -> Air:
    days_back = (at.today - when.first).days
    try:
        return open_meteo.air_quality(
            at.place, days_back, pollen=AirTopic.POLLEN in topics, dust=AirTopic.DUST in topics
        )
    except ServiceError as error:
        raise WeatherError("weather_unavailable", cause=str(error)) from None


def _is_only_pollen(topics: list[AirTopic]) -> bool:
    return AirTopic.POLLEN in topics and not {AirTopic.AIR, AirTopic.DUST, *VERDICTS} & set(topics)


def _is_in_china(at: Located) -> bool:
    return at.place.country_code == "CN"


def _includes_now(at: Located, day: Span) -> bool:
    start, end = day.on(day.first, at.zone)
    return start <= at.now < end


def _still_to_come(at: Located, days: list[Span], when: When) -> Iterator[Span]:
    for day in days:
        if _includes_now(at, day):
            hour = at.now.hour + 24 * (at.today - day.first).days
            until = day.hours[1] if day.hours else 24
            yield day._replace(hours=(hour, hour + 1 if when.is_now else until))
        elif day.on(day.first, at.zone)[0] > at.now:
            yield day


def _stretches(at: Located, days: list[Span], hours: list[AirSample]) -> Iterator[Stretch]:
    """Those that have data for half their hours."""
    for day in days:
        start, end = day.on(day.first, at.zone)
        samples = [hour for hour in hours if start <= hour.time < end]
        if samples and 2 * len(samples) * HOUR >= end - start:
            yield Stretch(day, figures_of(samples, in_china=_is_in_china(at), is_a_day=day.hours is None))
