"""What one attempt sends, and the smaller or plainer request to try after a refusal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from langchain_core.messages import BaseMessage, ToolMessage

from agent import limits, metadata
from agent.client import history
from agent.client.attachments import with_media_apart
from agent.client.budget import Budget
from agent.client.content import size
from agent.client.dialects import Dialect
from agent.client.failures import ModelFailureError
from agent.client.tokens import tokens_in_messages

_CALL_PROPERLY = "\nCall tools only through the tool-calling interface. Never write a call as text."
_WANTS_MORE = re.compile("is missing|missing `|must be passed back")
_SMALLEST_RESULT = 500
_KEPT_BY_A_TRIM = 0.8


@dataclass(frozen=True)
class Request:
    saved: Sequence[BaseMessage]
    prompt: str
    dialect: Dialect
    budget: Budget
    result_limit: int = limits.RESULT_CHARACTERS
    keeps_this_turns_fields: bool = True
    """Never remembered: most servers that send reasoning or a signature refuse a call that comes back without it."""
    lessons: frozenset[str] = frozenset()
    """What was left out to get a reply. They are saved with it, for later requests."""

    @cached_property
    def messages(self) -> list[BaseMessage]:
        messages = history.request_for(self.saved, self.prompt, self.budget, self.result_limit, self.lessons)
        if self.dialect.media_apart:
            messages = list(with_media_apart(messages))
        return messages if self.keeps_this_turns_fields else list(map(history.bare, messages))

    @cached_property
    def alone(self) -> Request:
        """With no earlier turn."""
        return self._with_history_in(0)

    @property
    def _earlier_size(self) -> int:
        return _spoken_size(self.messages) - _spoken_size(self.alone.messages)

    @property
    def _longest_result(self) -> int:
        return max((len(each.text) for each in self.alone.messages if isinstance(each, ToolMessage)), default=0)

    def told_to_call_properly(self) -> Request:
        return replace(self, prompt=self.prompt.removesuffix(_CALL_PROPERLY) + _CALL_PROPERLY)

    def fits(self, tokens: int) -> bool:
        return tokens_in_messages(self.messages) <= tokens

    def fitted(self, tokens: int) -> Request | None:
        """Earlier turns give way first, and then this turn's results. None if the question itself does not fit."""
        request = self
        while not request.alone.fits(tokens):
            if request._longest_result > _SMALLEST_RESULT:
                request = replace(request, result_limit=int(request._longest_result * _KEPT_BY_A_TRIM))
            elif metadata.NO_MEDIA_IN_RESULTS not in request.lessons:
                request = self._learning(metadata.NO_MEDIA_IN_RESULTS)
            else:
                return None
        while not request.fits(tokens):
            request = request._with_less_history(_KEPT_BY_A_TRIM)
        return request

    def after(self, failure: ModelFailureError) -> Request | None:
        """The next thing to leave out. None is tried twice, so they come to an end."""
        return next((each for each in self._reduced(failure) if each.messages != self.messages), None)

    def _reduced(self, failure: ModelFailureError) -> Iterator[Request]:
        code = failure.code
        if code == "context_overflow":
            if self._longest_result > max(_SMALLEST_RESULT, self._earlier_size):
                yield replace(self, result_limit=self._longest_result // 2)
            yield self._with_less_history(1 / 2)
            yield self.alone  # If what is left is too short for halving to change it.
        if code == "rejected":
            yield replace(self, dialect=replace(self.dialect, media_apart=True))
        if code in ("rejected", "server_error", "context_overflow", "model_not_found"):
            yield self._learning(metadata.NO_MEDIA_IN_RESULTS)  # A model that cannot see is refused in all these ways.
        if code == "rejected" and not _WANTS_MORE.search(failure.words):
            # One server refuses the fields that another put in its replies, and a few refuse their own.
            yield self._learning(metadata.EARLIER_TURNS_BARE)
            yield replace(self, keeps_this_turns_fields=False)
        # Others refuse a call that lacks their own signature or reasoning: one of ours, or another model's.
        if code in ("rejected", "server_error", "empty_reply"):
            yield self._learning(metadata.ONLY_ITS_OWN_CALLS)
        if code == "rejected":
            yield self._learning(metadata.EARLIER_TURNS_AS_TEXT)
        if code in ("rejected", "moderation") and history.last_turns_error(self.saved) == code:
            # Two different questions were refused, so the cause lies in a turn before them both.
            yield self._learning(metadata.STARTS_AFRESH)

    def _learning(self, lesson: str) -> Request:
        return replace(self, lessons=self.lessons | {lesson})

    def _with_less_history(self, share: float) -> Request:
        # The size includes the note that turns are left out, so alone it could stay where it is for ever.
        return self._with_history_in(int(min(self._earlier_size, self.budget.characters) * share))

    def _with_history_in(self, characters: int) -> Request:
        return replace(self, budget=Budget(characters, is_strict=True))


def _spoken_size(messages: Sequence[BaseMessage]) -> int:
    return size([message for message in messages if message.type != "system"])
