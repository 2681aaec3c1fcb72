import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pytest
from langchain_core.documents import Document
from langgraph.types import Send

from tests.support import KEY, on_disk
from tools.runtime.known_secrets import Credential
from tools.runtime.secrets import Secrets
from weather_agent.conversations.database import StoreError
from weather_agent.conversations.serializer import HidingSerializer
from weather_agent.conversations.store import Store


@dataclass
class Note:
    text: str


def test_deleting_leaves_no_copy_of_a_row_that_has_moved(tmp_path):
    store, chance, alive = Store(tmp_path, Secrets()), random.Random(1), []
    database = store.database.connection
    database.executescript("PRAGMA secure_delete = OFF; PRAGMA synchronous = OFF")
    for step in range(600):
        if not alive or chance.random() < 0.1:
            alive.append(f"<thread {step}>")
            store.add(alive[-1])
        thread = chance.choice(alive)
        row = (thread, step, thread * chance.choice([1, 10, 70, 500]))
        database.execute("INSERT INTO checkpoints (thread_id, checkpoint_id, checkpoint) VALUES (?, ?, ?)", row)
        if chance.random() < 0.06:
            store.delete(thread := alive.pop(chance.randrange(len(alive))))
            assert thread.encode() not in on_disk(tmp_path)


def test_deleting_says_so_if_a_reader_keeps_traces_alive(tmp_path, monkeypatch):
    monkeypatch.setattr("weather_agent.conversations.database._WAIT_FOR_READERS", 0)
    store = Store(tmp_path, Secrets())
    for thread in ("first", "second"):
        store.begin_turn(thread, "Forget me")
    with closing(sqlite3.connect(store.database.file)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM threads").fetchone()
        with pytest.raises(StoreError, match="traces may stay"):
            store.delete("first")
    store.delete("second")
    assert (store.threads(), b"Forget me" in on_disk(tmp_path)) == ([], False)


@pytest.mark.parametrize(
    "make", [Note, Document, lambda text: Send("tools", {1: (text, b"\xff")}), lambda text: {text}]
)
def test_a_secret_is_hidden_in_a_value_of_any_type(make):
    serializer = HidingSerializer(Secrets([Credential("OPENAI_API_KEY", KEY)]))
    saved, expected = (serializer.dumps_typed(make(f"钥匙 {key}.")) for key in (KEY, "[hidden]"))
    assert saved == expected


@pytest.mark.parametrize("lost", [100, 4096, 20_000])
def test_a_file_that_is_cut_short_is_left_alone(cli, tmp_path, lost):
    cli("Rome weather")
    file = tmp_path / "data/conversations.sqlite"
    file.write_bytes(cut := file.read_bytes()[:-lost])
    for command in (["Rome weather"], ["threads"], ["serve", "--port", "1"]):
        result = cli(*command)
        assert (result.status, "Restore it" in result.err, file.read_bytes() == cut) == (1, True, True)
