"""Keeping keys and tokens out of everything that is shown, saved or sent to a model."""

import os
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

HIDDEN = "[hidden]"

_SECRET_VARIABLE = re.compile(r"(?:^|_)(?:API)?(?:KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_SHORTEST, _SHORTEST_REMEMBERED = 8, 6
"""Anything shorter is a placeholder, such as "ollama", and is likely to be a word of the answer."""
_LOOKS_SECRET = re.compile(
    r"""(?<![a-z])(sk-)[\w*.-]{8,}
    | (bearer\s)[\w.~+/=-]{12,}
    | ([?&](?:[\w-]*(?:key|secret|password)|(?:access_|auth_|api_)?token|appid|sig|signature)=)[^\s&"'\\)]+
    | (://[^\s/:@"]*:)[^\s/@"]+(?=@)""",
    re.IGNORECASE | re.VERBOSE,
)
_MAY_LOOK_SECRET = re.compile(r"[=@]|[kK]-|[bB][eE][aA]")
"""Something of each of those. A report holds hundreds of texts, and this is much the quicker search."""

_remembered: set[str] = set()


def remember(credential: str) -> None:
    """One that is known to be a credential, whatever its variable is called."""
    if len(credential) >= _SHORTEST_REMEMBERED:
        _remembered.add(credential)


class Secrets:
    """The secrets that are in the environment or remembered when this is made, and any others given."""

    def __init__(self, others: Iterable[str] = ()) -> None:
        found = [value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name)]
        values = _remembered | {value for value in (*found, *others) if len(value) >= _SHORTEST}
        known = {form for value in values for form in (value, quote(value, ""))}
        self._known = sorted(known, key=len, reverse=True)

    def hide_known(self, text: str) -> str:
        for secret in self._known:
            text = text.replace(secret, HIDDEN)
        return text

    def hide(self, value: Any) -> Any:
        """Also hides what only looks like a secret, in text or at any depth of JSON-like data."""
        if isinstance(value, str):
            text = self.hide_known(value)
            if not _MAY_LOOK_SECRET.search(text):
                return text
            return _LOOKS_SECRET.sub(lambda match: match[match.lastindex or 0] + HIDDEN, text)
        if isinstance(value, dict):
            return {key: self.hide(item) for key, item in value.items()}
        return [self.hide(item) for item in value] if isinstance(value, list) else value
