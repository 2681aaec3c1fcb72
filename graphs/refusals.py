"""Calls that must not run, whoever would approve them."""

from collections.abc import Sequence
from urllib.parse import unquote

from langchain_core.messages import BaseMessage, ToolCall

from agent.client.content import ANY_CUT, text_in
from agent.client.turns import last_step
from agent.metadata import HAS_ITS_OWN_MARK, WILL_NOT_RUN
from tools.runtime.secrets import HIDDEN, Secrets

# It does not quote the mark, which would then be in the conversation once more.
_CARRIES_THE_MARK = (
    "this call did not run. Its arguments hold the mark that stands for a hidden secret, and would put that mark in"
    " the secret's place. Leave that part out, or ask the user to make the change."
)
_CARRIES_A_CUT = (
    "this call did not run. Its arguments hold a text that was cut short, and the rest of it would be lost."
    " Read the text again, or change only a part of it."
)


def refusal(call: ToolCall, messages: Sequence[BaseMessage], secrets: Secrets) -> str | None:
    """The reason, for the model."""
    if reason := last_step(messages)[0].response_metadata.get(WILL_NOT_RUN, {}).get(call["id"]):
        return str(reason)
    arguments = unquote(str(call["args"]))
    if HIDDEN in arguments and not _is_only_quoted(messages, secrets):
        return _CARRIES_THE_MARK
    return _CARRIES_A_CUT if ANY_CUT.search(arguments) else None


def _is_only_quoted(messages: Sequence[BaseMessage], secrets: Secrets) -> bool:
    """A style sheet may itself say [hidden]. It can be written back if the model met the mark nowhere else."""
    shown = [message for message in messages if message.type != "ai"]
    with_the_mark = [message for message in shown if HIDDEN in secrets.hide(text_in(message.content))]
    return bool(with_the_mark) and all(HAS_ITS_OWN_MARK in message.response_metadata for message in with_the_mark)
