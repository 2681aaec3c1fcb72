"""Where the command line finds its settings.

A `.env` in the current folder is never read: a downloaded folder could point the key at another server.
"""

import os
from pathlib import Path
from typing import Any, TypeVar

from dotenv import load_dotenv
from platformdirs import user_config_path
from pydantic import ValidationError

from tools.runtime.settings import EnvironmentSettings
from weather_agent.errors import UsageError

S = TypeVar("S", bound=EnvironmentSettings)

_PLUGINS = "WEATHER_AGENT_PLUGINS"
_CHECKOUT = Path(__file__).parent.parent


def load_env_files(given: Path | None) -> None:
    """A variable that is already set wins, so the first file to name one decides it."""
    if given and not given.exists():
        raise UsageError(f"There is no file {given}. Check --env-file.")
    in_checkout = _CHECKOUT / ".env" if (_CHECKOUT / "langgraph.json").exists() else None
    for file in filter(None, (given, in_checkout, user_config_path("weather-agent", appauthor=False) / ".env")):
        try:
            plugins = os.environ.get(_PLUGINS)
            load_dotenv(file, encoding="utf-8-sig")
            if not plugins and os.environ.get(_PLUGINS):
                # Relative to the file that names it. In the current folder it could be anyone's code.
                os.environ[_PLUGINS] = str(file.absolute().parent / Path(os.environ[_PLUGINS]).expanduser())
        except (OSError, ValueError):
            raise UsageError(f"Cannot read {file}. Check its permissions, and save it as UTF-8.") from None


def read_settings(kind: type[S], **flags: Any) -> S:
    """A flag that was given wins over the setting of its name."""
    try:
        return kind(**{name: value for name, value in flags.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        variable = name if name in os.environ else f"WEATHER_AGENT_{name.upper()}"
        raise UsageError(f"{variable} is not valid: {problem['msg'].removeprefix('Value error, ')}.") from None
