"""What the planner says: the tools' own answers, put together, or why it has none."""

from collections.abc import Sequence

from langchain_core.messages import ToolMessage

from agent.planner.plan import Plan
from tools.runtime.language import Text
from tools.weather.analysis.rankings import ranked_by
from tools.weather.asking.topics import Angle, Topic
from tools.weather.forecast import Source
from tools.weather.wording.credit import credit
from tools.weather.wording.display import Json
from tools.weather.wording.outside_text import literal
from tools.weather.wording.report import Answer
from tools.weather.wording.summary.choices import superlative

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
    "too_long": Text(
        "That is beyond me: I can read a question of up to 500 characters.",
        "这个问题太长，超出了我的能力。请控制在 200 字以内。",
    ),
    "courtesy": Text("At your service. Ask me about the weather anywhere.", "随时为你效劳。想查哪里的天气都可以问我。"),
    "help": Text(
        "I can tell you the weather anywhere, past, coming or usual, and the snow, the sea, the air and official"
        ' warnings. Try "When will the rain stop in London?" or "Which day is best for a hike near Denver?"',
        "我可以查各地过去、未来和常年的天气，以及积雪、海况、空气质量和官方预警。"
        "试试“上海的雨什么时候停？”或“杭州这周哪天适合爬山？”",
    ),
    "noted": Text("Noted, for this conversation: {preferences}.", "好的，本次对话中：{preferences}。"),
    "which_place": Text(
        "Which place do you mean? (WEATHER_AGENT_HOME sets a default.)",
        "你想查哪个地方？（可用 WEATHER_AGENT_HOME 设置默认地点。）",
    ),
    "unclear_place": Text(
        'I cannot tell the place from "{unread}". Which place do you mean?',
        "我从“{unread}”看不出是哪里。你想查哪个地方？",
    ),
    "no_search": Text(
        "I cannot search for a place. Name one, or a few for me to compare.",
        "我无法按天气搜索地点。请说出一个地方，或几个要比较的地方。",
    ),
    "unreadable_time": Text(
        'I cannot read the time "{unread}". Which day do you mean? Say tomorrow, a weekday or YYYY-MM-DD.',
        "我看不懂“{unread}”指的是什么时间。你想查哪一天？可以说明天、周六或 YYYY-MM-DD。",
    ),
}
REMARKS = {
    "no_errands": Text("I cannot set reminders or send messages later.", "我无法设置提醒或定时发送。"),
    "no_tracks": Text(
        "I have no storm tracks, only the official warnings that are in force now.",
        "我没有台风路径数据，只能查目前生效的官方预警。",
    ),
}
_UNREAD = Text('I did not take "{unread}" into account.', "“{unread}”我没有读懂，回答中未作考虑。")
_FAILED = Text("The lookup failed: {message}", "查询失败：{message}")
_FOREMOST = Text("It is {superlative} in {place}.", "{superlative}的是{place}。")
_ALIKE = Text("They are about the same.", "几个地方差不多。")
_UNITS = {
    "imperial": Text("figures are in °F, mph and inches", "使用华氏度等英制单位"),
    "metric": Text("figures are metric", "使用公制单位"),
}
_SAME = 0.05


def artifact_of(result: ToolMessage) -> Json:
    """Empty unless a weather tool answered."""
    return result.artifact if isinstance(result.artifact, dict) and "answer" in result.artifact else {}


def answer(plan: Plan, results: Sequence[ToolMessage]) -> str:
    artifacts = list(filter(None, map(artifact_of, results)))
    questions_last = sorted(results, key=lambda result: "candidates" in artifact_of(result))
    paragraphs = [
        _comparison(plan, [artifact["answer"] for artifact in artifacts]),
        *_remarks(plan),
        *(_paragraph(plan, result) for result in questions_last),
        plan.unread and _UNREAD.say(plan.language, unread=literal(plan.unread)),
        *(credit(Source(**artifact["source"]), plan.language) for artifact in artifacts if "source" in artifact),
    ]
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def excuse(plan: Plan) -> str:
    """For a plan that makes no call."""
    language = plan.language
    preferences = [
        plan.home and Text("home is {home}", "默认地点是{home}").say(language, home=literal(plan.home)),
        plan.units and _UNITS[plan.units].say(language),
        plan.wind_unit and Text("wind is in {unit}", "风速单位是 {unit}").say(language, unit=plan.wind_unit),
    ]
    noted = Text(", ", "，").say(language).join(filter(None, preferences))
    reason = OBSTACLES[plan.obstacle or "beyond"].say(language, unread=literal(plan.unread), preferences=noted)
    return "\n\n".join([*_remarks(plan), reason])


def _remarks(plan: Plan) -> list[str]:
    return [REMARKS[remark].say(plan.language) for remark in plan.remarks]


def _paragraph(plan: Plan, result: ToolMessage) -> str:
    artifact = artifact_of(result)
    return str(artifact["answer"]["text"]) if artifact else _FAILED.say(plan.language, message=result.text)


def _comparison(plan: Plan, answers: list[Answer]) -> str:
    topic = next(filter(None, map(ranked_by, plan.asked.topics or [Topic.WEATHER])), None)
    if not (plan.compares_places and topic):
        return ""
    measured = {each["place"]: each["measures"][topic] for each in answers if topic in each.get("measures", {})}
    if len(measured) < len(plan.places):
        return ""
    least = Angle.LEAST in plan.asked.angles
    extreme = min(measured.values()) if least else max(measured.values())
    foremost = [place.strip() for place, value in measured.items() if abs(value - extreme) < _SAME]
    if len(foremost) == len(measured):
        return _ALIKE.say(plan.language)
    word, places = superlative(topic, least=least), Text(" and in ".join(foremost), "和".join(foremost))
    return _FOREMOST.filled(superlative=word, place=places).say(plan.language)
