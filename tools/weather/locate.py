"""From a tool's `city` and `date` arguments to one place and its days."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tools.places import Place, resolve
from tools.places.ranking import choices
from tools.runtime.language import Text
from tools.times.when import read_when
from tools.weather.errors import AmbiguousPlaceError, WeatherError
from tools.weather.forecast import Source
from tools.weather.services import geocoding
from tools.weather.services.http import ServiceError

MOST_DAYS = 16
_LONGEST_ECHO = 80
_CAPITAL = Text("{area} is a large area; this is its capital.", "{area}范围较大，这里是其首府。")
_MAIN_CITY = Text("{area} is a large area; this is its main city.", "{area}范围较大，这里是其主要城市。")
_CUT_SHORT = Text("No data is given for {first} to {last}.", "{first} 至 {last} 没有数据。")


class Located(NamedTuple):
    place: Place
    zone: ZoneInfo
    now: datetime

    def days(self, words: str, count: int, first: date, last: date) -> list[date]:
        """The days asked for. The first must lie between `first` and `last`; later ones may not."""
        try:
            when = read_when(words[: _LONGEST_ECHO + 1], self.now)
        except ValueError:
            raise WeatherError("bad_date", date=words[:_LONGEST_ECHO]) from None
        if not first <= when.first <= last:
            raise WeatherError("out_of_range", date=str(when.first), first=str(first), last=str(last))
        return [when.first + timedelta(offset) for offset in range(count if count > 1 else when.days)]

    def heading(self, kind: str, source: Source, *notes: Text | None) -> dict[str, Any]:
        """What every report begins with."""
        place = self.place
        if area := place.stands_for:
            wording = _CAPITAL if place.is_capital else _MAIN_CITY
            notes = (Text(wording.say("en", area=area.en), wording.say("zh", area=area.zh)), *notes)
        return {
            "kind": kind,
            "place": {
                "en": [place.names.en, *place.areas("en")],
                "zh": [place.names.zh, *place.areas("zh")],
                "latitude": place.latitude,
                "longitude": place.longitude,
                "timezone": place.timezone,
            },
            "local_time": self.now.isoformat(timespec="minutes"),
            "notes": [note._asdict() for note in notes if note],
            "source": source._asdict(),
        }


def locate(city: str) -> Located:
    try:
        places = resolve(city) or geocoding.search(city)
    except ServiceError as error:
        raise WeatherError("geocoding_unavailable", city=city[:_LONGEST_ECHO], cause=str(error)) from None
    if not places:
        raise WeatherError("unknown_place", city=city[:_LONGEST_ECHO])
    if len(places) > 1:
        raise AmbiguousPlaceError(list(map(Text, choices(places, "en"), choices(places, "zh"))))
    zone = ZoneInfo(places[0].timezone)
    return Located(places[0], zone, datetime.now(zone))


def gap_note(asked: list[date], answered: list[date], service: str) -> Text | None:
    """Says which days are left out. Raises if all are."""
    if not answered:
        raise WeatherError("no_data", service=service, date=str(asked[0]))
    if not (lacking := [day for day in asked if day not in answered]):
        return None
    return Text(*(text.format(first=lacking[0], last=lacking[-1]) for text in _CUT_SHORT))
