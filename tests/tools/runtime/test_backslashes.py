"""Windows paths and real escapes, through the readers of both files."""

import json
from io import StringIO

import pytest
from dotenv import dotenv_values
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.plugins import PluginError
from tools.plugins.plugins_file import read_sections
from weather_agent.env_file import mended
from weather_agent.errors import UsageError

PASTED = [
    r"C:\Users\Me\Documents",
    r"C:\new\tools.py",
    r"c:\temp",
    r"C:\nVidia",
    r"Z:\users\x64\bin\0\files\run",
    r"C:\x64",
    r"C:\Program Files (x86)\new app",
    r"D:\天气\notes",
    "C:\\",
    "C:\\new\\",
    "data\\",
    r"\\server\share",
    r"\\nas\new\temp",
    r"\\?\C:\temp",
    r".\tools\notes.py",
    r"..\new",
    r"~\notes",
    r"tools\notes.py",
    r"venv\Scripts\tool",
    r"%APPDATA%\x",
    r"%APPDATA%\npm",
    r"${USERPROFILE}\notes",
    r"--root=C:\temp",
    r"--root=\\nas\temp",
    r"C:\temp;D:\new",
    r"C:\temp:/data",
    r"sqlite:///C:\temp\notes.db",
    r"^\d+\.\bx",
]
WRITTEN_AND_MEANT = [
    *((each, each) for each in PASTED),
    (r"C:\\Users\new\\tools", r"C:\Users\new\tools"),
    (r"C:\\Users\\new", r"C:\Users\new"),
    ("C:\\\\new\\", "C:\\new\\"),
    (r"\\\\server\\share", r"\\server\share"),
]
ESCAPES = [
    "-----BEGIN KEY-----\nMIIE/a+b=\nnext\n-----END KEY-----\n",
    "one\ntwo\tthree\r\nfour",
    "Q:\nWhat now? Plan A:\n- go",
    "Look in C:\\data\nthen stop",
    'say "hi", and "C:\\new"',
    '{"stop": ["\\n"], "path": "C:\\\\x"}',
]


@pytest.fixture
def from_json(tmp_path):
    def read(quoted):
        file = tmp_path / "plugins.json"
        text = f'// It\'s in C:\\new\\"\n{{"args": [{quoted}, {quoted}], env: {{"A": {quoted}\n}}}}'
        file.write_text(text, encoding="utf-8")
        sections = read_sections(file)
        (value,) = {*sections["args"], sections["env"]["A"]}
        return value

    return read


def from_env(quoted):
    text = mended("my.env", f"# It's a comment\nA={quoted}\nexport B = {quoted} # And one more\nC='c'")
    values = dotenv_values(stream=StringIO(text), interpolate=False)
    assert (values["B"], values["C"]) == (values["A"], "c")
    return values["A"]


@pytest.mark.parametrize("quote", "\"'")
def test_a_windows_path_stays_whole(from_json, quote):
    for written, meant in WRITTEN_AND_MEANT:
        assert (from_json(quote + written + quote), from_env(quote + written + quote)) == (meant, meant)


def test_real_escapes_keep_their_meaning(from_json):
    for text in ESCAPES:
        assert (from_json(json.dumps(text)), from_env(json.dumps(text))) == (text, text)
    for text in ("北京", "C:\\北京\\笔记.py", "\x1b[0m"):
        assert from_json(json.dumps(text)) == text
    options = r'{"stop": ["\n", "\u5317"], "user": "\"a\""}'
    assert from_env(f"'{options}'") == options


def test_the_name_of_a_value_can_say_that_it_is_a_path(plug_in):
    assert read_sections(plug_in(r'{"cwd": "my\tools", "text": "my\tools"}')) == {
        "cwd": r"my\tools",
        "text": "my\tools",
    }


@pytest.mark.parametrize("text", [r"s3cret is in C:\temp", r"s3cret files\new\App"])
def test_what_could_be_either_is_refused_by_its_line(from_json, text):
    for read, name in ((from_json, "plugins.json"), (from_env, "my.env")):
        with pytest.raises((PluginError, UsageError), match=f"{name}.*line 2.*write a path with /") as refusal:
            read(f'"{text}"')
        assert "s3cret" not in str(refusal.value)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["\\", '"', "'", ",", "]", " ", "#", "//", "C:\\", "n", "北", "=", "."])).map("".join))
def test_what_a_program_wrote_is_read_as_it_was(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "written.json"
    file.write_text(json.dumps({"path": text, "args": [text, text]}), encoding="utf-8")
    assert read_sections(file) == {"path": text, "args": [text, text]}
    assert from_env(json.dumps(text, ensure_ascii=False)) == text
