"""Calling one operation: check the arguments, send the request, and read the answer."""

import json
import time
from contextlib import closing
from functools import cached_property

import httpx2
from fastmcp.exceptions import ValidationError
from fastmcp.utilities.openapi import HTTPRoute
from fastmcp.utilities.openapi.director import RequestDirector
from jsonschema_path import SchemaPath
from langchain_core.tools import ToolException

from tools.plugins.openapi.routes import outlined
from tools.plugins.remote_tool import Json
from tools.runtime import context
from tools.runtime.deadline import time_limit
from tools.runtime.schema_errors import errors_in
from tools.runtime.schema_rules import refuse_if_any

_ENOUGH_BYTES = 2_000_000
_DIRECTOR = RequestDirector(SchemaPath.from_dict({}))


class Operation:
    def __init__(self, route: HTTPRoute, server: str, client: httpx2.Client) -> None:
        self.route, self._server, self._client = route, server, client
        schema = route.flat_param_schema
        properties, required = schema["properties"], schema["required"]
        # Such as api-version: the server requires it, but the model need not think of it.
        self._defaults = {
            name: properties[name]["default"] for name in required if "default" in properties.get(name, {})
        }
        self.schema = {"additionalProperties": False} | schema
        self.schema["required"] = [name for name in required if name not in self._defaults]
        self._withheld = route.parameter_map.keys() - properties.keys()

    @cached_property
    def _outlined_route(self) -> HTTPRoute:
        return outlined(self.route)

    def __call__(self, arguments: Json) -> str:
        request, call = self._request(arguments), context.current()
        request.extensions["timeout"] = httpx2.Timeout(call.settings.tool_timeout).as_dict()
        url, started, status = request.url, time.monotonic(), None  # As it is before credentials are added.
        try:
            with time_limit(call.settings.tool_timeout), closing(self._client.send(request, stream=True)) as response:
                status, text = response.status_code, _as_text(_beginning_of(response), response)
        except httpx2.ConnectError, httpx2.ConnectTimeout:
            raise ToolException(f"cannot connect to {url.netloc.decode()}.") from None
        except httpx2.TimeoutException:
            raise TimeoutError from None
        except httpx2.HTTPError as error:
            raise ConnectionError from error
        finally:
            address = str(url.copy_with(query=None, userinfo=b""))
            query = {name: url.params.get_list(name) for name in url.params}
            sent = {"method": request.method, "url": address, "query": query, "status": status}
            call.announce({"service_request": sent | {"seconds": time.monotonic() - started}})
        if not response.is_success:
            raise ToolException(f"HTTP {status}: {text}")
        return text or f"HTTP {status}"

    def _request(self, arguments: Json) -> httpx2.Request:
        # Models write null for what they mean to leave out.
        nulls = {error.path[0] for error in errors_in(arguments, self.schema) if error.path}
        given = {
            name: value
            for name, value in arguments.items()
            if name not in self._withheld and not (value is None and name in nulls)
        }
        refuse_if_any(errors_in(given, self.schema))
        try:
            return _DIRECTOR.build(self._outlined_route, self._defaults | given, self._server)
        except (ValidationError, ValueError) as error:
            raise ToolException(f"nothing was sent. {error}") from None


def _beginning_of(response: httpx2.Response) -> bytes:
    """The model is shown only the beginning of a long result, so the rest is not read."""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > _ENOUGH_BYTES:
            break
    return bytes(body)


def _as_text(body: bytes, response: httpx2.Response) -> str:
    text = body.decode(response.encoding or "utf-8", errors="replace")
    if "\x00" in text:
        return f"[{len(body):,} bytes of {response.headers.get('content-type', 'binary data')}, left out]"
    try:
        parsed = json.loads(text)
    except ValueError:
        return text
    return json.dumps(parsed, ensure_ascii=False, separators=(",", ":")) if isinstance(parsed, dict | list) else text
