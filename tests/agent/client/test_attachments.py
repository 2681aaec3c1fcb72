import json

import pytest

from tests.stand_ins.model import call, calling, refusal
from tests.support import PICTURE, PIXELS, Chat, returning
from tools import get_weather


@pytest.mark.parametrize("way", ["invoke", "astream"])
def test_on_chat_completions_an_image_follows_its_result(model, way):
    model.script = [calling(call("subject", "1"), call(id="2", city="Oslo"))]
    chat = Chat(way, tools=[returning(PICTURE), get_weather])
    chat.ask("Go")
    assert chat.results[0].content == PICTURE
    *_, result, _, _, shown = model.bodies[-1]["messages"]
    assert (result["content"].startswith("A chart."), shown["role"]) == (True, "user")
    assert shown["content"][1] == {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PIXELS}"}}
    chat.ask("And the axis?")
    assert str(model.bodies[-1]).count(PIXELS) == 1


def test_on_the_responses_api_an_image_is_in_its_result(model):
    model.script = [calling(call("subject"))]
    Chat(tools=[returning(PICTURE)], context={"model": "gpt-6-astra"}).ask("Go")
    text, image = model.bodies[-1]["input"][-1]["output"]
    assert (text["text"], image["type"], image["image_url"].endswith(PIXELS)) == ("A chart.", "input_image", True)


def test_a_model_that_cannot_see_is_told_that_an_image_is_left_out(model):
    model.rule = lambda body: PIXELS in str(body) and refusal(400, "unknown variant `image_url`, expected `text`")
    model.script, chat = [calling(call("subject"))], Chat(tools=[returning(PICTURE)])
    assert [chat.ask(question).text for question in ("Go", "Next")] == ["All right."] * 2
    assert (model.bodies[2]["messages"][-1]["content"], len(model.bodies)) == ("A chart.\n[image, left out]", 4)


def test_data_that_only_looks_like_blocks_is_json(model):
    listing = [{"type": "file", "name": "北京.txt", "url": "https://example.com/1"}]
    model.script = [calling(call("subject"))]
    Chat(tools=[returning(listing)]).ask("Go")
    assert json.loads(model.bodies[-1]["messages"][-1]["content"]) == listing


def test_another_server_gets_an_image_in_its_result_until_it_refuses(model):
    chat = Chat(tools=[returning(PICTURE)], context={"model": "local"})
    model.script = [calling(call("subject")), "Seen.", calling(call("subject"))]
    chat.ask("Go")
    assert model.bodies[-1]["messages"][-1]["content"][1]["type"] == "image_url"
    model.rule = lambda body: (
        PIXELS in str([each for each in body["messages"] if each["role"] == "tool"]) and refusal(400)
    )
    assert chat.ask("Again").text == "All right."
    assert (model.bodies[-1]["messages"][-1]["role"], PIXELS in str(model.bodies[-1])) == ("user", True)


def test_images_that_overflow_a_window_are_left_out(model, monkeypatch):
    monkeypatch.setenv("WEATHER_AGENT_MODEL_OPTIONS", '{"context_window": 2000}')
    model.script = [calling(call("subject"))]
    assert Chat(tools=[returning(PICTURE * 5)]).ask("Go").text == "All right."
    assert model.bodies[-1]["messages"][-1]["content"].endswith("[image, left out]")
