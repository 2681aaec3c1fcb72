"""Asking at the terminal whether calls that write may run."""

import sys
from typing import Any

from tools.runtime.language import Language, Text
from tools.runtime.secrets import Secrets
from weather_agent.cli.terminal import as_json, err, safe

_QUESTION = Text("This may change something. Run it? [y/N] ", "这个调用可能会改动数据。要执行吗？[y/N] ")
_YES = ("y", "yes", "ｙ", "是", "好", "可以")


def decide(request: dict[str, Any], language: Language, secrets: Secrets, *, yes: bool) -> dict[str, Any]:
    """What to resume the graph with. With nobody to ask there are no decisions, and nothing runs."""
    actions = request.get("action_requests", []) if isinstance(request, dict) else []
    if not (yes or (sys.stdin.isatty() and err.is_terminal)):
        return {"decisions": []}
    return {
        "decisions": [{"type": "approve" if yes or _asked(each, language, secrets) else "reject"} for each in actions]
    }


def _asked(action: dict[str, Any], language: Language, secrets: Secrets) -> bool:
    err.print(secrets.hide(f"{safe(action['name'])} {as_json(action['args'])}"), style="bold yellow", soft_wrap=True)
    err.print(_QUESTION.say(language), end="")
    return sys.stdin.readline().strip().lower() in _YES
