"""The one door to the outside: the queue, the time limit and retries."""

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import version
from typing import Any, Protocol

import requests

from tools.runtime import context
from tools.runtime.bounded_requests import bounded
from tools.weather.services.json_request import JsonRequest, Reply, RequestError
from tools.weather.services.request_queue import BusyError, RequestQueue, Ticket

Query = Mapping[str, Any]

_PAUSES = (0.15, 0.4)
"""Seconds before each retry."""
_SECOND_CHANCE = 1
"""When the requests ahead have timed out, the next have this many seconds to show that the service still works."""
_SHARE_FOR_WAITING = 0.6
"""Of a tool's time limit. The rest is for the request, and for another source."""


class ServiceError(Exception):
    """Its text is safe to show: it never holds an address, a key or a response body."""


class Batching(Protocol):
    """How a service takes several queries in one request."""

    def common_part(self, query: Query) -> Hashable: ...

    def joined(self, queries: Sequence[Query]) -> Query: ...

    def split(self, body: Any, queries: Sequence[Query]) -> list[Any]:
        """A part for each query, or ValueError."""


@cache
def _shared_session() -> requests.Session:
    return bounded(requests.Session())


@cache
def _product() -> str:
    return f"weather-agent/{version('weather-agent')}"


@dataclass(frozen=True)
class Service:
    name: str
    seconds: float
    """The limit for all attempts together, without the time in our own queue."""
    retries: int = len(_PAUSES)
    queue: RequestQueue = field(default_factory=lambda: RequestQueue(at_once=20))
    batching: Batching | None = None
    session: Callable[[], requests.Session] = _shared_session

    def get[T](self, url: str, query: Query, parse: Callable[[Any], T], key: Mapping[str, str] | None = None) -> T:
        """Fetch and parse a JSON body, or raise ServiceError. `key` is a header that only `url`'s host sees."""
        contact = context.current().settings.contact
        request = JsonRequest(self.session(), url, f"{_product()} ({contact})" if contact else _product(), key)
        company = self.batching and (request, self.batching.common_part(query))
        arrived, seconds, pauses = time.monotonic(), self.seconds, list(_PAUSES[: self.retries])
        while True:
            ticket = self._ticket(request, query, company, arrived, seconds)
            try:
                return self._attempt(ticket, parse)
            except RequestError as error:
                if ticket.went_in_company and error.status != 429:
                    company = None  # The fault may be another query's, or this server may take only one.
                    continue
                if error.may_pass and pauses and (seconds := seconds - _time_taken(ticket) - pauses[0]) > 0:
                    time.sleep(pauses.pop(0))
                    continue
                raise ServiceError(f"{self.name}: {error}") from error.__cause__
            except TimeoutError:
                raise ServiceError(f"{self.name}: timed out") from None
            except BusyError:
                raise ServiceError(f"{self.name}: too many of our requests are waiting") from None

    def _ticket(self, request: JsonRequest, query: Query, company: object, arrived: float, seconds: float) -> Ticket:
        patience = self.seconds + _SECOND_CHANCE
        longest_wait = max(patience, context.current().settings.tool_timeout * _SHARE_FOR_WAITING)
        send = partial(self._send, request, seconds)
        return Ticket(request.url, query, send, company, arrived, patience, longest_wait)

    def _attempt[T](self, ticket: Ticket, parse: Callable[[Any], T]) -> T:
        status = None
        try:
            status, body = self.queue.answer_to(ticket)
        except RequestError as error:
            status = error.status
            raise
        finally:
            _announce(ticket, status)
        try:
            return parse(body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise RequestError("unreadable answer", status, may_pass=True) from error

    def _send(self, request: JsonRequest, seconds: float, queries: list[Query]) -> list[Reply]:
        if len(queries) == 1 or not self.batching:
            return [request.send(queries[0], seconds)]
        status, body = request.send(self.batching.joined(queries), seconds)
        try:
            return [Reply(status, part) for part in self.batching.split(body, queries)]
        except (ValueError, TypeError, AttributeError) as error:
            raise RequestError("unreadable answer", status) from error


def _time_taken(ticket: Ticket) -> float:
    return time.monotonic() - ticket.sent if ticket.sent else 0


def _announce(ticket: Ticket, status: int | None) -> None:
    """Only the asker's own query: those that went with it are other users'."""
    if ticket.sent:
        sent = {"method": "GET", "url": ticket.address, "query": dict(ticket.question), "status": status}
        context.current().announce({"service_request": sent | {"seconds": _time_taken(ticket)}})
