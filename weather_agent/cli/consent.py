"""Answering a run that waits: may the calls that write run, or a question of a tool's own."""

import sys
from typing import Any

from tools.runtime.language import Language, Text
from tools.runtime.secrets import Secrets
from weather_agent.cli.terminal import as_json, err, safe
from weather_agent.errors import CommandError

_QUESTION = Text("This may change something. Run it? [y/N] ", "这个调用可能会改动数据。要执行吗？[y/N] ")
_YES = ("y", "yes", "ｙ", "是", "好", "可以")
_NOBODY = Text(
    "A tool asks a question, which only a terminal can answer: {question}", "有工具在提问，只能在终端里回答：{question}"
)


def decide(request: Any, language: Language, secrets: Secrets, *, yes: bool) -> Any:
    """What to resume the graph with. With nobody to ask there are no decisions, and nothing runs."""
    can_ask = sys.stdin.isatty() and err.is_terminal
    if not (isinstance(request, dict) and "action_requests" in request):
        question = secrets.hide(safe(request) if isinstance(request, str) else as_json(request))
        if not can_ask:
            raise CommandError(_NOBODY.say(language, question=question))
        return _typed(question, "> ")
    if not (yes or can_ask):
        return {"decisions": []}
    approvals = (yes or _is_approved(action, language, secrets) for action in request["action_requests"])
    return {"decisions": [{"type": "approve" if is_approved else "reject"} for is_approved in approvals]}


def _is_approved(action: dict[str, Any], language: Language, secrets: Secrets) -> bool:
    call = secrets.hide(f"{safe(action['name'])} {as_json(action['args'])}")
    return _typed(call, _QUESTION.say(language)).lower() in _YES


def _typed(heading: str, prompt: str) -> str:
    err.print(heading, style="bold yellow", soft_wrap=True)
    err.print(prompt, end="")
    return sys.stdin.readline().strip()
