"""A tool that is described by a JSON Schema and runs somewhere else."""

from collections.abc import Callable
from typing import Any

from langchain_core.tools import BaseTool

Json = dict[str, Any]


class RemoteTool(BaseTool):
    """Unlike StructuredTool, it can take arguments named `config` or `self`. The loader cuts its schema down."""

    call: Callable[[Json], str]

    def _run(self, /, **arguments: Any) -> str:
        return self.call(arguments)
