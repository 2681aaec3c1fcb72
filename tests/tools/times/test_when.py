from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.time_phrases import NEAR, READ, WRONG, cases_in, outcome
from tools.times.when import LONGEST_SPAN, WEEKDAYS, followed_by, looking_back, read_when

WEDNESDAY = datetime(2027, 1, 6, 10, 30, tzinfo=ZoneInfo("Asia/Shanghai"))
ZONES = ["Asia/Shanghai", "America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati", "America/Santiago"]
moments = st.datetimes(datetime(2020, 1, 1), datetime(2035, 1, 1), timezones=st.sampled_from(ZONES).map(ZoneInfo))  # noqa: DTZ001


def meaning(words, now=WEDNESDAY, **place):
    """In short, such as "01-08..01-10 9-17". The year is left out if it is 2027."""
    try:
        when = read_when(words, now, **place)
    except ValueError:
        return "refused"
    described = []
    for span in when.spans:
        days = "..".join(str(day).removeprefix("2027-") for day in dict.fromkeys((span.first, span.last)))
        described.append(f"{days} {span.hours[0]}-{span.hours[1]}" if span.hours else days)
    return ", ".join(described) + " usual" * when.is_usual + " now" * when.is_now


def misread(table, read=meaning):
    """Each row is phrases with | between them, and what all of them mean."""
    rows = (row.split(" = ") for row in table.strip().splitlines())
    pairs = ((words.strip(), expected) for phrases, expected in rows for words in phrases.split("|"))
    return {words: read(words) for words, expected in pairs if read(words) != expected}


def test_days():
    assert not misread("""
        | today | all day = 01-06
        now | 现在 | currently | 今天 现在 = 01-06 now
        Tomorrow | 2moro | 聽日 | mingtian | the day after = 01-07
        the day after tomorrow | in two days | 过两天 | friday jan 8 = 01-08
        大後天 | 周6 | 禮拜六 | ２０２７－０１－０９ | 2027/1/9 = 01-09
        the 9th of January, 2027 | this weekend saturday = 01-09
        周一 | 下星期１ = 01-11
        这周一 = 01-04
        下周三 | next wednesday | wednesday of next week = 01-13
        last wednesday = 2026-12-30
        last tuesday = 2026-12-29
        this past tuesday | 琴日 = 01-05
        1月15号 | 15/1 | the 15th | a week from friday = 01-15
        01-31 | the 31st = 01-31
        12-25 = 2026-12-25
        Jan. twenty-first = 01-21
        去年今天 | this day last year | a year ago = 2026-01-06
    """)


def test_runs_of_days():
    assert not misread("""
        周末 | this wknd = 01-09..01-10
        next weekend | 下周末 = 01-16..01-17
        this week | until sunday = 01-06..01-10
        上周 = 2026-12-28..01-03
        week after next | the week of the 20th = 01-18..01-24
        next 3 days | weekdays | by friday = 01-06..01-08
        未来十五天 = 01-06..01-20
        past 30 days = 2026-12-07..01-05
        since monday = 01-04..01-06
        so far this month = 01-01..01-06
        下周 5天 | monday to friday next week | between monday and friday = 01-11..01-15
        5 days from thursday | 从明天开始5天 = 01-07..01-11
        下周二到周四 = 01-12..01-14
        jan 10-14 | 10-14 jan | 10-14号 | 1月10号到14号 = 01-10..01-14
        jan 10-14, 2025 | 2025年1月10日到14日 = 2025-01-10..2025-01-14
        1月30日至2号 = 01-30..02-02
        dec 28 to jan 3, 2027 = 2026-12-28..01-03
        saturday to saturday = 01-09..01-16
    """)


def test_months_seasons_and_years():
    assert not misread("""
        this month | january = 01-01..01-31
        last month | 上个月 | last december | 去年12月 = 2026-12-01..2026-12-31
        december 2025 = 2025-12-01..2025-12-31
        in may = 05-01..05-31
        early april | 四月上旬 | 4月初 = 04-01..04-10
        月底 = 01-21..01-31
        last year | 2026 = 2026-01-01..2026-12-31
        this winter | 今年冬天 = 2026-12-01..02-28
        去年冬天 | last winter = 2025-12-01..2026-02-28
        今年冬天 去年 = 2026-12-01..02-28, 2025-12-01..2026-02-28
        usually april | 四月份 一般 = 04-01..04-30 usual
        usually | 通常 = 01-01..01-31 usual
        climate | 全年 一般 = 01-01..12-31 usual
    """)
    assert meaning("winter", is_southern=True) == "06-01..08-31"


def test_hours():
    assert not misread("""
        tonight | 今晚 = 01-06 18-30
        last night = 01-05 18-30
        今晚2点 | tonight at 2am = 01-06 26-27
        半夜 = 01-06 23-27
        凌晨 = 01-07 0-6
        at 8 | 8:30 = 01-07 8-9
        3点 | 下午三点半 | half past three = 01-06 15-16
        before 6pm | until 6pm | 6点前 = 01-06 0-18
        after 5pm = 01-06 17-24
        between 2 and 5pm | 下午2点到5点 | for 3 hours from 2pm = 01-06 14-17
        2pm to 5:30pm = 01-06 14-18
        friday 9 to 5 = 01-08 9-17
        周五早上9点到晚上6点 | friday 9am to 6pm | friday after 9am before 6pm = 01-08 9-18
        friday until 6pm | 周五下午6点前 = 01-08 0-18
        10pm to 2am | 晚上10点到2点 = 01-06 22-26
        tomorrow 10-12 = 01-07 10-12
        next week wednesday evening | wednesday evening next week = 01-13 18-24
        明天 周四 下午 = 01-07 12-18
        monday to friday 9 to 5 | 9 to 5 monday to friday = 01-11..01-15 9-17
        friday 6pm to sunday noon = 01-08 18-60
        from 2pm till tomorrow 4:30pm = 01-06 14-41
        未来两小时 | today next 2 hours = 01-06 10-13
        next 30 hours = 01-06 10-41
        now to 6 = 01-06 10-18
        later today | rest of the day = 01-06 10-24
        in 3 hours = 01-06 13-14
    """)


def test_several_times():
    assert not misread("""
        at 8 at 18 friday | 周五 早上8点 晚上6点 | friday 8am and 6pm = 01-08 8-9, 01-08 18-19
        tomorrow today = 01-07, 01-06
        saturday or sunday | 周六周日 = 01-09, 01-10
        下周二 周四 = 01-12, 01-14
        周五 下周一 = 01-08, 01-11
        friday morning and evening = 01-08 6-12, 01-08 18-24
        周五 上下班 | friday commute = 01-08 7-9, 01-08 17-19
        晚上8点和10点 = 01-06 20-21, 01-06 22-23
        saturday and sunday morning = 01-09 6-12, 01-10 6-12
    """)


def test_festivals():
    assert not misread("""
        春节 | chinese new year = 02-06
        除夕 = 02-05
        元宵 | 正月十五 = 02-20
        腊八 = 01-15
        清明 = 04-05
        小寒 = 01-05
        国庆 = 10-01
        2026年国庆假期 = 2026-10-01..2026-10-07
        christmas eve = 2026-12-24
        next christmas = 12-25
        easter 2025 = 2025-04-20
        mlk day = 01-18
        thanksgiving weekend = 11-25..11-28
    """)


@pytest.mark.parametrize(
    ("words", "country", "expected"),
    [
        ("thanksgiving", "CA", "10-11"),
        ("labor day", "US", "09-06"),
        ("labour day", "FR", "05-01"),
        ("labor day", "GB", "refused"),
        ("国庆", "JP", "10-01"),
    ],
)
def test_a_festival_can_depend_on_the_country(words, country, expected):
    assert meaning(words, country=country) == expected


def test_what_is_unclear_is_refused():
    assert not misread("""
        4/3 | friday jan 9 | 2月30日 | 25:00 | 0 days | next 400 days | jan 5 to jan 3 | friday to | 小雪 = refused
        last week of april | 春节前两天 | the weekend after christmas | this morning 9pm | 周五 两个小时内 = refused
    """)


def test_before_dawn_tonight_is_the_night_under_way():
    assert not misread(
        """
        tonight | 今晚 = 01-05 18-30
        今晚3点 = 01-05 27-28
        今晚8点 = 01-06 20-21
        """,
        lambda words: meaning(words, WEDNESDAY.replace(hour=2)),
    )


def test_on_sunday_the_weekend_is_today():
    sunday = WEDNESDAY + timedelta(4)
    assert meaning("weekend", sunday) == "01-10"
    assert meaning("saturday or sunday", sunday) == "01-16, 01-17"


def test_looking_back():
    assert not misread(
        """
        friday | 周五 = 01-01
        wednesday = 01-06
        yesterday = 01-05
        the 15th = 2026-12-15
        春节 = 2026-02-17
        december | this december = 2026-12-01..2026-12-31
        this december last december = 2026-12-01..2026-12-31, 2025-12-01..2025-12-31
        this week = 01-04..01-06
        weekend = 01-02..01-03
        at 8 = 01-06 8-9
        8pm = 01-05 20-21
        """,
        lambda words: meaning(looking_back(words)),
    )
    assert looking_back("last month") == "last month"


def after_turns(turns):
    words = ""
    for turn in turns.split(">"):
        words = followed_by(words, turn.strip())
    return words


def test_follow_ups():
    assert not misread(
        """
        周五 > 下午 = 01-08 12-18
        friday evening > saturday | friday > the next day | 周六 > 第二天 > 前一天 = 01-09
        friday > the next day > the next day > at night = 01-10 18-30
        the day after = 01-07
        下周三 > 周四 = 01-14
        tomorrow > 后天 = 01-08
        friday 8am > 6pm = 01-08 18-19
        friday evening > at 8 = 01-08 20-21
        tonight > at 2am = 01-06 26-27
        friday to sunday > the next day = 01-11
        today to friday > afternoon = 01-06..01-08 12-18
        2025-03-04 > the 6th = 2025-03-06
        usually april > in may = 05-01..05-31 usual
        usually april > tomorrow = 01-07
        下周 5天 > 第二天 = refused
        """,
        lambda turns: meaning(after_turns(turns)),
    )


def test_a_long_conversation_keeps_short_words():
    assert after_turns("friday" + " > the next day > at night > 8am" * 30) == "30 days after friday 8am"


@settings(max_examples=30)
@given(moments, st.integers(0, 6), st.sampled_from(["en", "zh"]))
def test_a_weekday_is_the_next_one_today_included(now, number, language):
    first = read_when(WEEKDAYS[number].say(language), now).first
    assert first.weekday() == number
    assert 0 <= (first - now.date()).days < 7


@settings(max_examples=30)
@given(moments, st.integers(0, 6))
def test_next_weeks_day_is_in_the_next_calendar_week(now, number):
    first = read_when(f"下{WEEKDAYS[number].zh}", now).first
    assert first.isocalendar()[:2] == (now.date() + timedelta(7)).isocalendar()[:2]
    assert first.weekday() == number


@settings(max_examples=30)
@given(moments, st.dates(date(1940, 1, 1), date(2040, 1, 1)))
def test_a_full_date_is_itself_in_any_form(now, day):
    forms = (
        day.isoformat(),
        f"{day.year}年{day.month}月{day.day}日",
        f"{day:%B} {day.day}, {day.year}",
        f"{day:%d %b %Y}",
    )
    assert {read_when(form, now).first for form in forms} == {day}


ODD_WORDS = ["9999-12-31", "0001-01-01", "to", "sunday", "31号", "999 weeks", "ago", "8pm", "前", "now", "next day"]


@given(st.lists(st.sampled_from(ODD_WORDS), max_size=5))
def test_any_phrases_give_bounded_spans_or_a_value_error(words):
    with suppress(ValueError):
        assert all(1 <= span.length <= LONGEST_SPAN for span in read_when(" ".join(words), WEDNESDAY).spans)


def test_public_phrases_hold_their_floor(shared):
    outcomes = [outcome(case) for case in cases_in(shared / "questions" / "times" / "phrases.jsonl")]
    assert (outcomes.count(READ) + outcomes.count(NEAR)) / len(outcomes) >= 0.8
    assert outcomes.count(WRONG) / len(outcomes) < 0.02
