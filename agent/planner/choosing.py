"""Reading a reply to "which one do you mean?"."""

import re
from collections.abc import Sequence

from agent.planner.pieces import cut
from agent.planner.question import is_too_long
from agent.planner.tidying import tidy
from agent.planner.vocabulary import Role
from tools.places import resolve
from tools.places.folding import fold
from tools.places.qualifiers import qualifier
from tools.runtime.language import Language, Text, has_han
from tools.times import numerals

_CHOICE = re.compile(
    rf"\W*(?:the |number |no\.? ?|option |第|选)*(?P<number>{numerals.ORDINAL}|{numerals.NUMBER})"
    r"(?: one| please|[个号项吧])*\W*"
)
_MOST_CLUES = 6


def chosen(text: str, offered: Sequence[Text], language: Language) -> str | None:
    """The one candidate that a reply picks, by its number or by any part of its label."""
    if not offered or is_too_long(text):
        return None
    text = tidy(text)
    choice = _CHOICE.fullmatch(text.lower())
    if choice and 1 <= (number := numerals.value(choice["number"])) <= len(offered):
        return offered[number - 1].say(language)
    pieces = cut(text)
    if any(piece.role in (Role.TOPIC, Role.HINT, Role.TIME, Role.AGAIN) and piece.text != "那" for piece in pieces):
        return None
    clues = [piece.text for piece in pieces if piece.role in (Role.NAME, Role.WORD, Role.UNKNOWN)][:_MOST_CLUES] or [
        text
    ]
    for fits in (_is_named, _is_mentioned):
        matches = [label for label in offered if all(fits(clue, label) for clue in clues)]
        if len(matches) == 1:
            return matches[0].say(language)
    # It may be a namesake that was too small to be offered.
    query = ", ".join([offered[0].say(language).partition(",")[0], *clues])
    return query if len(resolve(query)) == 1 else None


def _is_named(clue: str, label: Text) -> bool:
    """Also by another name or a code of one of its areas: IL, 英国."""
    parts = {fold(part) for name in label for part in name.split(",")}
    return any(fold(name) in parts for name in (clue, *(area.names.en for area in qualifier(clue).areas)))


def _is_mentioned(clue: str, label: Text) -> bool:
    return (has_han(clue) and fold(clue) in fold(label.zh)) or _is_named(clue, label)
