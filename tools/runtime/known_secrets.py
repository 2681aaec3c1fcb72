"""Which configured values are credentials. A value's name says so, or its place in an address."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from pydantic import SecretStr

# These match a name in lower case, with _ between its words.
_A_CREDENTIAL = re.compile(
    r"(?:password|passwd|passphrase|secret|token|apikey|accesskey|credentials?|authorization|appid"
    r"|(?:^|_)(?:key|pat|pwd)|(?<!by)(?<!com)pass|^cookie|rediscli_auth)(?:_?\d+)?$"
)
_NO_CREDENTIAL = re.compile(
    r"(?:^|_)(?:(?:sort|partition|primary|foreign|cache|public|publishable|project|object|routing|idempotency)_key"
    r"|(?:page|next|stop|eos|bos|pad|max)_token)$"
)
_MAY_HOLD_ONE = re.compile("key|token|secret|passw|auth|credential|cookie|(?:^|_)sig")
"""As TOKEN_URL does not, and AWS_BEARER_TOKEN_BEDROCK does. Only a value that a machine made counts."""
_OUR_TOKENS = "weather_agent_tokens"

_SCHEME = re.compile(r"(?:bearer|basic|token|api-?key|bot) +", re.IGNORECASE)
_A_PATH = re.compile(
    r"(?:~|\.\.?)/|/.*[.]|/(?:run|etc|home|tmp|var)/|[A-Za-z]:\\|[\w./-]+\.(?:json|pem|key|crt|p12|csv|txt)$"
)
_PASSWORD_IN_AN_ADDRESS = re.compile(r"://[^\s/:@]*:([^\s/]+)@|^\w+:(\S+)@(?:tcp|unix)\(")
_USER_IN_AN_ADDRESS = re.compile(r"://([^\s/:@]+)(?::[^\s/]*)?@")
_PARAMETER = re.compile(r"(?:[?&;]|\s|^)([\w-]+)=([^\s&;#]+)")
_NAMED_ARGUMENT = re.compile(r"([\w-]+): *(.+)")
_LONG_PIECE = re.compile(r"[\w+/.~-]{16,}", re.ASCII)
_LONG_RUN = re.compile(r"[A-Za-z0-9]{16,}")


class Credential(NamedTuple):
    name: str
    """Empty for one that was found in an address."""
    value: str


def in_environment() -> list[Credential]:
    variables = {name: value for name, value in os.environ.items() if name != "PWD"}  # The shell's folder.
    return list(credentials_in(variables))


def credentials_in(value: Any, name: str = "") -> Iterator[Credential]:
    """At any depth of a configuration."""
    match value:
        case SecretStr():
            yield Credential(name, value.get_secret_value().strip())
        case str():
            yield from _in_text(name, value.strip())
        case Mapping():
            for key, item in value.items():
                yield from credentials_in(item, str(key))
        case list():
            yield from _in_arguments(name, value)


def machine_made(name: str, text: str) -> Iterator[Credential]:
    """The pieces of the text that no person would write: a long run of letters and digits, mixed."""
    for piece in _LONG_PIECE.findall(text):
        if any(not run.isalpha() and not run.isdigit() for run in _LONG_RUN.findall(piece)):
            yield Credential(name, piece)


def _in_text(name: str, text: str) -> Iterator[Credential]:
    words = re.sub("(?<=[a-z])(?=[A-Z])|[-. ]", "_", name).lower()
    if words == _OUR_TOKENS:
        yield from (Credential(name, pair.split(":", 1)[-1].strip()) for pair in text.split(","))
    elif _NO_CREDENTIAL.search(words) or _A_PATH.match(text):
        return
    elif _A_CREDENTIAL.search(words) and not text.startswith(("http://", "https://")):
        scheme = _SCHEME.match(text)
        yield Credential(name, text[scheme.end() :] if scheme else text)
        yield from machine_made(name, text)  # One cookie of several, or one line of a private key.
    elif _A_CREDENTIAL.search(words) or (_MAY_HOLD_ONE.search(words) and "://" not in text):
        yield from machine_made(name, text)
    yield from _in_an_address(text)


def _in_an_address(text: str) -> Iterator[Credential]:
    """postgresql://user:password@host, https://host/?api_key=…, and Server=host;Password=…"""
    for password in map("".join, _PASSWORD_IN_AN_ADDRESS.findall(text)):
        yield from (Credential("", form) for form in (password, unquote(password)))
    for user in _USER_IN_AN_ADDRESS.findall(text):
        yield from machine_made("", user)  # https://TOKEN@host
    for name, value in _PARAMETER.findall(text):
        yield from _in_text(name, unquote(value))


def _in_arguments(name: str, items: list[Any]) -> Iterator[Credential]:
    """A program's, as in --api-key VALUE, or --header "Authorization: VALUE"."""
    for before, item in pairwise([None, *items]):
        follows_a_flag = isinstance(before, str) and before.startswith("-") and "=" not in before
        is_a_flag = isinstance(item, str) and item.startswith("-")
        yield from credentials_in(item, str(before).lstrip("-") if follows_a_flag and not is_a_flag else name)
        if isinstance(item, str) and (named := _NAMED_ARGUMENT.fullmatch(item)):
            yield from _in_text(*named.groups())
