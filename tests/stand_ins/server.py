import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from typing import Any
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    query: dict[str, str]
    headers: Any
    body: Any
    method: str = "GET"
    raw_query: str = ""


@dataclass
class Response:
    body: Any = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    stream: Iterable[bytes] | None = None
    """Sent in chunks. If it raises ConnectionError, the connection drops without the last one."""
    raw: Iterable[bytes] | None = None
    """Sent as it is, in place of the status line and all that follows."""


class StandIn:
    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.unfinished: list[Response] = []
        """The raw replies that are still being written, since the client has not hung up."""
        self.closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def respond(self, request: Request) -> Response:
        raise NotImplementedError

    def hang(self) -> Response:
        self.closing.wait(60)
        return Response(status=504)

    def __enter__(self) -> Any:
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    stand_in: StandIn


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def do_GET(self) -> None:
        if self.server.stand_in.closing.is_set():
            raise ConnectionError  # A kept-alive connection, and the port may now be another test's.
        url, length = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
        if len(sent := self.rfile.read(length)) < length:
            raise ConnectionError  # The client was stopped as it sent this.
        body = json.loads(sent) if sent and "json" in self.headers.get("Content-Type", "") else sent or None
        request = Request(url.path, dict(parse_qsl(url.query)), self.headers, body, self.command, url.query)
        self.server.stand_in.requests.append(request)
        response = self.server.stand_in.respond(request)
        if response.raw is not None:
            self._write_raw(response)
            return
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        if response.stream is None:
            body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
            body = b"" if response.status == 304 else body
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            return
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for chunk in response.stream:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def _write_raw(self, response: Response) -> None:
        stand_in, self.close_connection = self.server.stand_in, True
        stand_in.unfinished.append(response)
        try:
            for piece in takewhile(lambda _: not stand_in.closing.is_set(), response.raw):
                self.wfile.write(piece)
        finally:
            stand_in.unfinished.remove(response)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    def log_message(self, *args: Any) -> None:
        pass
