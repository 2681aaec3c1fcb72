"""LangGraph's serializer, with known secrets hidden in values of any type."""

from typing import Any

import ormsgpack
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from tools.runtime.secrets import Secrets

_ANY_KEYS = ormsgpack.OPT_NON_STR_KEYS


class HidingSerializer(JsonPlusSerializer):
    def __init__(self, secrets: Secrets) -> None:
        super().__init__()
        self._secrets = secrets

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return self.hidden(*super().dumps_typed(obj))

    def hidden(self, kind: str, data: bytes) -> tuple[str, bytes]:
        has_a_secret = kind == "msgpack" and self._secrets.may_be_in(data.decode(errors="replace"))
        return kind, self._repacked(data) if has_a_secret else data

    def _repacked(self, data: bytes) -> bytes:
        """An object is an extension that holds more msgpack, so no class is needed to look inside it."""
        value = ormsgpack.unpackb(
            data, ext_hook=lambda code, inner: ormsgpack.Ext(code, self._repacked(inner)), option=_ANY_KEYS
        )
        return ormsgpack.packb(self._secrets.hide(value), option=_ANY_KEYS)
