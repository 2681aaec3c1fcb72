"""The command line's arguments. Each command imports its work when it runs, so that --help is quick."""

import io
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from weather_agent.cli import flags
from weather_agent.cli.startup import importing
from weather_agent.errors import CommandError, UsageError, needing_extra

_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
question_app, command_app, threads_app = (typer.Typer(**_PLAIN) for _ in range(3))
command_app.add_typer(threads_app, name="threads")

_COMMANDS = ("forecast", "demo", "threads", "tools", "serve", "mcp")
_EPILOG = """\b
Commands:
  forecast CITY  The weather as a table and a chart, with no model.
  demo           The six steps of one exchange, offline, with made-up weather.
  threads        List, show and delete saved conversations.
  tools          List every tool, its source, and whether it needs approval.
  serve          Serve the chat page and the LangGraph API on this machine.
  mcp            Serve the weather tools to an MCP client."""


UnitsOption = Annotated[
    Literal["metric", "imperial"] | None, typer.Option(case_sensitive=False, help="Units for figures.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
EnvFileOption = Annotated[
    Path | None, typer.Option(dir_okay=False, metavar="FILE", help="Read settings from this file.")
]
PluginsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Load the plugins that this file names.")]
FastOption = Annotated[bool, typer.Option("--fast", help="Skip the first model call for a plain question.")]
ModelOptions = Annotated[
    list[tuple[str, str]] | None,
    typer.Option("-o", "--option", metavar="NAME VALUE", help="An option for the model, such as: -o temperature 0"),
]
DebugOption = Annotated[bool, typer.Option("--debug", help="Show tracebacks and providers' reasons.")]
LanguageOption = Annotated[Literal["en", "zh"] | None, typer.Option("--lang", help="English or Chinese.")]


@question_app.command(epilog=_EPILOG)
def ask(
    command: typer.Context,
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION", help="Quotes are optional.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the six steps of this exchange.")] = False,
    as_json: JsonOption = False,
    resume: Annotated[bool, typer.Option("-c", "--continue", help="Continue the last conversation.")] = False,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="Continue or start this conversation.")] = None,
    no_save: Annotated[bool, typer.Option("--no-save", help="Do not save the conversation.")] = False,
    model: Annotated[str | None, typer.Option("-m", "--model", metavar="NAME", help="The model to ask.")] = None,
    model_options: ModelOptions = None,
    usage: Annotated[bool, typer.Option("-u", "--usage", help="Show tokens and time.")] = False,
    units: UnitsOption = None,
    fast: FastOption = False,
    plugins: PluginsOption = None,
    yes: Annotated[bool, typer.Option("-y", "--yes", help="Approve every call that writes.")] = False,
    env_file: EnvFileOption = None,
    debug: DebugOption = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Answer a weather question in Chinese or English. With none, read it from stdin or start a chat."""
    if version:
        from importlib import metadata

        return print("weather-agent", metadata.version("weather-agent"))
    if resume + (thread is not None) + no_save > 1:
        raise UsageError("Use only one of --continue, --thread and --no-save.")
    with importing():
        settings = flags.for_the_loop(
            command, env_file, model_options, model=model, units=units, plugins=plugins, fast=fast, debug=debug
        )
        from weather_agent.cli.ask import Options, converse

    options = Options(explain, as_json, usage, thread, resume, save=not no_save, yes=yes)
    raise typer.Exit(converse(" ".join(question) if question else None, settings, options))


@command_app.command(context_settings={"ignore_unknown_options": True})  # So that -33.9,151.2 is a place.
def forecast(
    command: typer.Context,
    city: Annotated[list[str], typer.Argument(help="A name, with any region, or lat,lon.")],
    date: Annotated[
        str, typer.Option(help='The first day, or a period: tomorrow, 2027-01-31, tonight, "last month".')
    ] = "today",
    days: Annotated[int | None, typer.Option(min=1, max=16, help="How many days; 7 by default.")] = None,
    units: UnitsOption = None,
    language: LanguageOption = None,
    as_json: JsonOption = False,
    env_file: EnvFileOption = None,
    debug: DebugOption = False,
) -> None:
    """The weather as a table and a chart, with no model."""
    if unknown := next((word for word in city if word.startswith("-") and not word[1:2].isdigit()), None):
        raise UsageError(f"There is no option {unknown}. See `weather-agent forecast --help`.")
    with importing():
        settings = flags.for_the_tools(command, env_file, units=units, debug=debug)
        from weather_agent.cli.show_forecast import show_forecast

    show_forecast(" ".join(city), date, days, settings, language, as_json=as_json)


@command_app.command()
def demo(language: LanguageOption = None) -> None:
    """The six steps of one exchange, offline, with made-up weather."""
    with importing():
        from weather_agent.cli.run_demo import run_demo

    raise typer.Exit(run_demo(language or ("zh" if os.environ.get("LANG", "").startswith("zh") else "en")))


@command_app.command()
def tools(
    command: typer.Context, plugins: PluginsOption = None, env_file: EnvFileOption = None, debug: DebugOption = False
) -> None:
    """List every tool, its source, and whether it needs approval."""
    with importing():
        settings = flags.for_the_loop(command, env_file, plugins=plugins, debug=debug)
        from weather_agent.cli.list_tools import print_tools

    raise typer.Exit(print_tools(settings))


@command_app.command()
def serve(
    command: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = 2024,
    fast: FastOption = False,
    model_options: ModelOptions = None,
    plugins: PluginsOption = None,
    env_file: EnvFileOption = None,
    debug: DebugOption = False,
) -> None:
    """Serve the chat page and the LangGraph API on this machine."""
    settings = flags.for_the_loop(command, env_file, model_options, plugins=plugins, fast=fast, debug=debug)
    with needing_extra("server"):
        from weather_agent.cli.serve_page import serve_page

    serve_page(settings, port)


@command_app.command()
def mcp(
    command: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Serve HTTP on loopback, not stdio.")] = None,
    env_file: EnvFileOption = None,
    debug: DebugOption = False,
) -> None:
    """Serve the weather tools to an MCP client."""
    flags.for_the_tools(command, env_file, debug=debug)
    with needing_extra("plugins"), importing():
        from weather_agent.cli.serve_mcp import serve_tools

    serve_tools(port)


@threads_app.callback(invoke_without_command=True)
def threads(command: typer.Context, env_file: EnvFileOption = None, debug: DebugOption = False) -> None:
    """List, show and delete saved conversations."""
    flags.for_the_tools(command, env_file, debug=debug)
    if not command.invoked_subcommand:
        list_threads()


@threads_app.command("list")
def list_threads() -> None:
    """List them, newest first."""
    from weather_agent.cli import manage_threads

    manage_threads.print_list()


@threads_app.command("show")
def show_thread(thread: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Print one."""
    from weather_agent.cli import manage_threads

    manage_threads.print_thread(thread)


@threads_app.command("delete")
def delete_thread(thread: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Delete one."""
    from weather_agent.cli import manage_threads

    manage_threads.delete(thread)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "strict" if stream is sys.stdin and not stream.isatty() else "replace"
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
    app = command_app if sys.argv[1:2] and sys.argv[1] in _COMMANDS else question_app
    with ExitStack() as in_force:  # The command's settings, which the report of a bug still needs.
        try:
            sys.exit(app(prog_name="weather-agent", standalone_mode=False, obj=in_force))
        except typer.TyperException as error:
            _fail(UsageError(f"{error.format_message()} (See --help.)"))
        except CommandError as error:
            _fail(error)
        except Exception as bug:
            from tools.runtime import debug

            debug.report_bug(bug)
            _fail(CommandError(debug.INTERNAL_ERROR.en))


def _fail(error: CommandError) -> None:
    from weather_agent.cli.terminal import aside

    aside(str(error), "red")
    sys.exit(error.status)
