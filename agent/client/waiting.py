"""The only difference between a sync run and an async one: how each waits.

The exchange is written once, as a coroutine. With `Blocking` it never suspends, so it needs no event loop.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, cast

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable

from tools.runtime.deadline import detached, within

Model = Runnable[LanguageModelInput, AIMessage]


class Blocking:
    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def call[T](self, function: Callable[[], T]) -> T:
        return function()

    async def ask(self, model: Model, messages: Sequence[BaseMessage], seconds: float) -> AIMessage:
        return within(seconds, partial(model.invoke, messages))

    @staticmethod
    def run[T](coroutine: Coroutine[Any, Any, T]) -> T:
        try:
            coroutine.send(None)
        except StopIteration as end:
            return cast(T, end.value)
        raise RuntimeError("a blocking run tried to suspend")


class OnTheLoop:
    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def call[T](self, function: Callable[[], T]) -> T:
        return await asyncio.wrap_future(detached(function))

    async def ask(self, model: Model, messages: Sequence[BaseMessage], seconds: float) -> AIMessage:
        async with asyncio.timeout(seconds):
            return await model.ainvoke(messages)


Waiting = Blocking | OnTheLoop
