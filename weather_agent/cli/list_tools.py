"""The tools that a command has, and the `tools` command that lists them."""

from langchain_core.tools import BaseTool
from rich.table import Table
from rich.text import Text

from agent.settings import Settings
from tools import WEATHER_TOOLS
from tools.runtime.marks import NEEDS_APPROVAL, SOURCE, WRITES, mark
from tools.runtime.plugin_error import PluginError
from tools.runtime.settings import ToolSettings
from tools.toolbox import configured_tools
from weather_agent.cli.terminal import aside, out, safe
from weather_agent.errors import UsageError


def load_tools(settings: ToolSettings) -> tuple[list[BaseTool], list[str]]:
    """The tools, and the problems, which have been shown."""
    try:
        tools, problems = configured_tools(settings)
    except PluginError as error:
        raise UsageError(str(error)) from None
    for problem in problems:
        aside(problem, "yellow")
    return tools, problems


def print_tools(settings: Settings) -> int:
    tools, problems = load_tools(settings)
    rows = [(tool.name, safe(mark(tool, SOURCE) or "built in"), _approval(tool)) for tool in tools]
    table = Table("Tool", "From", "Approval", box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    out.width = max(out.width, 200)  # A name is never cut: it may be copied into the plugins file.
    out.print(table)
    if len(tools) > len(WEATHER_TOOLS) and not settings.has_endpoint:
        aside("Plugins need a language model. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local one.", "yellow")
    return 1 if problems else 0


def _approval(tool: BaseTool) -> str:
    if mark(tool, NEEDS_APPROVAL):
        return "asks first"
    return "trusted" if mark(tool, WRITES) else "read-only"
