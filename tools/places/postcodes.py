"""Telling a postcode from a name. The gazetteer has none: they go to the online search."""

import re

_BRITISH = r"[a-z]{1,2}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{2}"
_CANADIAN = r"[a-z]\d[a-z] ?\d[a-z]\d"
_AMERICAN = r"\d{5}-\d{4}"
_JAPANESE = r"\d{3}-\d{4}"
_DIGITS = r"\d{5,6}"

POSTCODE = re.compile(
    rf"(?<![a-z\d.])(?:{_BRITISH}|{_CANADIAN}|{_AMERICAN}|{_JAPANESE}|{_DIGITS})(?![a-z\d]|\.\d)", re.IGNORECASE
)
"""Finds a postcode in a sentence. Four digits are left out, since they are more often a year or a time."""

_SHORT = re.compile(r"\d{4}|[a-z]{1,2}\d[a-z\d]?", re.IGNORECASE)


def postcode_forms(text: str) -> list[str]:
    """The code as the post writes it, then its district if it has one. Nothing if this is no postcode."""
    code = text.strip().upper()
    if re.fullmatch(f"{_BRITISH}|{_CANADIAN}", code, re.IGNORECASE):
        district = code[:-3].strip()
        return [f"{district} {code[-3:]}", district]
    if re.fullmatch(_AMERICAN, code):
        return [code[:5]]
    return [code] if POSTCODE.fullmatch(code) or _SHORT.fullmatch(code) else []
