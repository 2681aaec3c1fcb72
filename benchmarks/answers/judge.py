"""Judges the text of a final answer. It shares no code with the product."""

import re
from collections.abc import Iterator
from datetime import timedelta
from enum import StrEnum
from itertools import pairwise

from benchmarks.answers.cases import Case, Part
from benchmarks.answers.checks import CHECKS, MEASURES, NORMALS, RANKED_AS, winners
from benchmarks.answers.prose import dates, day_of, figures, has_clock, hours_beside_the_date, months, says
from benchmarks.answers.truth import Period, periods

_FOOTER = r"https?://|built-in planner|内置规划器"
_DECLINES = (
    r"\?|？|beyond me|can ?not|can only|no such place|no figure|no \w* ?data|unreachable"
    r"|超出了|只能|无法|不能|[看读]不[出懂]|找不到|没有找到|没有.{0,24}数据"
)
_ADMITS = r"did not (take|read|understand)|没有读懂|未作考虑"
_HAN = r"[\u4e00-\u9fff]"
_ABOUT_SEVERAL_DAYS = {*MEASURES, "change"}


class Outcome(StrEnum):
    RIGHT = "right"
    DECLINED = "declined"
    WRONG = "quietly wrong"


def body(answer: str) -> list[str]:
    return [paragraph for paragraph in answer.split("\n\n") if not says(_FOOTER, paragraph)]


def judge(case: Case, answer: str) -> Outcome:
    admissions = [each for each in body(answer) if says(_ADMITS, each)]
    paragraphs = [each for each in body(answer) if each not in admissions]
    text = "\n\n".join(paragraphs)
    if not _is_in_the_language_of(case.turns[-1], text):
        return Outcome.WRONG
    untold = [part for part in case.parts if not _is_told(part, case, paragraphs)]
    if case.parts and not untold and case.unit in text and _names_the_winner(case, paragraphs[0]):
        return Outcome.RIGHT
    if says(_DECLINES, text) and not any(_is_answered(part, paragraphs) for part in untold):
        if not case.parts and figures(text):
            return Outcome.WRONG
        return Outcome.RIGHT if case.may_decline or not case.parts else Outcome.DECLINED
    unread = [words for each in admissions for words in re.findall(r'["“](.+?)["”]', each)]
    matters = any(word not in case.chatter.casefold() for words in unread for word in words.casefold().split())
    return Outcome.DECLINED if matters else Outcome.WRONG


def _is_in_the_language_of(question: str, text: str) -> bool:
    unquoted = re.sub(r'["“].*?["”]', "", text)
    if says(_HAN, question):
        return says(_HAN, unquoted) and not re.search(r"([a-z]+ ){3}", unquoted)
    return not says(_HAN, unquoted)


def _about(part: Part, paragraphs: list[str]) -> list[str]:
    return [each for each in paragraphs if part.site.position_in(each) is not None]


def _is_answered(part: Part, paragraphs: list[str]) -> bool:
    return any(figures(each) and not says(_DECLINES, each) for each in _about(part, paragraphs))


def _is_told(part: Part, case: Case, paragraphs: list[str]) -> bool:
    return any(
        _is_about(heading, period, part) and CHECKS[part.ask](sentence, period, part)
        for paragraph in _about(part, paragraphs)
        for heading, sentence in _sentences(paragraph)
        for period in periods(part, case.now)
    )


def _sentences(paragraph: str) -> Iterator[tuple[str, str]]:
    """Each after the sentence that gives its time. Rows of data are no answer, and nor is a note at the end."""
    heading = ""
    for sentence in re.split(r"(?<=\.)(?<! [A-Z]\.) (?=[A-Z\d-])|(?<=。)|\n", paragraph):
        if sentence and not says(r"^(- |note:|注意：)", sentence):
            is_new_time = dates(sentence) or months(sentence) or says(r"^it is .* now\b|^现在", sentence)
            heading = sentence if is_new_time or not heading else heading
            yield heading, sentence


def _is_about(heading: str, period: Period, part: Part) -> bool:
    if says(NORMALS, heading) != part.ask.startswith("usual"):
        return False
    if part.ask == "next_rain":
        return True
    if period.is_now:
        return says(r"\bnow\b|现在", heading)
    return _has_the_days(heading, period, part) and _has_the_hours(heading, period, part)


def _has_the_days(heading: str, period: Period, part: Part) -> bool:
    named, first, last = dates(heading), day_of(period.first), day_of(period.last)
    if period.first.day == (period.last + timedelta(1)).day == 1 and months(heading)[:1] == [period.first.month]:
        return True
    if part.ask in _ABOUT_SEVERAL_DAYS:
        allowed = {day_of(each.first) for each in period.days} | {day_of(part.against or period.first)}
        is_counted = first in named and says(rf"\b{len(period.days)} (days|天)", heading)
        return set(named) <= allowed and (is_counted or {first, last} <= set(named))
    if first != last:
        return (first, last) in pairwise(named)
    is_a_range = says(r"from \w+ \(?(\w+ )?\d+ \w+\)? to|[日）]至", heading)
    return (named[:1] == [first] and not is_a_range) or (not named and part.ask in ("rain_start", "rain_stop"))


def _has_the_hours(heading: str, period: Period, part: Part) -> bool:
    stated = hours_beside_the_date(heading)
    if not period.clocks:
        is_narrowed = "–" in stated and period.first == period.last
        return not is_narrowed or part.ask in ("rain_start", "rain_stop", "change")
    start, _, end = stated.partition("–")
    if len(period.clocks) == 2:
        return all(map(has_clock, (start, end), period.clocks, strict=True))
    return has_clock(start, period.start, slack=1) and has_clock(stated, period.clocks[0])


def _names_the_winner(case: Case, opening: str) -> bool:
    if not case.compare:
        return True
    candidates = [next(periods(part, case.now)) for part in case.parts]
    best = winners(case.compare, candidates)
    if says("the same|差不多", opening):
        return all(each in best for each in candidates)
    positions = {position: each for each in candidates if (position := each.site.position_in(opening)) is not None}
    return bool(positions) and says(RANKED_AS[case.compare], opening) and positions[min(positions)] in best
