"""A case is a conversation, and what its last answer must tell."""

from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel

from benchmarks.answers.sites import Site, sites

SETS = ("tuning", "fresh")


class Part(BaseModel, extra="forbid"):
    place: str
    """A name in sites.csv."""
    days: str
    """A date or `first..last`. Readings that are equally fair are joined by `|`."""
    hours: str = ""
    """`9-18`, `22-30` into the next day, `8`, `before 18`, `after 15`, `now`, or a part of the day. Also with `|`."""
    ask: str
    """A key of `checks.CHECKS`."""
    limit: float | None = None
    """In °C, for `above` and `below`."""
    against: date | None = None
    """The other day, for `change`."""

    @property
    def site(self) -> Site:
        return sites()[self.place]


class Case(BaseModel, extra="forbid"):
    turns: list[str]
    now: AwareDatetime
    home: str = ""
    parts: list[Part] = []
    """With none, the question must be refused or asked about."""
    may_decline: bool = False
    compare: Literal["warmest", "coldest", "wettest", "driest"] | None = None
    """The answer must first say which of the parts' places it is."""
    unit: str = ""
    """A symbol that the user asked for."""
    chatter: str = ""
    """Words that change nothing, so that admitting to skip them excuses nothing."""


def load(name: str) -> list[Case]:
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Case.model_validate_json(line) for line in lines]
