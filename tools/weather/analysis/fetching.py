"""Which services a span's weather comes from, and their answers joined into one forecast."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from tools.times.period import Span, instant
from tools.weather.asking.asked import Asked
from tools.weather.asking.topics import OF_SNOW, Angle, Topic
from tools.weather.errors import WeatherError
from tools.weather.forecast import Forecast
from tools.weather.locate import Located
from tools.weather.services import met_norway, open_meteo
from tools.weather.services.http import ServiceError
from tools.weather.services.open_meteo_replies import OF_THE_SEA

_RECENT_DAYS = 21
"""A span that begins earlier comes from the archive."""
_ARCHIVE_LAG = timedelta(7)
_MOST_DAYS_BY_THE_HOUR = 62
"""A year of hours costs twice the quota, and its totals come from the days as well."""
_NEEDS = {
    **dict.fromkeys((Topic.SKY, Topic.STORM, Topic.HAIL, Topic.FREEZING_RAIN, Topic.FOG), ("condition",)),
    Topic.HUMIDITY: ("humidity",),
    Topic.FEELS_LIKE: ("feels_like",),
    Topic.UV: ("uv",),
    **dict.fromkeys(OF_SNOW, ("snowfall", "snow_depth")),
    Topic.DEW_POINT: ("dew_point",),
    Topic.PRESSURE: ("pressure",),
    Topic.VISIBILITY: ("visibility",),
    Topic.SEA_TEMPERATURE: ("sea_temperature",),
    Topic.WAVES: ("wave_height",),
    Topic.TIDE: ("sea_level",),
    Topic.SWIMMING: ("sea_temperature", "wave_height"),
}


def extras_for(asked: Asked) -> tuple[str, ...]:
    """The fields of a step that the usual request may lack."""
    times = ("precip",) if {Angle.START, Angle.END} & asked.angles else ()
    return (*times, *(name for topic in asked.topics for name in _NEEDS.get(topic, ())))


def fetch_each(at: Located, spans: Sequence[Span], extras: Collection[str]) -> list[Forecast]:
    """One request serves all the spans that are recent or to come."""
    fetched: dict[Span, Forecast] = {}
    if recent := [span for span in spans if _is_recent(at, span)]:
        together = Span(min(span.first for span in recent), max(span.last for span in recent), recent[-1].hours)
        fetched = dict.fromkeys(recent, _fetch(at, together, extras))
    return [fetched.get(span) or _fetch(at, span, extras) for span in spans]


def _fetch(at: Located, span: Span, extras: Collection[str]) -> Forecast:
    try:
        forecast = from_open_meteo(at, span, extras)
    except ServiceError as error:
        forecast = _from_the_fallback(at, span, error)
    if OF_THE_SEA.keys().isdisjoint(extras) or not _is_recent(at, span):
        return forecast
    try:
        return _with_the_sea(forecast, open_meteo.sea(at.place, (at.today - span.first).days, extras))
    except ServiceError as error:
        raise WeatherError("weather_unavailable", cause=str(error)) from None


def from_open_meteo(at: Located, span: Span, extras: Collection[str]) -> Forecast:
    if _is_recent(at, span):
        return open_meteo.forecast(at.place, (at.today - span.first).days, extras)
    last = span.last + timedelta((span.hours[1] - 1) // 24 if span.hours else 0)
    last_archived = min(last, at.today - _ARCHIVE_LAG)
    by_the_hour = bool(span.hours or extras) or span.length <= _MOST_DAYS_BY_THE_HOUR
    archive = open_meteo.archive(at.place, span.first, last_archived, extras, by_the_hour=by_the_hour)
    if last == last_archived:
        return archive
    recent = open_meteo.forecast(at.place, _ARCHIVE_LAG.days, extras)
    seam = instant(last_archived, 24, at.zone)
    steps = [step for step in archive.steps if step.start < seam] + [s for s in recent.steps if s.start >= seam]
    archived_days = {day: figures for day, figures in archive.days.items() if day <= last_archived}
    return replace(recent, steps=steps, days=recent.days | archived_days)


def _is_recent(at: Located, span: Span) -> bool:
    return (at.today - span.first).days <= _RECENT_DAYS


def _from_the_fallback(at: Located, span: Span, error: ServiceError) -> Forecast:
    causes = [str(error)]
    if span.on(span.last, at.zone)[1] > at.now:
        try:
            return met_norway.forecast(at.place)
        except ServiceError as second:
            causes.append(str(second))
    raise WeatherError("weather_unavailable", cause="; ".join(causes))


def _with_the_sea(forecast: Forecast, sea: Forecast) -> Forecast:
    at_sea = {step.start: {name: getattr(step, name) for name in OF_THE_SEA} for step in sea.steps}
    return replace(forecast, steps=[replace(step, **at_sea.get(step.start, {})) for step in forecast.steps])
