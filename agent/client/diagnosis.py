"""From an exception of any chat model to the failure that it stands for."""

import re
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from langchain_core import exceptions

from agent.client.failures import ModelFailureError
from tools.runtime.reply_size import TooLargeError

# Providers agree on neither statuses nor codes, so their words are read first.
_ABOUT_A_FIELD = re.compile(r"extra inputs|extra_forbidden|is unsupported|invalid schema|item with id .* not found")
"""Such an error quotes the request, whose words could be taken for any of those below."""
_SPENT = re.compile(
    r"insufficient.(?:balance|credit|fund)|credit.balance|credits.are.depleted|spend.limit|usage.limit(?:s|.exceeded)"
    r"|exceeded_current_quota|arrearage|billoverdue|freetieronly|free allocated quota|余额不足|欠费"
    r"|limit: 0\b|sperday"  # Gemini names a wait for these too.
)
_MAY_BE_SPENT = re.compile(r"insufficient.quota|(?:requests|tokens).per.day")
"""At OpenAI the first is spent credit. DashScope has the same code and sentence for a limit on each minute."""
_FOR_A_MOMENT = re.compile(r"per.?(?:minute|second)|\b[rt]pm\b|#token-limit|aliyun|alibabacloud|allocated quota")
_BY_WORDS = {
    "context_overflow": r"context.(?:length|window|size)|(?:prompt|input) is too long|range of input length"
    r"|token limit|maximum number of tokens|reduce the length|too many tokens|max(?:imum)?.model.len",
    "moderation": r"content.(?:filter|policy|management|exists risk)|data.?inspection|high risk|moderation"
    r"|inappropriate|invalid_prompt|敏感|不安全",
    "no_tool_support": r"not support (?:tool|function)|cannot use tools|tool.call.parser|requires --jinja",
    "garbled_call": r"tool_use_failed|error parsing tool call|malformed_function_call",
    "model_not_found": r"model.not.(?:found|exist)|model.{0,80}(?:does not exist|not found|has been de[cp])"
    r"|(?:invalid|unknown|not a valid) model\b|model identifier is invalid|supported api model names|模型不存在",
    "auth": r"api.?key.(?:is.)?(?:not.valid|invalid)|(?:invalid|incorrect|missing).api.?key|security token",
}
_WITH_NO_STATUS = {
    "rate_limit": r"rate.limit|throttl|resource.exhausted|quota",
    "auth": r"credentials|resolve authentication",
}
"""For an error inside a stream, or one from before any request."""
_BY_STATUS = {
    401: "auth",
    402: "quota",
    403: "forbidden",
    404: "model_not_found",
    408: "server_error",
    409: "server_error",
    413: "context_overflow",
}
_BY_TYPE: dict[type[BaseException], str] = {
    exceptions.ModelAuthenticationError: "auth",
    exceptions.ModelPermissionDeniedError: "forbidden",
    exceptions.ModelNotFoundError: "model_not_found",
    exceptions.ContextOverflowError: "context_overflow",
    exceptions.ModelRefusalError: "moderation",
    exceptions.ModelInvalidRequestError: "rejected",
    exceptions.ModelAPIError: "server_error",
    exceptions.ModelTimeoutError: "model_timeout",
    exceptions.ModelConnectionError: "model_unreachable",
    exceptions.IncompleteStreamError: "model_unreachable",
    TimeoutError: "model_timeout",
    ConnectionError: "model_unreachable",
    socket.gaierror: "model_unreachable",
    ssl.SSLError: "model_unreachable",
}
_PASSING = ("rate_limit", "model_unreachable", "server_error")
_ECHOES = ("input", "failed_generation")
"""Where an error's body quotes the conversation, whose words say nothing of the cause."""
_WAIT_IN_WORDS = re.compile(r"(?:retry|try again) (?:in|after) (\d+(?:\.\d+)?) ?(ms|s)")
_DEEPEST_CAUSE = 10


def diagnose(error: Exception) -> ModelFailureError:
    """An exception that is of no known type, and whose words say nothing, is `model_failed`."""
    status, body = _status(error), getattr(error, "body", None)
    words = " ".join([str(error), *_texts(body), _host(error)]).lower()
    asked_wait = _wait_in_headers(error) or _wait_in_words(words)
    code = _code(error, status, words, asked_wait)
    return ModelFailureError(
        code,
        status=status,
        body=body,
        words=words,
        wait=(asked_wait or 0) if code in _PASSING else None,
        raised=type(error).__name__,
        usage=getattr(error, "usage_metadata", None),
    )


def _code(error: Exception, status: int | None, words: str, asked_wait: float | None) -> str:
    if any(isinstance(cause, TooLargeError) for cause in _causes(error)):
        return "reply_too_long"
    if status in (400, 404, 422) and _ABOUT_A_FIELD.search(words):
        return "rejected"
    will_pass = asked_wait is not None or _FOR_A_MOMENT.search(words)
    if _SPENT.search(words) or (_MAY_BE_SPENT.search(words) and not will_pass):
        return "quota"
    if status == 429 or isinstance(error, exceptions.ModelRateLimitError):
        return "rate_limit"
    if status == 402 and will_pass:
        return "rate_limit"
    if status == 401:
        return "auth"
    for code, pattern in (_BY_WORDS if status else _BY_WORDS | _WITH_NO_STATUS).items():
        if re.search(pattern, words):
            return code
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    for cause in _causes(error):
        for kind, code in _BY_TYPE.items():
            if isinstance(cause, kind):
                return code
    if status:
        return "server_error" if status >= 500 else "rejected"
    return "model_failed"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """A provider's own exception wraps the socket's."""
    for _ in range(_DEEPEST_CAUSE):
        if error:
            yield error
            error = error.__cause__ or error.__context__


def _status(error: Exception) -> int | None:
    response = getattr(error, "response", None)
    statuses = [getattr(place, "status_code", None) for place in (error, response)]
    if isinstance(response, dict):  # From botocore.
        statuses.append(response.get("ResponseMetadata", {}).get("HTTPStatusCode"))
    return next((status for status in statuses if isinstance(status, int) and status >= 400), None)


def _host(error: Exception) -> str:
    with suppress(AttributeError, RuntimeError):
        return str(error.response.url.host)  # type: ignore[attr-defined]
    return ""


def _texts(body: Any) -> Iterator[str]:
    if isinstance(body, dict):
        for key, value in body.items():
            if key == "retryDelay":
                yield f"retry in {value}"
            elif key not in _ECHOES:
                yield from _texts(value)
    elif isinstance(body, list):
        for item in body:
            yield from _texts(item)
    elif isinstance(body, str):
        yield body


def _wait_in_headers(error: Exception) -> float | None:
    headers = getattr(getattr(error, "response", None), "headers", {})
    for name, read in (
        ("retry-after-ms", lambda value: float(value) / 1000),
        ("retry-after", float),
        ("retry-after", lambda value: parsedate_to_datetime(value).timestamp() - time.time()),
    ):
        with suppress(KeyError, ValueError):
            return max(0.0, read(headers[name]))
    return None


def _wait_in_words(words: str) -> float | None:
    """Gemini sends no header, and says "Please retry in 17.3s"."""
    if found := _WAIT_IN_WORDS.search(words):
        return float(found[1]) / (1000 if found[2] == "ms" else 1)
    return None
