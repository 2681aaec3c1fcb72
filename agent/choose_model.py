"""Which model answers. The OpenAI libraries are slow to import, so an assistant's own model goes without them."""

from langchain_core.language_models import BaseChatModel

from agent.assistant import Assistant
from agent.client.endpoint import Endpoint, OwnEndpoint
from agent.settings import Settings


def choose_endpoint(given: BaseChatModel | None, assistant: Assistant, settings: Settings) -> Endpoint:
    tools = assistant.offered
    if given is None and not settings.has_endpoint and (own := assistant.own_model()):
        return OwnEndpoint(own, tools, settings.model_timeout)
    from agent.client.openai import endpoint

    return endpoint.configured(tools, settings) if given is None else endpoint.given(given, tools, settings)
