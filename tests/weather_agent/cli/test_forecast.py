import io
import json

import pytest
from rich.cells import cell_len

from tests.stand_ins.server import Response
from weather_agent.cli import terminal

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(("city", "mark"), [("北京", "级"), ("Beijing", "%")])
def test_the_columns_line_up(cli, weather, city, mark):
    codes = [0, 1, 95, 56, 82, 75, 45]
    weather.stamps = lambda stamp: {"weather_code": codes[stamp.day % 7], "precipitation": stamp.day % 3 * 0.7}
    lines = cli("forecast", city).out.splitlines()
    rows = [line for line in lines if "━" in line]
    assert len(rows) == 7
    assert len({cell_len(row[: row.rindex(mark)]) for row in rows}) == 1
    assert max(map(cell_len, lines)) <= 80
    assert "https://open-meteo.com" in lines[-1]
    assert any("█" in line for line in lines)


def test_options(cli):
    report = json.loads(cli("forecast", "-33.87,151.21", "--date", "tomorrow", "--days", "2", "--json").out)
    assert [day["date"] for day in report["days"]] == ["2027-01-07", "2027-01-08"]
    assert "纽约" in cli("forecast", "New", "York", "--lang", "zh").out
    assert "°F" in cli("forecast", "Boston", "--units", "imperial").out


def test_missing_figures_are_not_drawn_as_zero(cli, weather):
    weather.canned["/v1/forecast"] = Response(status=400)
    out = cli("forecast", "Oslo").out
    assert "MET Norway" in out
    assert all("%" not in line and "–" in line for line in out.splitlines() if "━" in line)


@pytest.mark.parametrize(("city", "words"), [("朝阳", "朝阳区, 北京市"), ("Xyzzyville", "No such place")])
def test_a_place_that_is_not_one(cli, city, words):
    result = cli("forecast", city)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert words in result.err


def test_a_terminal_without_unicode_gets_ascii_drawing(cli, monkeypatch):
    screen = io.TextIOWrapper(io.BytesIO(), "latin-1", write_through=True)
    monkeypatch.setattr(terminal.out, "_file", screen)
    assert cli("forecast", "Oslo").status == 0
    assert all(part in screen.buffer.getvalue() for part in (b"====", b"##", b"partly cloudy"))
