"""The `mcp` command: the weather tools, with the schemas that our own model gets, for any MCP client."""

import asyncio
from functools import partial
from importlib.metadata import version
from typing import Any

import fastmcp
from fastmcp.exceptions import ToolError
from fastmcp.tools import Tool, ToolResult
from langchain_core.utils.function_calling import convert_to_openai_tool
from mcp.types import ToolAnnotations
from pydantic import Field, InstanceOf, ValidationError

from agent.client.schemas import portable
from tools import WEATHER_TOOLS
from tools.runtime import context
from tools.runtime.context import CallContext, calling_with
from tools.runtime.deadline import detached
from tools.weather.results import is_error

_TOOLS = {tool.name: tool for tool in WEATHER_TOOLS}


class _WeatherTool(Tool):
    call_context: InstanceOf[CallContext] = Field(exclude=True)

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        call = {"type": "tool_call", "id": "mcp", "name": self.name, "args": arguments}
        try:
            with calling_with(self.call_context):
                result = await asyncio.wrap_future(detached(partial(_TOOLS[self.name].invoke, call)))
        except ValidationError as error:
            raise ToolError("; ".join(f"{each['loc'][0]}: {each['msg']}" for each in error.errors())) from None
        return ToolResult(content=result.text, is_error=is_error(result.artifact))


def serve_tools(port: int | None) -> None:
    fastmcp.settings.check_for_updates = "off"
    server = fastmcp.FastMCP("weather-agent", version=version("weather-agent"))
    for tool in WEATHER_TOOLS:
        function = convert_to_openai_tool(portable(tool))["function"]
        read_only = ToolAnnotations(read_only_hint=True)
        server.add_tool(_WeatherTool(**function, call_context=context.current(), annotations=read_only))
    if port:
        server.run("http", host="127.0.0.1", port=port, show_banner=False)
    else:
        server.run(show_banner=False, log_level="WARNING")
