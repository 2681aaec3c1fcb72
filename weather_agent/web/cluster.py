"""The app and the sign-in that aegra.json names: many users, each with a token.

Aegra serves everyone as one anonymous user if `auth` fails to load, but stops if `app` does. So only `app` can fail.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hmac import compare_digest

from fastapi import FastAPI
from langgraph_sdk import Auth
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from agent.settings import Settings
from tools.runtime.secrets import Secrets
from weather_agent.environment import read_settings
from weather_agent.errors import UsageError
from weather_agent.web.app import make_app
from weather_agent.web.guard import Guard, refusal
from weather_agent.web.json_body import read_json, with_json
from weather_agent.web.settings import WebSettings

_OPEN = ("/", "/live", "/ready")
"""The page must load before anyone can sign in, and a load balancer has no token."""
_NO_TOKEN = "Send a valid token as `Authorization: Bearer TOKEN`."

auth = Auth()


@cache
def _settings() -> WebSettings:
    try:
        settings = read_settings(WebSettings)
    except UsageError as error:
        raise SystemExit(str(error)) from None
    if not settings.tokens:
        raise SystemExit("No user can sign in. Set WEATHER_AGENT_TOKENS to user:token,user:token.")
    return settings


def _user(headers: Mapping[str, str]) -> str | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    # LangGraph's SDK and chat UIs send their key in a header of its own.
    given = (token if scheme.lower() == "bearer" else headers.get("x-api-key", "")).strip().encode()
    return next((user for token, user in _settings().tokens.items() if compare_digest(token.encode(), given)), None)


def _unsigned(request: HTTPConnection) -> Response | None:
    path = request.scope["path"]
    return None if path in _OPEN or path.startswith("/page/") or _user(request.headers) else refusal(401, _NO_TOKEN)


@dataclass(frozen=True)
class _WithoutSecrets:
    """Aegra saves a run's request, and names the thread after it, before the graph sees it."""

    app: ASGIApp
    secrets: Secrets

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            body, receive = await read_json(scope, receive)
            if body and (hidden := self.secrets.hide(body)) != body:
                scope, receive = with_json(scope, receive, hidden)
        await self.app(scope, receive, send)


@cache
def __getattr__(name: str) -> FastAPI:
    """`app` is made when Aegra asks for it, so that a plain import needs no tokens."""
    if name != "app":
        raise AttributeError(name)
    app = make_app(_settings(), needs_token=True)
    app.user_middleware.append(Middleware(_WithoutSecrets, Settings().secrets()))  # Last, so after the guards.
    app.add_middleware(Guard, objection=_unsigned)
    return app


@auth.authenticate
async def authenticate(headers: Mapping[str, str]) -> Auth.types.MinimalUserDict:
    """Aegra keeps each thread, run and stored item to the identity that made it."""
    if not (user := _user(headers)):
        raise Auth.exceptions.HTTPException(401, _NO_TOKEN)
    return {"identity": user}
