"""The answers here are synthetic. test_recordings.py has real ones."""

import pytest

from tests.support import look_up
from tools.places.qualifiers import Split
from tools.weather.services.geocoding import parse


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


def test_a_mountain_outweighs_a_hamlet_and_keeps_its_height():
    results = [
        hit("Quill", "Texas", latitude=31.5, feature_code="PPL", population=600, elevation=90.0),
        hit("Quill", "Alaska", feature_code="MT", elevation=2400.0),
    ]
    assert [(place.latitude, place.elevation) for place in parse({"results": results}, Split("Quill", []))] == [
        (44.1, 2400)
    ]
    assert parse({"results": results[:1]}, Split("Quill", []))[0].elevation is None


def test_a_national_park_is_found_by_its_bare_name(weather):
    park = hit("Quillby National Park", "Utah", latitude=38.2, feature_code="PRK")
    weather.canned["/v1/search"]["results"].append(park)
    assert look_up("Quillby")["place"] == "Quillby National Park, Utah, United States"


@pytest.fixture
def postcodes(weather):
    results = [
        hit("New York", "New York", population=8_800_000, postcodes=["10001", "10002"]),
        hit("Troyes", "Grand Est", "France", "FR", 48.3, population=60_000, postcodes=["10001 CEDEX"]),
        hit("Paris", "Île-de-France", "France", "FR", 48.9, population=2_100_000, postcodes=["75001"]),
        hit("Addison", "Texas", latitude=33.0, population=15_000, postcodes=["75001"]),
        hit("Alba", "Texas", latitude=32.8, population=9_000, postcodes=["75410"]),
        hit("Baume", "Jura", "France", "FR", 46.7, population=8_000, postcodes=["75410"]),
        hit("London", "England", "United Kingdom", "GB", 51.5, postcodes=["SW1A"]),
        hit("Toronto", "Ontario", "Canada", "CA", 43.7, postcodes=["M5V 3L9"]),
    ]
    weather.canned["/v1/search"] = {"results": results}


@pytest.mark.parametrize(
    ("query", "town"),
    [
        ("10001", "New York"),
        ("10001-2345", "New York"),
        ("75001, France", "Paris"),
        ("75001 TX", "Addison"),
        ("sw1a1aa", "London"),
        ("m5v 3l9", "Toronto"),
    ],
)
def test_a_postcode_finds_the_town_that_has_it(postcodes, query, town):
    assert look_up(query)["place"].startswith(f"{town}, ")


@pytest.mark.parametrize("query", ["1000", "100010", "10001, France", "SW1B 1AA"])
def test_a_postcode_that_is_only_similar_is_unknown(postcodes, query):
    assert look_up(query)["error"] == "unknown_place"


def test_a_postcode_of_two_countries_gives_candidates(postcodes):
    assert look_up("75410")["candidates"] == ["Alba, Texas, United States", "Baume, Jura, France"]
