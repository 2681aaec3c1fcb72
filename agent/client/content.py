"""Measuring and shortening a message's content, which is text or a list of blocks."""

import json
import re
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import BaseMessage

from agent.metadata import ANNOTATIONS, OUTPUT_ITEMS

Block = str | dict[str, Any]
Content = str | list[Block]

SHORTEST_CUT = 200
_CUT = "\n[cut: {count} more characters]"
_CUT_IN_THE_MIDDLE = "\n[cut: {count} characters are left out here]\n"
ANY_CUT = re.compile(r"\[cut: \d+ (?:more characters|characters are left out here)\]")
_ROOM_FOR_A_CUT = 50
_MEDIA_LEFT_OUT = "[{kind}, left out]"
# LangChain takes a plain list of {"type": "file", "url": …} for blocks too, so a file must hold its data.
_DATA_KEYS = {
    "image": {"url", "base64", "data", "file_id", "source"},
    "image_url": {"image_url"},
    "file": {"base64", "source_type", "file_id", "file"},
    "document": {"source"},
    "audio": {"base64", "source_type", "file_id"},
    "input_audio": {"input_audio"},
}
_AROUND_A_MESSAGE, _AROUND_A_CALL = 30, 120
"""What the JSON around each costs, in characters. A call's id is sent twice."""
_AN_IMAGE = 3000
"""As many characters as would cost the same tokens."""


def is_media(block: Block) -> bool:
    return isinstance(block, dict) and not block.keys().isdisjoint(_DATA_KEYS.get(str(block.get("type")), ()))


def media_in(content: Content) -> list[Block]:
    return [] if isinstance(content, str) else list(filter(is_media, content))


def text_in(content: Content) -> str:
    """All but the media. A block of any other kind is data, and becomes JSON."""
    if isinstance(content, str):
        return content
    blocks = [block for block in content if not is_media(block)]
    if blocks and not any(map(_is_text, blocks)):
        return json.dumps(blocks, ensure_ascii=False, default=str)
    return "\n".join(map(_as_text, blocks))


def assembled(text: str, media: list[Block]) -> Content:
    if not media:
        return text
    return [{"type": "text", "text": text}, *media] if text else media


def without_media(content: Content) -> str:
    marks = [_MEDIA_LEFT_OUT.format(kind=_kind(block)) for block in media_in(content)]
    return "\n".join(filter(None, [text_in(content), *marks]))


def with_content[M: BaseMessage](message: M, content: Content) -> M:
    return message if content == message.content else message.model_copy(update={"content": content})


def capped(text: str, limit: int) -> str:
    """Its beginning, and a mark."""
    limit = max(limit, SHORTEST_CUT)
    if len(text) <= limit:
        return text
    kept = limit - _ROOM_FOR_A_CUT
    return text[:kept] + _CUT.format(count=len(text) - kept)


def both_ends(text: str, limit: int) -> str:
    """For what a person wrote, who may have put the request after a pasted text."""
    limit = max(limit, SHORTEST_CUT)
    if len(text) <= limit:
        return text
    each = (limit - _ROOM_FOR_A_CUT) // 2
    return text[:each] + _CUT_IN_THE_MIDDLE.format(count=len(text) - 2 * each) + text[-each:]


def size(messages: Sequence[BaseMessage]) -> int:
    return sum(map(_size, messages))


def _size(message: BaseMessage) -> int:
    total = _AROUND_A_MESSAGE + len(text_in(message.content)) + _AN_IMAGE * len(media_in(message.content))
    for name, value in message.additional_kwargs.items():
        total += 0 if name in (OUTPUT_ITEMS, ANNOTATIONS) else len(str(value))
    for call in vars(message).get("tool_calls", ()):
        total += _AROUND_A_CALL + len(str(call["args"]))
    return total


def _is_text(block: Block) -> bool:
    return isinstance(block, str) or (block.get("type") == "text" and isinstance(block.get("text"), str))


def _as_text(block: Block) -> str:
    if isinstance(block, str):
        return block
    return block["text"] if _is_text(block) else json.dumps(block, ensure_ascii=False, default=str)


def _kind(block: Block) -> str:
    return "image" if isinstance(block, dict) and block["type"].startswith("image") else "file"
