"""Each way in which a turn can fail, and what the user is told of it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.ai import UsageMetadata

from agent import limits
from agent.metadata import ERROR
from tools.runtime.debug import INTERNAL_ERROR
from tools.runtime.language import Language, Text

_MESSAGES = {
    "auth": Text(
        "The model's server refused the key. Check OPENAI_API_KEY, and that it belongs to OPENAI_BASE_URL.",
        "模型服务拒绝了密钥。请检查 OPENAI_API_KEY，并确认它与 OPENAI_BASE_URL 对应。",
    ),
    "forbidden": Text(
        "The model's server denied access. Check that this key and region may use the model.",
        "模型服务拒绝访问。请确认此密钥和所在地区可以使用该模型。",
    ),
    "quota": Text(
        "The account's credit or daily quota for the model is spent, so asking again now will not help."
        " Add credit or use another key.",
        "模型账户的余额或当日额度已用完，现在重试无济于事。请充值或更换密钥。",
    ),
    "rate_limit": Text(
        "The model's server is rate-limiting requests. Wait a little and ask again.",
        "模型服务正在限流。请稍后再问。",
    ),
    "model_not_found": Text(
        'The server has no model "{model}", or no such address. Check WEATHER_AGENT_MODEL, and OPENAI_BASE_URL'
        " (usually …/v1).",
        "服务端没有模型“{model}”，或没有这个地址。请检查 WEATHER_AGENT_MODEL 和 OPENAI_BASE_URL（通常以 /v1 结尾）。",
    ),
    "no_tool_support": Text(
        "This model or server does not take tool calls. Turn tool calling on, or choose another model.",
        "该模型或服务不支持工具调用。请开启工具调用，或换一个模型。",
    ),
    "model_unreachable": Text(
        "The model's server is unreachable, or the connection broke. Check the network and OPENAI_BASE_URL.",
        "无法连接模型服务，或连接中断。请检查网络和 OPENAI_BASE_URL。",
    ),
    "model_timeout": Text(
        "The model timed out. Ask again, or raise WEATHER_AGENT_MODEL_TIMEOUT.",
        "模型响应超时。请再问一次，或调大 WEATHER_AGENT_MODEL_TIMEOUT。",
    ),
    "server_error": Text("The model's server failed. Try again later.", "模型服务出错。请稍后再试。"),
    "empty_reply": Text("The model's reply was empty each time. Ask again.", "模型多次返回空回复。请再问一次。"),
    "cut_off": Text(
        "The model's reply was cut off before it could be used. Ask again, or ask for less.",
        "模型的回复被截断，无法使用。请再问一次，或把问题缩小。",
    ),
    "reply_too_long": Text(
        "The model's reply went on and on, so it was stopped. Ask again, or choose another model.",
        "模型的回复长得没有尽头，已被中止。请再问一次，或换一个模型。",
    ),
    "garbled_call": Text(
        "The model kept writing its tool call as text. Check the server's tool-call parser, or choose another model.",
        "模型一直把工具调用写成普通文本。请检查服务端的工具调用解析器，或换一个模型。",
    ),
    "step_limit": Text(
        "The model was still calling tools at the limit of {steps} steps. Try a narrower question, or raise"
        " WEATHER_AGENT_TOOL_STEPS.",
        "模型调用工具达到 {steps} 步的上限仍未作答。请把问题缩小，或调大 WEATHER_AGENT_TOOL_STEPS。",
    ),
    "no_question": Text("There is no question here. Ask one.", "没有收到问题。请输入一个问题。"),
    "question_too_long": Text(
        f"The question is too long: the limit is {limits.QUESTION_CHARACTERS:,} characters. Shorten it.",
        f"问题太长：上限是 {limits.QUESTION_CHARACTERS:,} 个字符。请缩短后再问。",
    ),
    "context_overflow": Text(
        "The question and the tools do not fit in the model's context window. Shorten it, or choose a larger model.",
        "问题和工具超出了模型的上下文长度。请缩短问题，或换一个更大的模型。",
    ),
    "moderation": Text(
        "The provider's content filter refused this message. It is left out from now on; put it another way.",
        "服务商的内容审核拒绝了这条消息。之后的请求不再包含它；请换一种说法。",
    ),
    "rejected": Text(
        "The model's server rejected the request. --debug or WEATHER_AGENT_DEBUG=1 shows its reason.",
        "模型服务拒绝了请求。用 --debug 或 WEATHER_AGENT_DEBUG=1 可以看到原因。",
    ),
    "model_failed": Text(
        "The model's reply could not be read. Check that OPENAI_BASE_URL is an OpenAI-compatible API.",
        "无法读取模型的回复。请确认 OPENAI_BASE_URL 是兼容 OpenAI 的接口。",
    ),
    "internal_error": INTERNAL_ERROR,
}
# Our settings mean nothing to a model that was passed to `build_graph`.
_FOR_A_GIVEN_MODEL = {
    "auth": Text(
        "The credentials for {kind} are missing or were refused. Check the ones that it uses.",
        "{kind} 的凭据缺失或被拒绝。请检查它使用的凭据。",
    ),
    "model_not_found": Text(
        "The server has no such model or address. Check the name and the address that {kind} was given.",
        "服务端没有这个模型或地址。请检查传给 {kind} 的名称和地址。",
    ),
    "model_unreachable": Text(
        "The model's server is unreachable, or the connection broke. Check the network, and the address of {kind}.",
        "无法连接模型服务，或连接中断。请检查网络和 {kind} 的地址。",
    ),
    "model_failed": Text(
        "{kind} failed. WEATHER_AGENT_DEBUG=1 shows the traceback.",
        "{kind} 调用失败。用 WEATHER_AGENT_DEBUG=1 可以看到调用栈。",
    ),
}
_LISTED = Text("It lists: {names}.", "它列出的模型有：{names}。")
_SOME_LISTED = Text(
    "Of the {count} that it lists, the nearest are: {names}.", "它列出了 {count} 个模型，最接近的有：{names}。"
)
_MOST_LISTED, _LONGEST_NAME = 20, 100
_WINDOW = Text(
    "The window is {window:,} tokens. On Ollama, OLLAMA_CONTEXT_LENGTH raises it.",
    "上下文长度是 {window:,} token。在 Ollama 上可以用 OLLAMA_CONTEXT_LENGTH 调大。",
)
CUT_NOTE = Text("[The model's answer was cut off here.]", "［模型的回答在此处被截断。］")

TOOL_NOTES = {
    "unapproved": Text(
        '[{name} did not run: it needs approval, and there was nobody to ask. Use --yes, or "trust" it in the'
        " plugins file.]",
        '［{name} 没有执行：它需要批准，但无人可问。请使用 --yes，或在插件文件中用 "trust" 信任它。］',
    ),
    "unreadable_decision": Text(
        "[{name} did not run: it needs approval, and the decision was not valid. Give one for each request: approve,"
        " reject, respond, or edit with the same name.]",
        "［{name} 没有执行：它需要批准，而收到的决定无效。"
        "每个请求需要一个决定：approve、reject、respond，或名称不变的 edit。］",
    ),
    "outcome_unknown": Text(
        "[{name} was cut off, so its outcome is unknown. Check before you ask for it again.]",
        "［{name} 被中断，结果未知。再次执行前请先核实。］",
    ),
}

POISONOUS = frozenset(
    {"no_question", "question_too_long", "context_overflow", "moderation", "rejected", "model_failed", "internal_error"}
)
"""A turn that ended with one of these may be its cause, so it is never sent again."""


class ModelFailureError(Exception):
    """Why an attempt gave no usable reply. Only `code`, `status` and `raised` may be saved: the rest can hold keys."""

    def __init__(
        self,
        code: str,
        *,
        status: int | None = None,
        body: Any = None,
        words: str = "",
        wait: float | None = None,
        raised: str | None = None,
        usage: UsageMetadata | None = None,
    ) -> None:
        super().__init__(code)
        self.code, self.status, self.usage = code, status, usage
        self.body = body
        """The server's reason, as it came."""
        self.words = words
        """All that the server and the exception said, as one text to search."""
        self.wait = wait
        """The seconds to wait before asking again. None if waiting cannot help, and 0 if the server named none."""
        self.raised = raised
        """The name of the exception's class."""


def failure_message(
    failure: ModelFailureError,
    language: Language,
    *,
    model: str = "",
    given_kind: str | None = None,
    listed: Sequence[str] = (),
    window: int | None = None,
    steps: int = 0,
) -> AIMessage:
    """`given_kind` is the class of a model that did not come from the settings. `listed` are the server's models."""
    messages = _MESSAGES | _FOR_A_GIVEN_MODEL if given_kind else _MESSAGES
    sentences = [messages[failure.code].say(language, model=model[:_LONGEST_NAME], kind=given_kind, steps=steps)]
    if listed:
        sentences.append(_listing(listed, model, language))
    if window and failure.code == "context_overflow":
        sentences.append(_WINDOW.say(language, window=window))
    if failure.status:
        sentences.append(f"(HTTP {failure.status})")
    elif given_kind and failure.raised:
        sentences.append(f"({failure.raised})")
    return AIMessage(" ".join(sentences), response_metadata={ERROR: failure.code})


def _listing(listed: Sequence[str], wanted: str, language: Language) -> str:
    def likeness(name: str) -> float:
        return SequenceMatcher(None, name.lower(), wanted[:_LONGEST_NAME].lower()).ratio()

    nearest = sorted((name[:_LONGEST_NAME] for name in listed), key=likeness, reverse=True)
    wording = _LISTED if len(listed) <= _MOST_LISTED else _SOME_LISTED
    return wording.say(language, count=len(listed), names=", ".join(nearest[:_MOST_LISTED]))
