"""How a model wants to be asked. Its name gives the first guess, and its server's refusals correct that."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from agent.client.failures import ModelFailureError


class Api(Enum):
    CHAT = auto()
    CHAT_WITHOUT_REASONING = auto()
    """Chat Completions, with `reasoning_effort: "none"`."""
    RESPONSES = auto()


@dataclass(frozen=True)
class Dialect:
    api: Api = Api.CHAT
    stream: bool | None = None
    """None streams when the run has a listener for tokens."""
    stream_usage: bool = True
    media_apart: bool = False
    """A tool's images go in a user's message, and not in its result."""


_GPT = re.compile(r"(?<![a-z])gpt-(?P<major>\d)(?:\.(?P<minor>\d+))?(?!\d)")
_ONLY_ON_RESPONSES = re.compile(r"-(?:astra|pro|codex)\b")
_REFUSALS = ("rejected", "no_tool_support", "model_not_found")
_NO_SUCH_ADDRESS = (404, 405, 501)
_ADVISES_RESPONSES = re.compile(r"v1/responses|responses api|not a chat model|unsupported_api_for_model")
_ABOUT_EFFORT = re.compile(r"reasoning.?effort|think value")
_ABOUT_STREAMING = re.compile(r"\bstream|support http call|流式")
_WANTS_A_STREAM = re.compile(
    r"non.?stream|only supports? stream|stream=false|(?:must|enable).{0,30}stream|stream must"
    "|http call|[仅只]支持流式|非流式"
)


def gpt_version(name: str) -> tuple[int, int]:
    """(6, 1) for gpt-6.1-sol or openai/gpt-6.1-sol, and (0, 0) for a model that is no GPT."""
    found = _GPT.search(name.lower())
    return (int(found["major"]), int(found["minor"] or 0)) if found else (0, 0)


def apis_for(name: str, options: Mapping[str, Any], *, has_hosted_tools: bool = False) -> list[Api]:
    """Those that the options allow, with the one that the model should take tools on first."""
    version = gpt_version(name)
    effort = options.get("reasoning_effort") or options.get("reasoning")
    is_only_on_responses = version >= (6, 1) or (version >= (5, 0) and _ONLY_ON_RESPONSES.search(name.lower()))
    if is_only_on_responses or has_hosted_tools:
        first = Api.RESPONSES
    elif version >= (5, 4) and effort not in (None, "none"):
        first = Api.RESPONSES  # From here on, Chat Completions takes either tools or reasoning.
    elif version >= (5, 6):
        first = Api.CHAT_WITHOUT_REASONING
    else:
        first = Api.CHAT

    ruled_out = {Api.CHAT_WITHOUT_REASONING} if effort else set()
    if options.get("use_responses_api") is True:
        ruled_out |= {Api.CHAT, Api.CHAT_WITHOUT_REASONING}
    elif options.get("use_responses_api") is False:
        ruled_out |= {Api.RESPONSES}
    return [api for api in dict.fromkeys([first, *Api]) if api not in ruled_out]


def suggested_by(failure: ModelFailureError, dialect: Dialect) -> Iterator[Dialect]:
    """The dialects that this refusal points to, the likeliest first."""
    if dialect.api is Api.RESPONSES and failure.status in _NO_SUCH_ADDRESS and "model" not in failure.words:
        yield replace(dialect, api=Api.CHAT)
    if failure.code not in _REFUSALS:
        return
    if "stream_options" in failure.words:
        yield replace(dialect, stream_usage=False)
    for api in _apis_suggested(failure.words, dialect.api):
        yield replace(dialect, api=api)
    if _ABOUT_STREAMING.search(failure.words.replace("stream_options", "")):
        wants_a_stream = bool(_WANTS_A_STREAM.search(failure.words))
        yield replace(dialect, stream=wants_a_stream)
        yield replace(dialect, stream=not wants_a_stream)


def _apis_suggested(words: str, refused: Api) -> list[Api]:
    if refused is not Api.RESPONSES and _ADVISES_RESPONSES.search(words):
        return [Api.CHAT_WITHOUT_REASONING, Api.RESPONSES] if "none" in words else [Api.RESPONSES]
    if refused is Api.CHAT_WITHOUT_REASONING and _ABOUT_EFFORT.search(words):
        return [Api.CHAT, Api.RESPONSES]
    return []
