"""Cutting a text into atoms."""

import unicodedata

from tools.places.folding import simplify
from tools.times.rulebook import matches_at
from tools.times.rules import Atom, Kind, Synonym

_LONGEST_TEXT = 500


def _groups(text: str, expanding: tuple[Synonym, ...] = ()) -> list[list[Atom]]:
    groups: list[list[Atom]] = []
    position = 0
    while position < len(text):
        if text[position] == " ":
            position += 1
            continue
        matches = [(match, rule) for match, rule in matches_at(text, position) if rule not in expanding]
        if not matches:
            raise ValueError("not a time phrase")
        match, rule = max(matches, key=lambda each: each[0].end())
        if isinstance(rule, Synonym):
            groups += _joined(_groups(match.expand(rule.template), (*expanding, rule)))
        elif rule.kind is not Kind.FILLER:
            found = {name: part for name, part in match.groupdict().items() if part}
            groups.append([Atom(rule.kind, match[0], found, rule.meaning)])
        position = match.end()
    return groups


def _joined(groups: list[list[Atom]]) -> list[list[Atom]]:
    """A synonym's atoms stay together: in "friday 下周一", the week is Monday's."""
    little = (Kind.JOINT, Kind.BOUND, Kind.BOUND_BEHIND, Kind.MARK)
    joined: list[list[Atom]] = []
    for group in groups:
        if joined and joined[-1][0].kind not in little and group[0].kind not in little:
            joined[-1] += group
        else:
            joined.append(group)
    return joined


def scan(text: str) -> list[list[Atom]]:
    """The atoms, in groups that belong together. Raises ValueError if any word is left over."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError("too long for a time phrase")
    text = simplify(unicodedata.normalize("NFKC", text)).lower().replace("’", "'")
    return _groups(" ".join(text.split()))
