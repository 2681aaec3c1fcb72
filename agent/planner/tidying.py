"""A question as it was meant to be typed."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from agent.planner.vocabulary import VOCABULARY
from tools.places import gazetteer
from tools.times.when import WEEKDAYS, phrase_ends

_UNSEEN = re.compile('[\u200b-\u200f\ufeff"“”「」『』«»*`]')
_LONG_WORD = re.compile(r"\b[A-Za-z]{5,12}\b", re.ASCII)
_A_SHORT_DAY = re.compile(r"\b(?:mon|tues?|wed|thu|thurs|fri|sat)\b", re.IGNORECASE)
_SUN = re.compile(r"(?<!the )(?<!any )\bsun\b(?! valley| city| cream| on\b)", re.IGNORECASE)
"""Beside Fri or Sat, it is a day."""
_EVE = re.compile(r"\b((?:mon|tue|wed|thu|fri|sat|sun|tom|tmr|this)\w*) eve\b", re.IGNORECASE)
_OFTEN_MISSPELT = (
    *("today", "tonight", "tomorrow", "yesterday", "weekend", "morning", "afternoon", "evening", "january", "february"),
    *("weather", "forecast", "temperature", "umbrella", "humidity", "raining", "fahrenheit", "celsius"),
    *("windy", "sunny", "cloudy", "snowing", "freezing", "sunset", "sunrise", "thunderstorm", "precipitation"),
    *(day.en.lower() for day in WEEKDAYS),
)
_SLIPS = {
    "wether": "weather",
    "rian": "rain",
    "snwo": "snow",
    "wil": "will",
    "arvo": "afternoon",
    "gona": "gonna",
    "仨": "三个",
    "俩": "两个",
    "名天": "明天",
    "明田": "明天",
    "金天": "今天",
    "下于": "下雨",
    "今天天汽": "今天天气",
}
_SLIPS |= {"汽温": "气温", "深证": "深圳", "夏门": "厦门", "石家装": "石家庄", "哈尔宾": "哈尔滨", "武汗": "武汉"}
_SLIPS |= {"北上广深": "北京、上海、广州、深圳", "北上广": "北京、上海、广州"}
_SLIPS |= {f"{city}洲": f"{city}州" for city in "杭广苏郑福兰温常扬徐泉柳贵惠"}
_A_SLIP = re.compile("|".join(rf"\b{slip}\b" if slip.isascii() else slip for slip in _SLIPS), re.ASCII)


def tidy(question: str) -> str:
    text = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKC", question)).replace("’", "'").split())
    if _A_SHORT_DAY.search(text):
        text = _SUN.sub("sunday", text)
    text = _EVE.sub(r"\1 evening", text)
    return _LONG_WORD.sub(lambda word: _respelt(word[0]), _A_SLIP.sub(lambda slip: _SLIPS[slip[0]], text))


@lru_cache(1024)
def _respelt(word: str) -> str:
    """tomorow is tomorrow. A real word or name stays: Sundae, Mondy."""
    key = word.lower()
    if key in VOCABULARY or key in _OFTEN_MISSPELT:
        return word
    alike = [each for each in _OFTEN_MISSPELT if each[0] == key[0] and abs(len(each) - len(key)) <= 2]
    close = get_close_matches(key, alike, n=1, cutoff=0.8)
    if not close or gazetteer.is_ordinary_word(key) or gazetteer.named(key) or len(key) in phrase_ends(key, 0):
        return word
    return close[0]
