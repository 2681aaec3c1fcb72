import pytest

from tests.stand_ins.server import Response
from tests.support import WAYS, Chat

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("way", WAYS)
def test_it_calls_the_tool_and_says_once_what_it_is(way):
    chat = Chat(way)
    first = chat.ask("北京今天天气怎么样？").text
    assert [message.type for message in chat.messages] == ["human", "ai", "tool", "ai"]
    assert chat.calls == [{"city": "北京", "date": "today"}]
    for part in (
        "北京市",
        "今天（1月6日 周三）",
        "多云",
        "6～14°C",
        "西北风3级",
        "https://open-meteo.com",
        "不是语言模型",
    ):
        assert part in first
    assert "OPENAI_API_KEY" in first
    assert "OPENAI_API_KEY" not in chat.ask("那上海呢？").text


@pytest.mark.parametrize(
    ("questions", "calls"),
    [
        (["北京明天天气", "那上海呢？"], [{"city": "上海", "date": "tomorrow"}]),
        (["北京明天天气", "上海天气"], [{"city": "上海", "date": "today"}]),
        (["北京明天天气", "讲个笑话", "要带伞吗"], [{"city": "北京", "date": "tomorrow"}]),
        (["Paris weather", "and tomorrow?"], [{"city": "Paris", "date": "tomorrow"}]),
        (["Paris weather", "in fahrenheit"], [{"city": "Paris", "date": "today", "units": "imperial"}]),
        (["will it rain tomorrow?", "Reading"], [{"city": "Reading", "date": "tomorrow"}]),
        (["北京天气", "谢谢", "不对，是明天"], [{"city": "北京", "date": "tomorrow"}]),
        (["Portland weather", "no, the one in Maine"], [{"city": "Portland, Maine", "date": "today"}]),
        (["Portland weather", "and Maine?"], [{"city": "Maine", "date": "today"}]),
        (["when's sunset in Oslo"], [{"city": "Oslo", "date": "today"}]),
        (["北京春节天气", "1月9号"], [{"city": "北京", "date": "2027-01-09"}]),
        (["北京春节天气", "那上海呢"], []),
        (["下周三成都天气"], [{"city": "成都", "date": "2027-01-13"}]),
        (["周末成都天气"], [{"city": "成都", "date": "2027-01-09", "days": 2}]),
        (["朝阳明天天气", "2"], [{"city": "朝阳区, 北京市, 中国", "date": "tomorrow"}]),
        (["朝阳明天天气", "第一个"], [{"city": "朝阳市, 辽宁省, 中国", "date": "tomorrow"}]),
        (["朝阳明天天气", "北京的那个"], [{"city": "朝阳区, 北京市, 中国", "date": "tomorrow"}]),
        (["朝阳明天天气", "辽宁"], [{"city": "朝阳市, 辽宁省, 中国", "date": "tomorrow"}]),
        (["朝阳明天天气", "北京天气"], [{"city": "北京", "date": "today"}]),
        (
            ["Springfield weather", "the one in Illinois"],
            [{"city": "Springfield, Illinois, United States", "date": "today"}],
        ),
        (["Springfield weather", "MO"], [{"city": "Springfield, Missouri, United States", "date": "today"}]),
        (["Springfield weather", "Vermont"], [{"city": "Springfield, Vermont", "date": "today"}]),
    ],
)
def test_follow_ups(questions, calls):
    chat = Chat()
    for question in questions:
        chat.ask(question)
    assert chat.calls == calls


def test_with_no_place_it_uses_home_or_asks(monkeypatch):
    assert Chat().ask("Will it rain?").text.startswith("Which place")
    monkeypatch.setenv("WEATHER_AGENT_HOME", "杭州")
    assert "杭州市" in Chat().ask("今天冷吗").text
    assert "Oslo" in Chat(context={"home": "Oslo"}).ask("Is it cold?").text


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("明天北京要带伞吗", "要带伞，降水概率 90%"),
        ("明早北京要带伞吗", "不用带伞，降水概率 5%"),
        ("Do I need an umbrella in Beijing?", "no umbrella needed from now on"),
        ("did it rain in Beijing today", "it rained"),
        ("Is it cold in Beijing?", "cool, 6 to 14°C"),
        ("Is it cold in Beijing, in fahrenheit?", "cool, 42.8 to 57.2°F"),
        ("北京风大吗", "风不大，最大风力3级"),
        ("will it snow in Beijing tomorrow", "no snow expected"),
    ],
)
def test_it_leads_with_what_was_asked(weather, question, lead):
    wet = {"weather_code": 63, "precipitation": 3.0, "precipitation_probability": 90}
    weather.stamps = lambda stamp: wet if (stamp.day, stamp.hour) in ((6, 4), (7, 16)) else {}
    text = Chat().ask(question).text
    assert text.replace("：", ": ").split(": ", 1)[1].startswith(lead)


def test_it_compares_places(clock):
    clock("2027-01-06T08:00+08:00")
    assert Chat().ask("北京和纽约今天哪个更冷").text.startswith("按全天气温，更冷的是美国纽约州纽约")


def test_an_unknown_place_gets_the_day_by_its_own_calendar(weather):
    hit = {"name": "Quillby", "latitude": 21.3, "longitude": -157.8, "timezone": "Pacific/Honolulu"}
    weather.canned["/v1/search"] = {"results": [hit]}
    assert "Thursday 7 Jan" in Chat().ask("weather in Quillby the day after tomorrow").text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("北京空气质量怎么样", "美国 AQI"),
        ("any weather alerts for Miami?", "No official warnings"),
        ("any weather alerts for Paris?", "is unknown"),
        ("广东天气", "首府"),
        ("Xyzzyville 明天天气怎么样", "找不到“Xyzzyville”"),
        ("weather in Paris on 2031-05-01", "1940-01-01 to 2027-01-21"),
        ("weather in Paris on 4/3", 'cannot read the time "4/3"'),
        ("hourly weather in Beijing", "- 14:00 14°C"),
        ("Who wrote Hamlet?", "beyond me"),
    ],
)
def test_other_answers(question, words):
    reply = Chat().ask(question)
    assert words in reply.text
    assert "error" not in reply.response_metadata


def test_an_outage_is_a_failure_and_the_conversation_goes_on(weather):
    weather.canned["/"] = Response(status=400)
    chat = Chat()
    reply = chat.ask("北京明天天气")
    assert reply.response_metadata["error"] == "weather_unavailable"
    assert "°" not in reply.text
    weather.canned.clear()
    assert "不是语言模型" in chat.ask("那上海呢").text
    assert chat.calls == [{"city": "上海", "date": "tomorrow"}]


def test_without_the_weather_tools_it_says_so():
    assert "beyond me" in Chat(tools=[]).ask("Paris weather").text


def test_thanks_are_not_beyond_it():
    assert Chat().ask("Thanks!").text.startswith("At your service.")
