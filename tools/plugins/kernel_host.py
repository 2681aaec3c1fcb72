"""Serves a file's `@kernel_function` classes over MCP. It runs in Semantic Kernel's environment, not in ours."""

import inspect
import io
import runpy
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_MODULE = "_kernel_plugin"


def _functions(path: Path) -> Iterator[tuple[str, Any]]:
    """Each with the name of its class. An instance that the file made is preferred: it may need arguments."""
    members = runpy.run_path(str(path), run_name=_MODULE).values()
    for each in members:
        if getattr(each, "__module__", None) != _MODULE:
            continue
        if _is_kernel_function(each):
            yield path.stem, each
        elif inspect.isclass(each) and not each.__subclasses__():
            if not (methods := inspect.getmembers(each, _is_kernel_function)):
                continue
            made = [member for member in members if type(member) is each]
            instance = made[0] if made else each()
            yield from ((each.__name__, getattr(instance, name)) for name, _ in methods)


def _is_kernel_function(member: object) -> bool:
    return hasattr(member, "__kernel_function__")


async def _serve(path: Path) -> None:
    import anyio
    from mcp import types
    from mcp.server import stdio
    from semantic_kernel import Kernel

    protocol = anyio.wrap_file(io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8"))
    sys.stdout = sys.stderr  # A plugin's prints must not reach the protocol.
    sys.path[0] = str(path.parent)
    kernel, read_only, found = Kernel(), set(), list(_functions(path))
    uses = Counter(method.__kernel_function_name__ for _, method in found)
    for owner, method in found:
        function: Any = kernel.add_function("plugin", method)
        if uses[function.name] > 1:
            del kernel.plugins["plugin"].functions[function.name]
            function.metadata.name = f"{owner}_{function.name}"
            kernel.add_function("plugin", function)
        if getattr(method, "read_only", False) is True:
            read_only.add(function.name)
    if not found:
        sys.exit(f"Error: {path.name} has no @kernel_function")

    server = kernel.as_mcp_server(server_name=path.stem)
    list_tools = server.request_handlers[types.ListToolsRequest]

    async def list_with_marks(request: Any) -> Any:
        listed = await list_tools(request)
        for tool in listed.root.tools:
            tool.annotations = types.ToolAnnotations.model_validate({"readOnlyHint": tool.name in read_only})
        return listed

    server.request_handlers[types.ListToolsRequest] = list_with_marks
    async with stdio.stdio_server(stdout=protocol) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


if __name__ == "__main__":
    import asyncio

    asyncio.run(_serve(Path(sys.argv[1])))
