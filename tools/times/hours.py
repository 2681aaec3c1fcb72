"""Clock times and parts of the day."""

from typing import NamedTuple

from tools.times.numerals import ENGLISH_NUMBER, HAN_NUMBER, value
from tools.times.rules import Found, Kind, Rule, Synonym, always

_EARLIEST_WAKING_HOUR = 7


class Part(NamedTuple):
    start: int
    end: int
    point: int | None = None
    """What it is at the edge of a range: "before noon" ends at 12."""

    def distance(self, hour: float) -> float:
        return max(self.start - hour, hour - self.end, 0)


class Clock(NamedTuple):
    readings: tuple[float, ...]
    """Each hour that it could be, up to the next morning: 3:30 is 3.5, 15.5 or 27.5."""
    is_certain: bool

    def alone(self) -> float:
        if self.is_certain:
            return self.readings[0]
        return next(hour for hour in self.readings if hour >= _EARLIEST_WAKING_HOUR)

    def during(self, part: Part) -> float:
        # 晚上5点 is just before the evening, and not 05:00 the next day. 早上3点 stretches the morning further.
        for leeway in (1, 4):
            for hour in self.readings:
                if part.distance(hour) <= leeway:
                    return hour
        raise ValueError("that hour is not in that part of the day")


def _clock(found: Found) -> Clock:
    hour, minute = value(found["hour"]), value(found.get("minute", "0"))
    if "fraction" in found:
        minute = {"半": 30, "一刻": 15, "三刻": 45}[found["fraction"]]
    half = found.get("half")
    if hour > 24 or minute > 59 or (half == "a" and hour > 12):
        raise ValueError("no such hour")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    time = hour + minute / 60
    if half or not 1 <= hour <= 12 or found["hour"].startswith("0"):
        return Clock((time, time + 24), is_certain=True)
    return Clock((time % 12, time % 12 + 12, time % 12 + 24), is_certain=False)


def _minutes_off_the_hour(found: Found) -> Clock:
    minutes = {"half": 30, "quarter": 15}.get(found["minutes"]) or value(found["minutes"])
    shift = minutes / 60 if found["side"] == "past" else -minutes / 60
    clock = _clock(found)
    return clock._replace(readings=tuple(hour + shift for hour in clock.readings if hour + shift >= 0))


_PARTS = {
    Part(0, 6): ("(?:early|small) hours", "凌晨"),
    Part(5, 8): ("dawn|daybreak|early morning", "黎明|拂晓"),
    Part(6, 12): ("mornings?|am|a\\.m", "早上|早晨|清晨|清早|上午|一大?早|早间|朝早|上昼"),
    Part(7, 9): (
        "before work|morning (?:commute|rush(?: hour)?)|breakfast(?: ?time)?",
        "上班(?:时间|时候|路上)?|早高峰|早饭",
    ),
    Part(10, 12): ("late morning", ""),
    Part(11, 14, point=12): ("noon|mid-?day|lunch(?: ?time)?", "中午|正午|午间|午饭"),
    Part(12, 15): ("early afternoon", ""),
    Part(12, 18): ("afternoons?|pm|p\\.m", "下午|午后|下昼"),
    Part(15, 18): ("late afternoon", ""),
    Part(6, 18): ("day ?time|during the day", "白天|日间"),
    Part(17, 19, point=17): ("after work|evening (?:commute|rush(?: hour)?)", "下班(?:时间|时候|路上)?|晚高峰"),
    Part(17, 20): ("dusk|early evening", "傍晚|黄昏"),
    Part(18, 20): ("(?:dinner|supper)(?: ?time)?", "晚饭"),
    Part(18, 24): ("evenings?", ""),
    Part(21, 24): ("late evening", ""),
    Part(18, 30): ("overnight|night(?:s| ?time)?", "晚上|晚间|夜里|夜间|夜晚"),
    Part(22, 27): ("late (?:at )?night", "深夜"),
    Part(23, 27, point=24): ("middle of the night", "半夜"),
    Part(24, 25, point=24): ("midnight", "午夜"),
    Part(24, 30): ("", "[后下]半夜"),
}
_HOUR = f"(?P<hour>{ENGLISH_NUMBER})"
_MINUTE = r"(?:[:.](?P<minute>\d\d)(?::\d\d)?)"
_HALF = r" ?(?P<half>[ap])\.?m"
_HOUR_WORD = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_MINUTE_WORDS = f"fifteen|(?:twenty|thirty|forty|fifty)(?:[ -](?:{_HOUR_WORD}))?"
_BARE_HOUR = rf"(?:2[0-4]|[01]?\d)(?:\.[0-5]\d)?|{_HOUR_WORD}"
_FULL_HOUR = rf"\d\d?(?:[:.]\d\d)? ?[ap]\.?m|\d\d?:\d\d(?::\d\d)?|(?:{_HOUR_WORD}) [ap]m|noon|midnight|now"
_NOTHING_MORE = (
    r"(?![\d:/%°]|[.,-]\d| ?(?:[ap]\.?m|o'? ?clock|st|nd|rd|th|[cfm]|[mck]m|deg(?:ree)?s?|celsius|fahrenheit|percent"
    r"|mph|kph|kmh|knots?|kts|inch(?:es)?|feet|ft|met(?:er|re)s?|miles?|below|hundred|thousand|of|past"
    r"|(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|night|week|month|year)s?)\b| ?[%°])"
)
_TO = " ?(?:[-–~]|to|until|till|til|through) ?"

RULES: tuple[Rule | Synonym, ...] = (
    *(Rule(Kind.PART, pattern, always(part)) for part, patterns in _PARTS.items() for pattern in patterns if pattern),
    Synonym("(?:later )?(?:tonight|tonite|2nite)", "today night"),
    Synonym("late tonight", "today late night"),
    Synonym("(?:later |earlier )?this (morning|afternoon|evening|night|noon|lunchtime)", r"today \1"),
    Synonym("(early|late) (?:this|in the) (morning|afternoon|evening)", r"\1 \2"),
    Synonym("(early|late) (tomorrow|[a-z]+day) (morning|afternoon|evening|night)", r"\2 \1 \3"),  # late friday night
    Synonym("last (night|evening)", r"yesterday \1"),
    Synonym("(?:next|following) (morning|afternoon|evening|night)", r"next day \1"),
    Synonym("(?:all|through(?:out)? the) (morning|afternoon|evening|night)(?: long)?", r"\1"),
    Synonym("(?:the )?end of (?:the )?day|eod", "evening"),
    Synonym("end of (?:the )?(tomorrow|[a-z]+day)", r"\1 evening"),
    Synonym("([今明昨])[早晨]", r"\1天 早上"),  # 明早
    Synonym("([今明昨])[晚夜]", r"\1天 晚上"),  # 昨夜
    Synonym("([今明昨])(早上|早晨|晚上|夜里|夜间)", r"\1天 \2"),  # 明早上
    Synonym("([今明昨])(?:晚上?|夜)(半夜|深夜|午夜|后半夜)", r"\1天 \2"),  # 今晚半夜
    Synonym("([今明昨])(?:晚上?|夜)凌晨", r"\1天 后半夜"),
    Synonym("[听聽]朝", "明天 早上"),
    Synonym("[听聽]晚", "明天 晚上"),
    Synonym("[琴寻]晚", "昨天 晚上"),
    Synonym(f"([早晚])((?:{HAN_NUMBER})点半?)", r"\1上\2"),  # 晚8点
    Synonym("(?:this|same) time tomorrow|tomorrow (?:at )?this time", "in 24 hours"),
    Synonym("明天这个?时候", "in 24 hours"),
    Synonym("this time yesterday", "24 hours ago"),
    Synonym("昨天这个?时候", "24 hours ago"),
    Synonym("at (?:noon|mid-?day)", "12:00 pm"),
    Synonym("first thing", "early morning"),
    Synonym(
        "(?=一两|两三|三四|四五|五六|六七|七八|八九|九十)([一两三四五六七八九])([两三四五六七八九十])点钟?",
        r"\1点到\2点半",
    ),  # 七八点
    Synonym("commute|rush hours?", "morning commute and evening commute"),
    Synonym("上下班(?:时间|时候|路上)?|早晚高峰|通勤", "上班和下班"),
    Rule(Kind.CLOCK, f"{_HOUR}{_MINUTE}?{_HALF}", _clock),  # 8:30 pm
    Rule(Kind.CLOCK, rf"(?P<hour>\d\d?){_MINUTE}?(?P<half>[ap])", _clock),  # 8:45a
    Rule(Kind.CLOCK, r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?", _clock),  # 18:30
    Rule(Kind.CLOCK, f"(?P<hour>{_HOUR_WORD})[ -](?P<minute>{_MINUTE_WORDS})(?:{_HALF})?", _clock),  # five-thirty
    Rule(Kind.CLOCK, f"{_HOUR}{_MINUTE}? ?o'? ?clock", _clock),  # five o'clock
    Rule(
        Kind.CLOCK,
        rf"(?:a )?(?P<minutes>half|quarter|(?:{ENGLISH_NUMBER})(?= min| past))(?: minutes?)? (?P<side>past|to) "
        rf"(?P<hour>\d\d?|{_HOUR_WORD})(?:{_HALF})?",
        _minutes_off_the_hour,  # half past eight
    ),
    Rule(
        Kind.CLOCK,
        rf"(?P<hour>{HAN_NUMBER}) ?[点时]钟?(?:(?P<fraction>半|[一三]刻)|(?P<minute>[0-5]\d(?![点时号:])|"
        rf"(?:{HAN_NUMBER})(?=分)|[二三四五]十五?)分?)?[整多]?",
        _clock,  # 八点半
    ),
    # A bare number is an hour only beside one of these words.
    Synonym(
        f"(at|around|before|after|by|until|till|since|earlier than|later than) ({_BARE_HOUR})(?:ish)?{_NOTHING_MORE}",
        r"\1 \2 o'clock",
    ),  # at 8
    Synonym(f"({_BARE_HOUR}){_TO}({_BARE_HOUR}){_NOTHING_MORE}", r"\1 o'clock to \2 o'clock"),  # 9 to 5
    Synonym(f"({_BARE_HOUR}){_TO}({_FULL_HOUR})", r"\1 o'clock to \2"),  # 2-5pm
    Synonym(f"({_FULL_HOUR}){_TO}({_BARE_HOUR}){_NOTHING_MORE}", r"\1 to \2 o'clock"),  # 9am to 5
    Synonym(r"(1[0-2]|[1-9]) (tonight|(?:this|tomorrow|in the) (?:morning|afternoon|evening))", r"\1 o'clock \2"),
    Synonym(f"between ({_BARE_HOUR}) and ({_BARE_HOUR}){_NOTHING_MORE}", r"\1 o'clock to \2 o'clock"),
    Synonym(f"between ({_BARE_HOUR}) and ({_FULL_HOUR})", r"\1 o'clock to \2"),  # between 2 and 5pm
    Synonym(f"between ({_FULL_HOUR}) and ({_BARE_HOUR}){_NOTHING_MORE}", r"\1 to \2 o'clock"),
    Synonym(f"({HAN_NUMBER})([-–~到至])((?:{HAN_NUMBER})[点时]半?)", r"\1点\2\3"),  # 2到5点
)
