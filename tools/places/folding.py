"""One key for every way of writing a name. The index and the queries both go through it."""

import re
import unicodedata
from functools import cache
from pathlib import Path

VARIANTS_FILE = Path(__file__).with_name("han_variants.txt")

# These letters have no Unicode decomposition.
_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "ı": "i", "đ": "d", "ð": "d", "ħ": "h", "þ": "th", "æ": "ae", "œ": "oe", "ə": "a"}
    | dict.fromkeys("ʻʼʾʿʹ", "")
)
_SHORT_FORMS = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}
_SHORT_FORM = re.compile(rf"\b({'|'.join(_SHORT_FORMS)})(?=[.\s-]+\w)")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_APOSTROPHE = re.compile("['’‘`＇]")


@cache
def _simplifications() -> dict[int, int]:
    variants, simplified = VARIANTS_FILE.read_text(encoding="utf-8").split()
    return str.maketrans(variants, simplified)


def simplify(text: str) -> str:
    """Traditional and Japanese characters to simplified ones, one for one."""
    return text if text.isascii() else text.translate(_simplifications())


def fold(name: str) -> str:
    """Drop case, width, accents, spaces and punctuation; simplify Chinese; spell out St., Ft. and Mt."""
    text = unicodedata.normalize("NFKD", name).casefold()
    text = _SHORT_FORM.sub(lambda match: _SHORT_FORMS[match[1]], text)
    return simplify(_NOT_A_LETTER.sub("", text).translate(_LETTERS))


def fold_keeping_apostrophes(name: str) -> str:
    """In pinyin they tell names apart: Jin'an is not Jinan."""
    return "'".join(filter(None, map(fold, _APOSTROPHE.split(name))))
