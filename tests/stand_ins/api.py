"""Any HTTP API: it records what it is sent, and answers by path."""

from collections.abc import Callable

from tests.stand_ins.server import Request, Response, StandIn


class ApiServer(StandIn):
    def __init__(self) -> None:
        super().__init__()
        self.pages: dict[str, Response | Callable[[], Response]] = {}

    def respond(self, request: Request) -> Response:
        page = self.pages.get(request.path, Response({"ok": "好"}))
        return page() if callable(page) else page
