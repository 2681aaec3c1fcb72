"""Cutting a text into atoms."""

import re
import unicodedata
from functools import cache

from tools.places.folding import simplify
from tools.times import counting, dates, festivals, hours, little_words, months, weeks
from tools.times.rules import Atom, Kind, Rule, Synonym

# Of two matches that are equally long, the earlier here is taken.
RULES: tuple[Rule | Synonym, ...] = (
    *festivals.RULES,
    *dates.RULES,
    *weeks.RULES,
    *months.RULES,
    *counting.RULES,
    *hours.RULES,
    *little_words.RULES,
)
_WHOLE_WORD = r"(?!(?<=[a-z])[a-z]|(?<=\d)\d)"
_LONGEST_TEXT = 500


@cache
def _compiled(is_ascii: bool) -> list[tuple[re.Pattern[str], Rule | Synonym]]:
    """One language's rules, so that a question pays to compile only its own."""
    chosen = (rule for rule in RULES if _is_english(rule.pattern) == is_ascii)
    return [(re.compile(f"(?:{rule.pattern}){_WHOLE_WORD}"), rule) for rule in chosen]


def _is_english(pattern: str) -> bool:
    """A rule is for one language: English if it has an English word, or nothing but figures."""
    return pattern.isascii() or bool(re.search("[a-z]{2}", re.sub(r"\?P<\w+>", "", pattern)))


def matches_at(text: str, start: int) -> list[tuple[re.Match[str], Rule | Synonym]]:
    first = text[start : start + 1]
    rules = _compiled(first.isascii())
    if first.isdigit() and not text.isascii():
        rules = _compiled(True) + _compiled(False)
    return [(match, rule) for pattern, rule in rules if (match := pattern.match(text, start))]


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
