import io
import os
import sys
from types import SimpleNamespace

import pytest

from weather_agent.cli import main


@pytest.fixture
def cli(monkeypatch, capsys):
    """The command in this process, with pipes for its streams. Tests of signals and terminals start a real one."""

    def command(*arguments, stdin="", encoding="utf-8"):
        monkeypatch.setattr(sys, "argv", ["weather-agent", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode(encoding))))
        before = dict(os.environ)
        with pytest.raises(SystemExit) as ended:
            main()
        os.environ.clear()
        os.environ.update(before)
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err)

    return command
