"""--explain: the six steps of a turn, drawn from the events of its own run."""

from typing import Any
from urllib.parse import urlencode

from langchain_core.messages import AIMessage, ToolMessage, convert_to_openai_messages
from langchain_core.messages.ai import UsageMetadata, add_usage, subtract_usage
from rich.cells import cell_len
from rich.highlighter import JSONHighlighter
from rich.text import Text as Styled

from agent.client.turns import direct_answers
from agent.metadata import ERROR
from tools.runtime.language import Text
from tools.runtime.secrets import Secrets
from tools.runtime.texts import with_each_text
from weather_agent.cli.terminal import as_json, err, safe
from weather_agent.cli.transcript import Event, Transcript, parsed, results_in
from weather_agent.steps import NOTES, STEPS

_TOOLS_ABOVE = Text("… as in step 1", "… 同第 1 步")
_MESSAGES_ABOVE = Text("… the {count} messages above", "… 上面的 {count} 条消息")
_THE_REPLY = Text("Its reply:", "它的回复：")
_NO_TOKENS = Text("no tokens", "不消耗 token")
_UNCOUNTED = Text("tokens not reported", "未报告 token 数")
_DATA_SHOWN = 60


class Explanation:
    def __init__(self, turn: Transcript, endpoint: str | None, setup_seconds: float, secrets: Secrets) -> None:
        self._turn, self._endpoint, self._setup_seconds, self._secrets = turn, endpoint, setup_seconds, secrets
        self._language, self._since = turn.language, turn.started
        self._step = 0
        self._shown_messages: list[Any] = []
        self._response: Any = None
        self._shown_usage: UsageMetadata | None = None
        """Of the failed attempts at the coming reply, whose own usage includes them."""

    def print(self) -> None:
        if not self._endpoint:
            self._line(NOTES["not_sent"].say(self._language), "yellow")
        for event in self._turn.events:
            match event.mode, event.data:
                case "custom", {"model_request": request}:
                    self._request(event, request)
                case "custom", {"model_response": response}:
                    self._response = response
                case "custom", {"model_failure": failure}:
                    self._failure(event, failure)
                case "updates", {"model": {"messages": [reply]}} if ERROR not in reply.response_metadata:
                    self._reply(event, reply)
                case "custom", {"tool_started": _} if self._step == 4:
                    self._cost(event)
                    self._begin(5)
                case "custom", {"service_request": sent}:
                    self._service_request(sent)
                case "updates", {"tools": update}:
                    self._results(event, results_in(update))
        if direct_answers(self._turn.messages):
            self._begin(6, NOTES["direct"])
        err.print()

    def _register(self) -> None:
        requests = self._turn.announced("model_request")
        self._begin(1)
        self._json(requests[0].get("tools", []) if requests else [])
        self._line(f"{self._setup_seconds * 1000:.0f} ms · {_NO_TOKENS.say(self._language)}", "dim")

    def _request(self, event: Event, request: dict[str, Any]) -> None:
        if self._step == 0:
            self._register()
        self._begin(2 if self._step <= 2 else 6)
        path, key = ("responses", "input") if "input" in request else ("chat/completions", "messages")
        if self._endpoint:
            self._line(f"POST {self._endpoint}/{path}", "cyan")
        messages, known = request[key], len(self._shown_messages)
        if known and messages[:known] == self._shown_messages:
            messages = [_MESSAGES_ABOVE.say(self._language, count=known), *messages[known:]]
        self._shown_messages = request[key]
        self._json(request | {key: messages, "tools": _TOOLS_ABOVE.say(self._language)})
        if self._step == 2:
            self._cost(event)

    def _failure(self, event: Event, failure: dict[str, Any]) -> None:
        status = f" (HTTP {failure['status']})" if failure["status"] else ""
        self._line(NOTES["failed"].say(self._language, code=failure["code"]) + status, "red")
        if body := failure["body"] or self._response:
            self._json(body)
        self._response = None
        self._shown_usage = add_usage(self._shown_usage, failure["usage"])
        self._cost(event, self._tokens(failure["usage"]))

    def _reply(self, event: Event, reply: AIMessage) -> None:
        if is_planned := self._step == 0:
            self._register()
            self._begin(2, NOTES["skipped"])
            self._begin(3, NOTES["planned"])
        is_first = self._step == 2
        if reply.tool_calls or is_first:
            self._begin(3, None if reply.tool_calls else NOTES["no_calls"])
        if self._step == 6:
            self._line(_THE_REPLY.say(self._language))
        self._json(self._response or convert_to_openai_messages(reply))  # A stream leaves no one document.
        usage = subtract_usage(reply.usage_metadata, self._shown_usage)
        self._response = self._shown_usage = None
        self._cost(event, self._tokens(usage) if self._endpoint and not is_planned else None)
        if reply.tool_calls:
            self._begin(4)
        for call in reply.tool_calls:
            arguments = ", ".join(f"{name}={as_json(value)}" for name, value in call["args"].items())
            self._line(f"{call['name']}({arguments})", "cyan")

    def _service_request(self, sent: dict[str, Any]) -> None:
        outcome = sent["status"] or NOTES["no_answer"].say(self._language)
        query = urlencode(sent["query"], doseq=True, safe=",/")
        self._line(f"{sent['method']} {sent['url']}?{query}".removesuffix("?"), "cyan")
        reused = f" · {NOTES['reused'].say(self._language)}" if sent.get("reused") else ""
        self._line(f"→ {outcome} · {sent['seconds'] * 1000:.0f} ms{reused}", "dim")

    def _results(self, event: Event, results: list[ToolMessage]) -> None:
        self._begin(5)
        for result in results:
            self._json(parsed(result))
        self._cost(event)

    def _begin(self, step: int, instead: Text | None = None) -> None:
        if step != self._step:
            self._step, (name, description) = step, STEPS[step]
            err.print()
            err.rule(Styled(f"{step}. {name.say(self._language)}", "bold"), align="left")
            self._line((instead or description).say(self._language))

    def _tokens(self, usage: UsageMetadata | None) -> str:
        if usage and usage["total_tokens"]:
            return NOTES["tokens"].say(self._language, **usage)
        return _UNCOUNTED.say(self._language)

    def _cost(self, event: Event, tokens: str | None = None) -> None:
        self._line(f"{(event.time - self._since) * 1000:.0f} ms · {tokens or _NO_TOKENS.say(self._language)}", "dim")
        self._since = event.time

    def _line(self, text: str, style: str = "") -> None:
        err.print(Styled(safe(self._secrets.hide(text)), style), soft_wrap=True)

    def _json(self, value: Any) -> None:
        text = self._secrets.hide(_laid_out(with_each_text(value, _without_data), "", 0))
        err.print(JSONHighlighter()(text), soft_wrap=True)


def _without_data(text: str) -> str:
    """An image would fill the screen."""
    return f"{text[:_DATA_SHOWN]}…" if text.startswith("data:") and ";base64," in text[:_DATA_SHOWN] else text


def _laid_out(value: Any, indent: str, used: int) -> str:
    """JSON, with each part on one line where it fits."""
    line = as_json(value)
    if not isinstance(value, dict | list) or len(indent) + used + cell_len(line) < err.width:
        return line
    keys = [f"{as_json(key)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
    items = zip(keys, value.values() if isinstance(value, dict) else value, strict=True)
    lines = (f"{indent}  {key}{_laid_out(item, f'{indent}  ', len(key))}" for key, item in items)
    return f"{line[0]}\n" + ",\n".join(lines) + f"\n{indent}{line[-1]}"
