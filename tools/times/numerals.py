"""Numbers below 100, as people write them in English and Chinese."""

import re

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

_CARDINAL = {word: value for value, word in enumerate(_ONES.split())}
_CARDINAL |= {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
_ORDINAL = {word: value for value, word in enumerate(_ORDINALS.split())} | {"thirtieth": 30}
_VAGUE = {"a": 1, "an": 1, "couple": 2, "few": 3, "several": 5, "几": 3}
_HAN = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "": 0}


def _any(words: dict[str, int]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_AFTER_TENS = rf"(?:(?:{_TENS.replace(' ', '|')})[ -])?"
ENGLISH_NUMBER = rf"\d{{1,4}}|{_AFTER_TENS}(?:{_any(_CARDINAL)})"
HAN_NUMBER = r"\d{1,4}|[一二两三四五六七八九]?十[一二三四五六七八九]?|[零一二两三四五六七八九]"
NUMBER = f"{HAN_NUMBER}|{ENGLISH_NUMBER}"
ORDINAL = rf"\d{{1,2}}(?:st|nd|rd|th)|{_AFTER_TENS}(?:{_any(_ORDINAL)})"
ENGLISH_AMOUNT = f"{ENGLISH_NUMBER}|(?:a )?(?:couple(?: of)?|few)|several|an|a"
HAN_AMOUNT = f"{HAN_NUMBER}|几"


def value(numeral: str) -> int:
    """The value of anything that the patterns above match."""
    if digits := re.match(r"\d+", numeral):
        return int(digits[0])
    if "十" in numeral:
        tens, ones = numeral.split("十")
        return (_HAN[tens] or 1) * 10 + _HAN[ones]
    words = re.split("[ -]", numeral.removeprefix("a ").removesuffix(" of"))
    return sum((_CARDINAL | _ORDINAL | _VAGUE | _HAN)[word] for word in words)
