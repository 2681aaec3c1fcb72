"""Who may reach a server."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl
from pydantic_settings import NoDecode

from tools.runtime.settings import EnvironmentSettings

_SHORTEST_TOKEN = 16


def _words(text: str | Iterable[str]) -> Iterable[str]:
    return text.replace(",", " ").split() if isinstance(text, str) else text


def _origin(address: str) -> str:
    return "/".join(str(HttpUrl(address)).split("/")[:3])


def _users_by_token(text: str | dict[str, str]) -> dict[str, str]:
    if isinstance(text, dict):
        return text
    split = (pair.partition(":") for pair in text.split(",") if pair.strip())
    pairs = [(user.strip(), token.strip()) for user, _, token in split]
    if not all(user and len(token) >= _SHORTEST_TOKEN and token.isascii() for user, token in pairs):
        raise ValueError(f"write user:token,user:token, with at least {_SHORTEST_TOKEN} ASCII characters in a token")
    users = {token: user for user, token in pairs}
    if len(users) < len(pairs):
        raise ValueError("each token may be listed only once")
    if "system" in users.values():
        raise ValueError('"system" is the name under which Aegra keeps what all users share')
    return users


class WebSettings(EnvironmentSettings):
    hosts: Annotated[list[str], NoDecode, BeforeValidator(_words)] = Field([])
    origins: Annotated[list[Annotated[str, AfterValidator(_origin)]], NoDecode, BeforeValidator(_words)] = Field([])
    tokens: Annotated[dict[str, str], NoDecode, BeforeValidator(_users_by_token)] = Field({}, repr=False)
