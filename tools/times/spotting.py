"""Finding time phrases in a whole question, among words that only look like them."""

import re
from functools import cache, lru_cache

from tools.times.rules import Kind, Mark, Rule
from tools.times.scanning import matches_at

_LEAD = (
    r"(?:(?:on|at|in|for|during|over|around|before|after|by|until|till|through|since|between|from"
    r"|starting(?: from| on)?) )?(?:the )?|从"
)
_TAIL = r"'s\b| onwards?\b|左右|[之以]?[前后](?![天日年])|过后|以来|至今|开始|起(?![雾风飞床])|之间|期间|那天|当天"
_LINK = r" ?(?:[-–~到至]|(?:to|through|thru|until|till|from)\b) ?"
_WHOLE_DAY = r"all day(?: long)?\b|全天|一?整天"

_LEADS_IN = r"(?<!\bin )(?<!\bduring )(?<!\bfor )(?<!\bof )(?<!\buntil )(?<!\bsince )(?<!\bto )(?<!\bfrom )"
_ENDS_THERE = r"(?! ?(?:$|[?.,!\d]|(?:in|or|and|to|than|weather|like|temp\w*|rain\w*|snow\w*|last|next)\b))"
_ENGLISH_LOOK_ALIKES = (
    rf"{_LEADS_IN}(?<!\band )(?<!\bor )may\b(?! (?:\d|the \d|day|weather|\w+(?:st|nd|rd|th)\b))(?!\W*$)",  # it may rain
    r"may (?:i|we|it|be|you|there)\b",
    r"(?<=\bit )may\b",
    rf"{_LEADS_IN}(?:march|mar|spring|summer|autumn|winter)\b{_ENDS_THERE}(?! (?:festival|the \d))",  # march on
    r"(?:spring|summer|autumn|fall|winter) (?:coat|jacket|cloth|boot|t[iy]re|gear|dress|wear|storm|hat|glove|sport)",
    r"(?<!\bin )(?<!\bin the )(?<!\bduring )(?<!\bduring the )fall\b",  # will snow fall
    r"(?:(?<=\bi )|(?<=\bwe )|(?<=he )|(?<=\bthey )|(?<=\byou ))(?:sat|wed)\b|sat (?:down|nav)",  # i sat
    r"(?<!\bon )(?<!\bsat and )(?<!\bsat or )(?<!\bsat to )(?<!\bfri to )(?<!-)sun\b"
    r"(?! (?:morning|afternoon|evening|night|\d))",  # when does the sun set
    r"(?:this|last|next) sun (?:cream|screen|hat)",
    r"(?<!day )(?<!tomorrow )[ap]\.?m\b|pm ?(?:2\.?5|10)",  # i am
    r"(?:a|one) (?:sec(?:ond)?|min(?:ute)?|day|year)\b(?! (?:ago|from|later|after|before))",  # a day out
    r"(?:\w+|a few|a couple of)[ -]?(?:hour|hr|min(?:ute)?)s? (?:window|walk|run|ride|drive|hike|gap|break|of)\b",
    r"\w+[ -]years?[ -]old",
    r"(?<!\bthe )(?:first|second|third)\b(?! of| (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec))",
    r"(?:\d\d?(?:st|nd|rd|th)|first|second|third|[a-z]+th) (?:one|street|st|ave|avenue|floor|time|place|snow|frost"
    r"|day|week|half|option|thing|\w+day)\b",  # 5th avenue
    r"current (?:location|place|spot|position|city)",
    r"(?<=\bgood )(?:morning|afternoon|evening|night)",
    r"(?<!\bat )(?<!\bfor )(?<!\bafter )(?<!\bbefore )(?:breakfast|lunch|dinner|supper)\b(?! ?time)",
    r"(?:19|20)\d\d ?(?:m|ft|feet|met(?:er|re)s?)\b|(?<=\bat )(?:19|20)\d\d\b(?![-/.])",  # at 2000 m
    r"(?:(?<=above )|(?<=below )|(?<=under )|(?<=\d[.,:])|(?<=-))\d\d?(?: to |-)\d",  # below 5 to 10
    r"easter island|christmas island|climate change|most recent|than usual",
)
_HAN_LOOK_ALIKES = (
    "(?<![午晨上晚夜里天到至十从])一点(?![钟半到至整]|[之以]?[前后]|.{1,3}分)|一点[点儿都也]",  # 冷一点
    "[一有]时|十分",
    "(?<![这近来去过])几(?:天|个?小时|个月|周|年)(?![之以]?[前后内])",  # 下了几天雨
    "一天(?![之以]?[前后内])",  # 哪一天
    "(?<=[哪每第])[一二两三几]",
    r"(?:\d+|[一二两三四五六七八九十半]+)个?(?:小时|钟头|分钟)(?![之以]?[前后内]|的?(?:天气|预报|降))",  # 两个小时不下雨
    r"(?:\d+|[一二三四五六七八九十]+)号(?:线|楼|台风|风球|航站楼|门)",  # 2号线
    "(?<=[上下这本个一两每])(?:周|星期|礼拜)天气",
    "[五六]一(?:路|广场|大道|般|直)|(?<=[周期拜十])[五六]一",  # 周五一般
    "(?<=一)(?<![周期拜]一)下下?个?(?:周|星期|礼拜|月)",  # 查一下周五
    "(?<=[以之然最午])[前后]天气",  # 以后天气
    "(?<=[下过])过年|(?<=[下刮])过[一两]",  # 下过两天雨
    "气候变[化暖]",
)


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source)


@cache
def _look_alikes(is_ascii: bool) -> re.Pattern[str]:
    return re.compile("|".join(_ENGLISH_LOOK_ALIKES if is_ascii else _HAN_LOOK_ALIKES))


def _end_of(source: str, text: str, start: int) -> int | None:
    match = _pattern(source).match(text, start)
    return match.end() if match else None


def _is_look_alike(text: str, start: int, end: int) -> bool:
    return bool(_look_alikes(text[start:end].isascii()).match(text, start))


def _names_a_time(rule: Rule) -> bool:
    if rule.kind is Kind.MARK:
        return rule.meaning is not Mark.DAILY
    return rule.kind not in (Kind.JOINT, Kind.BOUND, Kind.BOUND_BEHIND, Kind.FILLER)


@lru_cache(maxsize=1024)
def _atom_ends(text: str, start: int) -> frozenset[int]:
    ends = {match.end() for match, rule in matches_at(text, start) if not isinstance(rule, Rule) or _names_a_time(rule)}
    return frozenset(end for end in ends if not _is_look_alike(text, start, end))


def _ends_with_little_words(text: str, start: int) -> set[int]:
    starts = {start, start + 1 if text.startswith("从", start) else _end_of(_LEAD, text, start) or start}
    starts |= {each - len("the ") for each in starts if each > start and text.endswith("the ", 0, each)}
    ends = {end for each in starts for end in _atom_ends(text, each)}
    return ends | {longer for end in ends if (longer := _end_of(_TAIL, text, end))}


def phrase_ends(text: str, start: int) -> set[int]:
    """Where a time phrase that begins at `start` can end, in lower-case simplified text."""
    if start >= len(text) or not text[start].isalnum() or _is_inside_a_word(text, start):
        return set()
    if end := _end_of(_WHOLE_DAY, text, start):
        return {end}
    ends = _ends_with_little_words(text, start)
    link = " and " if text.startswith("between ", start) else _LINK
    second_starts = {after for end in ends if (after := _end_of(link, text, end))}
    return ends.union(*(_ends_with_little_words(text, each) for each in second_starts))


def _is_inside_a_word(text: str, start: int) -> bool:
    pair = text[start - 1 : start + 1] if start else ""
    return pair.isascii() and pair.isalnum()
