from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.planner.dialogue import plan
from agent.planner.vocabulary import VOCABULARY
from benchmarks.accuracy import question_outcomes, read_cases


def read(question):
    return plan(question, None, [], "HOME")


@pytest.mark.parametrize(
    ("question", "places", "when"),
    [
        ("昆明天气", ["昆明"], ""),
        ("崇明明天天气", ["崇明"], "明天"),
        ("明早上海有雾吗", ["上海"], "明早"),
        ("昨晚上海下雨了吗", ["上海"], "昨晚"),
        ("周口后天天气", ["周口"], "后天"),
        ("下周天气怎么样", ["HOME"], "下周"),
        ("周一北京下雨了吗", ["北京"], "刚过去的 周一"),
        ("今晚8点杭州下雨吗", ["杭州"], "今晚8点"),
        ("北京上海广州天气", ["北京", "上海", "广州"], ""),
        ("北京朝阳明天天气", ["北京朝阳"], "明天"),
        ("南京朝阳区天气", ["南京朝阳区"], ""),
        ("北京市星落区天气", ["北京市星落区"], ""),
        ("霍格沃茨今天天气怎么样", ["霍格沃茨"], "今天"),
        ("日照今天天气", ["日照"], "今天"),
        ("祝你平安，今天天气怎么样", ["HOME"], "今天"),
        ("39.9,116.4 天气", ["39.9,116.4"], ""),
        ("weather in Portland, OR", ["Portland, OR"], ""),
        ("weather in portland or seattle", ["portland", "seattle"], ""),
        ("weather in paris in the morning", ["paris"], "in the morning"),
        ("weather in Paris, Japan", ["Paris, Japan"], ""),
        ("weather in Springfield, Narnia", ["Springfield, Narnia"], ""),
        ("weather in Boston, New York and Miami", ["Boston", "New York", "Miami"], ""),
        ("weather in Trinidad and Tobago", ["Trinidad and Tobago"], ""),
        ("weather in Stratford-upon-Avon on 3/14/2020", ["Stratford-upon-Avon"], "on 3/14/2020"),
        ("Hey Siri, what’s London’s weather?", ["London"], ""),
        ("WEATHER IN NEW YORK TOMORROW", ["NEW YORK"], "tomorrow"),
        ("Is it nice in Nice?", ["Nice"], ""),
        ("Is it nice weather today?", ["HOME"], "today"),
        ("I'm reading outside, will it rain?", None, ""),
        ("东京下周二到周四天气", ["东京"], "下周二到周四"),
        ("Rome weather fri-sun", ["Rome"], "fri-sunday"),
        ("Rome weather sat and sun", ["Rome"], "sat and sunday"),
        ("is it gonna snow in denver this wknd", ["denver"], "this wknd"),
        ("temp in são paulo rn", ["são paulo"], "rn"),
        ("帮我瞅瞅大理后天啥天气", ["大理"], "后天"),
        ("纽约现在多少华氏度", ["纽约"], "现在"),
        ("xyzzyville weather", ["xyzzyville"], ""),
        ("will it be above 30 degrees in Madrid", ["Madrid"], ""),
        ("不是北京，是天津明天天气", ["天津"], "明天"),
        ("不是明天晚上，是后天北京天气", ["北京"], "后天"),
        ("I'm not in the UK, I'm in Oslo, will it rain?", ["Oslo"], ""),
        ("weather in Paris France not Paris, Texas", ["Paris France"], ""),
        ("Rome weather Friday rather than Thursday", ["Rome"], "friday"),
        ("Rome weather this week except Friday", ["Rome"], "this week"),
        ("will it rain or not in Rome and Milan", ["Rome", "Milan"], ""),
        ("今晚会很冷吗", ["HOME"], "今晚"),
        ("明天会天晴吗", ["HOME"], "明天"),
        ("明天需要带一件外套吗", ["HOME"], "明天"),
        ("Do I need a winter coat tonight", ["HOME"], "tonight"),
        ("when does the sun set", ["HOME"], ""),
        ("will aspen get snow this week", ["aspen"], "this week"),
        ("LAX weather", ["LAX"], ""),
        ("故宫明天下雨吗", ["故宫"], "明天"),
        ("Weather for 90210", ["90210"], ""),
        ("weather at Big Walnut Creek Preserve", ["Big Walnut Creek Preserve"], ""),
        ("上海明早8点天气", ["上海"], "明早8点"),
        ("tomorrw will it rain in Paris", ["Paris"], "tomorrow"),
        ("明天从北京飞三亚那边热不热", ["三亚"], "明天"),
        ("是不是北京比上海冷", ["北京", "上海"], ""),
    ],
)
def test_places_and_times(question, places, when):
    result = read(question)
    if places is None:
        assert "reading" not in result.places
    else:
        assert (result.obstacle, result.places, result.when) == ("", places, when)


@pytest.mark.parametrize(
    ("question", "obstacle"),
    [
        ("我老家今天天气", "unclear_place"),
        ("will it rain at the office", "unclear_place"),
        ("what's the weather where my mom lives", "no_search"),
        ("I'm not in London, will it rain?", "unclear_place"),
        ("will it rain? not here", "unclear_place"),
        ("Denver weather, not today", "unreadable_time"),
        ("Denver weather next semester", "unreadable_time"),
        ("Denver weather this sesh", "unreadable_time"),
        ("weather in Boston on my birthday", "unreadable_time"),
        ("weather in Boston on Founders Day", "unreadable_time"),
        ("北京高考天气", "unreadable_time"),
        ("帮我写一首关于下雪的诗", "beyond"),
        ("what time is it in Tokyo", "beyond"),
        ("how do I get rid of a cold sore quickly", "beyond"),
        ("weather " * 1000, "too_long"),
    ],
)
def test_what_it_cannot_read_is_not_guessed(question, obstacle):
    assert read(question).obstacle == obstacle


@pytest.mark.parametrize(
    ("question", "units"),
    [
        ("Rome weather in celsius not fahrenheit", "metric"),
        ("Rome weather, not in celsius", "imperial"),
        ("北京天气，用华氏度不要摄氏度", "imperial"),
    ],
)
def test_a_unit_that_is_ruled_out_is_not_used(question, units):
    assert read(question).units == units


@given(
    st.lists(
        st.sampled_from([*VOCABULARY, "北京", "Paris", "明", "3", ",", "'", "İ", "½"]) | st.text(max_size=3), max_size=8
    )
)
def test_any_text_can_be_read(words):
    result = read(" ".join(words))
    assert result.obstacle or result.places


def test_accuracy_on_the_shared_questions(shared, clock):
    files = [file for file in (shared / "questions").glob("*.jsonl") if file.stem != "places"]
    counts = Counter(each for file in files for case in read_cases(file) for each in question_outcomes(case).items())
    for measure, least in {"weather recognised": 0.9, "others left alone": 0.97, "right place and day": 0.95}.items():
        assert counts[measure, True] >= least * (counts[measure, True] + counts[measure, False]) > 0
