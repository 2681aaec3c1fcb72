"""Ollama's context window. Its OpenAI API cannot raise it, and cuts a longer request without a word."""

from contextlib import suppress

import openai

from agent.client.openai.wire import UNANSWERED
from tools.runtime.deadline import time_limit

FINGERPRINT = "fp_ollama"
PORT = 11434
DEFAULT_WINDOW = 4096

_QUICK = 2


def window(client: openai.OpenAI, name: str, load_seconds: float) -> int | None:
    """The window that the model runs with. None if the server does not say, as behind a gateway."""
    root = str(client.base_url).rstrip("/").removesuffix("/v1")
    with suppress(*UNANSWERED):
        if loaded := _loaded_window(client, root, name):
            return loaded
        # With no prompt, this only loads the model, which the next request would do anyway.
        once = client.with_options(timeout=load_seconds, max_retries=0)
        with time_limit(load_seconds):
            once.post(f"{root}/api/generate", body={"model": name, "stream": False}, cast_to=object)
        return _loaded_window(client, root, name)
    return None


def runs_in_the_cloud(client: openai.OpenAI, name: str) -> bool:
    """Such a model has its whole window."""
    return name.endswith("cloud") or client.base_url.host == "ollama.com"


def _loaded_window(client: openai.OpenAI, root: str, name: str) -> int | None:
    with time_limit(_QUICK):
        loaded = client.with_options(timeout=_QUICK, max_retries=0).get(f"{root}/api/ps", cast_to=object)
    names = (name.lower(), f"{name.lower()}:latest")
    models = loaded["models"]  # type: ignore[index]
    return next((int(each["context_length"]) for each in models if each["name"].lower() in names), None)
