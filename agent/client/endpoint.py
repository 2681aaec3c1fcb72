"""A chat model with its tools bound, and what is known of the server behind it."""

import json
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from cachetools import LRUCache
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent.client.diagnosis import diagnose
from agent.client.dialects import Api, Dialect, suggested_by
from agent.client.failures import ModelFailureError
from agent.client.schemas import portable
from agent.client.tokens import tokens_in
from agent.client.waiting import Model

Tools = Sequence[BaseTool | dict[str, Any]]
"""A dict goes to the provider as it is."""

_MODELS_REMEMBERED = 64
_SHARE_FOR_THE_REPLY = 1 / 8


class Endpoint:
    """Any LangChain chat model. Its methods take the model's name, because a run may choose another."""

    def __init__(self, model: BaseChatModel, tools: Tools, timeout: float) -> None:
        self.name, self.timeout = "", timeout
        self.given_kind: str | None = type(model).__name__
        """The class of a model that the caller made, and None for one that the settings describe."""
        self.tool_names = [tool.name for tool in tools if isinstance(tool, BaseTool)]
        self._tools = [portable(tool) if isinstance(tool, BaseTool) else tool for tool in tools]
        self._model = self._with_tools(model)
        self._retries_itself = getattr(model, "max_retries", 0) != 0
        self._dialects: LRUCache[str, Dialect] = LRUCache(_MODELS_REMEMBERED)
        self._lock = threading.Lock()

    def model_for(self, name: str, dialect: Dialect) -> Model:
        options = self._stream_options(dialect)
        return self._model.bind(**options) if options else self._model

    def dialect(self, name: str) -> Dialect:
        """The one that last worked, so that a refusal is paid for once."""
        with self._lock:
            return self._dialects.get(name) or self._first_dialect(name)

    def remember(self, name: str, dialect: Dialect) -> None:
        with self._lock:
            self._dialects[name] = dialect

    def other_dialects(self, name: str, refused: Dialect, failure: ModelFailureError) -> Iterator[Dialect]:
        return (dialect for dialect in suggested_by(failure, refused) if dialect.api in self._apis(name))

    def diagnose(self, error: Exception) -> ModelFailureError:
        return diagnose(error)

    def has_retried(self, failure: ModelFailureError) -> bool:
        return self._retries_itself and bool(failure.status or failure.code == "model_unreachable")

    def listed_models(self) -> list[str]:
        """It may block. Empty if the server lists none."""
        return []

    def cuts_silently(self, name: str) -> bool:
        return False

    def shows_that_it_cuts(self, name: str, reply: AIMessage) -> bool:
        """True once, for the reply that tells us so."""
        return False

    def window(self, name: str) -> int | None:
        """The tokens that a server that cuts silently will read. It may block."""
        return None

    def room_in(self, window: int) -> int:
        """The tokens that are left for messages."""
        return int(window * (1 - _SHARE_FOR_THE_REPLY)) - self._tokens_in_tools

    @cached_property
    def _tokens_in_tools(self) -> int:
        sent = [convert_to_openai_tool(tool) if isinstance(tool, BaseTool) else tool for tool in self._tools]
        return tokens_in(json.dumps(sent, ensure_ascii=False, default=str))

    def _apis(self, name: str) -> list[Api]:
        return [Api.CHAT]

    def _first_dialect(self, name: str) -> Dialect:
        return Dialect(self._apis(name)[0])

    def _with_tools(self, model: BaseChatModel) -> Model:
        return model.bind_tools(self._tools) if self._tools else model

    def _stream_options(self, dialect: Dialect) -> dict[str, Any]:
        options: dict[str, Any] = {} if dialect.stream is None else {"stream": dialect.stream}
        return options if dialect.stream_usage else options | {"stream_usage": False}


class OwnEndpoint(Endpoint):
    """A model that is our own code, so that any exception is our bug."""

    def diagnose(self, error: Exception) -> ModelFailureError:
        return ModelFailureError("internal_error")
