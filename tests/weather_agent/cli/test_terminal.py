"""The chat on a real pseudo-terminal, read through a terminal emulator."""

import os
import pty
import select
import signal
import subprocess
import threading
import time
from contextlib import closing

import pyte
import pytest

from tests.stand_ins.model import Reply, call, calling
from tests.support import BANK, COMMAND, ROOT, slow


class Terminal:
    def __init__(self):
        self.screen = pyte.Screen(80, 40)
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = pty.openpty()
        size = {"TERM": "xterm", "COLUMNS": "80", "LINES": "40"}
        self.process = subprocess.Popen(COMMAND, stdin=slave, stdout=slave, stderr=slave, env=os.environ | size)
        os.close(slave)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys):
        os.write(self._master, keys.encode())

    def wait_for(self, ending):
        deadline = time.monotonic() + 30
        while not self.text.endswith(ending):
            assert time.monotonic() < deadline, self.text
            if select.select([self._master], [], [], 0.05)[0]:
                self._stream.feed(os.read(self._master, 65536))

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)


@pytest.fixture
def terminal(model):
    terminal = Terminal()
    yield terminal
    terminal.close()


def test_a_chat(terminal, model, weather):
    go_on = threading.Event()
    weather.canned["/v1/forecast"] = [lambda: go_on.wait(3) and {}]
    model.script = [
        calling(call(city="Oslo")),
        Reply("Abandoned words", ending="reset"),
        "It is **mild** <b> [red]\x1b[2J in Oslo.",
        Reply("Still streaming", ending="hang"),
        "Here again.",
    ]
    terminal.wait_for(">")
    terminal.type("Oslo?\n")
    terminal.wait_for("get_weather(Oslo)")
    go_on.set()
    terminal.wait_for("Abandoned words")
    terminal.wait_for("\n>")
    assert "> Oslo?\nIt is mild <b> [red] in Oslo.\n" in terminal.text
    assert "Abandoned" not in terminal.text

    terminal.type("More\n")
    terminal.wait_for("Still streaming")
    terminal.process.send_signal(signal.SIGINT)
    terminal.wait_for("> More\nStopped.\n\n>")
    terminal.type("Again\n")
    terminal.wait_for("Here again.\n\n>")
    terminal.type("\x04")
    assert terminal.process.wait(10) == 0


def test_the_chat_goes_on_after_every_ctrl_c(terminal, model):
    terminal.wait_for(">")
    for number in range(10):
        model.script = [Reply(f"Draft {number}", ending="hang")]
        terminal.type("Question\n")
        terminal.wait_for(f"Draft {number}")
        terminal.process.send_signal(signal.SIGINT)
        terminal.wait_for("> Question\nStopped.\n\n>")
    terminal.type("Again\n")
    terminal.wait_for("> Again\nAll right.\n\n>")


def test_approval(model, plug_in):
    plug_in({"python": {"notes": {"path": str(ROOT / "examples/plugins/notes.py"), "include": ["add"]}}})
    model.script = [calling(call("notes_add", text="Milk\x1b[2J"), call("notes_add", "2", text="Eggs"))]
    with closing(Terminal()) as terminal:
        terminal.wait_for(">")
        terminal.type("Note these\n")
        terminal.wait_for('notes_add {"text": "Milk\\u001b[2J"}\nThis may change something. Run it? [y/N]')
        terminal.type("\n")
        terminal.wait_for('"Eggs"}\nThis may change something. Run it? [y/N]')
        terminal.type("y\n")
        terminal.wait_for("All right.\n\n>")
    rejected, approved = (message["content"] for message in model.bodies[-1]["messages"][-2:])
    assert ("rejected" in rejected, approved) == (True, "Noted, as number 1.")


@slow
@pytest.mark.parametrize(
    ("elsewhere", "ending"), [(["-c", "Never mind"], "did nothing."), (["threads", "delete", "ID"], "was deleted.")]
)
def test_an_approval_that_comes_too_late_runs_nothing(model, plug_in, cli, tmp_path, elsewhere, ending):
    plug_in({"python": {"bank": {"path": "bank.py", "include": ["pay"]}}}, bank_py=BANK)
    model.script = [calling(call("bank_pay", file=str(tmp_path / "ledger")))]
    with closing(Terminal()) as terminal:
        terminal.wait_for(">")
        terminal.type("Pay\n")
        terminal.wait_for("[y/N]")
        thread = cli("threads").out.split()[0]
        assert cli(*(thread if word == "ID" else word for word in elsewhere)).status == 0
        terminal.type("y\n")
        terminal.wait_for(f"{ending}\n\n>")
    assert not (tmp_path / "ledger").exists()
