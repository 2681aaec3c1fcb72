"""The answers here are synthetic. test_recordings.py has real ones."""

import pytest

from tests.support import look_up


def hit(name, admin1, country="United States", code="US", latitude=44.1, **more):
    point = {"latitude": latitude, "longitude": -100.2, "timezone": "America/Chicago"}
    return {"name": name, "admin1": admin1, "country": country, "country_code": code, **point, **more}


@pytest.fixture(autouse=True)
def hamlets(weather):
    results = [
        hit("Quillby", "Texas", latitude=31.5),
        hit("Quillby", "Maine", admin2="Knox County"),
        hit("Quillby Junction", "Ohio", latitude=40.1, population=90_000),
        hit("星落村", "浙江", "中国", "CN"),
    ]
    weather.canned["/v1/search"] = {"results": results}


def test_it_is_asked_only_on_a_miss(weather):
    look_up("Paris")
    look_up("95.0,200.0")
    assert weather.sent_to("/v1/search") == []


@pytest.mark.parametrize("query", ["Quillby, ME", "quillby maine", "Quillby，Maine, USA", "Quillby, Knox County"])
def test_qualifiers_filter_the_hits(query):
    assert look_up(query)["place"] == "Quillby, Maine, United States"


@pytest.mark.parametrize("query", ["Quillby, Ohio", "Quillby, Narnia", "Quillby France", "Quill", "江苏星落村"])
def test_neither_a_qualifier_nor_the_end_of_a_name_is_dropped(query):
    assert look_up(query)["error"] == "unknown_place"


def test_a_tie_gives_candidates():
    assert look_up("Quillby")["candidates"] == ["Quillby, Texas, United States", "Quillby, Maine, United States"]


def test_chinese_is_searched_in_chinese(weather):
    assert look_up("浙江省星落村")["place"] == "星落村, 浙江, 中国"
    assert weather.sent_to("/v1/search")[-1].query == {"name": "星落村", "count": "100", "language": "zh"}


def test_a_name_stays_text_in_the_query(weather):
    look_up("a&count=1#b")
    assert weather.requests[0].query["name"] == "a&count=1#b"
