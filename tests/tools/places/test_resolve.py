import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy import place_outcome, read_cases
from benchmarks.china import chinese_units
from tools.places import gazetteer, resolve
from tools.places.folding import fold
from tools.places.ranking import choices


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ("北京", "Beijing, China"),
        ("北京市区", "Beijing, China"),
        ("新乡", "Xinxiang, Henan, China"),
        ("黔东南州", "Qiandongnan, Guizhou, China"),
        ("湖南省岳阳市临湘市", "Linxiang, Yueyang, Hunan, China"),
        ("吉林吉林", "Jilin City, Jilin, China"),
        ("长沙县", "Changsha County, Changsha, Hunan, China"),
        ("蓟县", "Jizhou, Tianjin, China"),
        ("Chaoyang District, Beijing", "Chaoyang, Beijing, China"),
        ("Lu'an", "Lu'an, Anhui, China"),
        ("Jinan", "Jinan, Shandong, China"),
        ("Jianshi", "Jianshi, Enshi, Hubei, China"),
        ("Ji'an Shi", "Ji'an, Jiangxi, China"),
        ("Yiwu", "Yiwu, Jinhua, Zhejiang, China"),
        ("lvliang", "Lüliang, Shanxi, China"),
        ("廈門", "Xiamen, Fujian, China"),
        ("中国台北", "Taipei, Taiwan"),
        ("美国加州洛杉矶", "Los Angeles, California, United States"),
        ("横浜", "Yokohama, Kanagawa, Japan"),
        ("Las Vegas NV", "Las Vegas, Nevada, United States"),
        ("saint louis, mo", "St. Louis, Missouri, United States"),
        ("Vancouver WA", "Vancouver, Washington, United States"),
        ("Sydney NSW", "Sydney, New South Wales, Australia"),
        ("Nairobi Kenya", "Nairobi, Nairobi County, Kenya"),
        ("Barcelona", "Barcelona, Catalonia, Spain"),
        (" “Tromso” ", "Tromsø, Troms, Norway"),
        ("ＬＯＮＤＯＮ，ＵＫ", "London, England, United Kingdom"),
    ],
)
def test_a_name_finds_its_one_place(query, label):
    assert [place.label("en") for place in resolve(query)] == [label]


@pytest.mark.parametrize(
    "query", ["Paris, Japan", "Springfield, Narnia", "南京朝阳区", "深圳香港", "?", "91,0", "x" * 9999]
)
def test_a_qualifier_is_never_dropped_and_nonsense_is_unknown(query):
    assert resolve(query) == []


@pytest.mark.parametrize(
    "query",
    ["通州", "吉林", "泗水", "Georgia", "Cambridge", "Yulin", "Georgetown, Indiana", "Soho", "上海机场", "Ontario, CA"],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_tie_gives_candidates_that_can_each_be_asked_for(query, language):
    candidates = resolve(query)
    assert len(candidates) > 1
    for candidate, choice in zip(candidates, choices(candidates, language), strict=True):
        assert [(place.latitude, place.longitude) for place in resolve(choice)] == [
            (candidate.latitude, candidate.longitude)
        ]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("Jin’an", {"金安区", "晋安区"}),
        ("Longshan", {"龙山区", "龙山县"}),
        ("Huangpu", {"黄浦区", "黄埔区"}),
        ("Yilan", {"依兰县", "宜兰"}),
        ("Fushun County", {"抚顺县", "富顺县"}),
    ],
)
def test_pinyin_that_comparable_places_share_is_a_tie(query, names):
    assert {place.names.zh for place in resolve(query)} == names


@pytest.mark.parametrize("name", ["Jianshi", "Jin'an", "Heshan"])
def test_spelling_tells_pinyin_apart_however_it_is_typed(name):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in name)
    for typed in (f"“{name}”", f"' {name} '", f"{name}?", name.upper(), name.replace("a", "à"), wide):
        assert resolve(typed) == resolve(name), typed


@pytest.mark.parametrize(
    ("area", "capital"), [("广东", "Guangzhou"), ("海南", "Haikou"), ("Florida", "Tallahassee"), ("日本", "Tokyo")]
)
def test_an_area_gets_its_capital(area, capital):
    (place,) = resolve(area)
    assert (place.name, place.is_capital, bool(place.stands_for)) == (capital, True, True)


@pytest.mark.parametrize(
    ("query", "zone"),
    [("乌鲁木齐", "Asia/Shanghai"), ("43.8,87.6", "Asia/Shanghai"), ("37.87° N, 119.54° W", "America/Los_Angeles")],
)
def test_time_zones(query, zone):
    assert resolve(query)[0].timezone == zone


def test_every_chinese_unit_is_found_under_its_area():
    units = chinese_units()
    assert len(units) > 3150
    for row in units:
        query = gazetteer.by_id(row.parent).names.zh + row.names.zh
        assert [place.names.zh for place in resolve(query)] == [row.names.zh], query


def test_the_file_is_within_its_size():
    assert gazetteer.FILE.stat().st_size <= 17_000_000


@given(st.text("abcdeghiuzéüñłø北京臺灣廣", min_size=1), st.sampled_from(["", " ", "'", "“", "。", "\u200b", "\t"]))
def test_folding_ignores_how_a_name_was_typed(name, noise):
    wide = "".join(chr(ord(letter) + 0xFEE0) if letter.isascii() else letter for letter in name)
    forms = (name.upper(), wide, unicodedata.normalize("NFD", name), noise + noise.join(name) + noise, fold(name))
    assert {fold(form) for form in forms} == {fold(name)}


@given(st.text(max_size=40))
def test_any_text_can_be_looked_up(query):
    assert all(abs(place.latitude) <= 90 and place.timezone for place in resolve(query))


def test_accuracy_on_the_shared_places(shared):
    outcomes = [place_outcome(case) for case in read_cases(shared / "questions/places.jsonl")]
    assert outcomes.count("right") >= 0.97 * len(outcomes)
    assert outcomes.count("wrong place") < 0.01 * len(outcomes)
