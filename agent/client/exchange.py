"""Getting one usable reply from a model: ask, and after each failure ask in another way, wait, or give up."""

import json
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.ai import UsageMetadata, add_usage
from langgraph.errors import GraphBubbleUp

from agent import limits
from agent.client import turns
from agent.client.budget import Budget
from agent.client.content import with_content
from agent.client.dialects import Dialect
from agent.client.endpoint import Endpoint
from agent.client.failures import CUT_NOTE, TOOL_NOTES, ModelFailureError, failure_message
from agent.client.replies import broke_off, finish_reason, mend
from agent.client.request import Request
from agent.client.waiting import Waiting
from agent.metadata import TELL_THE_USER
from agent.settings import Settings
from tools.runtime import context, debug
from tools.runtime.language import Language, language_of

_BAD_REPLIES = ("empty_reply", "cut_off", "garbled_call")
_FIRST_PAUSE = 0.25
_FULL = 15 / 16
"""A request that fills this much of the window was probably cut to fit it."""


class Exchange:
    def __init__(
        self, endpoint: Endpoint, name: str, saved: Sequence[BaseMessage], settings: Settings, waiting: Waiting
    ) -> None:
        self._endpoint, self._name, self._saved, self._waiting = endpoint, name, saved, waiting
        self._settings, self._call = settings, context.current()
        self._turn = turns.current_turn(saved)
        self._question = turns.question_of(self._turn)
        self._language: Language = language_of(self._question.text[:1000])
        self._attempts = 1
        self._refused_dialects: set[Dialect] = set()
        self._window: int | None = None
        self._usages: list[UsageMetadata] = []

    async def reply(self, prompt: str) -> AIMessage:
        """An answer, calls to make, or a message that says what went wrong."""
        try:
            self._check_the_question()
            dialect, budget = self._endpoint.dialect(self._name), Budget(self._settings.history_characters)
            reply = await self._usable_reply(Request(self._saved, prompt, dialect, budget))
        except ModelFailureError as failure:
            reply = await self._explained(failure)
        except GraphBubbleUp:
            raise
        except Exception as bug:
            debug.report_bug(bug)
            reply = await self._explained(ModelFailureError("internal_error"))
        for usage in self._usages:  # Of the replies that were thrown away, which cost as much as any.
            reply.usage_metadata = add_usage(reply.usage_metadata, usage)
        return self._without_secrets(reply)

    def _check_the_question(self) -> None:
        if len(self._question.text) > limits.QUESTION_CHARACTERS:
            raise ModelFailureError("question_too_long")
        if not str(self._question.content or "").strip():
            raise ModelFailureError("no_question")

    async def _usable_reply(self, request: Request) -> AIMessage:
        while True:
            request, raw = await self._fitted(request), None
            try:
                raw = await self._ask(request)
                await self._check_that_it_was_read(request, raw)
                reply = self._finished(mend(raw, self._endpoint.tool_names))
            except ModelFailureError as failure:
                self._report(failure, raw.usage_metadata if raw else failure.usage)
                request = await self._next_request(request, failure)
            else:
                self._endpoint.remember(self._name, request.dialect)
                reply.response_metadata |= dict.fromkeys(request.lessons, True)
                return reply

    async def _fitted(self, request: Request) -> Request:
        """For a server that cuts a long request without saying so."""
        if self._endpoint.cuts_silently(self._name):
            self._window = await self._waiting.call(partial(self._endpoint.window, self._name))
        fitted = request.fitted(self._endpoint.room_in(self._window)) if self._window else request
        if not fitted:
            raise ModelFailureError("context_overflow")
        return fitted

    async def _ask(self, request: Request) -> AIMessage:
        model = self._endpoint.model_for(self._name, request.dialect)
        messages = list(map(self._without_secrets, request.messages))
        try:
            return await self._waiting.ask(model, messages, self._endpoint.timeout)
        except ModelFailureError, GraphBubbleUp:
            raise
        except Exception as error:
            raise self._endpoint.diagnose(error) from error

    async def _check_that_it_was_read(self, request: Request, raw: AIMessage) -> None:
        """A server may show only by its first reply that it is one that cuts, and our count may be too low."""
        was_fitted = self._window is not None
        if self._endpoint.shows_that_it_cuts(self._name, raw):
            self._window = await self._waiting.call(partial(self._endpoint.window, self._name))
        if not self._window:
            return
        is_full = raw.usage_metadata and raw.usage_metadata["input_tokens"] > self._window * _FULL
        if is_full or not (was_fitted or request.alone.fits(self._endpoint.room_in(self._window))):
            raise ModelFailureError("context_overflow")

    def _finished(self, reply: AIMessage) -> AIMessage:
        steps = sum(isinstance(each, AIMessage) for each in self._turn)
        if reply.tool_calls and steps >= self._settings.tool_steps:
            raise ModelFailureError("step_limit")
        is_broken = broke_off(reply, self._saved)
        if is_broken and (self._attempts < limits.ATTEMPTS or reply.tool_calls):
            raise ModelFailureError("cut_off")
        is_cut = is_broken or finish_reason(reply) == "length"
        notes = [CUT_NOTE.say(self._language)] if is_cut else []
        notes += self._tool_notes()
        if notes and not reply.tool_calls:
            reply.content = "\n\n".join([reply.text, *notes])
        return reply

    def _tool_notes(self) -> list[str]:
        turn_before = next(islice(turns.turns_newest_first(self._saved), 1, None), [])
        marked: list[tuple[str | None, str | None]] = [
            *((name, "outcome_unknown") for name in turns.cut_off_writes(turn_before)),
            *((each.name, each.response_metadata.get(TELL_THE_USER)) for each in self._turn),
        ]
        return [TOOL_NOTES[note].say(self._language, name=name) for name, note in dict.fromkeys(marked) if note]

    def _report(self, failure: ModelFailureError, usage: UsageMetadata | None) -> None:
        body = self._call.secrets.scrub(failure.body)
        event = {"code": failure.code, "status": failure.status, "body": body, "usage": usage}
        self._call.announce({"model_failure": event})
        if usage:
            self._usages.append(usage)
        heading = f"A request to the model failed with {failure.code}"
        if body:
            reason = json.dumps(body, ensure_ascii=False, default=str)
            debug.report(f"{heading} (HTTP {failure.status or 200}): {reason}")
        else:
            debug.report(f"{heading}.", failure.__cause__)

    async def _next_request(self, request: Request, failure: ModelFailureError) -> Request:
        """Raises the failure when there is nothing left to try."""
        self._refused_dialects.add(request.dialect)
        for dialect in self._endpoint.other_dialects(self._name, request.dialect, failure):
            if dialect not in self._refused_dialects:
                return replace(request, dialect=dialect)
        if (pause := self._pause_after(failure)) is not None:
            self._attempts += 1
            await self._waiting.sleep(pause)
            return request.told_to_call_properly() if failure.code == "garbled_call" else request
        if reduced := request.after(failure):
            return reduced
        raise failure

    def _pause_after(self, failure: ModelFailureError) -> float | None:
        """None if the same request should not be sent again."""
        if self._attempts >= limits.ATTEMPTS:
            return None
        if failure.code in _BAD_REPLIES:
            return 0
        if failure.wait is None or failure.wait > limits.LONGEST_RETRY_WAIT or self._endpoint.has_retried(failure):
            return None
        return failure.wait or _FIRST_PAUSE * 2.0**self._attempts * random.uniform(0.5, 1)

    async def _explained(self, failure: ModelFailureError) -> AIMessage:
        is_missing = failure.code == "model_not_found"
        return failure_message(
            failure,
            self._language,
            model=self._name,
            given_kind=self._endpoint.given_kind,
            listed=await self._waiting.call(self._endpoint.listed_models) if is_missing else (),
            window=self._window,
            steps=self._settings.tool_steps,
        )

    def _without_secrets[M: BaseMessage](self, message: M) -> M:
        return with_content(message, self._call.secrets.hide(message.content))
