"""Where the command line finds its settings.

A `.env` in the current folder is never read, unless `langgraph dev` has done so: a downloaded folder could point the
key at another server.
"""

import logging
import os
from io import StringIO
from pathlib import Path
from typing import Any

from dotenv import dotenv_values, load_dotenv
from platformdirs import user_config_path
from pydantic import ValidationError

from tools.runtime.paths import expanded
from tools.runtime.setting_names import DATA_DIR, PATH_SETTINGS
from tools.runtime.settings import EnvironmentSettings
from weather_agent.env_file import mended, text_of
from weather_agent.errors import UsageError

_CHECKOUT = Path(__file__).parent.parent
_SAVED = ("conversations.sqlite", "server/.langgraph_api")

_loaded: set[Path] = set()


def load_env_files(given: Path | None) -> None:
    """A variable that is already set wins, so the first file to name one decides it."""
    if given and not given.exists():
        raise UsageError(f"There is no file {given}. Check --env-file.")
    in_checkout = _CHECKOUT / ".env" if (_CHECKOUT / "langgraph.json").exists() else None
    for file in filter(None, (given, in_checkout, _users_file())):
        _loaded.add(file)
        already_set = set(os.environ)
        try:
            load_dotenv(stream=StringIO(mended(file, text_of(file))))
        except UnicodeEncodeError:
            raise UsageError(f"{file} has characters that this locale lacks. Set PYTHONUTF8=1.") from None
        for name in os.environ.keys() - already_set:
            if name.upper() in PATH_SETTINGS and os.environ[name].strip():
                os.environ[name] = str(_beside(file, name, os.environ[name]))


def reread_dev_env_file() -> None:
    """`langgraph dev` has loaded its .env with plain dotenv, which damages Windows paths and skips bad lines."""
    is_langgraph_dev = os.environ.get("LANGGRAPH_RUNTIME_EDITION") == "inmem" and not _loaded  # Not our own `serve`.
    if not (is_langgraph_dev and Path("langgraph.json").exists()):
        return
    file = Path(".env").absolute()
    text = text_of(file)
    meant = dotenv_values(stream=StringIO(mended(file, text)))
    loaded = dotenv_values(stream=StringIO(text))
    for name, value in meant.items():
        if value is not None and value != loaded.get(name):
            os.environ[name] = value


def share_the_data_folder() -> None:
    """`langgraph dev` takes this one setting from the user's own file, so that it saves where the command line does."""
    file = _users_file()
    if DATA_DIR not in os.environ:
        written = dotenv_values(stream=StringIO(mended(file, text_of(file)))).get(DATA_DIR) or ""
        if written.strip():
            os.environ[DATA_DIR] = str(_beside(file, DATA_DIR, written))


def _users_file() -> Path:
    return user_config_path("weather-agent", appauthor=False) / ".env"


def _beside(file: Path, name: str, value: str) -> Path:
    """From the current folder, a path could lead to anyone's code, or to other conversations each time."""
    try:
        written = expanded(Path(value.strip()))
    except ValueError as error:
        raise UsageError(f"{name} in {file} is not valid: {error}.") from None
    path = file.absolute().parent / written
    has_conversations_here = any(os.path.exists(written / each) for each in _SAVED)  # noqa: PTH110  It never raises.
    if name.upper() == DATA_DIR and has_conversations_here and written.resolve() != path.resolve():
        logging.getLogger("weather_agent").warning(
            f"There are conversations in {written.absolute()}, but {name} starts from the folder of {file}, so it is"
            f" {path}. Move them there, or write their full path in that file."
        )
    return path


def read_settings[S: EnvironmentSettings](kind: type[S], **flags: Any) -> S:
    """A flag that was given wins over the setting of its name."""
    try:
        return kind(**{name: value for name, value in flags.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        variable = name if name in os.environ else f"WEATHER_AGENT_{name.upper()}"
        raise UsageError(f"{variable} is not valid: {problem['msg'].removeprefix('Value error, ')}.") from None
