"""Putting atoms together into the times that a text names. No clock is needed yet."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tools.times.counting import present
from tools.times.rules import Atom, Bound, Joint, Kind, Mark
from tools.times.scanning import scan

DAY_KINDS = tuple(kind for kind in Kind if kind.value <= Kind.MOMENT.value)
HOUR_KINDS = (Kind.PART, Kind.CLOCK)
FRAMES = (Kind.YEAR, Kind.MONTH, Kind.WEEK)
FOUND_WITHIN = {
    Kind.MONTH: {Kind.YEAR},
    Kind.MONTH_PART: {Kind.MONTH},
    Kind.DATE: {Kind.YEAR},
    Kind.DAY_OF_MONTH: {Kind.MONTH},
    Kind.WEEK_PART: {Kind.WEEK},
    Kind.WEEKDAY: {Kind.WEEK, Kind.DATE, Kind.DAY_OF_MONTH, Kind.WEEK_PART},
}


@dataclass
class Mention:
    """One time, such as "friday next week before 6pm". It has at most one atom of a kind."""

    atoms: dict[Kind, Atom] = field(default_factory=dict)
    joint: Joint | None = None
    """What stands between it and the one before."""
    bound: Bound | None = None

    @property
    def days(self) -> list[Atom]:
        """From the widest to the narrowest."""
        return [self.atoms[kind] for kind in DAY_KINDS if kind in self.atoms]

    @property
    def has_days(self) -> bool:
        return bool(self.days) or Kind.STEP in self.atoms

    @property
    def has_hours(self) -> bool:
        return any(kind in self.atoms for kind in HOUR_KINDS)

    @property
    def begins_with_hours(self) -> bool:
        return next(iter(self.atoms)) in HOUR_KINDS

    @property
    def is_present(self) -> bool:
        return [atom.meaning for atom in self.atoms.values()] == [present] and not self.bound

    def frames_for(self, other: Mention) -> list[Atom]:
        """What the other lacks and this can lend: the 下周 of 下周三, for 周四."""
        if not other.days or "shift" in other.days[0].found:
            return []
        frames = [atom for atom in self.days if atom.kind in FRAMES]
        fitting = FOUND_WITHIN.get(other.days[0].kind, set())
        return frames if frames and frames[-1].kind in fitting else []

    def add(self, atoms: list[Atom]) -> None:
        self.atoms |= {atom.kind: atom for atom in atoms}


class Reading(NamedTuple):
    mentions: list[Mention]
    marks: set[Mark]


def _are_nested(one: Kind, other: Kind) -> bool:
    return one in FOUND_WITHIN.get(other, ()) or other in FOUND_WITHIN.get(one, ())


def _belongs_to(mention: Mention, group: list[Atom]) -> bool:
    kinds = [atom.kind for atom in group]
    if any(kind in mention.atoms for kind in kinds):
        return False
    if Kind.MOMENT in (*kinds, *mention.atoms):
        return kinds == [Kind.LENGTH]
    # Chinese goes from the wide to the narrow, so in "8点 晚上6点" the evening begins a new time.
    is_chinese = not group[0].words.isascii()
    if is_chinese and kinds[0] is Kind.PART and Kind.CLOCK in mention.atoms:
        return False
    if is_chinese and kinds[0] in FRAMES and any(atom.kind.value > kinds[0].value for atom in mention.days):
        return all(atom.words.isascii() for atom in mention.days) and kinds[0] is Kind.YEAR
    new_days = [kind for kind in kinds if kind in DAY_KINDS]
    if not new_days or not mention.days:
        return True
    if kinds[0] is Kind.YEAR and mention.days[0].found.get("shift"):
        return False  # "this winter, last year" compares two winters.
    return any(_are_nested(new, old.kind) for new in new_days for old in mention.days)


def _is_one_unread_time(earlier: Mention, later: Mention) -> bool:
    """As in "the last week of april", 四月的周末 or 春节前两天, which must not pass for two times."""
    if later.joint or not (earlier.days and later.days):
        return False
    if Kind.DATE in earlier.atoms and later.days[0].words.startswith(("前", "之前", "之后")):
        return "unit" in later.days[0].found
    month, other = sorted((earlier.days[-1], later.days[-1]), key=lambda atom: atom.kind.value)
    is_part = other.kind in (Kind.WEEK, Kind.WEEK_PART, Kind.WEEKDAY) or "unit" in other.found
    return month.kind is Kind.MONTH and is_part


def _lend_frames(mentions: list[Mention]) -> None:
    # "monday to friday next week": a frame that comes last is also for those before it.
    for later, earlier in pairwise(reversed(mentions)):
        named = [kind for kind in later.atoms if kind in DAY_KINDS]
        if len(named) > 1 and named[-1] in FRAMES:
            earlier.add(later.frames_for(earlier))
    # 下周二和周四. The end of a range needs none, as it counts from the start.
    for earlier, later in pairwise(mentions):
        if later.joint is not Joint.TO:
            later.atoms = {atom.kind: atom for atom in earlier.frames_for(later)} | later.atoms


def read_mentions(text: str) -> Reading:
    mentions: list[Mention] = []
    marks: set[Mark] = set()
    joint: Joint | None = None
    bound: Bound | None = None
    is_between = False
    for group in scan(text):
        kind, meaning = group[0].kind, group[0].meaning
        if kind is Kind.MARK:
            marks.add(meaning)
        elif meaning is Joint.BETWEEN:
            is_between = True
        elif meaning is Joint.TO and not mentions:
            bound = Bound.UNTIL
        elif kind is Kind.JOINT:
            joint = Joint.TO if is_between or joint is Joint.TO else meaning
            is_between = False
        elif kind is Kind.BOUND:
            bound = meaning
        elif kind is Kind.BOUND_BEHIND:
            if not mentions:
                raise ValueError("before or after what?")
            mentions[-1].bound = meaning
        else:
            if bound in (Bound.BEFORE, Bound.AFTER) and kind in DAY_KINDS and mentions and not joint:
                raise ValueError('"the weekend after christmas" is not read')
            if not mentions or joint or (bound and mentions[-1].bound) or not _belongs_to(mentions[-1], group):
                mentions.append(Mention(joint=joint))
            mentions[-1].add(group)
            mentions[-1].bound = bound or mentions[-1].bound
            joint = bound = None
    if bound or is_between or joint is Joint.TO:
        raise ValueError("the phrase breaks off")
    if any(_is_one_unread_time(earlier, later) for earlier, later in pairwise(mentions)):
        raise ValueError("days counted within or from other days")
    _lend_frames(mentions)
    return Reading(mentions, marks)
