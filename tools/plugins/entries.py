"""What each kind of entry in the plugins file may say."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationInfo,
    model_validator,
)

from tools.runtime.paths import expanded


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "") / expanded(path)


def _url_or_path(location: str, info: ValidationInfo) -> str:
    return location if is_url(location) else str(_beside_the_file(Path(location), info))


def _as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool | int | float) else value


def _sendable(value: str) -> str:
    if not (value.strip().isascii() and value.strip().isprintable()):
        raise ValueError("a header has only plain ASCII characters")
    return value.strip()


File = Annotated[Path, AfterValidator(_beside_the_file)]
Location = Annotated[str, AfterValidator(_url_or_path)]
Url = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)))]
Scalar = Annotated[str, BeforeValidator(_as_text)]
Header = Annotated[Scalar, AfterValidator(_sendable)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, validate_default=True)

    include: list[str] | None = None
    trust: list[str] | bool = False
    disabled: bool = False

    @model_validator(mode="before")
    @classmethod
    def _one_name_is_a_list(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            raise ValueError("an entry is an object, in { }")
        return values | {key: [values[key]] for key in ("include", "trust") if isinstance(values.get(key), str)}


class PythonEntry(Entry):
    path: File


class KernelEntry(Entry):
    path: File
    python: str | None = None
    packages: list[str] = []


class OpenApiEntry(Entry):
    spec: Location | None = None
    manifest: Location | None = None
    base_url: Url | None = None
    token: Header | None = None
    headers: dict[Header, Header] = {}
    query: dict[str, Scalar] = {}

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not (self.spec or self.manifest):
            raise ValueError('give "spec" or "manifest"')
        return self


class McpEntry(Entry):
    model_config = ConfigDict(extra="ignore")  # Each client that a block is pasted from has keys of its own.

    command: str | None = None
    args: list[Scalar] = []
    env: dict[str, Scalar] = {}
    cwd: File = Path()
    url: Url | None = Field(None, validation_alias=AliasChoices("url", "serverUrl", "httpUrl"))
    type: str | None = Field(None, validation_alias=AliasChoices("type", "transport"))
    headers: dict[Header, Header] = {}

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError('give either "command" or "url"')
        return self
