"""From the plugins file to named tools. One broken entry is reported, and the rest still load."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, cast
from unicodedata import normalize

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from tools.plugins.entries import Entry, KernelEntry, McpEntry, OpenApiEntry, PythonEntry
from tools.plugins.plugins_file import credentials_in_file, read_entry, read_sections
from tools.plugins.remote_tool import Json, RemoteTool
from tools.runtime import context, debug
from tools.runtime.deadline import detached
from tools.runtime.known_secrets import in_environment
from tools.runtime.marks import ABOUT, NEEDS_APPROVAL, READ_ONLY, SOURCE, WRITES, mark
from tools.runtime.plugin_error import PluginError
from tools.runtime.schema_size import SCHEMA_CHARACTERS, cut_down, safe_to_expand
from tools.runtime.secrets import Secrets

# Each module has `load(entry) -> list[BaseTool]`, and is imported only when an entry needs it.
_KINDS: dict[str, tuple[type[Entry], str]] = {
    "python": (PythonEntry, "tools.plugins.python_files"),
    "openapi": (OpenApiEntry, "tools.plugins.openapi"),
    "semanticKernel": (KernelEntry, "tools.plugins.kernel"),
    "mcpServers": (McpEntry, "tools.plugins.mcp_servers"),
}
MOST_TOOLS, LONGEST_NAME = 128, 64
"""OpenAI's limits."""
PLUGIN_CHARACTERS = 60_000
_ROOM_FOR_A_SCHEMA = (SCHEMA_CHARACTERS, 6000, 3000, 1500, 700, 300)

_started: dict[tuple[str, str, str], Future[list[BaseTool]]] = {}
"""However many graphs are built, a file is imported once and a server is started once."""


class Plugins(NamedTuple):
    tools: list[BaseTool]
    problems: list[str]


def load_plugins(file: Path | str, taken: Collection[str] = ()) -> Plugins:
    """`taken` are the names of the tools that these will join. Raises PluginError if the file cannot be read."""
    file = Path(file).absolute()
    secrets = Secrets([*in_environment(), *credentials_in_file(file)])
    with context.calling_with(replace(context.current(), secrets=secrets)):
        tools, problems = _load(file, taken)
    return Plugins(tools, secrets.scrub(problems))


def _load(file: Path, taken: Collection[str]) -> Plugins:
    tools, problems = list[BaseTool](), list[str]()
    for section, name, entry, loading in list(_start_all(read_sections(file), file.parent, problems)):
        try:
            names = [*taken, *(tool.name for tool in tools)]
            tools += _finished(_chosen(loading.result(), entry), entry, section, name, names)
        except (Exception, SystemExit) as error:
            problems.append(_problem(section, name, error))
    return Plugins(tools, problems)


def _start_all(
    sections: dict[str, Any], folder: Path, problems: list[str]
) -> Iterator[tuple[str, str, Entry, Future[list[BaseTool]]]]:
    for section, entries in sections.items():
        if section not in _KINDS or not isinstance(entries, dict):
            problems.append(f'"{section}" is not a section of plugins. Those are objects named {", ".join(_KINDS)}.')
            continue
        kind, module = _KINDS[section]
        for name, written in entries.items():
            if isinstance(written, dict) and written.get("disabled") is True:
                continue
            try:
                entry = read_entry(kind, written, folder)
                key = (section, name, entry.model_dump_json(exclude={"trust"}))
                if key not in _started or (_started[key].done() and _started[key].exception()):
                    _started[key] = _begin(module, entry)
                yield section, name, entry, _started[key]
            except (Exception, SystemExit) as error:
                problems.append(_problem(section, name, error))


def _begin(module: str, entry: Entry) -> Future[list[BaseTool]]:
    try:
        load = partial(import_module(module).load, entry)
    except ModuleNotFoundError as error:
        raise PluginError(f"it needs {error.name}; install weather-agent with its [plugins] extra") from None
    if not isinstance(entry, PythonEntry):
        return detached(load)
    tools = load()  # Here, as an import would be.
    return detached(lambda: tools)


def _problem(section: str, name: str, error: BaseException) -> str:
    debug.report(f'The plugin "{name}" did not load:', error)
    cause = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
    return f'The plugin "{name}" ({section}) did not load: {" ".join(cause.split())[:600].rstrip(".")}.'


def _chosen(offered: list[BaseTool], entry: Entry) -> list[BaseTool]:
    names = {_plain(tool.name): tool.name for tool in offered}
    if not names:
        raise PluginError("it has no functions")
    wanted = {"include": entry.include or [], "trust": [] if isinstance(entry.trust, bool) else entry.trust}
    for key, listed in wanted.items():
        if unknown := [name for name in listed if _plain(name) not in names]:
            raise PluginError(f'"{key}" names {unknown[0]}, but its functions are {", ".join(names.values())}')
    return [tool for tool in offered if entry.include is None or _is_among(tool.name, entry.include, offered)]


def _is_among(name: str, listed: list[str], offered: list[BaseTool]) -> bool:
    """A listed name may be written as `weather-agent tools` prints it, unless a function really has that name."""
    exact = {tool.name for tool in offered}
    return any(each == name or (each not in exact and each == _plain(name)) for each in listed)


def _finished(chosen: list[BaseTool], entry: Entry, section: str, plugin: str, taken: Sequence[str]) -> list[BaseTool]:
    tools: list[BaseTool] = []
    for tool in chosen:
        trusted = entry.trust if isinstance(entry.trust, bool) else _is_among(tool.name, entry.trust, chosen)
        writes = not mark(tool, READ_ONLY)
        marks = {SOURCE: f"{section}: {plugin}", WRITES: writes, NEEDS_APPROVAL: writes and not trusted}
        about = None if tools else mark(tool, ABOUT)  # Once is enough: the model reads every description.
        update = {
            "name": _unique(f"{plugin}_{tool.name}", [*taken, *(each.name for each in tools)]),
            "description": f"{about}\n{tool.description}" if about else tool.description,
            "metadata": (tool.metadata or {}) | marks,
        }
        tools.append(tool.model_copy(update=update))
    if len(taken) + len(tools) > MOST_TOOLS or (fitted := _fitted(tools)) is None:
        raise PluginError(
            f"its {len(tools)} functions are too many or too long: the limits are {MOST_TOOLS} tools in all, and"
            f' {PLUGIN_CHARACTERS:,} characters for a plugin. Name those that you need in "include":'
            f" {', '.join(tool.name for tool in chosen)}"
        )
    return fitted


def _fitted(tools: list[BaseTool]) -> list[BaseTool] | None:
    """Remote tools share the plugin's room: the more there are, the less of each schema is shown."""
    for room in _ROOM_FOR_A_SCHEMA:
        fitted, size = [], 0
        for tool in tools:
            if isinstance(tool, RemoteTool):
                tool = tool.model_copy(update={"args_schema": cut_down(cast(Json, tool.args_schema), room)})
            fitted.append(tool)
            size += len(json.dumps(convert_to_openai_tool(safe_to_expand(tool)), ensure_ascii=False))
            if size > PLUGIN_CHARACTERS:
                break
        else:
            return fitted
    return None


def _plain(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)


def _unique(wanted: str, taken: Collection[str]) -> str:
    valid = re.sub(r"[^A-Za-z0-9_-]+", "_", normalize("NFKC", wanted))
    name = base = re.sub("^(?=[0-9-])", "_", valid)[:LONGEST_NAME]  # Gemini wants a letter or an underscore first.
    number = 1
    while name in taken:
        number += 1
        name = f"{base[: LONGEST_NAME - 4]}_{number}"
    return name
