"""Text that a service wrote: on one line, shortened, and never taken for markup."""

import re
import unicodedata

_BULLET = re.compile(r"^\s*\* ", re.MULTILINE)
# A full stop after a list's number, as in "2. Stay indoors", ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\b\d)(?<!\b\d\d)(?<!\b[A-Za-z])[.!?](?= )|[。！？][”’」）]?")
_WORD_END = re.compile(r"(?<=[^\s\d.])(?= )|(?=[，、；：])")
"""Chinese has no spaces, so only its punctuation shows where a word ends."""
_MARKUP = re.compile(r"[\\`*\[\]<]|(?<![^\W_])_|_(?![^\W_])|~(?!\d)|&(?=#?\w+;)")


def one_line(text: str | None) -> str:
    spaced = " ".join(_BULLET.sub("", text or "").split())
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf", "Cs"))


def cut_to(length: int, text: str) -> str:
    """At a sentence's end if that keeps a third, or else at a word's. With neither, only the "…" is left."""
    if len(text) <= length:
        return text
    sentences, words = (
        [match.end() for match in ending.finditer(text, 0, length)] for ending in (_SENTENCE_END, _WORD_END)
    )
    last_sentence = max(sentences, default=0)
    end = last_sentence if last_sentence >= length // 3 else max([last_sentence, *words])
    return text[:end] + "…"


def literal(text: str) -> str:
    """For an answer, which is drawn as Markdown."""
    return _MARKUP.sub(r"\\\g<0>", text)
