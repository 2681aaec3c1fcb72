from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.times.grammar import _RULES
from tools.times.when import WEEKDAYS, read_when

WEDNESDAY = datetime(2027, 1, 6, 22, 30, tzinfo=ZoneInfo("Asia/Shanghai"))
ZONES = ["Asia/Shanghai", "America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago"]
moments = st.datetimes(datetime(2020, 1, 1), datetime(2035, 1, 1), timezones=st.sampled_from(ZONES).map(ZoneInfo))  # noqa: DTZ001


@pytest.mark.parametrize(
    ("words", "offset", "days", "hours"),
    [
        ("", 0, 1, None),
        (" Tomorrow ", 1, 1, None),
        ("tonight", 0, 1, (18, 30)),
        ("last night", -1, 1, (18, 30)),
        ("明早", 1, 1, (6, 12)),
        ("今晚8点", 0, 1, (20, 21)),
        ("明天下午三点", 1, 1, (15, 16)),
        ("friday 9am", 2, 1, (9, 10)),
        ("大後天", 3, 1, None),
        ("the day after tomorrow", 2, 1, None),
        ("周一", 5, 1, None),
        ("周6", 3, 1, None),
        ("下星期１", 5, 1, None),
        ("这周一", -2, 1, None),
        ("下周三", 7, 1, None),
        ("上个星期五", -5, 1, None),
        ("last wednesday", -7, 1, None),
        ("周末", 3, 2, None),
        ("next weekend", 10, 2, None),
        ("this week", 0, 5, None),
        ("下周", 5, 7, None),
        ("next 3 days", 0, 3, None),
        ("未来十五天", 0, 15, None),
        ("in two days", 2, 1, None),
        ("in 3 hours", 1, 1, (1, 2)),
        ("past 3 days", -3, 3, None),
        ("周五 周日", 2, 3, None),
        ("２０２７－０１－０９", 3, 1, None),
        ("2027/1/9", 3, 1, None),
        ("12-25", -12, 1, None),
        ("1月15号", 9, 1, None),
        ("Jan. twenty-first", 15, 1, None),
        ("the 9th of January, 2027", 3, 1, None),
        ("15/1", 9, 1, None),
        ("过两天", 2, 1, None),
        ("this wknd", 3, 2, None),
        ("下周二到周四", 6, 3, None),
        ("下周二 周四", 6, 3, None),
        ("monday to thursday", 5, 4, None),
        ("monday thursday", 1, 5, None),
        ("上周一 to last 周二", -9, 2, None),
        ("1月30日至2号", 24, 4, None),
        ("2026年1月6日到8日", -365, 3, None),
        ("tomorrow 2pm-5pm", 1, 1, (14, 18)),
    ],
)
def test_phrases(words, offset, days, hours):
    assert read_when(words, WEDNESDAY) == (WEDNESDAY.date() + timedelta(offset), days, hours)


def test_on_sunday_the_weekend_is_today():
    assert read_when("weekend", WEDNESDAY + timedelta(4)) == (date(2027, 1, 10), 1, None)


@given(moments, st.integers(0, 6), st.sampled_from(["en", "zh"]))
def test_a_weekday_is_the_next_one_today_included(now, number, language):
    first = read_when(WEEKDAYS[number].say(language), now).first
    assert first.weekday() == number
    assert 0 <= (first - now.date()).days < 7


@given(moments, st.integers(0, 6))
def test_next_weeks_day_is_in_the_next_calendar_week(now, number):
    first = read_when(f"下{WEEKDAYS[number].zh}", now).first
    assert first.isocalendar()[:2] == (now.date() + timedelta(7)).isocalendar()[:2]
    assert first.weekday() == number


@given(moments, st.dates(date(1940, 1, 1), date(2040, 1, 1)))
def test_a_full_date_is_itself_in_any_form(now, day):
    forms = (
        day.isoformat(),
        f"{day.year}年{day.month}月{day.day}日",
        f"{day:%B} {day.day}, {day.year}",
        f"{day:%d %b %Y}",
    )
    assert {read_when(form, now).first for form in forms} == {day}


@given(st.lists(st.sampled_from(["9999-12-31", "0001-01-01", "to", "sunday", "31号", "last", "999 weeks", "ago"])))
def test_any_phrases_give_a_bounded_span_or_a_value_error(words):
    with suppress(ValueError):
        assert 1 <= read_when(" ".join(words), WEDNESDAY).days <= 366


@pytest.mark.parametrize("pattern", [pattern for pattern in _RULES if "?P<" in pattern], ids=len)
@settings(max_examples=25)
@given(data=st.data())
def test_a_rule_can_read_all_that_its_pattern_matches(pattern, data):
    with suppress(ValueError):
        assert read_when(data.draw(st.from_regex(pattern, fullmatch=True)), WEDNESDAY).days >= 1
