"""Getting a manifest or a description, in JSON or YAML, from a file or a URL."""

import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin

import httpx2
import yaml

from tools.plugins.credentials import origin
from tools.plugins.entries import is_url
from tools.plugins.plugins_file import decoded
from tools.plugins.remote_tool import Json
from tools.runtime.deadline import within
from tools.runtime.plugin_error import PluginError
from tools.runtime.reply_size import TooLargeError

_FETCH_SECONDS = 20


class _Yaml(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """OpenAPI is YAML 1.2, where `no`, `on`, `12:30` and dates are text."""


_Yaml.yaml_implicit_resolvers = {}
for _tag, _pattern in {
    "bool": "true|True|TRUE|false|False|FALSE",
    "null": "~|null|Null|NULL|",
    "int": "[-+]?(?:0|[1-9][0-9]*)",
    "float": r"[-+]?[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?",
    "merge": "<<",
}.items():
    _Yaml.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^(?:{_pattern})$"), None)


class Document(NamedTuple):
    location: str
    content: Json

    def linked(self, target: str) -> str:
        """Where a link in it leads. One that came from the web cannot lead to a file."""
        if is_url(self.location):
            if not is_url(joined := urljoin(self.location, target)):
                raise PluginError(f"the manifest came from the web, and {target} is not a web address")
            return joined
        if is_url(target):
            return target
        return str(Path(self.location).parent / unquote(re.sub(r"^file:(///(?=\./)|//)?", "", target)))


def read(location: str, client: httpx2.Client) -> Document:
    name = location.partition("?")[0]
    try:
        text = decoded(_fetched(location, client) if is_url(location) else Path(location).read_bytes())
        content = json.loads(text) if text.lstrip().startswith("{") else yaml.load(text, _Yaml)
    except OSError as error:
        raise PluginError(f'cannot read {name} ({error.strerror}); "spec" says where the description is') from None
    except httpx2.HTTPError as error:
        raise PluginError(f"cannot reach {origin(location)} ({type(error).__name__})") from None
    except (ValueError, yaml.YAMLError) as error:
        raise PluginError(f"{name}: {error}") from None
    if not isinstance(content, dict):
        raise PluginError(f"{name} is not a JSON or YAML object")
    return Document(location, content)


def _fetched(url: str, client: httpx2.Client) -> bytes:
    try:
        response = within(_FETCH_SECONDS, lambda: client.get(url, timeout=None))
    except TimeoutError, httpx2.TimeoutException:
        raise PluginError(f"it did not arrive in {_FETCH_SECONDS} s") from None
    except TooLargeError as error:
        raise PluginError(str(error)) from None
    if not response.is_success:
        raise PluginError(f"HTTP {response.status_code}")
    return response.content
