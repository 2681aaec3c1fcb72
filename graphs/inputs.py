"""Marking the questions that come in one input. Any other question that has no reply after it was stopped."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from langchain_core.messages import convert_to_messages
from langgraph.types import Command

from agent.client.turns import is_question
from agent.metadata import SENT_WITH_THE_NEXT


def with_companions_marked(input: Any) -> Any:
    if isinstance(input, Command):
        return replace(input, update=with_companions_marked(input.update))
    written = input.get("messages") if isinstance(input, dict) else None
    if not isinstance(written, list) or len(written) < 2:
        return input
    marked = list(written)
    spoken = [(index, each) for index, each in enumerate(convert_to_messages(written)) if each.type != "system"]
    for (index, message), (_, following) in pairwise(spoken):
        if is_question(message) and is_question(following):
            metadata = message.response_metadata | {SENT_WITH_THE_NEXT: True}
            marked[index] = message.model_copy(update={"response_metadata": metadata})
    return input | {"messages": marked}
