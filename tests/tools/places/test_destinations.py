import pytest

from scripts.gazetteer.tables import forms, rows
from tools.places import resolve
from tools.places.postcodes import POSTCODE
from tools.places.spelling import nearest_name


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("heathrow", "London Heathrow Airport"),
        ("EGLL", "London Heathrow Airport"),
        ("JFK airport", "John F. Kennedy Airport"),
        ("sfo", "San Francisco Airport"),
        ("lax", "Los Angeles Airport"),
        ("ORD", "Chicago O'Hare Airport"),
        ("SEA", "Seattle-Tacoma Airport"),
        ("Narita, Tokyo", "Tokyo Narita Airport"),
        ("Arusha Airport", "Arusha Airport"),
        ("虹桥", "Shanghai Hongqiao Airport"),
        ("北京首都国际机场", "Beijing Capital Airport"),
        ("徐州机场", "Xuzhou Guanyin Airport"),
        ("GOA", "Panjim"),
        ("RIO", "Rio de Janeiro"),
        ("ELY", "Ely"),
        ("the eiffel tower", "Eiffel Tower"),
        ("Westlake, OH", "Westlake"),
        ("西湖", "West Lake"),
        ("南昌西湖", "Xihu"),
        ("黄山", "Huangshan"),
        ("黄山山顶", "Mount Huangshan"),
        ("平遥古城", "Pingyao"),
        ("魔都", "Shanghai"),
    ],
)
def test_what_travellers_call_a_place_finds_it(query, name):
    assert [place.name for place in resolve(query)] == [name]


@pytest.mark.parametrize("query", ["the", "THE", "sun", "sea", "ase", "Heathrow, Japan"])
def test_a_word_is_not_taken_for_an_airport(query):
    assert resolve(query) == []


@pytest.mark.parametrize(
    ("query", "countries"),
    [
        ("cornwall", ["GB"]),
        ("Cornwall, Ontario", ["CA"]),
        ("soho london", ["GB"]),
        ("york", ["GB"]),
        ("Keswick", ["GB"]),
        ("Ontario, CA", ["CA", "US"]),
        ("Salem, IN", ["IN", "US"]),
        ("London, CA", ["CA"]),
        ("Paris, FR", ["FR"]),
    ],
)
def test_only_a_real_rival_makes_a_tie(query, countries):
    assert [place.country_code for place in resolve(query)] == countries


def test_a_town_is_not_taken_for_a_sight_that_is_spaced_differently():
    assert {place.country_code for place in resolve("Westlake")} == {"US"}
    assert [place.country_code for place in resolve("West Lake")] == ["CN"]


def test_a_region_stands_for_its_town():
    (place,) = resolve("Lake District")
    assert (place.name, place.stands_for.en) == ("Ambleside", "Lake District")


@pytest.mark.parametrize(("query", "elevation"), [("泰山", 1533), ("zermatt", 1610), ("Denver", None), ("DEN", None)])
def test_elevation_is_given_only_where_it_matters(query, elevation):
    assert resolve(query)[0].elevation == elevation


@pytest.mark.parametrize("table", ["sights.csv", "airports.csv"])
def test_every_listed_place_is_found_again_by_its_label(table):
    for row in rows(table):
        name = forms(row["english"])[0].removeprefix("!")
        places = [place for place in resolve(name) if place.name == name]
        assert places, name
        for label in (places[0].label("en"), places[0].label("zh")):
            assert [place.latitude for place in resolve(label)] == [places[0].latitude], label


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("londn", "London"),
        ("san fransisco", "San Francisco"),
        ("chicgo", "Chicago"),
        ("Pheonix", "Phoenix"),
        ("edinburg", None),
        ("parish", None),
        ("xyzzyville", None),
        ("北京天汽", None),
    ],
)
def test_a_slip_in_a_well_known_name_is_corrected(text, name):
    assert nearest_name(text) == name


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("weather 10001.", ["10001"]),
        ("100080天气", ["100080"]),
        ("sw1a 1aa or M5V 3L9", ["sw1a 1aa", "M5V 3L9"]),
        ("at 5pm on 2027-01-05 at 39.90751,116.39723", []),
    ],
)
def test_postcodes_are_spotted_in_a_sentence(text, found):
    assert POSTCODE.findall(text) == found
