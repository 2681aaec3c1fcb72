"""The form that every service's warnings take."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator, AwareDatetime, BaseModel

from tools.weather.forecast import Source

SEVERITIES = ("minor", "moderate", "severe", "extreme")


def _if_known(severity: str | None) -> str | None:
    return severity.lower() if severity and severity.lower() != "unknown" else None


class Alert(BaseModel, frozen=True):
    event: str
    severity: Annotated[str | None, AfterValidator(_if_known)] = None
    sender: str | None = None
    starts: AwareDatetime | None = None
    ends: AwareDatetime | None = None
    text: str | None = None
    instruction: str | None = None
    message_id: str | None = None
    issued: AwareDatetime | None = None
    series: str | None = None
    """What all versions of this warning share, where `event` does not tell."""

    @property
    def gravity(self) -> int:
        """From 1 to 4, or 0 if it is not known."""
        return SEVERITIES.index(self.severity) + 1 if self.severity in SEVERITIES else 0


class Alerts(NamedTuple):
    source: Source
    alerts: list[Alert]
    withdrawn: frozenset[str] = frozenset()
    """The messages that an update or a cancellation names."""
