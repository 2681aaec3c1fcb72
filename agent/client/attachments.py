"""For a server that takes an image only in a user's message. A small model may take that for a new request."""

from collections.abc import Iterator
from itertools import groupby

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from agent.client.content import Block, media_in, text_in, with_content

_MEDIA_FOLLOWS = "[The attachment is in the next user message.]"
_ASKS_FOR_MEDIA = "The tool has returned an attachment."
_MEDIA_FROM_TOOLS = {"type": "text", "text": "Here is the attachment. Now answer my last request."}


def with_media_apart(messages: list[BaseMessage]) -> Iterator[BaseMessage]:
    """A reply stands between the results and the user's message, because some servers want one."""
    for are_results, group in groupby(messages, key=lambda message: message.type == "tool"):
        media: list[Block] = []
        for message in group:
            if are_results and (its_media := media_in(message.content)):
                media += its_media
                yield with_content(message, f"{text_in(message.content)}\n{_MEDIA_FOLLOWS}".lstrip())
            else:
                yield message
        if media:
            yield from (AIMessage(_ASKS_FOR_MEDIA), HumanMessage([_MEDIA_FROM_TOOLS, *media]))
