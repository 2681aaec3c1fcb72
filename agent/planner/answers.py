"""What the planner says: the tools' own answers, put together, or why it has none."""

from collections.abc import Sequence

from langchain_core.messages import ToolMessage

from agent.planner.dialogue import Plan
from tools.runtime.language import Text
from tools.weather.forecast import Source
from tools.weather.wording.credit import credit
from tools.weather.wording.display import Json
from tools.weather.wording.report import Answer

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
_FAILED = Text("The lookup failed: {message}", "查询失败：{message}")
_COLDER = Text("Over the whole day, the colder is {place}.", "按全天气温，更冷的是{place}。")
_WARMER = Text("Over the whole day, the warmer is {place}.", "按全天气温，更热的是{place}。")
_SAME_CELSIUS = 0.025


def artifact_of(result: ToolMessage) -> Json:
    """Empty unless a weather tool answered."""
    return result.artifact if isinstance(result.artifact, dict) and "answer" in result.artifact else {}


def answer(plan: Plan, results: Sequence[ToolMessage]) -> str:
    artifacts = list(filter(None, map(artifact_of, results)))
    questions_last = sorted(results, key=lambda result: "candidates" in artifact_of(result))
    paragraphs = [
        _comparison(plan, [artifact["answer"] for artifact in artifacts if artifact["kind"] == "weather"]),
        *(_paragraph(plan, result) for result in questions_last),
        *(credit(Source(**artifact["source"]), plan.language) for artifact in artifacts if "source" in artifact),
    ]
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))


def _paragraph(plan: Plan, result: ToolMessage) -> str:
    artifact = artifact_of(result)
    return str(artifact["answer"]["text"]) if artifact else _FAILED.say(plan.language, message=result.text)


def _comparison(plan: Plan, answers: list[Answer]) -> str:
    topic = next((topic for topic in plan.topics if topic in ("cold", "heat")), None)
    if not topic or len(answers) < 2 or not all("mean_celsius" in each for each in answers):
        return ""
    winner, runner_up, *_ = sorted(answers, key=lambda each: each["mean_celsius"], reverse=topic == "heat")
    if abs(winner["mean_celsius"] - runner_up["mean_celsius"]) < _SAME_CELSIUS:
        return ""
    return (_WARMER if topic == "heat" else _COLDER).say(plan.language, place=winner["place"])
