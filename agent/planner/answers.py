"""The planner's answers, made from the tools' reports."""

from collections.abc import Iterator, Sequence

from agent.planner.dialogue import Plan
from agent.planner.periods import Period, period_of
from agent.planner.verdicts import VERDICTS
from tools.runtime.language import Language, Text
from tools.weather.errors import WeatherError
from tools.weather.wording.credit import credit
from tools.weather.wording.phrasing import Json, Phrasing

NOTICE = Text(
    "(This is the built-in planner, not a language model. To use one, set OPENAI_API_KEY,"
    " or OPENAI_BASE_URL for a local server.)",
    "（回答来自内置规划器，它不是语言模型。要使用语言模型，请设置 OPENAI_API_KEY；本地模型请设置 OPENAI_BASE_URL。）",
)
NO_PLUGINS = Text("(Plugins need a language model, so I cannot use them.)", "（插件需要语言模型，我无法使用它们。）")
OBSTACLES = {
    "beyond": Text(
        'That is beyond me. I can only read plain weather questions, such as "Will it rain in Seattle tomorrow?"',
        "这个问题超出了我的能力。我只能回答简单的天气问题，例如“上海明天会下雨吗？”",
    ),
    "courtesy": Text("At your service. Ask me about the weather anywhere.", "随时为你效劳。想查哪里的天气都可以问我。"),
    "which_place": Text(
        "Which place do you mean? (WEATHER_AGENT_HOME sets a default.)",
        "你想查哪个地方？（可用 WEATHER_AGENT_HOME 设置默认地点。）",
    ),
    "unclear_place": Text(
        'I cannot tell the place from "{unread}". Which place do you mean?',
        "我从“{unread}”看不出是哪里。你想查哪个地方？",
    ),
    "unreadable_time": Text(
        'I cannot read the time "{unread}". Which day do you mean? Say tomorrow, a weekday or YYYY-MM-DD.',
        "我看不懂“{unread}”指的是什么时间。你想查哪一天？可以说明天、周六或 YYYY-MM-DD。",
    ),
}
_WHICH_ONE = Text("Several places have that name. Which one do you mean?", "有几个地方叫这个名字，你指的是哪一个？")
_FAILED = Text("The lookup failed: {message}", "查询失败：{message}")
_NOW = ("temperature", "condition", "feels_like", "humidity", "wind")
_DAY = ("condition", "range", "precip_chance", "precip", "strongest_wind")
_AIR = ("us_aqi", "pm2_5", "pm10")
_LOOKING_AHEAD = ("rain", "umbrella", "snow", "storm", "fog")
"""For today these go by the hours that are left: rain at dawn needs no umbrella at noon."""
_COMPARED = {"cold": Text("the colder is", "更冷的是"), "heat": Text("the warmer is", "更热的是")}


def answer(plan: Plan, artifacts: Sequence[Json]) -> str:
    reports = [artifact for artifact in artifacts if "source" in artifact]
    questions = [artifact for artifact in artifacts if artifact["kind"] == "candidates"]
    paragraphs = [
        _comparison(plan, reports),
        *(_paragraph(plan, artifact) for artifact in artifacts if artifact not in questions),
        *(_which_one(artifact, plan.language) for artifact in questions),
        *(credit(report["source"], plan.language) for report in reports),
    ]
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def _which_one(artifact: Json, language: Language) -> str:
    options = (f"{number}. {label[language]}" for number, label in enumerate(artifact["candidates"], 1))
    return "\n".join([_WHICH_ONE.say(language), "", *options])


def _paragraph(plan: Plan, artifact: Json) -> str:
    if artifact["kind"] == "error":
        error = WeatherError.from_result(artifact)
        return error.message(plan.language) if error else _FAILED.say(plan.language, message=artifact["message"])
    words = Phrasing(artifact, plan.language)
    body = {"weather": _weather, "air": _air, "alerts": _alerts}[artifact["kind"]](plan, words)
    return "\n\n".join(filter(None, [*body, " ".join(note[plan.language] for note in artifact["notes"])]))


def _comparison(plan: Plan, reports: Sequence[Json]) -> str:
    topic = next((topic for topic in plan.topics if topic in _COMPARED), None)
    days = [(report["days"], report) for report in reports if report["kind"] == "weather"]
    if not topic or len(days) < 2 or not all(len(each) == 1 and {"high", "low"} <= each[0].keys() for each, _ in days):
        return ""
    ranked = sorted(((day["high"] + day["low"], report) for (day,), report in days), key=lambda pair: pair[0])
    (mean, report), (runner_up, _) = ranked[:2] if topic == "cold" else ranked[:-3:-1]
    if mean == runner_up:
        return ""
    words = Phrasing(report, plan.language)
    lead = words.say("over the whole day, ", "按全天气温，") + _COMPARED[topic].say(plan.language)
    return words.sentence(lead + words.say(" ", "") + words.place())


def _weather(plan: Plan, words: Phrasing) -> Iterator[str]:
    report = words.report
    periods = [period_of(day, plan.when, words) for day in report["days"]]
    now = report["now"] and words.sentence(words.say("now", "现在"), words.figures(report["now"], *_NOW))
    if len(periods) == 1:
        (label, period), gap = periods[0], words.say(" ", "")
        heading = f"{words.place()}{words.say(', ', '，')}{label}"
        sentences = [words.sentence(heading, _described(plan, words, period))]
        if now and period.figures is report["days"][0]:
            sentences.append(now)
        yield gap.join(sentences)
    else:
        yield words.place() + words.say(":", "：")
        yield "\n".join(f"- {words.sentence(label, _described(plan, words, period))}" for label, period in periods)
        yield now or ""
    if plan.by_the_hour and len(periods) == 1:
        since = f"{words.now:%Y-%m-%dT%H}" if report["now"] else ""
        hours = (hour for hour in report["hours"] if hour["time"].startswith(report["days"][0]["date"]))
        names = ("temperature", "condition", "precip_chance")
        yield "\n".join(f"- {h['time'][11:16]} {words.figures(h, *names)}" for h in hours if h["time"] >= since)


def _described(plan: Plan, words: Phrasing, period: Period) -> str:
    """What was asked, then the rest."""
    leads, shown = [], set()
    for topic in (topic for topic in plan.topics if topic in VERDICTS):
        judged = period.rest if period.rest and topic in _LOOKING_AHEAD and not plan.looks_back else period
        verdict = VERDICTS[topic](judged._replace(is_past=judged.is_past or (plan.looks_back and bool(period.rest))))
        if verdict.words and judged is period.rest:
            verdict = verdict._replace(words=Text(f"{verdict.words.en} from now on", f"接下来{verdict.words.zh}"))
        evidence = words.figures(judged.figures, *(name for name in verdict.evidence if name not in shown))
        if not (verdict.words or words.figures(judged.figures, *verdict.evidence)):
            evidence = words.say("the service gives no figure for that", "所问的数据暂缺")
        leads += [verdict.words.say(plan.language) if verdict.words else "", evidence]
        shown |= set(verdict.evidence)
    rest = (name for name in _DAY if name not in shown and (name != "precip" or period.figures.get(name)))
    lead = words.say(", ", "，").join(dict.fromkeys(filter(None, leads)))
    return words.say("; ", "；").join(filter(None, [lead, words.figures(period.figures, *rest)]))


def _air(plan: Plan, words: Phrasing) -> Iterator[str]:
    report = words.report
    peak = words.say("at its worst ", "最高 ")
    lines = [words.sentence(words.day(day["date"]), peak + words.figures(day, "us_aqi")) for day in report["days"]]
    if report["now"]:
        lines.insert(0, words.sentence(words.say("now", "现在"), words.figures(report["now"], *_AIR)))
    yield words.say("Air quality in {place}:", "{place}的空气质量：", place=words.place())
    yield "\n".join(f"- {line}" for line in lines)
    yield words.sentence(words.say("scale", "标准"), report["scale"][plan.language])


def _alerts(plan: Plan, words: Phrasing) -> Iterator[str]:
    if not (alerts := words.report["alerts"]):
        yield words.say(
            "No official warnings are in force now for {place}.", "{place}目前没有生效的官方预警。", place=words.place()
        )
        return
    yield words.say("Warnings in force now for {place}:", "{place}目前生效的预警：", place=words.place())
    until = Text(" (until {ends})", "（至 {ends}）")
    yield "\n".join(f"- {each['event']}{until.say(plan.language, **each) if 'ends' in each else ''}" for each in alerts)
