"""One answer to one topic, before it is told where and when it holds."""

from collections.abc import Sequence
from typing import NamedTuple

from tools.runtime.language import Text
from tools.weather.analysis.stretches import Stretch
from tools.weather.wording.voice import Voice


class Statement(NamedTuple):
    verdict: str
    """In English "in Oslo on Friday" can follow it, and in Chinese it can follow 奥斯陆周五."""
    evidence: Sequence[str] = ()
    about: Stretch | None = None
    """None if the verdict names its own time."""


def no_figure(voice: Voice, quantity: Text, stretch: Stretch) -> Statement:
    return Statement(voice.say(f"there is no figure for {quantity.en}", f"没有{quantity.zh}的数据"), about=stretch)


def it_is(voice: Voice, stretch: Stretch, words: str) -> str:
    return tensed(voice, stretch, Text("it is {it}", "{it}"), Text("it was {it}", "{it}"), it=words)


def tensed(voice: Voice, stretch: Stretch, coming: Text, past: Text, **values: object) -> str:
    return (past if stretch.is_past else coming).say(voice.language, **values)
