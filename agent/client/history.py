"""From the saved conversation, whatever state it is in, to the messages of a request."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage

from agent.client import turns
from agent.client.budget import Budget, Earlier, fit
from agent.client.content import assembled, media_in, text_in, with_content, without_media
from agent.client.failures import POISONOUS
from agent.client.turns import Turn
from agent.metadata import (
    EARLIER_TURNS_AS_TEXT,
    EARLIER_TURNS_BARE,
    NO_MEDIA_IN_RESULTS,
    NOT_BY_A_MODEL,
    ONLY_ITS_OWN_CALLS,
    STARTS_AFRESH,
)

LEFT_OUT = "Some earlier messages of this conversation are left out. If the user refers to one, say so, and ask."


def request_for(
    history: Sequence[BaseMessage], prompt: str, budget: Budget, result_limit: int, lessons: Collection[str] = ()
) -> list[BaseMessage]:
    """The prompt, what fits of the earlier turns, and the turn in progress.

    `lessons` are metadata keys that count as if this turn's replies already had them.
    """
    if ONLY_ITS_OWN_CALLS in lessons or takes_only_its_own_calls(history):
        history = _without_our_calls(history)
    conversation = _Conversation(history, result_limit, lessons)
    current = conversation.current()
    earlier, some_did_not_fit = fit(conversation.earlier(), sum(map(turns.is_question, history)) - 1, budget)
    messages = [message for turn in reversed(earlier) for message in turn] + current

    instructions = [prompt, *(message.text for message in history if message.type == "system")]
    if some_did_not_fit or conversation.withholds_a_turn:
        if earlier:  # The prompt then stays the same, for a provider's cache.
            oldest = messages[0].content
            messages[0] = with_content(messages[0], assembled(f"[{LEFT_OUT}]\n\n{text_in(oldest)}", media_in(oldest)))
        else:
            instructions.append(LEFT_OUT)
    system = "\n".join(dict.fromkeys(filter(None, instructions)))
    return [SystemMessage(system), *messages] if system else messages


def last_turns_error(history: Sequence[BaseMessage]) -> str | None:
    """How the turn before this one failed, if it did."""
    return turns.error_of(next(islice(turns.turns_newest_first(history), 1, None), []))


def takes_only_its_own_calls(history: Sequence[BaseMessage]) -> bool:
    return any(ONLY_ITS_OWN_CALLS in message.response_metadata for message in history)


def with_plain_text(message: BaseMessage) -> BaseMessage:
    """A reply from another kind of model may be a list of blocks that only its own API knows."""
    if not isinstance(message.content, str) and isinstance(message, AIMessage):
        return message.model_copy(update={"content": str(message.text)})
    return message


def bare(message: BaseMessage) -> BaseMessage:
    """A reply with only its text and its calls."""
    plain = with_plain_text(message)
    has_fields = isinstance(plain, AIMessage) and any(value is not None for value in plain.additional_kwargs.values())
    return plain.model_copy(update={"additional_kwargs": {}}) if has_fields else plain


class _Conversation:
    """Read from the end, because what a reply learned of its server holds for all that came before it."""

    def __init__(self, history: Sequence[BaseMessage], result_limit: int, lessons: Collection[str]) -> None:
        self._turns, self._result_limit = turns.turns_newest_first(history), result_limit
        self._lessons = set(lessons)
        self.withholds_a_turn = False

    def current(self) -> Turn:
        if not (turn := next(self._turns, [])):
            return []
        self._learn_from(turn)
        messages = self._with_the_media_that_it_takes(turns.mended(turn, self._result_limit))
        # A run with no new question asks for the last answer again.
        return messages[:-1] if isinstance(messages[-1], AIMessage) else messages

    def earlier(self) -> Iterator[Earlier]:
        for turn in self._turns:
            if STARTS_AFRESH in self._lessons:
                self.withholds_a_turn = True
                return
            if (error := turns.error_of(turn)) in POISONOUS:
                self.withholds_a_turn |= error != "no_question"
                self._learn_from(turn)
                continue
            messages = self._as_learned(turns.closed(turn, self._result_limit))
            self._learn_from(turn)
            yield Earlier(self._with_the_media_that_it_takes(messages), turns.is_answered(turn))

    def _learn_from(self, turn: Turn) -> None:
        for message in turn:
            self._lessons.update(message.response_metadata)

    def _as_learned(self, turn: Turn) -> Turn:
        if EARLIER_TURNS_AS_TEXT in self._lessons:
            return [turn[0], bare(turn[-1])]
        return list(map(bare, turn)) if EARLIER_TURNS_BARE in self._lessons else turn

    def _with_the_media_that_it_takes(self, turn: Turn) -> Turn:
        if NO_MEDIA_IN_RESULTS not in self._lessons:
            return turn
        return [with_content(each, without_media(each.content)) if each.type == "tool" else each for each in turn]


def _without_our_calls(history: Sequence[BaseMessage]) -> list[BaseMessage]:
    """Their results then answer nothing, so mending drops them."""
    return [
        message
        for message in history
        if not (NOT_BY_A_MODEL in message.response_metadata and getattr(message, "tool_calls", None))
    ]
