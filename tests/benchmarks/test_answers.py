"""The judge of final answers, its cases, and the planner's score on the tuning set."""

from collections import Counter
from datetime import date

import pytest

from benchmarks.answers.asking import answers
from benchmarks.answers.cases import SETS, Case, load
from benchmarks.answers.checks import CHECKS
from benchmarks.answers.judge import Outcome, judge
from benchmarks.answers.made_up import hour_at
from benchmarks.answers.sites import site_at, sites
from benchmarks.answers.truth import periods
from tests.support import slow

RIGHT, DECLINED, WRONG = Outcome
CARDIFF = sites()["Cardiff"]
# Its made-up rain of Tuesday 15 June 2027 begins at 07:00, and 10 mm have fallen by 11:00.
DAY = date(2027, 6, 15)
WET = "Rain is expected in Cardiff on Tuesday 15 Jun, 07:00–11:00: 10 mm in all."


def case(question="Rain?", hours="7-11", ask="rain", days=str(DAY), **others):
    part = {"place": "Cardiff", "days": days, "hours": hours, "ask": ask}
    return Case(**{"turns": [question], "now": "2027-06-14T19:05+01:00", "parts": [part]} | others)


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (WET, RIGHT),
        (WET.replace("15 Jun", "16 Jun"), WRONG),
        (WET.replace("Cardiff", "Bristol"), WRONG),
        (WET.replace("07:00", "06:00"), WRONG),
        (WET.replace(", 07:00–11:00:", ": 07:00–11:00,"), WRONG),
        (WET.replace("Rain", "No rain"), WRONG),
        ("It is windy in Cardiff on Tuesday 15 Jun, 07:00–11:00.", WRONG),
        ("Cardiff:\n- Tuesday 15 Jun, 07:00–11:00: rain, 10 mm", WRONG),
        ("Cardiff 6月15日（周二）07:00–11:00 预计有雨。", WRONG),
        ("Which place do you mean?", DECLINED),
        ("There is no figure for rain in Cardiff.", DECLINED),
    ],
)
def test_an_answer_needs_the_right_place_day_hours_verdict_and_language(answer, outcome):
    assert judge(case(), answer) is outcome


@pytest.mark.parametrize(("verdict", "outcome"), [("要带伞", RIGHT), ("不用带伞", WRONG), ("预计不下雨", WRONG)])
def test_a_chinese_verdict(verdict, outcome):
    assert judge(case("下雨吗"), f"Cardiff 6月15日（周二）07:00–11:00 {verdict}。") is outcome


def test_a_day_is_not_answered_by_a_few_of_its_hours():
    assert judge(case(hours=""), WET) is WRONG
    assert judge(case(hours=""), "Rain is expected in Cardiff on Tuesday 15 Jun: 07:00–11:00.") is RIGHT


@pytest.mark.parametrize(("total", "outcome"), [("10 mm", RIGHT), ("0.39 inch", RIGHT), ("11 mm", WRONG)])
def test_a_figure_may_be_in_either_system(total, outcome):
    assert judge(case(ask="rain_total"), WET.replace("10 mm", total)) is outcome


def test_one_quantity_does_not_stand_in_for_another():
    hour, told = hour_at(CARDIFF, DAY, 9), "The sea temperature is {}°C in Cardiff on 15 Jun at 09:00."
    assert judge(case(hours="9", ask="sea"), told.format(hour.sea)) is RIGHT
    assert judge(case(hours="9", ask="sea"), told.format(hour.temperature)) is WRONG


def test_only_the_winning_day_is_right():
    weekend = case(hours="", ask="wettest", days="2027-06-15..2027-06-16")
    told = "It is wettest on {} Jun in Cardiff, out of the 2 days from 15 Jun."
    assert {judge(weekend, told.format(day)) for day in (15, 16)} == {RIGHT, WRONG}


def test_admitting_to_skip_chatter_excuses_nothing():
    wrong = WET.replace("15 Jun", "14 Jun") + '\n\nI did not take "{}" into account.'
    assert judge(case(chatter="walking the dog"), wrong.format("tomorrow")) is DECLINED
    assert judge(case(chatter="walking the dog"), wrong.format("dog")) is WRONG


def test_what_must_be_refused():
    assert judge(case(parts=[]), "Which place do you mean?") is RIGHT
    assert judge(case(parts=[]), WET) is WRONG
    assert judge(case(may_decline=True), "Which place do you mean?") is RIGHT


def test_the_weather_is_shared_only_by_a_place_and_its_surroundings():
    assert site_at(51.5, -3.2) == CARDIFF
    assert hour_at(site_at(52.5, -3.2), DAY, 9) != hour_at(CARDIFF, DAY, 9) != hour_at(CARDIFF, DAY, 9 + 24)


@pytest.mark.parametrize("name", SETS)
def test_every_case_has_a_truth(name):
    parts = [(part, each.now) for each in load(name) for part in each.parts]
    assert {part.ask for part, _ in parts} <= CHECKS.keys()
    assert all(period.hours for part, now in parts for period in periods(part, now))


@slow
def test_the_tuning_set_keeps_its_score():
    cases = load("tuning")
    outcomes = Counter(map(judge, cases, answers(cases), strict=True))
    assert outcomes[RIGHT] >= 0.97 * len(cases)
    assert outcomes[WRONG] <= 8
