"""Calls that must not run, whoever would approve them."""

from collections.abc import Sequence
from urllib.parse import unquote

from langchain_core.messages import BaseMessage, ToolCall

from agent.client.content import text_in
from agent.metadata import HAS_ITS_OWN_MARK, WILL_NOT_RUN
from tools.runtime.secrets import HIDDEN, Secrets

# It does not quote the mark, which would then be in the conversation once more.
_CARRIES_THE_MARK = (
    "this call did not run. Its arguments hold the mark that stands for a hidden secret, and would put that mark in"
    " the secret's place. Leave that part out, or ask the user to make the change."
)


def refusal(call: ToolCall, messages: Sequence[BaseMessage], secrets: Secrets) -> str | None:
    """The reason, for the model. The last message is the reply that made the call."""
    if reason := messages[-1].response_metadata.get(WILL_NOT_RUN, {}).get(call["id"]):
        return str(reason)
    if HIDDEN in unquote(str(call["args"])) and not _is_only_quoted(messages, secrets):
        return _CARRIES_THE_MARK
    return None


def _is_only_quoted(messages: Sequence[BaseMessage], secrets: Secrets) -> bool:
    """A style sheet may itself say [hidden]. It can be written back if the model met the mark nowhere else."""
    shown = [message for message in messages if message.type != "ai"]
    with_the_mark = [message for message in shown if HIDDEN in secrets.hide(text_in(message.content))]
    return bool(with_the_mark) and all(HAS_ITS_OWN_MARK in message.response_metadata for message in with_the_mark)
