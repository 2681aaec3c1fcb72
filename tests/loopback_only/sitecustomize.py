"""On the path of every Python process that a test starts, where pytest-socket does not reach."""

import sys

_LOOPBACK = ("127.0.0.1", "::1", "localhost", b"localhost", b"127.0.0.1", None)


def _refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in _LOOPBACK:
        raise ConnectionRefusedError(f"tests reach only loopback, not {host}")


sys.addaudithook(_refuse_other_hosts)
