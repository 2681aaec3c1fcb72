"""A caller's input, made ready to be saved."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_messages
from langgraph.types import Command, Overwrite

from agent.client.content import with_content
from agent.client.turns import is_question
from agent.metadata import MID_STEP, SENT_WITH_THE_NEXT
from tools.runtime.secrets import Secrets


def prepared(input: Any, secrets: Secrets) -> Any:
    input = _without_secrets(input, secrets)
    _check_messages(input.update if isinstance(input, Command) else input)
    return _marked(input)


def _check_messages(values: Any) -> None:
    """LangGraph saves them before it reads them, so one that is no message would break the thread for good."""
    if not (isinstance(values, dict) and "messages" in values):
        return
    written = values["messages"]
    if isinstance(written, Overwrite) or (isinstance(written, dict) and "__overwrite__" in written):
        written = written.value if isinstance(written, Overwrite) else written["__overwrite__"]
    try:
        convert_to_messages(written if isinstance(written, list) else [written])
    except Exception as error:  # LangChain raises errors of many types.
        raise ValueError(f'"messages" holds something that is no message: {error}') from None


def _without_secrets(value: Any, secrets: Secrets) -> Any:
    if isinstance(value, Command):
        return replace(value, update=_without_secrets(value.update, secrets), resume=secrets.hide(value.resume))
    if isinstance(value, BaseMessage):
        return with_content(value, secrets.hide(value.content))
    if isinstance(value, Overwrite):
        return Overwrite(_without_secrets(value.value, secrets))
    if type(value) is dict:
        return {key: _without_secrets(item, secrets) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_without_secrets(item, secrets) for item in value)
    return secrets.hide(value)


def _marked(input: Any, *, is_resuming: bool = False) -> Any:
    """Marks the user's messages that begin no turn of their own. Any other with no reply after it was stopped."""
    if isinstance(input, Command):
        return replace(input, update=_marked(input.update, is_resuming=input.resume is not None))
    written = input.get("messages") if isinstance(input, dict) else None
    if not isinstance(written, list) or (len(written) < 2 and not is_resuming):
        return input
    spoken = [(index, each) for index, each in enumerate(convert_to_messages(written)) if each.type != "system"]
    if is_resuming:
        key, chosen = MID_STEP, [(index, each) for index, each in spoken if is_question(each)]
    else:
        key = SENT_WITH_THE_NEXT
        chosen = [first for first, second in pairwise(spoken) if is_question(first[1]) and is_question(second[1])]
    messages = list(written)
    for index, message in chosen:
        messages[index] = message.model_copy(update={"response_metadata": message.response_metadata | {key: True}})
    return input | {"messages": messages}
