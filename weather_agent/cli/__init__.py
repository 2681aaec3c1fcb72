"""The command line: its arguments, a file for each command, and what they draw."""

from weather_agent.cli.arguments import main

__all__ = ["main"]
