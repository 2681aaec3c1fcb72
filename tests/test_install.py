"""Opt-in, because installing needs a package index."""

import os

import pytest

from tests.support import ROOT, run, slow

pytestmark = slow
INSTALLING = dict(os.environ)
"""As it was before the fixtures confined new processes to loopback."""


def uv(*arguments):
    result = run("uv", *arguments, env=INSTALLING)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(("source", "python"), [("wheel", "3.15"), ("git", "3.14")])
def test_it_installs_and_answers_outside_the_checkout(tmp_path, source, python):
    if source == "wheel":
        uv("build", "--out-dir", tmp_path / "dist", ROOT)
    uv("venv", "--no-project", "--python", python, tmp_path / "venv")
    package = next((tmp_path / "dist").glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    uv("pip", "install", "--python", tmp_path / "venv", package)
    typed = {path.parent.name for path in (tmp_path / "venv").glob("lib/*/site-packages/*/py.typed")}
    assert {"agent", "graphs", "tools", "weather_agent"} <= typed
    (tmp_path / "tools.py").write_text("raise SystemExit('the wrong tools.py')")
    for arguments, words in (
        (["北京今天天气怎么样？"], "北京市今天"),
        (["demo"], "21°C"),
        (["forecast", "1,2"], "°C"),
    ):
        result = run(tmp_path / "venv/bin/weather-agent", *arguments, cwd=tmp_path)
        assert (result.returncode, words in result.stdout) == (0, True), result.stderr
