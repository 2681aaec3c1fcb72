"""Reading the pickle files in which LangGraph's local server once saved. It needs none of their classes."""

import codecs
import hashlib
import io
import pickle
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any
from uuid import UUID

from weather_agent.conversations.database import StoreError

_PLAIN_TYPES = {
    ("collections", "defaultdict"): defaultdict,
    ("_codecs", "encode"): codecs.encode,
    ("uuid", "UUID"): UUID,
    **{("datetime", each.__name__): each for each in (datetime, timedelta, timezone)},
    **{("__builtin__", each.__name__): each for each in (bytes, dict, list, set, frozenset)},
}
# Their objects are copies of what the checkpoints hold, or belonged to a running server.
_EXPECTED_MODULES = {
    *(f"langchain_core.messages.{kind}" for kind in ("human", "ai", "tool", "system", "chat", "modifier")),
    *("langgraph.types", "langgraph.store.base", "langgraph_api.metadata", "langgraph_sdk.auth.types"),
    *(f"langgraph_api.auth.{kind}" for kind in ("custom", "noop", "studio_user")),
    *("starlette.authentication", "__builtin__", "copy_reg"),
}
_CHECKPOINTS, _WRITES, _VALUES = (f".langgraph_checkpoint.{number}.pckl" for number in (1, 2, 3))


class Opaque:
    """In place of any other class or function. It accepts whatever a pickle does to it, and keeps only the state."""

    state: Any = None

    def __init__(self, *arguments: Any, **named: Any) -> None:
        pass

    def __call__(self, *arguments: Any) -> Opaque:
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def extend(self, values: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        self.state = state


@dataclass
class PickleFolder:
    path: Path
    unknown_modules: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.files = sorted([*self.path.glob("*.pckl"), *self.path.glob("*.pckl.tmp")])

    def digests(self) -> set[str]:
        return {hashlib.sha256(self._bytes(file)).hexdigest() for file in self.files}

    def checkpoints(self) -> tuple[dict[Any, Any], dict[Any, Any], dict[Any, Any]]:
        """The three tables of an InMemorySaver. One is of no use without the others."""
        if not any((self.path / name).exists() for name in (_CHECKPOINTS, _WRITES, _VALUES)):
            return {}, {}, {}
        return self._load(_CHECKPOINTS), self._load(_WRITES), self._load(_VALUES)

    def lists(self) -> dict[str, list[dict[str, Any]]]:
        return self._load_if_there(".langgraph_ops.pckl")

    def items(self) -> list[dict[str, Any]]:
        """Each has `namespace`, `key`, `value`, `created_at` and `updated_at`."""
        namespaces = self._load_if_there("store.pckl").values()
        return [item.state[1] for namespace in namespaces for item in namespace.values()]

    def unreadable(self, path: Path, cause: object) -> StoreError:
        return StoreError(
            f"Cannot import the conversations in {path} ({cause}). Nothing in the folder was changed."
            f" Restore it from a backup, or move {self.path} away to go on without them."
        )

    def _load_if_there(self, name: str) -> dict[Any, Any]:
        return self._load(name) if (self.path / name).exists() else {}

    def _load(self, name: str) -> dict[Any, Any]:
        content = self._bytes(self.path / name)
        try:
            return dict(_Unpickler(content, self.unknown_modules).load())
        except Exception as error:  # Damaged pickles raise errors of any type.
            raise self.unreadable(self.path / name, f"it is cut short or damaged: {error}") from None

    def _bytes(self, file: Path) -> bytes:
        try:
            return file.read_bytes()
        except OSError as error:
            raise self.unreadable(file, error.strerror) from None


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, unknown_modules: set[str]) -> None:
        super().__init__(io.BytesIO(content))
        self._unknown_modules = unknown_modules

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _PLAIN_TYPES:
            return _PLAIN_TYPES[module, name]
        if module not in _EXPECTED_MODULES and module.partition(".")[0] not in sys.stdlib_module_names:
            self._unknown_modules.add(module)
        return Opaque
