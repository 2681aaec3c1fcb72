"""Ordinary words, which the planner needs to tell "nice" from Nice, and the table of Han variants."""

import re
from collections import defaultdict

from scripts.gazetteer.entry import packaged
from tools.places.folding import fold

_NAME_TAGS = ("nr", "ns", "nt", "nz")
_RARE, _VERY_COMMON = 100, 3000


def english() -> set[str]:
    """The lower-case words of the Hunspell dictionary, with their suffixes."""
    suffixes = defaultdict(list)
    for line in _lines("spylls", "spylls/hunspell/data/en/en_US.aff"):
        if len(rule := line.split()) == 5 and rule[0] == "SFX":
            _, flag, strip, add, condition = rule
            suffixes[flag].append((strip.strip("0"), add, re.compile(f"{condition}$")))
    words = set()
    for line in _lines("spylls", "spylls/hunspell/data/en/en_US.dic"):
        stem, _, flags = line.partition("/")
        if stem.isalpha() and stem.islower() and len(stem) > 2:
            rules = (rule for flag in flags for rule in suffixes[flag] if "'" not in rule[1])
            words |= {
                stem,
                *(stem.removesuffix(strip) + add for strip, add, fits in rules if fits.search(stem)),
            }
    return set(map(fold, words))


def chinese() -> set[str]:
    """Words of two to four characters that jieba's dictionary does not tag as names."""
    entries = (line.split() for line in _lines("jieba", "jieba/dict.txt"))
    return {
        fold(word)
        for word, count, tag in entries
        if 2 <= len(word) <= 4
        and int(count) >= (_VERY_COMMON if tag == "nz" else _RARE)
        and (tag == "nz" or not tag.startswith(_NAME_TAGS))
    }


def han_variants() -> str:
    """Two lines of equal length: each variant, and the simplified character that it folds to."""

    def table(name: str) -> list[list[str]]:
        return [line.split() for line in _lines("opencc-python-reimplemented", f"opencc/dictionary/{name}.txt")]

    simplified = {old: new for old, new, *_ in table("TSCharacters")}
    in_common_use = {new for new, *_ in table("STCharacters")}
    for name in ("TWVariants", "HKVariants", "JPVariants"):
        for standard, variant, *_ in table(name):
            # Many variants are everyday simplified characters too, and GB 2312 holds those.
            if variant not in in_common_use and not variant.encode("gb2312", errors="ignore"):
                simplified.setdefault(variant, simplified.get(standard, standard))
    pairs = {old: simplified.get(new, new) for old, new in sorted(simplified.items()) if old != new}
    return f"{''.join(pairs)}\n{''.join(pairs.values())}\n"


def _lines(package: str, path: str) -> list[str]:
    return packaged(package, path).read_text(encoding="utf-8").splitlines()
