"""How a command ends badly: one line that says what to do, and an exit status."""

from tools.language import Text

DEMO_HINT = Text("`weather-agent demo` works offline.", "没有网络时可以运行 `weather-agent demo`。")


class CommandError(Exception):
    status = 1


class UsageError(CommandError):
    status = 2
