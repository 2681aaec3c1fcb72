"""Puts cases to the real graph, with no model, a stopped clock and the made-up weather."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import time_machine

from benchmarks.answers.cases import Case
from benchmarks.answers.made_up import MadeUpServer
from tests.support import Chat, confined
from tools.weather.services.cache import forget


def answers(cases: Iterable[Case]) -> Iterator[str]:
    with MadeUpServer() as server, TemporaryDirectory() as folder:
        for case in cases:
            forget()
            environment = confined(server, Path(folder))  # type: ignore[no-untyped-call]
            with (
                patch.dict(os.environ, environment, WEATHER_AGENT_HOME=case.home),
                # Checkpoints are ordered by a clock that must not stay in the future.
                patch("langgraph.checkpoint.base.id._last_v6_timestamp", None),
                time_machine.travel(case.now.timestamp(), tick=False),
            ):
                chat = Chat()  # type: ignore[no-untyped-call]
                replies = [chat.ask(turn).text for turn in case.turns]  # type: ignore[no-untyped-call]
            yield replies[-1]
