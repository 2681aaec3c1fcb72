"""Refusing a request before any route sees it.

CORS only hides answers: a foreign page could still start a run with a `text/plain` POST, or by rebinding its own name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK = ("127.0.0.1", "localhost", "::1")
STUDIO = ("https://smith.langchain.com", "https://eu.smith.langchain.com")
_IN_PROCESS = "/noauth"
"""Marks a request of the server to itself, as from its `/mcp` route. No header can set it."""


def refusal(status: int, reason: str) -> Response:
    return JSONResponse({"detail": reason}, status)


def foreign(hosts: list[str], origins: list[str], request: HTTPConnection) -> Response | None:
    if request.scope.get("root_path") == _IN_PROCESS:
        return None
    host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
    if not any(fnmatch(_without_port(host), _without_port(each.lower())) for each in hosts):
        return refusal(400, "This server does not answer to that host name. Add it to WEATHER_AGENT_HOSTS.")
    if origin is not None and origin not in (f"http://{host}", f"https://{host}", *origins):
        return refusal(403, "Pages from that origin may not use this server. Add it to WEATHER_AGENT_ORIGINS.")
    return None


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return (name if port.isdigit() and not name.endswith(":") else host).strip("[]")


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    objection: Callable[[HTTPConnection], Response | None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = None if scope["type"] == "lifespan" else self.objection(HTTPConnection(scope))
        await (objection or self.app)(scope, receive, send)
