"""A Python plugin: one @tool that only reads, and one plain function that writes and so asks first."""

from langchain_core.tools import tool

_notes: list[str] = []


@tool
def read() -> list[str]:
    """The notes taken so far."""
    return _notes


read.metadata = {"read_only": True}


def add(text: str) -> str:
    """Take a note. It lasts until the program ends."""
    _notes.append(text)
    return f"Noted, as number {len(_notes)}."
