"""The one door to the outside: time limit, retries and the reason for a failure."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from threading import Semaphore
from typing import Any, TypeVar

import requests

from tools.runtime import context
from tools.runtime.deadline import seconds_left, within

T = TypeVar("T")

_PAUSES = (0.15, 0.4)
"""Seconds before each retry."""


class ServiceError(Exception):
    """Its text is safe to show: it never holds an address, a key or a response body."""

    def __init__(self, service: str, reason: str, *, may_pass: bool = False) -> None:
        super().__init__(f"{service}: {reason}")
        self.may_pass = may_pass


@cache
def _shared_session() -> requests.Session:
    return requests.Session()


@cache
def _product() -> str:
    return f"weather-agent/{version('weather-agent')}"


@dataclass(frozen=True)
class Service:
    name: str
    seconds: float
    """The limit for all attempts together."""
    retries: int = len(_PAUSES)
    slots: Semaphore | None = None
    session: Callable[[], requests.Session] = _shared_session

    def get(
        self, url: str, query: Mapping[str, Any], parse: Callable[[Any], T], key: Mapping[str, str] | None = None
    ) -> T:
        """Fetch and parse a JSON body, or raise ServiceError. `key` is a header that only `url`'s host sees."""

        def attempts() -> T:
            for pause in _PAUSES[: self.retries]:
                try:
                    return self._attempt(url, query, parse, key)
                except ServiceError as error:
                    if not error.may_pass:
                        raise
                time.sleep(pause)
            return self._attempt(url, query, parse, key)

        try:
            return within(self.seconds, attempts)
        except TimeoutError:
            raise ServiceError(self.name, "timed out") from None

    def _attempt(
        self, url: str, query: Mapping[str, Any], parse: Callable[[Any], T], key: Mapping[str, str] | None
    ) -> T:
        response = self._send(url, query, key)
        status = response.status_code
        if status not in (200, 203):
            # A spent quota is 429 too, and asking again only spends more.
            busy = status >= 500 or (status == 429 and "concurrent" in response.text)
            reason = "request limit reached" if status == 429 else f"HTTP {status}"
            raise ServiceError(self.name, reason, may_pass=busy)
        try:
            return parse(response.json(parse_constant=lambda nan: None))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ServiceError(self.name, "unreadable answer", may_pass=True) from error

    def _send(self, url: str, query: Mapping[str, Any], key: Mapping[str, str] | None) -> requests.Response:
        call = context.current()
        agent = f"{_product()} ({call.settings.contact})" if call.settings.contact else _product()
        started, status = time.monotonic(), None
        try:
            with self._slot():
                response = self.session().get(
                    url,
                    params=query,
                    headers={"User-Agent": agent, **(key or {})},
                    timeout=seconds_left(),
                    allow_redirects=key is None,
                )
            status = response.status_code
        except requests.Timeout:
            raise TimeoutError from None
        except requests.RequestException:
            raise ServiceError(self.name, "no connection", may_pass=True) from None
        finally:
            sent = {"method": "GET", "url": url, "query": dict(query), "status": status}
            call.announce({"service_request": sent | {"seconds": time.monotonic() - started}})
        return response

    @contextmanager
    def _slot(self) -> Iterator[None]:
        slots = self.slots or Semaphore()
        if not slots.acquire(timeout=seconds_left()):
            raise TimeoutError
        try:
            yield
        finally:
            slots.release()
