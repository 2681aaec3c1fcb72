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
        (["北京明天天气", "讲个笑话", "要带伞吗"], [{"city": "北京", "date": "tomorrow", "about": "umbrella"}]),
        (["Paris weather", "and tomorrow?"], [{"city": "Paris", "date": "tomorrow"}]),
        (["Paris weather", "in fahrenheit"], [{"city": "Paris", "date": "today", "units": "imperial"}]),
        (["will it rain tomorrow?", "Reading"], [{"city": "Reading", "date": "tomorrow", "about": "rain"}]),
        (["北京天气", "谢谢", "不对，是明天"], [{"city": "北京", "date": "tomorrow"}]),
        (["Portland weather", "no, the one in Maine"], [{"city": "Portland, Maine", "date": "today"}]),
        (["Portland weather", "and Maine?"], [{"city": "Maine", "date": "today"}]),
        (["when's sunset in Oslo"], [{"city": "Oslo", "date": "today", "about": "sunset, when"}]),
        (["北京高考天气", "1月9号"], [{"city": "北京", "date": "2027-01-09"}]),
        (["北京高考天气", "那上海呢"], []),
        (["杭州周五天气", "下午要带伞吗"], [{"city": "杭州", "date": "周五 下午", "about": "umbrella"}]),
        (
            ["北京周五下雨吗", "几点开始", "几点停"],
            [{"city": "北京", "date": "2027-01-08", "about": "rain, end, when"}],
        ),
        (["北京明天天气", "哪天最冷"], [{"city": "北京", "date": "today", "about": "cold, most, which day"}]),
        (["I live in Leeds", "Rome weather", "and at home?"], [{"city": "Leeds", "date": "today"}]),
        (["我住在杭州", "明天天气"], [{"city": "杭州", "date": "tomorrow"}]),
        (["use Fahrenheit", "Rome weather", "Oslo weather"], [{"city": "Oslo", "date": "today", "units": "imperial"}]),
        (["wind in knots in Cowes", "Oslo weather"], [{"city": "Oslo", "date": "today", "about": "kn"}]),
        (["is it raining in Oslo"], [{"city": "Oslo", "date": "now", "about": "rain"}]),
        (
            ["is it colder than yesterday in Oslo"],
            [{"city": "Oslo", "date": "today and yesterday", "about": "cold, change"}],
        ),
        (
            ["Oslo on friday, Rome on sunday weather"],
            [{"city": "Oslo", "date": "2027-01-08"}, {"city": "Rome", "date": "2027-01-10"}],
        ),
        (["下周一北京周二天津天气"], [{"city": "北京", "date": "2027-01-11"}, {"city": "天津", "date": "2027-01-12"}]),
        (["北京周五下雨吗有没有预警"], [{"city": "北京", "date": "2027-01-08", "about": "rain"}, {"city": "北京"}]),
        (["Oslo weather friday 3pm", "an hour later"], [{"city": "Oslo", "date": "2027-01-08 16:00 to 17:00"}]),
        (["I'm off to Oslo on Friday for a conference", "weather?"], [{"city": "Oslo", "date": "2027-01-08"}]),
        (["my boss is in Paris but I'm in Oslo, what's the weather"], [{"city": "Oslo", "date": "today"}]),
        (["我从北京搬到杭州了", "天气怎么样"], [{"city": "杭州", "date": "today"}]),
        (
            ["Oslo weather", "and Rome", "which is windier"],
            [{"city": city, "date": "today", "about": "wind"} for city in ("Oslo", "Rome")],
        ),
        (
            ["Oslo weather", "and friday", "which is colder"],
            [{"city": "Oslo", "date": "today and friday", "about": "cold, change, most"}],
        ),
        (
            ["the average rainfall in Oslo in May"],
            [{"city": "Oslo", "date": "usually in may", "about": "rain, amount"}],
        ),
        (
            ["I'm in Porto on the 17th and Oslo on the 19th, weather?"],
            [{"city": "Porto", "date": "2027-01-17"}, {"city": "Oslo", "date": "2027-01-19"}],
        ),
        (
            ["it's been so hot, will it rain in Oslo on friday"],
            [{"city": "Oslo", "date": "2027-01-08", "about": "rain"}],
        ),
        (["沈阳周五周六两天天气"], [{"city": "沈阳", "date": "周五周六"}]),
        (["how deep will the snow be in Oslo"], [{"city": "Oslo", "date": "today", "about": "snow depth"}]),
        (["will the fog clear in Oslo"], [{"city": "Oslo", "date": "today", "about": "fog, end"}]),
        (
            ["I'm in Rome but my son is in Oslo, is he getting snow"],
            [{"city": "Oslo", "date": "today", "about": "snow"}],
        ),
        (["南京13月5号天气"], []),
        (["storm warnings in Miami"], [{"city": "Miami"}]),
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
        ("明天北京要带伞吗", "北京市明天（1月7日 周四）要带伞"),
        ("明早北京要带伞吗", "北京市明天（1月7日 周四）06:00–12:00 不用带伞"),
        ("Do I need an umbrella in Beijing?", "No umbrella is needed"),
        ("did it rain in Beijing today", "It rained"),
        ("Is it cold in Beijing?", "It is cool"),
        ("Is it cold in Beijing, in fahrenheit?", "It is cool"),
        ("北京风大吗", "北京市今天（1月6日 周三）接下来风不大"),
        ("will it snow in Beijing tomorrow", "No snow is expected"),
    ],
)
def test_it_leads_with_what_was_asked(weather, question, lead):
    wet = {"weather_code": 63, "precipitation": 3.0, "precipitation_probability": 90}
    weather.stamps = lambda stamp: wet if (stamp.day, stamp.hour) in ((6, 4), (7, 16)) else {}
    assert Chat().ask(question).text.startswith(lead)


def test_it_compares_places(clock):
    clock("2027-01-06T08:00+08:00")
    assert Chat().ask("北京和纽约今天哪个更冷").text.startswith("最冷的是美国纽约州纽约")


def test_an_unknown_place_gets_the_day_by_its_own_calendar(weather):
    hit = {"name": "Quillby", "latitude": 21.3, "longitude": -157.8, "timezone": "Pacific/Honolulu"}
    weather.canned["/v1/search"] = {"results": [hit]}
    assert "Thursday 7 Jan" in Chat().ask("weather in Quillby the day after tomorrow").text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("北京空气质量怎么样", "国标"),
        ("any weather alerts for Miami?", "No official warnings"),
        ("any weather alerts for Paris?", "is unknown"),
        ("广东天气", "首府"),
        ("Xyzzyville 明天天气怎么样", "找不到“Xyzzyville”"),
        ("weather in Paris on 1931-05-01", "1940-01-01 to 2027-01-21"),
        ("weather in Paris on 4/3", 'cannot read the time "on 4/3"'),
        ("hourly weather in Beijing", "- 14:00 14°C"),
        ("will it rain in Oslo tomorrow before the game", 'I did not take "before the game" into account'),
        ("明天下雨就提醒我带伞 我在杭州", "无法设置提醒"),
        ("I live in Leeds", "home is Leeds"),
        ("what can you do?", "I can tell you"),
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
