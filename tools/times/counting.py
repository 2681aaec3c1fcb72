"""Days and hours that are counted from now, and lengths of time."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from tools.times.months import months_later
from tools.times.numerals import ENGLISH_AMOUNT, HAN_AMOUNT, value
from tools.times.period import Span
from tools.times.rules import Found, Kind, Rule, Synonym, always
from tools.times.viewpoint import Viewpoint, one_day


class Length(NamedTuple):
    """Only one field is set."""

    months: int = 0
    days: int = 0
    seconds: int = 0

    def after(self, day: date, sign: int = 1) -> date:
        return months_later(day, sign * self.months) + timedelta(sign * self.days)


_UNITS = {
    ("sec", "秒"): Length(seconds=1),
    ("min", "分"): Length(seconds=60),
    ("h", "小时", "钟头"): Length(seconds=3600),
    ("day", "天", "日"): Length(days=1),
    ("week", "周", "星期", "礼拜"): Length(days=7),
    ("fortnight",): Length(days=14),
    ("month", "月"): Length(months=1),
    ("year", "年"): Length(months=12),
}
_DAYS_FROM_TODAY = {
    -3: ("", "大前天"),
    -2: ("day before yesterday|qiantian", "前[天日]"),
    -1: ("yesterday|yday|zuotian", "昨[天日]|昨儿个?|昨个儿?|[琴寻]日"),
    0: ("to-?days?|tdy|2day|jintian", "今[天日]|今儿个?|今个儿?|本日"),
    1: ("tomm?orr?ow?s?|tmrw?|tmw|tomoz|2morr?ow?|mingtian", "明[天日]|明儿个?|明个儿?|[听聽]日"),
    2: ("day after (?:tomorrow|tmrw?)|houtian", "后[天日]"),
    3: ("", "大后天"),
    4: ("", "大大后天"),
}


def length_of(found: Found) -> Length:
    unit = next(length for names, length in _UNITS.items() if found["unit"].startswith(names))
    amount = value(found.get("amount", "1"))
    if not amount:
        raise ValueError("no time at all")
    return Length(*(amount * each for each in unit))


def _seconds_later(now: datetime, seconds: int) -> datetime:
    return (now.astimezone(UTC) + timedelta(seconds=seconds)).astimezone(now.tzinfo)


def _covering(start: datetime, end: datetime) -> Span:
    until = 24 * (end.date() - start.date()).days + end.hour + bool(end.minute)
    return Span(start.date(), start.date(), (start.hour, max(until, start.hour + 1)))


def starting_now(length: Length, view: Viewpoint) -> Span:
    if length.seconds:
        return _covering(view.now, _seconds_later(view.now, length.seconds))
    return Span(view.today, length.after(view.today) - timedelta(1))


def ending_now(length: Length, view: Viewpoint) -> Span:
    if length.seconds:
        return _covering(_seconds_later(view.now, -length.seconds), view.now)
    return Span(length.after(view.today, -1), view.today - timedelta(1))


def _coming(found: Found, view: Viewpoint) -> Span:
    return starting_now(length_of(found), view)


def _bygone(found: Found, view: Viewpoint) -> Span:
    return ending_now(length_of(found), view)


def _lately_or_soon(found: Found, view: Viewpoint) -> Span:
    return (_bygone if view.is_looking_back else _coming)(found, view)


def _away(sign: int) -> Callable[[Found, Viewpoint], Span]:
    def read(found: Found, view: Viewpoint) -> Span:
        length = length_of(found)
        if not length.seconds:
            return one_day(length.after(view.today, sign))
        then = _seconds_later(view.now, sign * length.seconds)
        return _covering(then, then)

    return read


def _days(first: int, last: int) -> Callable[[Found, Viewpoint], Span]:
    return lambda found, view: Span(view.today + timedelta(first), view.today + timedelta(last))


def _rest_of_day(found: Found, view: Viewpoint) -> Span:
    return Span(view.today, view.today, (view.now.hour, 24))


def _day_so_far(found: Found, view: Viewpoint) -> Span:
    return Span(view.today, view.today, (0, view.now.hour + 1))


def present(found: Found, view: Viewpoint) -> Span:
    return one_day(view.today)


def _step(found: Found) -> int:
    return length_of(found).days * (-1 if found["side"] == "before" else 1)


_UNIT = r"(?P<unit>sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?|(?<=\d)h|days?|weeks?|fortnights?|months?|years?)"
_LENGTH = f"(?P<amount>{ENGLISH_AMOUNT})[ -]?{_UNIT}"
_HAN_LENGTH = (
    rf"(?!\d{{4}}年)(?P<amount>{HAN_AMOUNT}) ?个?"
    "(?P<unit>秒钟?|分钟|小时|钟头|天(?!气(?![温候压]))|周|星期|礼拜|(?<=个)月|年)"
)

RULES: tuple[Rule | Synonym, ...] = (
    Rule(
        Kind.STEP,
        rf"(?:(?P<amount>{ENGLISH_AMOUNT}) )?(?P<unit>days?|weeks?) (?P<side>after|before)(?P<all> all of)?",
        _step,  # 2 days after
    ),
    Synonym(rf"({ENGLISH_AMOUNT}) (weeks?) from(?! now| today)", r"\1 \2 after"),  # a week from friday
    Rule(Kind.STEP, "(?:next|following) day|day after that", always(1)),
    Rule(Kind.STEP, "第[二2]天|次日|翌日|[后下]一天", always(1)),
    Rule(Kind.STEP, "previous day|day before that", always(-1)),
    Rule(Kind.STEP, "[前上]一天", always(-1)),
    *(
        Rule(Kind.COUNTED, pattern, _days(offset, offset))
        for offset, patterns in _DAYS_FROM_TODAY.items()
        for pattern in patterns
        if pattern
    ),
    Rule(Kind.COUNTED, "今明两?天|这两天", _days(0, 1)),
    Rule(Kind.COUNTED, "明后两?天", _days(1, 2)),
    Rule(Kind.COUNTED, "今明后三?天|未来", _days(0, 2)),
    Synonym("soon|(?:next|(?:up)?coming) days|days ahead", "next 3 days"),
    Synonym("最近|近期|近日", "最近3天"),
    Synonym("recently|lately|(?:past|recent) days", "past 7 days"),
    Synonym("(?:up)?coming week|week ahead|the (?:next )?week|weekly", "next 7 days"),
    Synonym("(?:up)?coming month|month ahead|the next month", "next 1 month"),
    Synonym("(?:the last|past) (hour|day|week|fortnight|month|year)", r"past 1 \1"),  # the past week
    Synonym("(?:this|next|coming) fortnight", "next 14 days"),
    Synonym("(?:next|coming|within the) hour", "next 1 hour"),
    Synonym("last (hour|minute)", r"past 1 \1"),
    Synonym("(in|next|within) (?:a )?half(?: an)? hour", r"\1 30 minutes"),
    Synonym("half an hour (from now|ago|later)", r"30 minutes \1"),
    Synonym("(未来|接下来|过去|过)?半个?(?:小时|钟头)([之以]?[内前后])?", r"\g<1>30分钟\2"),  # 半小时后
    Synonym("(未来|接下来|过去|最近|过)?半个月([之以]?[内前后])?", r"\g<1>15天\2"),  # 未来半个月
    Rule(Kind.COUNTED, f"(?:next|(?:up)?coming|following|within(?: the next)?) {_LENGTH}", _coming),  # next 6 hours
    Rule(Kind.COUNTED, f"(?:未来|接下来|今后|之后|往后|后面)的?{_HAN_LENGTH}(?:[之以]?内)?", _coming),  # 未来两小时
    Rule(Kind.COUNTED, f"(?P<either_way>这|最?近){_HAN_LENGTH}(?:[之以]?内)?", _lately_or_soon),  # 最近几天
    Rule(Kind.COUNTED, f"(?:past|last|previous) {_LENGTH}", _bygone),  # past 30 days
    Rule(Kind.COUNTED, f"(?:过去的?|之?前){_HAN_LENGTH}(?:[之以]?内)?", _bygone),  # 过去一周
    Rule(Kind.COUNTED, f"(?:in|after) {_LENGTH}(?: from now|'?s? time)?", _away(1)),  # in 3 days
    Rule(Kind.COUNTED, f"{_LENGTH} (?:from (?:now|today)|later)", _away(1)),  # 3 days from now
    Rule(Kind.COUNTED, f"再?过(?!几){_HAN_LENGTH}", _away(1)),  # 过两天
    Rule(Kind.COUNTED, f"{_HAN_LENGTH}[之以]?后", _away(1)),  # 三天后
    Rule(Kind.COUNTED, f"{_LENGTH} ago(?: today)?", _away(-1)),  # a year ago
    Rule(Kind.COUNTED, f"{_HAN_LENGTH}[之以]?前", _away(-1)),  # 三天前
    Rule(Kind.MOMENT, "(?:right )?now|rn|atm|current(?:ly)?|presently|this (?:hour|moment|minute)", present),
    Rule(Kind.MOMENT, "at (?:the (?:moment|minute|present time)|present|this time)", present),
    Rule(Kind.MOMENT, "现在|目前|当前|此刻|此时|眼下|实时|这会儿?|[而依]家", present),
    Rule(Kind.MOMENT, "later(?: on)?(?: today)?|(?:rest|remainder) of (?:the day|today)", _rest_of_day),
    Rule(Kind.MOMENT, "晚些时候|晚一?点儿?|稍后", _rest_of_day),
    Rule(Kind.MOMENT, "earlier(?: today)?", _day_so_far),
    Rule(Kind.MOMENT, "早些时候", _day_so_far),
    Synonym("shortly|in a (?:bit|while|moment)", "next 2 hours"),
    Synonym("马上|立刻|[等过]?一会儿?|[待等]会儿?", "next 2 hours"),
    Synonym("just now", "past 1 hour"),
    Synonym("刚才|刚刚", "past 1 hour"),
    Rule(Kind.LENGTH, _LENGTH, length_of),  # 5 days
    Rule(Kind.LENGTH, f"{_HAN_LENGTH}(?:[之以]?内)?", length_of),  # 5天
)
