"""Each phrase for a day or an hour, in both languages, and the rule that gives its meaning."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from tools.times.numerals import AMOUNT, NUMBER, ORDINAL, value


class When(NamedTuple):
    first: date
    days: int = 1
    hours: tuple[int, int] | None = None
    """From and until, counted from midnight. A night runs past 24."""


class Hours(NamedTuple):
    start: int
    end: int
    half_day_unknown: bool = False


_OFFSETS = {
    -3: "大前天",
    -2: "(?:the )?day before yesterday|前天|前日",
    -1: "yesterday|yday|昨天|昨日|昨儿|昨(?=[晚夜早晨])|last(?= night)",
    0: "to-?day|tdy|(?:right )?now|rn|atm|currently|current(?! location| place| spot| position)|at the moment|this hour"
    "|今天|今日|今儿个?|现在|目前|当前|此刻|此时|实时|这会儿?|今(?=[晚夜早晨])|this(?= morning| afternoon| evening)",
    1: "tomorrow|tomm?orr?ow|tmrw?|tmw|明天|明日|明儿个?|明(?=[晚夜早晨])",
    2: "(?:the )?day after tomorrow|后天|后日",
    3: "大后天",
    4: "大大后天",
}
_PARTS_OF_DAY = {
    (0, 6): "凌晨|early hours",
    (6, 12): "mornings?|早上|早晨|清晨|上午|一早|dawn",
    (11, 14): "noon|midday|lunchtime|中午|正午",
    (12, 18): "afternoons?|下午|午后",
    (6, 18): "daytime|白天",
    (17, 20): "dusk|傍晚|黄昏",
    (18, 24): "evenings?",
    (18, 30): "tonight|tonite|overnight|nights?|晚上|晚间|夜里|夜间|夜晚",
    (24, 25): "midnight|半夜|午夜",
}
_WEEK_SHIFTS = {"this": 0, "这": 0, "本": 0, "next": 1, "下": 1, "下下": 2, "last": -1, "上": -1, "上上": -2}
_MONTHS = "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)?"
_MONTHS += " nov(?:ember)? dec(?:ember)?"
_DAY_NAMES = "mon(?:day)? tue(?:s|sday)? wed(?:nesday)? thu(?:r|rs|rsday)? fri(?:day)? sat(?:urday)? sun(?:day)?"
_HOURS_IN = {"min": 1 / 60, "分": 1 / 60, "h": 1, "小时": 1, "钟头": 1, "day": 24, "天": 24, "日": 24}
_RECENT = timedelta(31)
"""A date with no year that passed this lately means that day, and not next year's."""

_N = rf"(?P<n>{AMOUNT})"
_UNIT = r"(?P<unit>min(?:ute)?s?|hours?|hrs?|days?|weeks?|分钟|小时|钟头|天|日|周|星期|礼拜)"
_SPAN = rf"{_N}[ -]?个?{_UNIT}"
_WEEK = "(?:周|星期|礼拜)"
_SHIFT = "(?P<shift>下下|上上|[这本上下])个?"
_WEEKDAY = rf"(?P<weekday>{_DAY_NAMES.replace(' ', '|')})"
_MONTH = rf"(?P<month>{_MONTHS.replace(' ', '|')})\.?"
_DAY = rf"(?:the )?(?P<day>{ORDINAL}|{NUMBER})"
_YEAR = r"(?:,? (?:of )?(?P<year>\d{4}))?"
_HAN_YEAR = r"(?:(?P<year>\d{4}|[前去今明]) ?年 ?)?"
_LAST = "(?P<last>last )?"

Rule = Callable[[dict[str, str], datetime], When | Hours]


def _index(patterns: str, word: str) -> int:
    for number, pattern in enumerate(patterns.split()):
        if re.fullmatch(pattern, word):
            return number
    raise ValueError("no such name")


def _weekday_number(word: str) -> int:
    return _index("[一1] [二2] [三3] [四4] [五5] [六6] [日天7]" if len(word) == 1 else _DAY_NAMES, word)


def _monday(found: dict[str, str], now: datetime) -> date:
    return now.date() + timedelta(weeks=_WEEK_SHIFTS[found.get("shift", "this")], days=-now.weekday())


def _nearest_weekday(found: dict[str, str], now: datetime) -> When:
    ahead = (_weekday_number(found["weekday"]) - now.weekday()) % 7
    return When(now.date() + timedelta(ahead - 7 if "last" in found else ahead))


def _weekday_of_week(found: dict[str, str], now: datetime) -> When:
    return When(_monday(found, now) + timedelta(_weekday_number(found["weekday"])))


def _rest_of_week(from_weekday: int) -> Rule:
    def rule(found: dict[str, str], now: datetime) -> When:
        monday = _monday(found, now)
        first = monday + timedelta(from_weekday)
        if monday <= now.date() < monday + timedelta(7):
            first = max(first, now.date())
        return When(first, 7 - first.weekday())

    return rule


def _length(found: dict[str, str]) -> timedelta:
    hours = next((hours for unit, hours in _HOURS_IN.items() if found["unit"].startswith(unit)), 7 * 24)
    return timedelta(hours=hours * value(found.get("n", "1")))


def _counts_days(found: dict[str, str]) -> bool:
    return _length({"unit": found["unit"]}) >= timedelta(1)


def _later(now: datetime, length: timedelta) -> datetime:
    return (now.astimezone(UTC) + length).astimezone(now.tzinfo)


def _away(sign: int) -> Rule:
    def rule(found: dict[str, str], now: datetime) -> When:
        if _counts_days(found):
            return When(now.date() + sign * _length(found))
        then = _later(now, sign * _length(found))
        return When(then.date(), hours=(then.hour, then.hour + 1))

    return rule


def _coming(found: dict[str, str], now: datetime) -> When:
    if _counts_days(found):
        return When(now.date(), max(1, _length(found).days))
    end = _later(now, _length(found))
    nights = (end.date() - now.date()).days
    return When(now.date(), nights + 1) if nights else When(now.date(), hours=(now.hour, end.hour + 1))


def _bygone(found: dict[str, str], now: datetime) -> When:
    first = _later(now, -_length(found)).date()
    days = (now.date() - first).days
    if not _counts_days(found):
        days += 1  # The past 30 hours reach into today, and the past 2 days do not.
    return When(first, max(1, days))


def _calendar_date(found: dict[str, str], now: datetime) -> When:
    today, day, month_word = now.date(), value(found["day"]), found.get("month", "")
    if not month_word:
        near = [today + timedelta(offset) for offset in range(-62, 63)]
        return _pick([each for each in near if each.day == day], today, timedelta(7), "last" in found)
    month = _index(_MONTHS, month_word) + 1 if month_word.isascii() and month_word.isalpha() else value(month_word)
    if year := found.get("year"):
        relative = {"前": -2, "去": -1, "今": 0, "明": 1}
        return When(date(today.year + relative[year] if year in relative else int(year), month, day))
    options = []
    for number in range(today.year - 4, today.year + 5):
        with suppress(ValueError):
            options.append(date(number, month, day))
    return _pick(options, today, _RECENT, "last" in found)


def _pick(options: list[date], today: date, recent: timedelta, is_past: bool) -> When:
    if is_past:
        return When(max(option for option in options if option <= today))
    return When(min(option for option in options if option >= today - recent))


def _slashed_date(found: dict[str, str], now: datetime) -> When:
    month, day = sorted((found["a"], found["b"]), key=int)
    if int(day) <= 12 and int(day) != int(month):
        raise ValueError("4/3 is April in some countries and March in others")
    return _calendar_date(found | {"month": month, "day": day}, now)


def _clock(found: dict[str, str], now: datetime) -> Hours:
    hour = value(found["hour"])
    if hour > 24:
        raise ValueError("no such hour")
    if half := found.get("half"):
        hour = hour % 12 + (12 if half == "p" else 0)
    return Hours(hour, hour + 1, half_day_unknown=not half and not found["hour"].startswith("0"))


def _fixed_days(offset: int, days: int = 1) -> Rule:
    return lambda found, now: When(now.date() + timedelta(offset), days)


def _fixed_hours(start: int, end: int) -> Rule:
    return lambda found, now: Hours(start, end)


_RULES: dict[str, Rule] = {
    **{words: _fixed_days(offset) for offset, words in _OFFSETS.items()},
    **{words: _fixed_hours(*hours) for hours, words in _PARTS_OF_DAY.items()},
    # Apart from 早上 and 晚上, so that 明早上海 can be cut either way.
    "(?<=[今明昨])[早晨]": _fixed_hours(6, 12),
    "(?<=[今明昨])[晚夜]": _fixed_hours(18, 30),
    "今明两?天|这两天": _fixed_days(0, 2),
    "明后两?天": _fixed_days(1, 2),
    "今明后三?天|最近|近期|未来|soon|(?:the )?(?:next|coming) days": _fixed_days(0, 3),
    "than yesterday|比昨天": _fixed_days(-1, 2),
    "(?:the )?(?:coming week|week ahead)|the next week|the week|weekly": _fixed_days(0, 7),
    rf"(?:{_LAST}|this (?:coming )?|coming ){_WEEKDAY}": _nearest_weekday,
    rf"{_LAST}{_WEEK}(?P<weekday>[一二三四五六日1-7]|天(?!气(?!温|候)))": _nearest_weekday,
    rf"(?P<shift>next) {_WEEKDAY}": _weekday_of_week,
    rf"(?P<shift>this|next|last) week,? (?:on )?{_WEEKDAY}": _weekday_of_week,
    rf"{_WEEKDAY},? (?:of )?(?P<shift>this|next|last) week": _weekday_of_week,
    rf"{_SHIFT}{_WEEK}的?{_WEEK}?(?P<weekday>[一二三四五六日1-7]|天(?!气(?!温|候)))": _weekday_of_week,
    "(?P<shift>this|next|last) (?:week|wk)": _rest_of_week(0),
    rf"{_SHIFT}{_WEEK}": _rest_of_week(0),
    "(?:(?P<shift>this|next|last) )?(?:week-?end|wke?nd)": _rest_of_week(5),
    rf"(?:{_SHIFT})?周?周末": _rest_of_week(5),
    rf"{_LAST}(?P<day>{NUMBER})[号日]": _calendar_date,
    rf"(?:in |再?过(?!几)){_SPAN}(?: from now)?": _away(1),
    rf"{_SPAN}(?: from (?:now|today)| later|[之以]?后)": _away(1),
    rf"{_SPAN}(?: ago|[之以]?前)": _away(-1),
    rf"(?:(?:next|coming|within|for) |未来|接下来的?|今后|这|最近|近)?{_SPAN}(?:[之以]?内)?": _coming,
    "next (?P<unit>hour)": _coming,
    rf"(?:(?:past|last) |过去的?|前){_SPAN}": _bygone,
    "past (?P<unit>week|hour)": _bygone,
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)": _calendar_date,
    rf"{_LAST}(?P<month>\d\d)-(?P<day>\d\d)": _calendar_date,
    rf"{_LAST}{_HAN_YEAR}(?P<month>{NUMBER}) ?月 ?(?P<day>{NUMBER}) ?[日号]?": _calendar_date,
    rf"{_LAST}{_MONTH} {_DAY}{_YEAR}": _calendar_date,
    rf"{_LAST}{_DAY} (?:of )?{_MONTH}{_YEAR}": _calendar_date,
    rf"{_LAST}the (?P<day>\d\d?)(?:st|nd|rd|th)": _calendar_date,
    r"(?P<a>\d\d?)/(?P<b>\d\d?)(?:/(?P<year>\d{4}))?": _slashed_date,
    rf"(?P<hour>{NUMBER})(?::\d\d){{0,2}} ?(?P<half>[ap])\.?m": _clock,
    rf"(?P<hour>{NUMBER})(?:(?::\d\d){{1,2}}| ?o'? ?clock|(?<!一)点[半钟]?|(?<=十一)点[半钟]?|时)": _clock,
}
COUNTED_ONWARDS = (_nearest_weekday, _calendar_date)
"""At the end of a range, these count from its start: the Thursday of 下周二到周四."""


@cache
def _compiled() -> list[tuple[re.Pattern[str], Rule]]:
    return [(re.compile(rf"(?:{pattern})(?!(?<=[a-z])[a-z]|(?<=\d)\d)"), rule) for pattern, rule in _RULES.items()]


def matches_at(text: str, start: int) -> list[tuple[re.Match[str], Rule]]:
    return [(match, rule) for pattern, rule in _compiled() if (match := pattern.match(text, start))]
