"""What import-linter cannot check."""

import ast
import re
import tomllib
from collections import Counter

from tests.support import ROOT

PACKAGES = ("agent", "graphs", "tools", "weather_agent")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
PRIVATE_PARTS = [line.split(" | ") for line in ARCHITECTURE.split("## Private")[1].split("\n\n")[2].splitlines()[2:]]


def private_names():
    """By name, a file that uses it; and the names that we define."""
    used, defined = [], {"_asdict", "_make", "_replace"}
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.Name(name, ast.Store()):
                    defined.add(name)
                case ast.Attribute(ast.Name("self"), name, ast.Store()):
                    defined.add(name)
                case ast.Attribute(_, name):
                    used.append((path, name))
                case ast.ImportFrom(module, names):
                    used += [(path, name) for name in (*module.split("."), *(each.name for each in names))]
    return {(path, name) for path, name in used if re.match("_[a-z]", name) and name not in defined}


def test_each_use_of_a_private_part_is_listed():
    def is_listed(path, name):
        rows = (row for row in PRIVATE_PARTS if f"`{name}`" in row[2])
        return any(path.is_relative_to(ROOT / place) for row in rows for place in re.findall("`(.*?)`", row[0]))

    uses = private_names()
    assert (ROOT / "graphs/state.py", "_messages_delta_reducer") in uses
    assert [use for use in uses if not is_listed(*use)] == []


def test_each_of_those_libraries_is_bound_to_one_minor_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = [
        each for group in (project["dependencies"], *project["optional-dependencies"].values()) for each in group
    ]
    bound = {
        match[1] for each in declared if (match := re.fullmatch(r"([\w-]+)(?:\[\w+\])?>=(\d+)\.[\d.]+,<\2\.\d+", each))
    }
    assert {library for row in PRIVATE_PARTS for library in row[1].split(", ")} - bound == set()


def test_files_share_a_name_only_if_they_do_the_same_job():
    shared = {name for name, count in Counter(path.stem for path in SOURCES).items() if count > 1}
    assert shared == {"__init__", "endpoint", "errors", "settings"}
