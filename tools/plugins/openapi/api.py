"""One entry's description, address and credentials, and a tool for each of its operations."""

import re
from typing import Any
from urllib.parse import urljoin

import httpx2
from fastmcp.utilities.openapi import HTTPRoute
from langchain_core.tools import BaseTool

from tools.plugins.credentials import Credentials, origin
from tools.plugins.entries import OpenApiEntry, is_url
from tools.plugins.openapi.documents import Document, read
from tools.plugins.openapi.mending import security_schemes
from tools.plugins.openapi.operation import Operation
from tools.plugins.openapi.routes import routes_of
from tools.plugins.remote_tool import Json, RemoteTool
from tools.runtime.bounded_httpx import bounded
from tools.runtime.marks import ABOUT, READ_ONLY
from tools.runtime.plugin_error import PluginError
from tools.runtime.reply_size import LARGEST_PLUGIN_REPLY

_LONGEST_DESCRIPTION, _LONGEST_ABOUT = 1000, 8000
_CREDENTIAL = re.compile(
    r"authorization|cookie|appid|(?:.*[-_])?(?:api|app|access|auth|subscription|private|client)[-_]?(?:key|token|secret)",
    re.IGNORECASE,
)


def load(entry: OpenApiEntry) -> list[BaseTool]:
    named = entry.spec or entry.manifest or ""
    with _client(Credentials(entry.base_url or (named if is_url(named) else ""), entry.headers, entry.query)) as client:
        manifest = read(entry.manifest, client) if entry.manifest else Document("", {})
        if not (entry.spec or isinstance(link := manifest.content.get("api", {}).get("url"), str)):
            raise PluginError('the manifest has no api.url; if this is the description, give it as "spec"')
        description = read(entry.spec or manifest.linked(link), client)
    routes = routes_of(description.content)
    servers = [entry.base_url or _server(route, description) for route in routes]
    schemes = [scheme for scheme in security_schemes(description.content) if scheme.get("type") == "apiKey"]
    # The user named a host: in base_url, in the address of what was fetched, or in a file of their own.
    home = entry.base_url or next(filter(is_url, (named, description.location, *servers)), "")
    credentials = _credentials(entry, home, manifest.content.get("auth") or {}, schemes)
    if (entry.token or entry.headers or entry.query) and origin(home) not in map(origin, servers or [home]):
        raise PluginError(f'its API is at {origin(servers[0])}; to send your credentials there, set "base_url"')

    client = _client(credentials)
    hidden = {name.lower() for name in (*credentials.headers, *credentials.query, *(s["name"] for s in schemes))}
    about = str(manifest.content.get("description_for_model") or "")[:_LONGEST_ABOUT]
    return [
        _tool(Operation(_without_credentials(route, hidden), server, client), about)
        for route, server in zip(routes, servers, strict=True)
    ]


def _client(credentials: Credentials) -> httpx2.Client:
    client = httpx2.Client(follow_redirects=True, event_hooks={"request": [credentials.apply]})
    return bounded(client, LARGEST_PLUGIN_REPLY)


def _server(route: HTTPRoute, description: Document) -> str:
    server: str = route.extensions["x-server"]
    if not is_url(server := urljoin(description.location, server) if is_url(description.location) else server):
        raise PluginError('the description names no server; set "base_url"')
    return server


def _credentials(entry: OpenApiEntry, home: str, auth: Json, schemes: list[Json]) -> Credentials:
    headers, query = dict(entry.headers), dict(entry.query)
    if not entry.token:
        if auth.get("type", "none") != "none" and not (headers or query):
            raise PluginError(f'its manifest asks for {auth["type"]}; add "token": "${{YOUR_VARIABLE}}"')
    elif auth.get("type", "none") != "none" or not schemes:
        kind = "Basic" if auth.get("authorization_type") == "basic" else "Bearer"
        headers["Authorization"] = entry.token if " " in entry.token else f"{kind} {entry.token}"
    elif schemes[0]["in"] == "cookie":
        headers["Cookie"] = f"{schemes[0]['name']}={entry.token}"
    else:
        place = query if schemes[0]["in"] == "query" else headers
        place[schemes[0]["name"]] = entry.token
    return Credentials(home, headers, query)


def _without_credentials(route: HTTPRoute, hidden: set[str]) -> HTTPRoute:
    def is_credential(place: dict[str, str]) -> bool:
        name, location = place["openapi_name"].lower(), place["location"]
        is_token = location in ("header", "cookie") and name.endswith(("token", "secret"))
        return location not in ("path", "body") and bool(name in hidden or is_token or _CREDENTIAL.fullmatch(name))

    gone = {argument for argument, place in route.parameter_map.items() if is_credential(place)}
    schema: dict[str, Any] = dict(route.flat_param_schema)
    schema["properties"] = {name: each for name, each in schema.get("properties", {}).items() if name not in gone}
    schema["required"] = [name for name in schema.get("required", []) if name not in gone]
    return route.model_copy(update={"flat_param_schema": schema})


def _tool(operation: Operation, about: str) -> BaseTool:
    route = operation.route
    said = ". ".join(dict.fromkeys(each.strip().rstrip(".") for each in (route.summary, route.description) if each))
    return RemoteTool(
        name=route.operation_id or "_".join(re.findall(r"\w+", f"{route.method.lower()} {route.path}")),
        description=said[:_LONGEST_DESCRIPTION] or f"{route.method} {route.path}",
        args_schema=operation.schema,
        call=operation,
        metadata={READ_ONLY: route.method in ("GET", "HEAD"), ABOUT: about},
    )
