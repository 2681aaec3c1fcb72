"""The settings that choose a model."""

from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field
from pydantic_settings import NoDecode

from agent.model_options import read_options
from tools.runtime.settings import EnvironmentSettings, Key, Root, Seconds

OPENAI_URL = "https://api.openai.com/v1"


class ModelSettings(EnvironmentSettings):
    api_key: Key | None = Field(None, validation_alias="OPENAI_API_KEY")
    # LangChain honours the second name. Ignoring it would send another provider's key to OpenAI.
    base_url: Root | None = Field(None, validation_alias=AliasChoices("OPENAI_BASE_URL", "OPENAI_API_BASE"))
    model: str = "gpt-6-luna"
    model_options: Annotated[dict[str, Any], NoDecode, BeforeValidator(read_options)] = Field({}, repr=False)
    model_timeout: Seconds = 120
    fast: bool = False

    @property
    def has_endpoint(self) -> bool:
        return bool(self.api_key or self.base_url)
