"""Keeping credentials out of all that is shown, saved or sent to a model, and changing nothing else."""

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from tools.runtime.known_secrets import Credential
from tools.runtime.texts import with_each_text

HIDDEN = "[hidden]"

_SHORTEST = 6
_PLACEHOLDER = re.compile(
    "ollama|lm-studio|not-needed|sk-no-key-required|postgres|changeme|password|secret|your[-_][a-z_-]+"
)
_WORD_OR_NUMBER = re.compile(r"[A-Z]?[a-z]{1,15}|[A-Z]{1,15}|\d{1,7}")
_IN_NO_WORD = re.compile("[^aeiouy0-9]{6}|secret|passw|token", re.IGNORECASE)
_LOOKS_SECRET = re.compile(
    r"""(?<![a-z])(sk-)[\w*.-]{8,}
    | (bearer\s)(?=\S*[\d_-])[\w.~+/=-]{12,}
    | ([?&](?:[\w-]*(?:key|secret|password)|(?:access_|auth_|api_)?token|appid|sig|signature)=)[^\s&"'\\)]+
    | (://[^\s/:@"]*:)[^\s/@"]+(?=@)""",
    re.IGNORECASE | re.VERBOSE,
)


class Secrets:
    def __init__(self, credentials: Iterable[Credential] = ()) -> None:
        anywhere: set[str] = set()
        self._beside_their_names: dict[Credential, re.Pattern[str]] = {}
        for credential in credentials:
            if _is_a_placeholder(credential):
                continue
            if _may_be_a_word(credential.value):
                self._beside_their_names[credential] = _beside_its_name(credential)
            else:
                anywhere.update(_written_forms(credential.value))
        self._anywhere = sorted(anywhere, key=len, reverse=True)

    def hide(self, value: Any) -> Any:
        """In text, or at any depth of JSON-like data."""
        has_any = self._anywhere or self._beside_their_names
        return with_each_text(value, self._hidden, keys_too=True) if has_any else value

    def may_be_in(self, text: str) -> bool:
        values = (*self._anywhere, *(credential.value for credential in self._beside_their_names))
        return any(value in text for value in values)

    def scrub(self, value: Any) -> Any:
        """Also hides what only looks like a key. That can spoil text, so it is for logs and reasons, never for data."""
        return with_each_text(value, lambda text: _LOOKS_SECRET.sub(_after_its_lead, self._hidden(text)))

    def _hidden(self, text: str) -> str:
        for secret in self._anywhere:
            text = text.replace(secret, HIDDEN)
        for credential, pattern in self._beside_their_names.items():
            if credential.value in text:
                text = pattern.sub(_after_its_lead, text)
        return text


def _is_a_placeholder(credential: Credential) -> bool:
    """As is the password in GRAFANA_PASSWORD=grafana, which everyone knows."""
    value = credential.value.lower()
    return len(value) < _SHORTEST or bool(_PLACEHOLDER.fullmatch(value)) or value in credential.name.lower()


def _may_be_a_word(value: str) -> bool:
    return bool(_WORD_OR_NUMBER.fullmatch(value)) and not _IN_NO_WORD.search(value)


def _beside_its_name(credential: Credential) -> re.Pattern[str]:
    """PGPASSWORD=sunshine is a secret, and "sunshine all day" is not."""
    name, value = re.escape(credential.name), re.escape(credential.value)
    in_an_address = rf"(:){value}(?=@)"
    after_its_name = rf"(\b{name}\W{{1,30}}(?:value\W{{1,4}})?){value}\b"  # Kubernetes has `name: …`, then `value: …`.
    return re.compile(f"{in_an_address}|{after_its_name}" if name else in_an_address)


def _written_forms(value: str) -> set[str]:
    """Also as it is in an address, in JSON and in a traceback."""
    in_quotes = (json.dumps(value), json.dumps(value, ensure_ascii=False), repr(value))
    return {value, quote(value, "", errors="replace"), *(each[1:-1] for each in in_quotes)}


def _after_its_lead(match: re.Match[str]) -> str:
    return match[match.lastindex or 0] + HIDDEN
