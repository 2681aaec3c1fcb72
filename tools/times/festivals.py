"""Festivals, lunar days and solar terms. Their libraries are imported only to find a date."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import TYPE_CHECKING

from tools.times.months import year_span
from tools.times.numerals import HAN_NUMBER, value
from tools.times.period import Span
from tools.times.rules import Found, Kind, Rule
from tools.times.viewpoint import RECENT_DAYS, SHIFT, Viewpoint, one_day

if TYPE_CHECKING:
    from holidays import HolidayBase

Finder = Callable[[int, str], date]
"""From a year and a country to the day. It raises ValueError if there is none."""

_YEARS = range(1900, 2101)
_LONGEST_LUNAR_YEAR = timedelta(385)


@cache
def _calendar(country: str, *, only_days_off: bool) -> HolidayBase:
    import holidays

    try:
        days_off = holidays.country_holidays(country, language="en_US")
    except NotImplementedError:
        return holidays.HolidayBase()
    if only_days_off:
        return days_off
    return holidays.country_holidays(country, language="en_US", categories=days_off.supported_categories)


def _listed(name: str, country: str, year: int) -> list[date]:
    calendar = _calendar(country, only_days_off=False)
    days = year_span(year).days
    return [day for day in days if any(re.fullmatch(name, each) for each in calendar.get_list(day))]


def _of(country: str, name: str) -> Finder:
    return lambda year, _: min(_listed(name, country, year))


def _local(name: str, *, otherwise: str = "") -> Finder:
    """The place's own. Where it has none, that of the country named, or else a refusal."""
    return lambda year, country: min(_listed(name, country or "US", year) or _listed(name, otherwise, year))


def _fixed(month: int, day: int) -> Finder:
    return lambda year, _: date(year, month, day)


def _moved(finder: Finder, days: int) -> Finder:
    return lambda year, country: finder(year, country) + timedelta(days)


def _lunar(month: int, day: int) -> Finder:
    def find(year: int, country: str) -> date:
        from tyme4py.lunar import LunarDay

        solar = LunarDay.from_ymd(year, month, day).get_solar_day()
        return date(solar.get_year(), solar.get_month(), solar.get_day())

    return find


def _solar_term(name: str) -> Finder:
    def find(year: int, country: str) -> date:
        from tyme4py.solar import SolarTerm

        solar = SolarTerm.from_name(year, name).get_solar_day()
        return date(solar.get_year(), solar.get_month(), solar.get_day())

    return find


def _national_day_in_chinese(year: int, country: str) -> date:
    # Asked about Tokyo or Paris, 国庆 is still the asker's own holiday.
    return min(_listed("National Day", country if country in ("TW", "SG") else "CN", year))


_EASTER = _of("US", "Easter Sunday")
_THANKSGIVING = _local("Thanksgiving(?: Day)?", otherwise="US")
# 小雪, 大雪 and 雨水 are left out: in a question about the weather, they are weather.
_SOLAR_TERMS = "立春 惊蛰 春分 谷雨 立夏 小满 芒种 夏至 小暑 大暑 立秋 处暑 白露 秋分 寒露 霜降 立冬 冬至 小寒 大寒"
# By English and Chinese name.
_FESTIVALS: dict[tuple[str, str], Finder] = {
    ("new year(?:'?s)?(?: day)?", "元旦节?"): _fixed(1, 1),
    ("(?:st\\.? |saint )?valentine'?s?(?: day)?", "情人节"): _fixed(2, 14),
    ("(?:international )?women'?s day", "妇女节"): _fixed(3, 8),
    ("(?:st\\.?|saint) (?:patrick|paddy)'?s(?: day)?", ""): _fixed(3, 17),
    ("april fool'?s'?(?: day)?", "愚人节"): _fixed(4, 1),
    ("earth day", ""): _fixed(4, 22),
    ("may day|international workers'? day", "五一(?:劳动)?节?|劳动节"): _fixed(5, 1),
    ("", "(?:六一)?儿童节|六一"): _fixed(6, 1),
    ("juneteenth", ""): _fixed(6, 19),
    ("canada day", ""): _fixed(7, 1),
    ("bastille day", ""): _fixed(7, 14),
    ("", "教师节"): _fixed(9, 10),
    ("hallowe'?en", "万圣[节夜]"): _fixed(10, 31),
    ("bonfire night|guy fawkes (?:night|day)", ""): _fixed(11, 5),
    ("veteran'?s'? day", "双十一|双11"): _fixed(11, 11),
    ("(?:christmas|xmas) eve", "平安夜"): _fixed(12, 24),
    ("(?:christmas|xmas)(?: day)?", "圣诞节?"): _fixed(12, 25),
    ("boxing day", ""): _fixed(12, 26),
    ("new year'?s? eve|nye", "跨年夜?"): _fixed(12, 31),
    ("easter(?: sunday| day)?", "复活节"): _EASTER,
    ("good friday", ""): _moved(_EASTER, -2),
    ("(?:holy|easter) saturday", ""): _moved(_EASTER, -1),
    ("easter monday", ""): _moved(_EASTER, 1),
    ("thanksgiving(?: day)?", "感恩节"): _THANKSGIVING,
    ("black friday", "黑色星期五"): _moved(_of("US", "Thanksgiving Day"), 1),
    ("(?:mlk|martin luther king)(?: jr\\.?)? day", ""): _of("US", "Martin Luther King Jr. Day"),
    ("president'?s'? day", ""): _of("US", "Washington's Birthday"),
    ("columbus day", ""): _of("US", "Columbus Day"),
    ("groundhog day", ""): _of("US", "Groundhog Day"),
    ("australia day", ""): _of("AU", "Australia Day"),
    ("anzac day", ""): _of("AU", "ANZAC Day"),
    ("memorial day", ""): _local("Memorial Day", otherwise="US"),
    ("labou?r day", ""): _local("Labou?r Day"),
    ("independence day", ""): _local("Independence Day"),
    ("national day", ""): _local("National Day"),
    ("mother'?s'? day", ""): _local("Mother's Day"),
    ("father'?s'? day", ""): _local("Father's Day"),
    ("", "母亲节"): _of("US", "Mother's Day"),
    ("", "父亲节"): _of("US", "Father's Day"),
    ("diwali|deepavali", ""): _of("IN", "Diwali.*"),
    ("eid[ -][au]l[ -]fitr", ""): _local("Eid al-Fitr(?: .estimated.)?"),
    ("eid[ -][au]l[ -]adha", ""): _local("Eid al-Adha(?: .estimated.)?"),
    ("", "国庆节?|十一(?=假期|长假|期间|黄金周)"): _national_day_in_chinese,
    ("(?:chinese|lunar) new year|spring festival", "春节|过年|农历新年"): _lunar(1, 1),
    ("(?:chinese|lunar) new year'?s eve", "除夕夜?|大?年三十"): _moved(_lunar(1, 1), -1),
    ("lantern festival", "元宵节?"): _lunar(1, 15),
    ("", "龙抬头"): _lunar(2, 2),
    ("dragon boat festival", "端午节?"): _lunar(5, 5),
    ("qixi", "七夕节?"): _lunar(7, 7),
    ("", "中元节"): _lunar(7, 15),
    ("mid[- ]autumn festival", "中秋节?"): _lunar(8, 15),
    ("double ninth festival", "重阳节?"): _lunar(9, 9),
    ("", "腊八节?"): _lunar(12, 8),
    ("", "(?:北方)?小年"): _lunar(12, 23),
    ("", "南方小年"): _lunar(12, 24),
    ("qingming(?: festival)?|tomb[- ]sweeping day", "清明节?"): _solar_term("清明"),
    **{("", name): _solar_term(name) for name in _SOLAR_TERMS.split()},
}


def _with_days_off(span: Span, country: str) -> Span:
    calendar = _calendar(country, only_days_off=True)
    first, last = span.first, span.last
    if calendar.is_working_day(last):
        return span
    while not calendar.is_working_day(first - timedelta(1)):
        first -= timedelta(1)
    while not calendar.is_working_day(last + timedelta(1)):
        last += timedelta(1)
    return Span(first, last)


def _weekend_of(day: date) -> Span:
    """The nearest, joined to the day if that is from Thursday to Monday."""
    saturday = day + timedelta(5 - day.weekday() - (7 if day.weekday() < 2 else 0))
    sunday = saturday + timedelta(1)
    if day.weekday() in (1, 2):
        return Span(saturday, sunday)
    return Span(min(day, saturday), max(day, sunday))


def _days_meant(day: date, found: Found, country: str) -> Span:
    if "weekend" in found:
        return _with_days_off(_weekend_of(day), country or "US")
    if "holiday" in found:
        is_chinese_holiday = not found["holiday"].isascii() and country not in ("TW", "HK", "MO", "SG")
        return _with_days_off(one_day(day), "CN" if is_chinese_holiday else country or "US")
    return one_day(day)


def _each_year(finder: Finder, found: Found, view: Viewpoint) -> Span:
    if view.near.year not in _YEARS:
        raise ValueError("beyond the calendar")
    candidates = []
    for year in range(view.near.year - 2, view.near.year + 3):
        with suppress(ValueError):
            candidates.append(_days_meant(finder(year, view.country), found, view.country))
    span = view.choose(candidates, found, RECENT_DAYS)
    if abs(span.first - view.near) > _LONGEST_LUNAR_YEAR:
        raise ValueError("this year has no such day")
    return span


def _festival(found: Found, view: Viewpoint) -> Span:
    name = found["name"]
    language = 0 if name.isascii() else 1
    text = name + found.get("holiday", "")
    matches = ((re.match(names[language], text), finder) for names, finder in _FESTIVALS.items())
    finder = next(finder for match, finder in matches if match and match[0] == name)
    return _each_year(finder, found, view)


def _lunar_date(found: Found, view: Viewpoint) -> Span:
    month = found.get("moon", "正")
    number = {"正": 1, "冬": 11, "腊": 12}.get(month) or value(month)
    day = value(found["day"].removeprefix("初").replace("廿", "二十"))
    return _each_year(_lunar(number, day), found, view)


def _names(language: int) -> str:
    # "christmas eve" must be tried before "christmas", and "easter monday" before "easter".
    patterns = [names[language] for names in _FESTIVALS if names[language]]
    return "|".join(sorted(patterns, key=lambda pattern: not re.search("eve|monday|saturday", pattern)))


_LUNAR_DAY = f"(?P<day>初[一二三四五六七八九十]|廿[一二三四五六七八九]?|{HAN_NUMBER})[日号]?"

RULES = (
    Rule(
        Kind.DATE,
        f"(?:{SHIFT} )?(?P<name>{_names(0)})(?: (?P<weekend>weekend)| (?P<holiday>holidays?))?",
        _festival,  # easter weekend
    ),
    Rule(Kind.DATE, f"(?P<weekend>weekend) of (?P<name>{_names(0)})", _festival),  # weekend of halloween
    Rule(Kind.DATE, f"(?P<name>{_names(1)})(?P<holiday>假期|期间|小?长假|黄金周|放假)?", _festival),  # 国庆假期
    Rule(Kind.DATE, f"(?:[农阴]历)?(?P<moon>[正冬腊])月{_LUNAR_DAY}", _lunar_date),  # 正月十五
    Rule(
        Kind.DATE, f"(?:[农阴]历|(?=.{{1,2}}月初(?!一[般直])))(?P<moon>{HAN_NUMBER})月{_LUNAR_DAY}", _lunar_date
    ),  # 农历八月十五
    Rule(Kind.DATE, "大?年(?P<day>初[一二三四五六七八九十])", _lunar_date),  # 大年初二
)
