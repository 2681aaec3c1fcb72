"""All that a graph is built from: the tools' settings, and those of the model and the loop."""

from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field
from pydantic_settings import NoDecode

from agent.model_options import read_options
from tools.runtime.known_secrets import credentials_in, in_environment
from tools.runtime.secrets import Secrets
from tools.runtime.settings import Key, Root, Seconds, ToolSettings

OPENAI_URL = "https://api.openai.com/v1"


def _without_commas(number: Any) -> Any:
    return number.replace(",", "") if isinstance(number, str) else number


class Settings(ToolSettings):
    api_key: Key | None = Field(None, validation_alias="OPENAI_API_KEY")
    # LangChain honours the second name. Ignoring it would send another provider's key to OpenAI.
    base_url: Root | None = Field(None, validation_alias=AliasChoices("OPENAI_BASE_URL", "OPENAI_API_BASE"))
    model: str = "gpt-6-luna"
    model_options: Annotated[dict[str, Any], NoDecode, BeforeValidator(read_options)] = Field({}, repr=False)
    model_timeout: Seconds = 120
    fast: bool = False
    history_characters: Annotated[int, Field(ge=0), BeforeValidator(_without_commas)] = 32_000
    tool_steps: Annotated[int, Field(ge=1, le=1000), BeforeValidator(_without_commas)] = 10
    """At most 1,000, which stays within LangGraph's own limit on steps."""

    @property
    def has_endpoint(self) -> bool:
        return bool(self.api_key or self.base_url)

    def secrets(self, model: object = None) -> Secrets:
        """The credentials in the environment, in these settings, in the plugins file and in a caller's own model."""
        credentials = [*in_environment(), *credentials_in(vars(self)), *credentials_in(getattr(model, "__dict__", {}))]
        if self.plugins:
            from tools.plugins.plugins_file import credentials_in_file

            credentials += credentials_in_file(self.plugins)
        return Secrets(credentials)
