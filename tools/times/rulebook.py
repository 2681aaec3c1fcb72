"""All the rules, and which of them match at a place in a text.

Compiling every rule would slow the first question, and trying every rule a long one. So rules are filed under the
beginnings of the words in their patterns, and only those under the word at hand are compiled and tried.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache

from tools.times import counting, dates, festivals, hours, little_words, months, weeks
from tools.times.rules import Rule, Synonym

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
_ANY_DIGIT = "0"
_HAN = re.compile("[一-鿿]")
_GROUP_NAME_OR_COUNT = re.compile(r"\?P<\w+>|\{[\d,]+\}")
_KEY_IN_PATTERN = re.compile(r"\\d|([a-z]{1,3})[a-z]*|\d|(.)")
# The 点 of 8点 says more than its 8 does.
_KEY_IN_TEXT = re.compile(r"([a-z]{1,3})|\d{1,3} ?([一-鿿])|\d|(.)", re.DOTALL)


@cache
def _index() -> dict[str, set[int]]:
    index = defaultdict(set)
    for number, rule in enumerate(RULES):
        for letters, other in set(_KEY_IN_PATTERN.findall(_GROUP_NAME_OR_COUNT.sub("", rule.pattern))):
            index[letters or other or _ANY_DIGIT].add(number)
    return dict(index)


@cache
def _compiled(number: int) -> re.Pattern[str]:
    return re.compile(f"(?:{RULES[number].pattern}){_WHOLE_WORD}")


@lru_cache(maxsize=4096)
def _filed_under(key: str, has_chinese: bool) -> list[tuple[re.Pattern[str], Rule | Synonym]]:
    # "upcoming" is filed under "up", from "(?:up)?coming".
    numbers = _index().get(key, set()) | _index().get(key[:2], set())
    usable = (number for number in sorted(numbers) if has_chinese or not _HAN.search(RULES[number].pattern))
    return [(_compiled(number), RULES[number]) for number in usable]


def matches_at(text: str, start: int) -> list[tuple[re.Match[str], Rule | Synonym]]:
    beginning = _KEY_IN_TEXT.match(text, start)
    if not beginning:
        return []
    key = beginning[beginning.lastindex] if beginning.lastindex else _ANY_DIGIT
    rules = _filed_under(key, not text.isascii())
    return [(match, rule) for pattern, rule in rules if (match := pattern.match(text, start))]
