"""The two languages that the product speaks."""

import re
from typing import Literal, NamedTuple

Language = Literal["en", "zh"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_HAN_CHARACTER = re.compile(f"[{HAN}]")
_ENGLISH_SENTENCE = re.compile(r"\b(?:what|how|is|will|the|in|for|weather)\b", re.IGNORECASE)
_CHINESE_SENTENCE = re.compile("[吗嗎呢么麼的请請]|天[气氣]|[今明后後]天|如何|多少")


class Text(NamedTuple):
    """One phrase in both languages."""

    en: str
    zh: str

    def say(self, language: Language, /, **values: object) -> str:
        template = self.zh if language == "zh" else self.en
        return template.format(**values) if values else template

    def filled(self, **values: object) -> Text:
        """A value that is a Text goes in in each language."""

        def fill(language: Language) -> str:
            said = {name: each.say(language) if isinstance(each, Text) else each for name, each in values.items()}
            return self.say(language, **said)

        return Text(fill("en"), fill("zh"))


def has_han(text: str) -> bool:
    return _HAN_CHARACTER.search(text) is not None


def language_of(text: str) -> Language:
    """The language of the sentence, which may quote a name from the other: "weather in 北京" is English."""
    if has_han(text) and (_CHINESE_SENTENCE.search(text) or not _ENGLISH_SENTENCE.search(text)):
        return "zh"
    return "en"
