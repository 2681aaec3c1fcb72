"""The settings that tools read."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from tools.runtime.paths import expanded
from tools.runtime.setting_names import warn_of_misspelt_names


def _root(address: str) -> str:
    return str(HttpUrl(address)).rstrip("/")


def _with_scheme(host: str) -> str:
    return host if "://" in host else f"https://{host}"


def _sendable(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("a key has only plain ASCII characters; copy it again")
    return key


Units = Literal["metric", "imperial"]
WindUnit = Literal["km/h", "m/s", "mph", "kn", "bft"]
Root = Annotated[str, AfterValidator(_root)]
Key = Annotated[SecretStr, AfterValidator(_sendable)]
UserPath = Annotated[Path, AfterValidator(expanded)]
Seconds = Annotated[float, Field(gt=0, le=86_400)]


class EnvironmentSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WEATHER_AGENT_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_unset(cls, values: dict[str, Any]) -> dict[str, Any]:
        trimmed = {name: value.strip() if isinstance(value, str) else value for name, value in values.items()}
        return {name: value for name, value in trimmed.items() if value != ""}


class ToolSettings(EnvironmentSettings):
    home: str | None = None
    units: Annotated[Units, BeforeValidator(str.lower)] = "metric"
    wind_unit: Annotated[WindUnit, BeforeValidator(str.lower)] | None = None
    tool_timeout: Seconds = 30
    debug: bool = False
    open_meteo_url: Root | None = None
    open_meteo_key: Key | None = None
    geocoding_url: Root = "https://geocoding-api.open-meteo.com"
    met_norway_url: Root = "https://api.met.no"
    nws_url: Root = "https://api.weather.gov"
    qweather_host: Annotated[Root, BeforeValidator(_with_scheme)] | None = None
    qweather_key: Key | None = None
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None
    plugins: UserPath | None = None
    data_dir: UserPath = Field(default_factory=lambda: user_data_path("weather-agent", appauthor=False))

    def model_post_init(self, _: Any, /) -> None:
        warn_of_misspelt_names(self.plugins)
