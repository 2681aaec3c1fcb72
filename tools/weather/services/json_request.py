"""One request to a service, and the reason if it fails."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import requests

from tools.runtime.deadline import seconds_left, within
from tools.runtime.reply_size import TooLargeError


class RequestError(Exception):
    """Its text never holds an address, a key or a response body."""

    def __init__(self, reason: str, status: int | None = None, *, may_pass: bool = False) -> None:
        super().__init__(reason)
        self.status, self.may_pass = status, may_pass


class Reply(NamedTuple):
    status: int
    body: Any


@dataclass(frozen=True)
class JsonRequest:
    session: requests.Session
    url: str
    user_agent: str
    key: Mapping[str, str] | None = field(repr=False)
    """A header that only `url`'s host sees."""

    def send(self, query: Mapping[str, Any], seconds: float) -> Reply:
        """Raises RequestError. By then the connection is closed, unless its host's name is still being looked up."""
        try:
            response = within(seconds, partial(self._response, query))
        except TimeoutError:
            raise RequestError("timed out") from None
        except TooLargeError:
            raise RequestError("answer too large") from None
        status = response.status_code
        if status == 429:
            # A spent quota is 429 too, and asking again only spends more.
            raise RequestError("request limit reached", status, may_pass=b"concurrent" in response.content)
        if status not in (200, 203):
            raise RequestError(f"HTTP {status}", status, may_pass=status >= 500)
        try:
            return Reply(status, response.json(parse_constant=lambda nan: None))
        except (ValueError, RecursionError) as error:
            raise RequestError("unreadable answer", status, may_pass=True) from error

    def _response(self, query: Mapping[str, Any]) -> requests.Response:
        headers = {"User-Agent": self.user_agent, **(self.key or {})}
        try:
            return self.session.get(self.url, params=query, headers=headers, allow_redirects=self.key is None)
        except requests.RequestException:
            seconds_left()  # A body that timed out is reported as a broken connection.
            raise RequestError("no connection", may_pass=True) from None
