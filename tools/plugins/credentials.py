"""Headers and query values that one host may see, and no other."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx2


def origin(url: str | httpx2.URL) -> str:
    parsed = httpx2.URL(url)
    return f"{parsed.scheme}://{parsed.netloc.decode()}"


@dataclass(frozen=True)
class Credentials:
    url: str
    headers: Mapping[str, str] = field(repr=False)
    query: Mapping[str, str] = field(default_factory=dict, repr=False)

    def apply(self, request: httpx2.Request) -> None:
        """As a client's request hook, this also sees each redirect, which copies the headers of the request before."""
        if origin(request.url) == origin(self.url):
            request.headers.update(self.headers)
            if self.query:
                request.url = request.url.copy_merge_params(self.query)
            return
        for name in self.headers:
            request.headers.pop(name, None)
        for name, value in self.query.items():
            if value in request.url.params.get_list(name):
                request.url = request.url.copy_remove_param(name)
