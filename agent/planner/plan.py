"""What to look up. It is saved with the planner's message, and the next question builds on it."""

from dataclasses import dataclass, field, fields
from typing import Any

from agent.planner.itinerary import Stop
from tools.runtime.language import Language
from tools.weather.asking.asked import Asked, read_about


@dataclass(frozen=True)
class Plan:
    language: Language = "en"
    topics: list[str] = field(default_factory=list)
    """Words for a tool's `about`."""
    places: list[str] = field(default_factory=list)
    when: str = ""
    own_times: list[str] = field(default_factory=list)
    """For each place, if they differ."""
    stop_before: list[str] = field(default_factory=list)
    """The place and time of the question before, for "which is warmer?"."""
    compares_places: bool = False
    # The next three hold for the rest of the conversation.
    units: str = ""
    wind_unit: str = ""
    home: str = ""
    obstacle: str = ""
    """Why nothing is looked up: a key of `OBSTACLES`."""
    unread: str = ""
    remarks: list[str] = field(default_factory=list)
    """What the answer must admit: keys of `REMARKS`."""

    @classmethod
    def saved_as(cls, values: dict[str, Any]) -> Plan:
        return cls(**{each.name: values[each.name] for each in fields(cls) if each.name in values})

    @property
    def asked(self) -> Asked:
        return read_about(", ".join([*self.topics, self.wind_unit]))

    @property
    def stops(self) -> list[Stop]:
        return list(map(Stop, self.places, self.own_times or [self.when] * len(self.places), strict=True))
