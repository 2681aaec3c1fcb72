"""How well the weather suits something that people do."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tools.weather.analysis import verdicts
from tools.weather.analysis.stretches import Stretch
from tools.weather.analysis.verdicts import Wetness
from tools.weather.asking.topics import Topic

_DAYTIME, _NIGHT = (7, 21), (20, 28)
_SPOILS, _HINDERS = 10, 3
"""What a drawback weighs."""
_IDEAL_CELSIUS = 21
_DAYS_THAT_A_CAR_STAYS_CLEAN = (1, 2)
_SKIABLE_CM, _SWIMMABLE_CELSIUS, _ROUGH_METRES = 20, 20, 1.5


class Drawback(Enum):
    WET = auto()
    PERHAPS_WET = auto()
    WET_SOON_AFTER = auto()
    STORM = auto()
    WIND = auto()
    COLD = auto()
    HEAT = auto()
    ICE = auto()
    FOG = auto()
    CLOUD = auto()
    DAYLIGHT = auto()
    DAMP = auto()
    LITTLE_SNOW = auto()
    THAW = auto()
    COLD_WATER = auto()
    WAVES = auto()


class Rating(Enum):
    GOOD = auto()
    FAIR = auto()
    POOR = auto()


class Outlook(NamedTuple):
    drawbacks: dict[Drawback, int]
    """With their weights."""
    discomfort: float
    """Small beside a drawback. It ranks days that have the same ones."""

    @property
    def rating(self) -> Rating:
        worst = max(self.drawbacks.values(), default=0)
        return Rating.POOR if worst >= _SPOILS else Rating.FAIR if worst else Rating.GOOD

    @property
    def penalty(self) -> float:
        return sum(self.drawbacks.values()) + self.discomfort


_MINDS: dict[Topic, set[Drawback]] = {
    Topic.OUTDOORS: {Drawback.WET, Drawback.PERHAPS_WET, Drawback.STORM, Drawback.WIND, Drawback.COLD, Drawback.HEAT},
    Topic.DRIVING: {Drawback.STORM, Drawback.WIND, Drawback.ICE, Drawback.FOG, Drawback.WET},
    Topic.LAUNDRY: {Drawback.WET, Drawback.PERHAPS_WET, Drawback.STORM, Drawback.DAMP, Drawback.ICE},
    Topic.CAR_WASH: {Drawback.WET, Drawback.PERHAPS_WET, Drawback.WET_SOON_AFTER, Drawback.ICE},
    Topic.SKIING: {Drawback.STORM, Drawback.WIND, Drawback.FOG, Drawback.LITTLE_SNOW, Drawback.THAW},
    Topic.SWIMMING: {Drawback.WET, Drawback.STORM, Drawback.WIND, Drawback.COLD, Drawback.COLD_WATER, Drawback.WAVES},
    Topic.STARS: {Drawback.WET, Drawback.CLOUD, Drawback.FOG, Drawback.DAYLIGHT},
}


def hours_for(activity: Topic, stretch: Stretch) -> Stretch:
    """The part that counts: rain at 03:00 spoils no picnic."""
    usual = stretch.during(_NIGHT if activity is Topic.STARS else _DAYTIME)
    return (stretch if usual.is_past and not stretch.is_past else usual).to_come()


def outlook(activity: Topic, stretch: Stretch) -> Outlook:
    drawbacks = {each: weight for each, weight in _drawbacks(stretch, activity) if each in _MINDS[activity] and weight}
    figures = stretch.whole.figures
    discomfort = (verdicts.cloudiness(stretch.whole) or 0) / 2 + (figures.wind or 0) / 50
    discomfort += min((figures.precip or 0) / 10, 1) + (figures.precip_chance or 0) / 100
    if activity not in (Topic.SKIING, Topic.STARS) and figures.high is not None:
        discomfort += abs(figures.high - _IDEAL_CELSIUS) / 10
    return Outlook(drawbacks, discomfort)


def _drawbacks(stretch: Stretch, activity: Topic) -> Iterator[tuple[Drawback, int]]:
    """Each with its weight, which is 0 if it does not hold."""
    period, wetness = stretch.whole, verdicts.wetness(stretch)
    figures = period.figures
    yield Drawback.STORM, _weight(spoils=any(each.is_storm for each in period.conditions))
    if activity is Topic.DRIVING:
        is_wet = wetness is Wetness.WET
        yield Drawback.WET, _weight(spoils=is_wet and verdicts.falls_as_snow(period), hinders=is_wet)
    else:
        yield Drawback.WET, _weight(spoils=wetness is Wetness.WET)
    yield Drawback.PERHAPS_WET, _weight(hinders=wetness is Wetness.PERHAPS)
    yield Drawback.WIND, _weight(verdicts.is_gale(figures.wind, figures.gust), verdicts.is_windy(figures.wind or 0))
    yield Drawback.FOG, _weight(hinders=any(each.is_fog for each in period.conditions))
    yield Drawback.DAYLIGHT, _weight(spoils=figures.polar == "day")
    yield Drawback.DAMP, _weight(hinders=(figures.humidity or 0) >= verdicts.DAMP)
    if figures.high is not None and figures.low is not None:
        too_cold, chilly = (20, 24) if activity is Topic.SWIMMING else (-10, 5)
        yield Drawback.COLD, _weight(figures.high < too_cold, figures.high < chilly)
        yield Drawback.HEAT, _weight(figures.high >= verdicts.GREAT_HEAT, figures.high >= 30)
        yield Drawback.ICE, _weight(hinders=figures.low < verdicts.FREEZING)
        yield Drawback.THAW, _weight(figures.low > 5, figures.high > 5)
    if (clouds := verdicts.cloudiness(period)) is not None:
        yield Drawback.CLOUD, _weight(clouds > 2.5, clouds > 1.2)
    if depths := period.readings("snow_depth"):
        yield Drawback.LITTLE_SNOW, _weight(hinders=max(depths)[0] < _SKIABLE_CM)  # A resort may make its own.
    if waters := period.readings("sea_temperature"):
        yield Drawback.COLD_WATER, _weight(max(waters)[0] < _SWIMMABLE_CELSIUS - 4, max(waters)[0] < _SWIMMABLE_CELSIUS)
    if waves := period.readings("wave_height"):
        yield Drawback.WAVES, _weight(spoils=max(waves)[0] >= _ROUGH_METRES)
    if activity is Topic.CAR_WASH:
        following = filter(None, map(stretch.shifted, _DAYS_THAT_A_CAR_STAYS_CLEAN))
        wet_days = [verdicts.wetness(day) is Wetness.WET for day in following]
        yield Drawback.WET_SOON_AFTER, _weight(spoils=any(wet_days[:1]), hinders=any(wet_days))


def _weight(spoils: bool = False, hinders: bool = False) -> int:
    return _SPOILS if spoils else _HINDERS if hinders else 0
