r"""Backslashes between quotes, in the plugins file and in env files.

Both formats read "C:\new" with a line break in it, and whoever pasted that meant a folder.
"""

import re

_A_BACKSLASH = re.compile(r"\\(.?)", re.DOTALL)
_NO_SEPARATOR = ("\\", '"', "'", "/")
"""After a backslash, these mean the same in a path as in any text."""

_FOLDER_WORDS = "path|dir|directory|folder|file|root|home|appdata|userprofile|temp"
_NAMES_A_PATH = re.compile(rf"(?:^|_)(?:{_FOLDER_WORDS}|spec|manifest|cwd|command|python|plugins)$", re.IGNORECASE)
_WHERE_A_VALUE_BEGINS = r"""(?:^|(?<=[=;,"'/]))"""  # As in --out=C:\x, or file:///C:\x
_PATH_START = re.compile(
    rf"""{_WHERE_A_VALUE_BEGINS}(?:
        [a-z]: | \.\.? | ~ | %\w+% | \$\{{[\w:]*(?:{_FOLDER_WORDS})\}}
        | (?:\\\\){{1,2}}[\w.?$-]+
    )\\""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMON_DRIVE = re.compile(r"[C-F]:\\(?!\\)", re.IGNORECASE)
_SERVER = re.compile(rf"{_WHERE_A_VALUE_BEGINS}\\\\(?=[\w.?$-]+\\)")
_DRIVE_IN_A_SENTENCE = re.compile(r"\s[A-Za-z]:\\(?!\\)")
_RELATIVE_FILE = re.compile(r"(?:-[\w-]+=)?[\w-]+(?:\\+[\w-]+)+\.\w{1,5}")
_NAMES_BETWEEN_BACKSLASHES = re.compile(r"[\w.=@${}()-]+(?:(?:\\+| )[\w.@${}()-]+)+\\*")
_NEW_LINE = re.compile(r"\\n(?![a-z0-9_.])")
"""As in "Q:\\nWhat". No folder is likely to be called nWhat."""
_CODE_POINT = re.compile(r"\\u[0-9A-Fa-f]{4}")

CURE = r"write a path with / or \\ between its folders"


class AmbiguousError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"a backslash could be part of a path, or an escape such as \\n; {CURE}")


def in_quotes(closed_before: str | None = None) -> str:
    r"""A pattern with the groups `quote` and `text`. In "C:\dir\" the last quote closes, if `closed_before` follows."""
    text = r"(?:(?!(?P=quote))[^\\]|\\(?s:.))*"
    if closed_before:
        up_to_a_last_separator = r"""(?:(?!(?P=quote)).)*[^\s\\="'](?:\\\\)*\\"""
        text = f"{up_to_a_last_separator}(?=(?P=quote){closed_before})|{text}"
    return f"""(?P<quote>["'])(?P<text>{text})(?P=quote)"""


def as_meant(text: str, name: str, escapes: re.Pattern[str] | None) -> str:
    """What stands between the quotes, with each backslash doubled that stands for itself.

    `escapes` are those that the format has, and that someone may mean. `name` is the value's key.
    """
    singles = [each for each in _A_BACKSLASH.finditer(text) if each[1] not in _NO_SEPARATOR]
    if not singles:
        return text
    could_be_meant = {each.start() for each in singles if escapes and escapes.match(text, each.start())}
    code_points = [start for start in could_be_meant if _CODE_POINT.match(text, start)]
    was_pasted = len(could_be_meant) < len(singles) or bool(_COMMON_DRIVE.match(text))
    if not was_pasted and (len(code_points) == len(singles) or any(_NEW_LINE.match(text, at) for at in could_be_meant)):
        return text

    is_only_names = was_pasted and bool(_NAMES_BETWEEN_BACKSLASHES.fullmatch(text))
    is_path = bool(_NAMES_A_PATH.search(name) or _PATH_START.search(text) or _RELATIVE_FILE.fullmatch(text))
    if is_path or (is_only_names and " " not in text):
        if code_points:
            raise AmbiguousError
        return _SERVER.sub(r"\\\\\\\\", _doubled(text, but=set()))
    if could_be_meant and (is_only_names or _DRIVE_IN_A_SENTENCE.search(text)):
        raise AmbiguousError
    return _doubled(text, but=could_be_meant)


def _doubled(text: str, but: set[int]) -> str:
    def doubled(each: re.Match[str]) -> str:
        return each[0] if each[1] in _NO_SEPARATOR or each.start() in but else f"\\{each[0]}"

    return _A_BACKSLASH.sub(doubled, text)
