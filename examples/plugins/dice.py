"""An MCP server, which the plugins file starts over stdio."""

import random

from fastmcp import FastMCP

server = FastMCP("dice")


@server.tool(annotations={"readOnlyHint": True})
def roll(sides: int = 6) -> int:
    """Roll one die."""
    return random.randint(1, sides)


if __name__ == "__main__":
    server.run(show_banner=False)
