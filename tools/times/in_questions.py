"""Finding time phrases in a whole question, among words that only look like them."""

import re
from functools import cache, lru_cache

from tools.times.rulebook import matches_at
from tools.times.rules import Kind, Mark, Rule, Synonym

_WORD_START = re.compile(r"(?<![a-z\d])[a-z\d]|[^\Wa-z\d]")
_LEAD = re.compile(
    "(?:on|at|in|for|during|over|around|before|after|by|until|till|through|since|between|from"
    "|starting(?: from| on| at)?|(?:the )?week of|(?:earlier|sooner|(?:no )?later) than|prior to|ahead of"
    r"|up (?:to|(?:un)?till?)|past(?= (?:\d\d?(?::\d\d| ?[ap]m)|noon|midnight))) |截[止至]到?|从|过了|晚于|早于|不到"
)
_ARTICLE = re.compile("the ")
_TAIL = re.compile(
    r"'s\b| onwards?\b|左右|[之以]?[前后](?![天日年])|过后|往后|以来|至今|开始|起(?![雾风飞床])|之间|期间|[那当]天"
    "|那一?周|那个星期"
)
RANGE_WORD = re.compile("(?:to|through|thru|until|till)(?![a-z])|[到至~–-]")
_LINK = re.compile(f" ?(?:{RANGE_WORD.pattern}|from(?= )) ?")
_AND = re.compile(" and ")
_WHOLE_DAY = re.compile(r"all day(?: long)?\b|全天|一?整天")
_LITTLE_KINDS = (Kind.JOINT, Kind.BOUND, Kind.BOUND_BEHIND, Kind.FILLER)

# Each matches at the start of words that are not a time there.
_NO_LEAD = r"(?<!\bin )(?<!\bduring )(?<!\bfor )(?<!\bof )(?<!\buntil )(?<!\bsince )(?<!\bto )(?<!\bfrom )"
_GOES_ON = r"(?! ?(?:$|[?.,!\d]|(?:in|or|and|to|than|weather|like|temp\w*|rain\w*|snow\w*|last|next)\b))"
_ENGLISH_LOOK_ALIKES = (
    rf"{_NO_LEAD}(?<!\band )(?<!\bor )may\b(?! (?:\d|the \d|day|weather|\w+(?:st|nd|rd|th)\b))(?!\W*$)",  # it may rain
    r"may (?:i|we|it|be|you|there)\b",
    r"(?<=\bit )may\b",
    rf"{_NO_LEAD}(?:march|mar|spring|summer|autumn|winter)\b{_GOES_ON}(?! (?:festival|the \d))",  # march on
    r"(?:spring|summer|autumn|fall|winter) (?:coat|jacket|cloth|boot|t[iy]re|gear|dress|wear|storm|hat|glove|sport)",
    r"(?<!\bin )(?<!\bin the )(?<!\bduring )(?<!\bduring the )fall\b",  # will snow fall
    r"(?:(?<=\bi )|(?<=\bwe )|(?<=he )|(?<=\bthey )|(?<=\byou ))(?:sat|wed)\b|sat (?:down|nav)",  # i sat
    r"(?<!\bon )(?<!\bsat and )(?<!\bsat or )(?<!\bsat to )(?<!\bfri to )(?<!-)sun\b"
    r"(?! (?:morning|afternoon|evening|night|\d))",  # when does the sun set
    r"(?:this|last|next) sun (?:cream|screen|hat)",
    r"(?<!day )(?<!tomorrow )[ap]\.?m\b|pm ?(?:2\.?5|10)",  # i am
    r"(?:a|one) (?:sec(?:ond)?|min(?:ute)?|day|year)\b(?! (?:ago|from|later|after|before))",  # a day out
    r"(?:\w+|a few|a couple of)[ -]?(?:hour|hr|min(?:ute)?)s? (?:window|walk|run|ride|drive|hike|gap|break|of)\b",
    r"\w+[ -]years?[ -]old|(?:(?<=hundred )|(?<=hundred and ))\w+ (?:day|hour|minute)",
    r"(?<!\bthe )(?:first|second|third)\b(?! of| (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec))",
    r"(?:\d\d?(?:st|nd|rd|th)|first|second|third|[a-z]+th) (?:one|street|st|ave|avenue|floor|time|place|snow|frost"
    r"|day|week|half|option|thing|\w+day|\w+est)\b",  # 5th avenue
    r"(?:the )?(?:first|second|third) (?:\w+est|rain|dry|sunny|wet|warm|cold|drops?|storm|chance)\b",
    r"current (?:location|place|spot|position|city)",
    r"(?<=\bgood )(?:morning|afternoon|evening|night)",
    r"(?<!\bat )(?<!\bfor )(?<!\bafter )(?<!\bbefore )(?:breakfast|lunch|dinner|supper)\b(?! ?time)",
    r"(?:19|20)\d\d ?(?:m|ft|feet|met(?:er|re)s?)\b|(?<=\bat )(?:19|20)\d\d\b(?![-/.])",  # at 2000 m
    r"(?:(?<=above )|(?<=below )|(?<=under )|(?<=\d[.,:])|(?<=-))\d\d?(?: to |-)\d",  # below 5 to 10
    r"(?:[a-z]+ )?\d\d? ?(?:[-~] ?\d\d? ?)?[度号日月点时天个级米毫厘公]",  # 5-10度
    r"easter island|christmas island|climate change|most recent|than usual",
)
_HAN_LOOK_ALIKES = (
    "(?<![午晨上晚夜里天到至十从])一点(?![钟半到至整]|[之以]?[前后]|.{1,3}分)|一点[点儿都也]",  # 冷一点
    "(?:(?<=周.周.)|(?<=周.[和、]周.))这?两天",  # 周五周六两天
    "[一有]时|十分|(?<=最)后一",
    "(?<![这近来去过])几(?:天|个?小时|个月|周|年)(?![之以]?[前后内])",  # 下了几天雨
    "一天(?![之以]?[前后内])",  # 哪一天
    "(?<=[哪每第])[一二两三几]",
    # 两个小时不下雨
    r"(?:\d+|[一二两三四五六七八九十半]+)个?(?:小时|钟头|分钟)(?![之以]?[前后内]|的?(?:天气|预报|降))",
    r"(?:\d+|[一二三四五六七八九十]+)号(?:线|楼|台风|风球|航站楼|门)",  # 2号线
    "(?<=[上下这本个一两每])(?:周|星期|礼拜)天气",
    "[五六]一(?:路|广场|大道|般|直)|(?<=[周期拜十])[五六]一",  # 周五一般
    "(?<=一)(?<![周期拜]一)下下?个?(?:周|星期|礼拜|月)",  # 查一下周五
    "(?<=[以之然最午])[前后]天气",  # 以后天气
    "(?<=[下过])过年|(?<=[下刮])过[一两]",  # 下过两天雨
    "气候变[化暖]",
)


@cache
def _look_alikes(is_english: bool) -> re.Pattern[str]:
    return re.compile("|".join(_ENGLISH_LOOK_ALIKES if is_english else _HAN_LOOK_ALIKES))


def _names_a_time(rule: Rule | Synonym) -> bool:
    return isinstance(rule, Synonym) or (rule.kind not in _LITTLE_KINDS and rule.meaning is not Mark.DAILY)


@lru_cache(maxsize=1024)  # A range's second half is asked for again, as a phrase of its own.
def _atom_ends(text: str, start: int) -> frozenset[int]:
    ends = {match.end() for match, rule in matches_at(text, start) if _names_a_time(rule)}
    return frozenset(end for end in ends if not _look_alikes(text[start:end].isascii()).match(text, start))


def _ends_with_little_words(text: str, start: int) -> set[int]:
    ends = set(_atom_ends(text, start))
    for lead in (_LEAD, _ARTICLE):
        if match := lead.match(text, start):
            start = match.end()
            ends |= _atom_ends(text, start)
    return ends | {tail.end() for end in ends if (tail := _TAIL.match(text, end))}


def phrase_ends(text: str, start: int) -> set[int]:
    """Where a time phrase that begins at `start` can end, in lower-case simplified text."""
    if not _WORD_START.match(text, start):
        return set()
    if whole_day := _WHOLE_DAY.match(text, start):
        return {whole_day.end()}
    ends = _ends_with_little_words(text, start)
    link = _AND if text.startswith("between ", start) else _LINK
    for end in list(ends):
        if match := link.match(text, end):
            ends |= _ends_with_little_words(text, match.end())
    return ends
