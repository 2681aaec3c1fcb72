"""Every setting's variable, and a warning for one that was probably meant to be among them."""

import json
import logging
import os
import re
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

_PREFIX = "WEATHER_AGENT_"
_OF_THE_TESTS = f"{_PREFIX}TEST_"
_OF_OPENAI = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_API_BASE")
_OF_THE_TOOLS = (
    *("HOME", "UNITS", "TOOL_TIMEOUT", "DEBUG", "PLUGINS", "DATA_DIR", "CONTACT", "WIND_UNIT", "OPEN_METEO_KEY"),
    *("OPEN_METEO_URL", "GEOCODING_URL", "MET_NORWAY_URL", "NWS_URL", "QWEATHER_HOST", "QWEATHER_KEY"),
    *("ECCC_URL", "BRIGHT_SKY_URL", "HKO_URL"),
    *("QWEATHER_PRIVATE_KEY", "QWEATHER_PROJECT_ID", "QWEATHER_CREDENTIAL_ID", "QWEATHER_DEVELOPER_ID"),
)
_OF_THE_LOOP = ("MODEL", "MODEL_OPTIONS", "MODEL_TIMEOUT", "FAST", "HISTORY_CHARACTERS", "TOOL_STEPS")
_OF_THE_SERVERS = ("HOSTS", "ORIGINS", "TOKENS")

SETTING_NAMES = (*_OF_OPENAI, *(_PREFIX + name for name in (*_OF_THE_TOOLS, *_OF_THE_LOOP, *_OF_THE_SERVERS)))
"""One environment serves every command, so each must know the names of all. A test holds this to the classes."""
DATA_DIR = f"{_PREFIX}DATA_DIR"
PATH_SETTINGS = (DATA_DIR, f"{_PREFIX}PLUGINS")

_A_SLIP, _A_LIKENESS = 0.85, 0.6
"""How alike two names are, from 0 to 1."""

_warned: set[str] = set()


def warn_of_misspelt_names(plugins_file: Path | None) -> None:
    """Once for each. It is no error, since the variable may be the user's own."""
    for name in sorted(filter(_looks_like_a_setting, os.environ.keys() - _warned)):
        if not os.environ.get(name, "").strip() or _is_used_in(plugins_file, name):
            continue
        meant = _most_like(name)
        if not _has_our_prefix(name) and os.environ.get(meant or ""):
            continue  # Such as OPENAI_API_KEY_2, beside the real one.
        _warned.add(name)
        advice = f"Did you mean {meant}?" if meant else "docs/settings.md lists the settings."
        logging.getLogger("weather_agent").warning(f"{name} is not a setting, so it is ignored. {advice}")


@cache
def _looks_like_a_setting(name: str) -> bool:
    if name.upper() in SETTING_NAMES or name.upper().startswith(_OF_THE_TESTS):
        return False
    if name.upper().startswith("OP"):
        return any(_likeness(name, each) >= _A_SLIP for each in _OF_OPENAI)
    return _has_our_prefix(name)


def _has_our_prefix(name: str) -> bool:
    return _likeness(_letters(name)[: len(_letters(_PREFIX))], _PREFIX) >= _A_SLIP


def _most_like(name: str) -> str | None:
    """By what follows the prefix, so WEATHER_AGENT_API_KEY is like OPENAI_API_KEY."""
    rest = _letters(name)[len(_letters(_PREFIX)) :] if _has_our_prefix(name) else name

    def likeness(setting: str) -> float:
        return max(_likeness(rest, setting.removeprefix(prefix)) for prefix in (_PREFIX, "OPENAI_"))

    best = max(SETTING_NAMES, key=likeness)
    return best if likeness(best) >= _A_LIKENESS else None


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(a=_letters(one), b=_letters(other)).ratio()


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.upper())


def _is_used_in(plugins_file: Path | None, name: str) -> bool:
    try:
        content = plugins_file.read_bytes() if plugins_file else b""
    except OSError:
        return False
    text = content.decode(json.detect_encoding(content), errors="replace")
    return bool(re.search(rf"\$\{{(?:env:)?{re.escape(name)}\b", text))
