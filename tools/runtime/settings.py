"""The settings that tools read."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from tools.runtime.paths import expanded
from tools.runtime.setting_names import warn_of_misspelt_names

_ED25519_KEY = re.compile("MC4CAQAwBQYDK2VwBCIEI[A-Za-z0-9+/]{43}")
"""The one line between a PEM file's markers."""


def _root(address: str) -> str:
    return str(HttpUrl(address)).rstrip("/")


def _with_scheme(host: str) -> str:
    return host if "://" in host else f"https://{host}"


def _sendable(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("a key has only plain ASCII characters; copy it again")
    return key


def _signing_key(given: SecretStr) -> SecretStr:
    """From the key's text, or from the file that it names."""
    text = given.get_secret_value()
    if not _ED25519_KEY.search(text) and text.isprintable() and (file := expanded(Path(text))).is_absolute():
        try:
            text = file.read_text(encoding="ascii", errors="ignore")
        except OSError:
            raise ValueError("the file that it names cannot be read") from None
    if not (key := _ED25519_KEY.search(text)):
        raise ValueError("give an Ed25519 private key in PEM form, or the full path of its file")
    return SecretStr(key[0])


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
    geocoding_url: Root | None = None
    met_norway_url: Root = "https://api.met.no"
    nws_url: Root = "https://api.weather.gov"
    eccc_url: Root = "https://api.weather.gc.ca"
    bright_sky_url: Root = "https://api.brightsky.dev"
    hko_url: Root = "https://data.weather.gov.hk"
    qweather_host: Annotated[Root, BeforeValidator(_with_scheme)] | None = None
    qweather_key: Key | None = None
    qweather_private_key: Annotated[SecretStr, AfterValidator(_signing_key)] | None = None
    qweather_project_id: str | None = None
    qweather_credential_id: str | None = None
    qweather_developer_id: str | None = None
    contact: Annotated[str, Field(pattern=r"^[ -~]+$")] | None = None
    plugins: UserPath | None = None
    data_dir: UserPath = Field(default_factory=lambda: user_data_path("weather-agent", appauthor=False))

    def model_post_init(self, _: Any, /) -> None:
        warn_of_misspelt_names(self.plugins)
