"""A place while the gazetteer is being built, and the files that places come from."""

import tomllib
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path
from typing import Self

from tools.places.folding import fold
from tools.places.gazetteer import Match
from tools.places.place import Kind

CURATED = tomllib.loads(Path(__file__).with_name("curated.toml").read_text(encoding="utf-8"))


@dataclass(eq=False)
class Entry:
    name: str
    kind: Kind
    country: str
    latitude: float = 0
    longitude: float = 0
    zone: str = ""
    name_zh: str = ""
    population: int = 0
    weight: int = 0
    parent: Self | None = None
    seat: Self | None = None
    is_capital: bool = False
    elevation: int | None = None
    keys: dict[str, Match] = field(default_factory=dict)

    def index(self, match: Match, *names: str) -> None:
        for key in filter(None, map(fold, names)):
            self.keys[key] = min(match, self.keys.get(key, match))

    def seat_at(self, city: Self, *, is_capital: bool) -> None:
        self.seat, self.is_capital = city, is_capital
        self.latitude, self.longitude, self.zone = city.latitude, city.longitude, city.zone


def packaged(package: str, path: str) -> Path:
    """A data file of a source package, found without importing the package."""
    return Path(str(distribution(package).locate_file(path)))
