"""A ChatOpenAI on whichever API its model takes tools on, with the user's options."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import httpx2
import openai
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from agent.client.diagnosis import diagnose
from agent.client.dialects import Api, Dialect, apis_for, gpt_version
from agent.client.endpoint import Endpoint, Tools
from agent.client.failures import ModelFailureError
from agent.client.openai import ollama
from agent.client.openai.chat_completions import ChatCompletionsModel
from agent.client.openai.responses import ResponsesModel
from agent.client.openai.wire import OUTSIDE_THE_BODY, UNANSWERED, ClientForEachLoop, Json, blocking_client
from agent.client.waiting import Model
from agent.model_options import FOR_THE_CLIENT
from agent.settings import OPENAI_URL, Settings
from tools.runtime.deadline import time_limit

_LISTING_SECONDS = 3
_BY_SDK_TYPE = {
    openai.APITimeoutError: "model_timeout",
    openai.APIConnectionError: "model_unreachable",
    openai.APIError: "server_error",
}


def configured(tools: Tools, settings: Settings) -> Endpoint:
    tls = httpx2.create_ssl_context()
    model = ChatOpenAI(
        model=settings.model,
        base_url=settings.base_url or OPENAI_URL,
        api_key=settings.api_key or SecretStr("none"),
        timeout=settings.model_timeout,
        stream_chunk_timeout=None,
        max_retries=0,  # `exchange` retries, and knows that a spent quota will not pass.
        stream_usage=True,
        http_socket_options=(),  # With any, LangChain stops honouring the system's proxy.
        http_client=blocking_client(tls),
        http_async_client=ClientForEachLoop(tls),
    )
    return _Configured(model, tools, settings.model_timeout, settings.model_options)


def given(model: BaseChatModel, tools: Tools, settings: Settings) -> Endpoint:
    """A caller's plain ChatOpenAI gains the same care. Any other model is left as it is."""
    if type(model) is not ChatOpenAI:
        return Endpoint(model, tools, settings.model_timeout)
    tls = httpx2.create_ssl_context()
    if model.http_client is None and model.root_client:
        client = model.root_client.with_options(http_client=blocking_client(tls))
        model = model.model_copy(update={"root_client": client, "client": client.chat.completions})
    if model.http_async_client is None and model.root_async_client:
        client = model.root_async_client.with_options(http_client=ClientForEachLoop(tls))
        model = model.model_copy(update={"root_async_client": client, "async_client": client.chat.completions})
    # Where LangChain would choose the Responses API, the caller expects it.
    chooses_responses = model._use_responses_api(model.model_kwargs | {"tools": [{"type": "function"}]})
    options = {
        "use_responses_api": chooses_responses or model.use_responses_api,
        "reasoning_effort": model.reasoning_effort,
    }
    return OpenAIEndpoint(model, tools, settings.model_timeout, options)


class OpenAIEndpoint(Endpoint):
    """`options` choose the API here. The model sends its own fields."""

    def __init__(self, model: ChatOpenAI, tools: Tools, timeout: float, options: Json) -> None:
        super().__init__(_twin(model, ChatCompletionsModel), tools, timeout)
        self.name, self.given_kind, self._options = model.model_name, type(model).__name__, options
        self._on_responses = self._with_tools(_twin(model, ResponsesModel))
        self._client: openai.OpenAI | None = model.root_client  # None if the key comes from an async function.
        self._has_hosted_tools = any(
            tool.get("type", "function") != "function" for tool in tools if isinstance(tool, dict)
        )
        self._served_by_ollama: set[str] = set()
        self._bound = lru_cache(self._bind)

    def model_for(self, name: str, dialect: Dialect) -> Model:
        return self._bound(name, dialect)

    def _bind(self, name: str, dialect: Dialect) -> Model:
        model = self._on_responses if dialect.api is Api.RESPONSES else self._model
        return model.bind(**self._arguments(name, dialect))

    def diagnose(self, error: Exception) -> ModelFailureError:
        failure = diagnose(error)
        if failure.code == "model_failed":
            # Errors of the SDK that LangChain did not type. What is left is a reply that could not be read.
            failure.code = next((code for kind, code in _BY_SDK_TYPE.items() if isinstance(error, kind)), failure.code)
            failure.wait = None if failure.code == "model_timeout" else 0
        return failure

    def listed_models(self) -> list[str]:
        with suppress(*UNANSWERED), time_limit(_LISTING_SECONDS):
            if self._client:
                client = self._client.with_options(timeout=_LISTING_SECONDS, max_retries=0)
                listing: Any = client.get("/models", cast_to=object)
                return [str(each["id"]).removeprefix("models/") for each in listing["data"]]
        return []

    def cuts_silently(self, name: str) -> bool:
        is_on_its_port = self._client is not None and self._client.base_url.port == ollama.PORT
        return is_on_its_port or name in self._served_by_ollama

    def shows_that_it_cuts(self, name: str, reply: AIMessage) -> bool:
        if name in self._served_by_ollama or reply.response_metadata.get("system_fingerprint") != ollama.FINGERPRINT:
            return False
        self._served_by_ollama.add(name)
        return True

    def window(self, name: str) -> int | None:
        if not self._client or ollama.runs_in_the_cloud(self._client, name):
            return None
        assumed = ollama.DEFAULT_WINDOW if name in self._served_by_ollama else None
        return ollama.window(self._client, name, self.timeout) or assumed

    def _first_dialect(self, name: str) -> Dialect:
        dialect = super()._first_dialect(name)
        # OpenAI's Chat Completions takes only text in a result.
        return replace(dialect, media_apart=dialect.api is not Api.RESPONSES and gpt_version(name) > (0, 0))

    def _apis(self, name: str) -> list[Api]:
        return apis_for(name, self._options, has_hosted_tools=self._has_hosted_tools)

    def _arguments(self, name: str, dialect: Dialect) -> Json:
        effort = {"reasoning_effort": "none"} if dialect.api is Api.CHAT_WITHOUT_REASONING else {}
        return self._stream_options(dialect) | effort


class _Configured(OpenAIEndpoint):
    """`options` are the user's, and go with each request, so that they also hold for a name that a run chooses."""

    def __init__(self, model: ChatOpenAI, tools: Tools, timeout: float, options: Json) -> None:
        super().__init__(model, tools, timeout, options)
        self.given_kind = None

    def cuts_silently(self, name: str) -> bool:
        return "context_window" in self._options or super().cuts_silently(name)

    def window(self, name: str) -> int | None:
        return self._options.get("context_window") or super().window(name)

    def _first_dialect(self, name: str) -> Dialect:
        return replace(super()._first_dialect(name), stream=self._options.get("stream"))

    def _arguments(self, name: str, dialect: Dialect) -> Json:
        arguments = super()._arguments(name, dialect) | {"model": name}
        fields = {key: value for key, value in self._options.items() if key not in FOR_THE_CLIENT}
        if dialect.api is Api.RESPONSES:
            if "reasoning_effort" in fields:
                fields["reasoning"] = fields.get("reasoning", {}) | {"effort": fields.pop("reasoning_effort")}
            # LangChain renames the other fields. This API keeps conversations unless it is told not to.
            return arguments | {"store": False} | fields
        arguments |= {key: fields.pop(key) for key in OUTSIDE_THE_BODY if key in fields}
        if "max_tokens" in fields and gpt_version(name) >= (5, 0):
            fields["max_completion_tokens"] = fields.pop("max_tokens")
        # As `extra_body` they go as written, whether or not the SDK knows them.
        nested = fields.pop("extra_body", {})
        return arguments | {"extra_body": fields | nested}


def _twin(model: ChatOpenAI, kind: type[ChatOpenAI]) -> ChatOpenAI:
    twin = model.model_copy(update={"use_responses_api": kind is ResponsesModel})
    twin.__class__ = kind
    return twin
