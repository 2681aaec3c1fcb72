"""Finding the places in a question. Spotting one is harder than looking it up: Nice, Reading, 和平."""

from typing import NamedTuple

from agent.planner.names import as_query, runs
from agent.planner.sentence import SUBJECT, Run, Sentence
from agent.planner.vocabulary import PLACE_NOUNS, Role
from tools.places import resolve
from tools.places.folding import simplify
from tools.places.gazetteer import NOTABLE
from tools.places.spelling import nearest_name
from tools.runtime.language import has_han

_INTRODUCERS = (Role.IN, Role.FOR, Role.FROM, Role.AGAIN, Role.LIVES, Role.THAN)
_BEFORE_A_SUBJECT = ("will", "is", "does", "did", "has", "how's", "was")
_NOUNS_BEFORE_A_PLACE = ("weather", "forecast", "temperature", "temp")
_NOUNS_AFTER_A_PLACE = ("天气", "气温", "温度")
_NEAR_THE_LAST = 3
"""In a list of places, the pieces from one to the next."""


class Spotted(NamedTuple):
    places: list[Run]
    doubts: list[Run]
    """Words that may name a place. With one of these, home is not a safe guess."""


def spot(sentence: Sentence) -> Spotted:
    places: list[Run] = []
    doubts = [Run(index, index) for index, piece in enumerate(sentence.pieces) if piece.role is Role.ELSEWHERE]
    for run in runs(sentence):
        before = sentence.before(run)
        follows_a_place = bool(places) and run.first - places[-1].last <= _NEAR_THE_LAST
        is_listed = follows_a_place and (before.role is Role.AND or before.text == ",")
        is_listed = is_listed or (sentence[run.last + 1].role is Role.AND and sentence[run.last + 2].is_sure_name)
        if _is_place(sentence, run, is_introduced=is_listed or before.role in _INTRODUCERS):
            places.append(run)
        elif _is_doubtful(sentence, run):
            doubts.append(run)
    if any(sentence[run.first].is_sure_name for run in places):
        return Spotted([run for run in places if not _is_a_guess(sentence, run)], doubts)
    return Spotted(places or [run for run in doubts[:1] if _is_worth_a_search(sentence, run)], doubts)


def _is_worth_a_search(sentence: Sentence, run: Run) -> bool:
    """For want of any other place: 博登敦, edinbrugh."""
    words = sentence.words(run)
    return (_is_strange(sentence, run) and len(words) > 2) or nearest_name(words) is not None


def _is_a_guess(sentence: Sentence, run: Run) -> bool:
    """Beside a well-known place, an unknown word needs an "in" or an "and" to be another."""
    is_introduced = sentence.before(run).role in (Role.IN, Role.FROM, Role.AND, Role.THAN, Role.LIVES)
    is_listed = sentence[run.last + 1].role is Role.AND
    is_point = sentence[run.first].role is Role.POINT
    is_named = any(sentence[index].is_sure_name or sentence.is_capitalised(index) for index in run.indexes)
    return not (is_introduced or is_listed or is_point or is_named or resolve(as_query(sentence.words(run))))


def _is_strange(sentence: Sentence, run: Run) -> bool:
    """Chinese characters that make no words, as a foreign name's do not."""
    is_wordless = all(sentence[index].role is not Role.WORD for index in run.indexes[1:])
    is_pointed_at = sentence.before(run).plain in ("那", "这")  # 那阵儿
    is_before_a_hint = len(sentence.words(run)) == 2 and sentence.after(run).role is Role.HINT  # 花怕冻
    return (
        has_han(sentence.words(run))
        and run.last > run.first
        and is_wordless
        and not (is_pointed_at or is_before_a_hint)
    )


def _is_place(sentence: Sentence, run: Run, *, is_introduced: bool) -> bool:
    if any(sentence[index].is_sure_name or sentence[index].role is Role.POINT for index in run.indexes):
        return True
    if sentence[run.last + 1].plain == "day":  # Founders Day
        return False
    words = sentence.words(run)
    is_known = sentence[run.first].role is Role.NAME if run.first == run.last else bool(resolve(as_query(words)))
    if is_known and run.last > run.first:
        return True
    if has_han(words):
        return _is_chinese_place(sentence, run, is_known=is_known, is_introduced=is_introduced)
    return _is_english_place(sentence, run, is_known=is_known, is_introduced=is_introduced)


def _is_chinese_place(sentence: Sentence, run: Run, *, is_known: bool, is_introduced: bool) -> bool:
    """It has a name's form, and stands where a place would: 在和平, 和平明天."""
    words = sentence.words(run)
    has_suffix = len(words) > 2 and simplify(words).endswith(tuple(PLACE_NOUNS))
    is_in_place = is_introduced and sentence.before(run).role is not Role.FOR
    is_in_place = is_in_place or sentence.after(run).role in (*SUBJECT, Role.AGAIN) or len(words) > 3
    return (is_known or has_suffix or _is_strange(sentence, run)) and (is_in_place or _stands_alone(sentence, run))


def _is_english_place(sentence: Sentence, run: Run, *, is_known: bool, is_introduced: bool) -> bool:
    piece, before, after = sentence[run.first], sentence.before(run), sentence.after(run)
    # "Snow tyres" are no place, but "weather xyzzyville" is.
    follows_topic = before.role is Role.TOPIC and (is_known or before.plain in _NOUNS_BEFORE_A_PLACE)
    is_beside_topic = follows_topic or after.role is Role.TOPIC or _stands_alone(sentence, run)
    if sentence.is_namelike(run.first):  # xyzzyville weather
        stands_out = sentence.is_chinese or (is_known and sentence.is_capitalised(run.first))
        return is_introduced or is_beside_topic or (stands_out and (is_known or after.role in SUBJECT))
    if run.last > run.first:  # at green lake
        return is_introduced and any(sentence[index].plain in PLACE_NOUNS for index in run.indexes)
    # One ordinary word, in lower case or at the start of the sentence: "in nice", "will aspen get snow".
    is_activity = piece.plain.endswith("ing") and before.role is Role.FOR
    is_subject = sentence[run.first - 1].plain in _BEFORE_A_SUBJECT
    return piece.weight >= NOTABLE // 2 and (is_introduced or is_beside_topic or is_subject) and not is_activity


def _stands_alone(sentence: Sentence, run: Run) -> bool:
    rest = (piece for index, piece in enumerate(sentence.pieces) if index not in run.indexes)
    return all(piece.role in (Role.BREAK, Role.AND, Role.AGAIN, Role.TIME) for piece in rest)


def _is_doubtful(sentence: Sentence, run: Run) -> bool:
    piece, after = sentence[run.first], sentence.after(run)
    if sentence.before(run).role in (Role.IN, Role.LIVES):
        return True
    if has_han(piece.text):
        is_word = all(sentence[index].role is Role.WORD or sentence[index].is_ordinary for index in run.indexes)
        is_before_weather = after.role is Role.TOPIC and after.plain in _NOUNS_AFTER_A_PLACE  # 学校天气
        return len(sentence.words(run)) > 1 and (is_before_weather or not is_word)
    is_subject = sentence[run.first - 1].plain in _BEFORE_A_SUBJECT or after.role is Role.TOPIC
    return sentence.is_namelike(run.first) or piece.weight >= NOTABLE or (piece.role is Role.NAME and is_subject)
