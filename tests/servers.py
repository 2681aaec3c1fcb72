"""Real servers on loopback, for the tests and the benchmarks."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import requests

from tests.support import COMMAND, ROOT, run


def free_port():
    """Below the ports that the system hands out, or another test could be given it while the server starts."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_768)
        with socket.socket() as listener, suppress(OSError):
            listener.bind(("127.0.0.1", port))
            return port


def wait_until_up(url, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if requests.get(url, timeout=30).status_code < 500:
                return
        time.sleep(0.1)
    raise AssertionError(log.read_text())


@contextmanager
def running(command, url, log, **options):
    """A server, once `url` answers. It is killed afterwards, with its children."""
    with log.open("a") as output:
        server = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        wait_until_up(url, server, log)
        yield server
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def serving(folder, *arguments, **options):
    """`weather-agent serve`, as (its address, its process)."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [*COMMAND, "serve", "--port", str(port), *arguments]
    with running(command, f"{url}/ok", folder / "log", cwd=folder, **options) as process:
        yield url, process


@contextmanager
def dev_server(folder):
    for package in ("agent", "graphs", "tools", "weather_agent"):
        shutil.copytree(ROOT / package, folder / package, dirs_exist_ok=True)
    for file in ("langgraph.json", "pyproject.toml"):
        shutil.copy(ROOT / file, folder)
    port, log = free_port(), folder / "server.log"
    command = [Path(sys.executable).with_name("langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)]
    quiet = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    url = f"http://127.0.0.1:{port}"
    with running(command, f"{url}/ok", log, cwd=folder, env=os.environ | quiet):
        yield url


@contextmanager
def ollama(installed, folder):
    """Ollama with granite-4.0-350m, named "granite", as the address of its OpenAI API."""
    program, host = installed("ollama/bin/ollama"), f"127.0.0.1:{free_port()}"
    own = {"OLLAMA_HOST": host, "OLLAMA_MODELS": str(folder / "models"), "OLLAMA_NO_CLOUD": "1", "HOME": str(folder)}
    environment = os.environ | own
    recipe = (ROOT / "tests/fixtures/granite.Modelfile").read_text()
    (folder / "Modelfile").write_text(f"FROM {installed('granite.gguf')}\n{recipe}")
    with running([program, "serve"], f"http://{host}/", folder / "ollama.log", env=environment):
        made = run(program, "create", "granite", "--quantize", "q8_0", cwd=folder, env=environment)
        assert made.returncode == 0, made.stderr
        yield f"http://{host}/v1"


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


@contextmanager
def databases(programs):
    """PostgreSQL will not run as root, so root runs it in a user namespace, as another user."""
    not_root = ["unshare", "--user", "--map-user=1000"] if os.geteuid() == 0 else []
    postgres, redis = free_port(), free_port()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        made = run(*not_root, programs / "initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "-D", folder)
        assert made.returncode == 0, made.stderr
        for command in (
            [*not_root, programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(postgres), "-k", ""],
            [programs / "redis-server", "--bind", "127.0.0.1", "--port", str(redis), "--save", ""],
        ):
            server = stack.enter_context(
                subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            )
            stack.callback(server.send_signal, signal.SIGINT)
        until(lambda: run(programs / "pg_isready", "-h", "127.0.0.1", "-p", str(postgres)).returncode == 0)
        yield {
            "DATABASE_URL": f"postgresql://postgres@127.0.0.1:{postgres}/postgres",
            "REDIS_BROKER_ENABLED": "true",
            "REDIS_URL": f"redis://127.0.0.1:{redis}/0",
        }


def aegra(installed, port):
    return [
        installed("aegra/bin/aegra"),
        "serve",
        "--config",
        ROOT / "aegra.json",
        "--host",
        "127.0.0.1",
        "--port",
        port,
    ]
