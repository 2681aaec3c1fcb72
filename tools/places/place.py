"""What a lookup returns."""

from dataclasses import dataclass
from enum import IntEnum

from tools.runtime.language import Language, Text


class Kind(IntEnum):
    COUNTRY = 0
    REGION = 1
    PREFECTURE = 2  # This and COUNTY are mainland China's.
    COUNTY = 3
    TOWN = 4
    POINT = 5
    SIGHT = 6  # A mountain, resort, park, landmark or city district.
    AIRPORT = 7


@dataclass(frozen=True, slots=True)
class Place:
    names: Text
    latitude: float
    longitude: float
    timezone: str
    country_code: str = ""
    kind: Kind = Kind.TOWN
    within: tuple[Text, ...] = ()
    """The areas around it, smallest first."""
    weight: int = 0
    """How likely it is to be the one meant: its population, scaled by its fame."""
    stands_for: Text | None = None
    """The province, state or country that was asked for, when this city answers for it."""
    is_capital: bool = False
    elevation: int | None = None
    """In metres, only where it matters: a summit, a pass, a ski resort's base."""

    @property
    def name(self) -> str:
        return self.names.en

    def label(self, language: Language) -> str:
        """The name with its region and country. It is also a query that finds this place again."""
        return ", ".join([self.names.say(language), *self.areas(language)])

    def areas(self, language: Language) -> list[str]:
        """Its region and country, less any that only repeats its name."""
        names = dict.fromkeys(area.say(language) for area in self.within)
        return [name for name in names if name not in (self.name, self.names.say(language))]
