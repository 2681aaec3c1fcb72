"""From flags, the environment and env files to the settings of one command. Imports wait, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from weather_agent.errors import UsageError

if TYPE_CHECKING:
    from agent.settings import Settings
    from tools.runtime.settings import ToolSettings


def for_the_tools(command: typer.Context, env_file: Path | None, **flags: Any) -> ToolSettings:
    """They stay in force until the program ends."""
    from tools.runtime.context import CallContext, calling_with
    from tools.runtime.settings import ToolSettings
    from weather_agent.environment import load_env_files, read_settings

    load_env_files(env_file)
    settings = read_settings(ToolSettings, **flags)
    command.obj.enter_context(calling_with(CallContext(settings)))
    return settings


def for_the_loop(
    command: typer.Context, env_file: Path | None, options: list[tuple[str, str]] | None = None, **flags: Any
) -> Settings:
    """Each -o goes on top of the options that the settings already give."""
    from agent.model_options import with_pairs
    from agent.settings import Settings
    from tools.runtime.context import CallContext, calling_with
    from weather_agent.environment import load_env_files, read_settings

    load_env_files(env_file)
    settings = read_settings(Settings, **flags)
    if (options or flags.get("model")) and not settings.has_endpoint:
        flag = "-o" if options else "--model"
        raise UsageError(f"{flag} needs a server to ask. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local one.")
    try:
        settings = settings.model_copy(update={"model_options": with_pairs(settings.model_options, options or ())})
    except ValueError as error:
        raise UsageError(f"-o is not valid: {error}.") from None
    command.obj.enter_context(calling_with(CallContext(settings, settings.secrets())))
    return settings
