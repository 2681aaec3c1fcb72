"""The two consoles, and text that is safe to put on them."""

import json
import re
from typing import Any

from rich.console import Console, RenderableType
from rich.text import Text

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
_ESCAPES = re.compile(rf"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[{_CONTROLS}]")


def safe(text: str) -> str:
    """Without anything that could move the cursor, retitle the window or reorder the line."""
    return _ESCAPES.sub("", text)


def as_json(value: Any) -> str:
    dumped = json.dumps(value, ensure_ascii=False, default=str)
    return re.sub(f"[{_CONTROLS}]", lambda control: f"\\u{ord(control[0]):04x}", dumped)


def markdown(text: str) -> RenderableType:
    from markdown_it import MarkdownIt
    from rich.markdown import Markdown

    # A link shows its address, and anything in angle brackets stays text where Rich would drop it.
    rendered = Markdown("", hyperlinks=False)
    rendered.parsed = MarkdownIt("commonmark", {"html": False}).enable("table").parse(safe(text))
    return rendered


def print_answer(text: str) -> None:
    if out.is_terminal:
        out.print(markdown(text))
    else:
        print(safe(text), flush=True)


def aside(text: str, style: str = "dim") -> None:
    """One line on stderr."""
    err.print(Text(" ".join(safe(text).split()), style), soft_wrap=True)
