"""From a tool's `city` and `date` arguments to one place and its days."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tools.places import Place, resolve
from tools.places.ranking import choices
from tools.runtime.language import Text
from tools.times.period import Span, When
from tools.times.when import read_when
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.services import geocoding
from tools.weather.services.http import ServiceError

MOST_DAYS = 16
_LONGEST_ECHO = 80


class Located(NamedTuple):
    place: Place
    zone: ZoneInfo
    now: datetime

    @property
    def today(self) -> date:
        return self.now.date()

    def when(self, words: str, count: int) -> When:
        """The period that a tool's `date` and `days` ask for."""
        try:
            old = read_when(words[: _LONGEST_ECHO + 1], self.now)
        except ValueError:
            raise WeatherError("bad_date", date=words[:_LONGEST_ECHO]) from None
        return When((Span(old.first, old.first + timedelta((count if count > 1 else old.days) - 1), old.hours),))

    def days(self, words: str, count: int, first: date, last: date) -> list[date]:
        """The days asked for. The first must lie between `first` and `last`; later ones may not."""
        try:
            when = read_when(words[: _LONGEST_ECHO + 1], self.now)
        except ValueError:
            raise WeatherError("bad_date", date=words[:_LONGEST_ECHO]) from None
        if not first <= when.first <= last:
            raise WeatherError("out_of_range", date=str(when.first), first=str(first), last=str(last))
        return [when.first + timedelta(offset) for offset in range(count if count > 1 else when.days)]


def locate(city: str) -> Located:
    try:
        places = resolve(city) or geocoding.search(city)
    except ServiceError as error:
        raise WeatherError("geocoding_unavailable", city=city[:_LONGEST_ECHO], cause=str(error)) from None
    if not places:
        raise WeatherError("unknown_place", city=city[:_LONGEST_ECHO])
    if len(places) > 1:
        raise AmbiguousPlaceError(list(map(Text, choices(places, "en"), choices(places, "zh"), strict=True)))
    zone = ZoneInfo(places[0].timezone)
    return Located(places[0], zone, datetime.now(zone))
