"""Requests that wait their turn at a service.

A request's time limit begins when it is sent. Waiting is bounded in another way: by how long the service has left
everyone without an answer. So a long queue is served while the service works, and gives up as one when it does not.
"""

import bisect
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from tools.runtime.deadline import detached


class BusyError(Exception):
    """The service answers, but too many are ahead."""


@dataclass(eq=False)
class Ticket:
    address: str
    question: Any
    send: Callable[[list[Any]], list[Any]]
    """Makes one request for these questions, and gives an answer to each."""
    company: object
    """Tickets that are waiting with an equal one are sent together. With None, it goes alone."""
    arrived: float
    patience: float
    """Seconds for which the address may answer nobody."""
    longest_wait: float
    sent: float | None = None
    went_in_company: bool = False
    answer: Future[Any] = field(default_factory=Future)


class RequestQueue:
    def __init__(self, *, at_once: int, per_second: float = math.inf, most_together: int = 1) -> None:
        self._at_once, self._interval, self._most_together = at_once, 1 / per_second, most_together
        self._lock, self._pace = threading.Lock(), threading.Lock()
        self._waiting: list[Ticket] = []
        self._busy_slots = 0
        self._next_start = 0.0
        self._unanswered_since: dict[str, float] = {}

    def answer_to(self, ticket: Ticket) -> Any:
        """Raises what `send` raised, TimeoutError if the address answers nobody, or BusyError."""
        self._join(ticket)
        while not ticket.answer.done():
            wait([ticket.answer], self._stay_or_leave(ticket))
        return ticket.answer.result()

    def _join(self, ticket: Ticket) -> None:
        with self._lock:
            if self._busy_slots == self._at_once:
                # By arrival, so that a second attempt does not go to the back.
                bisect.insort(self._waiting, ticket, key=lambda each: each.arrived)
                return
            self._busy_slots += 1
        # In an empty context, so that this asker's time limit does not pass to those who follow.
        Context().run(detached, partial(self._work, [ticket]))

    def _stay_or_leave(self, ticket: Ticket) -> float:
        """The seconds until it must be decided again. Raises to leave."""
        with self._lock:
            now, is_waiting = time.monotonic(), ticket in self._waiting
            silence = now - max(ticket.arrived, self._unanswered_since.get(ticket.address, now))
            patience_left = ticket.patience - silence
            wait_left = ticket.arrived + ticket.longest_wait - now if is_waiting else math.inf
            if (left := min(patience_left, wait_left)) > 0:
                return left
            if is_waiting:
                self._waiting.remove(ticket)
        raise TimeoutError if patience_left <= 0 else BusyError

    def _work(self, tickets: list[Ticket]) -> None:
        while tickets:
            self._keep_pace()
            self._serve(tickets)
            tickets = self._next_tickets()

    def _keep_pace(self) -> None:
        if self._interval:
            with self._pace:
                time.sleep(max(0, self._next_start - time.monotonic()))
                self._next_start = time.monotonic() + self._interval

    def _serve(self, tickets: list[Ticket]) -> None:
        first, now = tickets[0], time.monotonic()
        for ticket in tickets:
            ticket.sent, ticket.went_in_company = now, len(tickets) > 1
        with self._lock:
            self._unanswered_since.setdefault(first.address, now)
        try:
            answers = list(zip(tickets, first.send([ticket.question for ticket in tickets]), strict=True))
        except Exception as failure:
            for ticket in tickets:
                ticket.answer.set_exception(failure)
            return
        with self._lock:
            self._unanswered_since.pop(first.address, None)
        for ticket, answer in answers:
            ticket.answer.set_result(answer)

    def _next_tickets(self) -> list[Ticket]:
        """The first in line and its company. With none, the slot is given up."""
        with self._lock:
            if not self._waiting:
                self._busy_slots -= 1
                if not self._busy_slots:
                    self._unanswered_since.clear()
                return []
            tickets = [first := self._waiting[0]]
            if first.company is not None:
                tickets = [each for each in self._waiting if each.company == first.company][: self._most_together]
            for ticket in tickets:
                self._waiting.remove(ticket)
            return tickets
