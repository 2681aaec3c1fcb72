"""From a tool's `city` and `date` arguments to one place and its days."""

from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tools.places import Place, resolve
from tools.places.ranking import choices
from tools.places.spelling import nearest_name
from tools.runtime.language import Text
from tools.times.period import When
from tools.times.when import LONGEST_SPAN, read_when
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.services import geocoding
from tools.weather.services.http import ServiceError

_LONGEST_ECHO, _LONGEST_DATE = 80, 200
_A_WEEK, _MOST_SPANS = 7, 8


class Located(NamedTuple):
    place: Place
    zone: ZoneInfo
    now: datetime
    misspelt_as: str = ""
    """What was typed, if no place has that name and this one's is a slip away."""

    @property
    def today(self) -> date:
        return self.now.date()

    def when(self, words: str, count: int) -> When:
        """The period that a tool's `date` and `days` ask for."""
        try:
            if len(words) > _LONGEST_DATE:
                raise ValueError("too long")
            when = read_when(words, self.now, country=self.place.country_code, is_southern=self.place.latitude < 0)
            first, *others = when.spans
            if len(others) >= _MOST_SPANS or sum(span.length for span in when.spans) > 2 * LONGEST_SPAN:
                raise ValueError("too many")
            if count <= first.length or others or first.length > _A_WEEK:
                return when
            return When((first._replace(last=first.first + timedelta(count - 1)),), when.is_usual)
        except ValueError, OverflowError:
            raise WeatherError("bad_date", date=words[:_LONGEST_ECHO]) from None


def located(place: Place) -> Located:
    zone = ZoneInfo(place.timezone)
    return Located(place, zone, datetime.now(zone))


def locate(city: str) -> Located:
    try:
        places = resolve(city) or geocoding.search(city)
    except ServiceError as error:
        raise WeatherError("geocoding_unavailable", city=city[:_LONGEST_ECHO], cause=str(error)) from None
    if not places and (name := nearest_name(city)):
        return locate(name)._replace(misspelt_as=city)
    if not places:
        raise WeatherError("unknown_place", city=city[:_LONGEST_ECHO])
    if len(places) > 1:
        raise AmbiguousPlaceError(list(map(Text, choices(places, "en"), choices(places, "zh"), strict=True)))
    return located(places[0])
