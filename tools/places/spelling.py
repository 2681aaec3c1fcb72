"""Correcting a slip in a well-known name. A lookup never does this by itself: the slip may be a real village."""

from string import ascii_lowercase

from tools.places import gazetteer
from tools.places.folding import fold
from tools.places.gazetteer import Match

_WELL_KNOWN = 200_000
_LENGTHS = range(5, 31)
"""A shorter word is one edit from too many names."""


def nearest_name(text: str) -> str | None:
    """The name of the one well-known place that is an edit or a swap away. None for a name or an ordinary word."""
    key = fold(text)
    if len(key) not in _LENGTHS or not (key.isascii() and key.isalpha()):
        return None
    if any(match <= Match.OWN for _, match in gazetteer.named(key)) or gazetteer.is_ordinary_word(key):
        return None
    names = set()
    for near in gazetteer.known_keys(_edits(key)):
        rows = [row for row, match in gazetteer.named(near) if match <= Match.OWN and row.weight >= _WELL_KNOWN]
        if rows:
            names.add(max(rows, key=lambda row: (fold(row.names.en) == near, row.weight)).names.en)
    return names.pop() if len(names) == 1 else None


def _edits(word: str) -> set[str]:
    edits = set()
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        edits.add(head + tail[1:])
        edits.add(head + tail[1:2] + tail[:1] + tail[2:])
        for letter in ascii_lowercase:
            edits.add(head + letter + tail)
            edits.add(head + letter + tail[1:])
    return edits
