"""A Python file's `@tool` objects, and the plain functions that `include` names."""

import inspect
import sys
import traceback
from contextlib import redirect_stdout
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any
from uuid import uuid4

from langchain_core.tools import BaseTool, tool

from tools.plugins.entries import PythonEntry
from tools.runtime.marks import READ_ONLY, mark
from tools.runtime.plugin_error import PluginError


def load(entry: PythonEntry) -> list[BaseTool]:
    members = _imported(entry.path)
    tools = {each.name: each for each in members.values() if isinstance(each, BaseTool)}
    for name in entry.include or ():
        if name not in tools and inspect.isroutine(function := members.get(name)):
            tools[name] = tool(name, description=inspect.getdoc(function) or name)(function)
            tools[name].metadata = {READ_ONLY: getattr(function, READ_ONLY, False)}
    if not tools:
        raise PluginError(f'{entry.path.name} has no @tool, and "include" names no function that is in it')
    for each in tools.values():
        each.metadata = (each.metadata or {}) | {READ_ONLY: mark(each, READ_ONLY) is True}
    return list(tools.values())


def _imported(path: Path) -> dict[str, Any]:
    """Under a private name, so that a file called tools.py shadows nothing. `from . import helper` works."""
    if not path.is_file():
        raise PluginError(f"there is no file {path}")
    name = f"_weather_agent_plugin_{uuid4().hex}"
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader, submodule_search_locations=[str(path.parent)])
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    try:
        with redirect_stdout(sys.stderr):
            loader.exec_module(module)
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        where = f"{path.name}, line {lines[-1]}" if lines else path.name
        beside = isinstance(error, ModuleNotFoundError) and (path.parent / f"{error.name}.py").exists()
        advice = ". Import a file beside it with `from . import name`" if beside else ""
        raise PluginError(f"{where}: {type(error).__name__}: {error}{advice}") from error
    return vars(module)
