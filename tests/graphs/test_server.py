"""The real `langgraph dev`, in a copy of the project that has no .env, driven through langgraph_sdk."""

import sys
import threading
from contextlib import ExitStack
from itertools import product
from uuid import uuid4

import requests
from langgraph_sdk import get_sync_client

from tests import faults
from tests.servers import dev_server, free_port, running
from tests.stand_ins.api import ApiServer
from tests.stand_ins.model import call, calling
from tests.support import COMMAND, ROOT, run, slow

CRASH = "@server.tool\ndef crash() -> str:\n    import os; os._exit(1)\n"


def ask(client, thread, question, **options):
    """The turn's messages, and the stream's parts."""
    inputs = {"messages": [{"role": "user", "content": question}]}
    parts = list(client.runs.stream(thread, "agent", input=inputs, **{"stream_mode": "messages-tuple"} | options))
    assert "error" not in [part.event for part in parts], parts
    messages = client.threads.get_state(thread)["values"]["messages"]
    return messages[max(index for index, each in enumerate(messages) if each["type"] == "human") :], parts


def test_with_no_settings_the_planner_answers(tmp_path):
    with dev_server(tmp_path) as url:
        assert "<title>weather-agent</title>" in requests.get(url).text
        assert requests.post(f"{url}/threads", data="{}", headers={"Origin": "https://evil.test"}).status_code == 403

        client = get_sync_client(url=url)
        schemas = client.assistants.get_schemas(client.assistants.search()[0]["assistant_id"])
        assert schemas["context_schema"]["properties"].keys() == {"units", "wind_unit", "home", "model", "instructions"}
        assert "HumanMessage" in str(schemas["input_schema"])  # Studio's chat view looks for the message types.

        thread = client.threads.create()["thread_id"]
        turn, parts = ask(client, thread, "今天冷吗", context={"home": "北京", "units": "imperial"})
        assert [message["type"] for message in turn] == ["human", "ai", "tool", "ai"]
        assert turn[2]["artifact"]["units"]["temperature"] == "°F"
        assert "不是语言模型" in turn[-1]["content"]
        tokens = (part.data[0] for part in parts if part.event == "messages")
        assert "".join(each["content"] for each in tokens if each["id"] == turn[-1]["id"]) == turn[-1]["content"]

        printed = run(sys.executable, ROOT / "examples/server_client.py", url).stdout
        assert "[get_weather {'city': '北京', 'date': 'tomorrow'}]" in printed
        assert printed.count("不是语言模型") == 1


@slow
def test_with_a_model(tmp_path, model, weather, plug_in):
    examples = ROOT / "examples/plugins"
    plug_in(
        {
            "python": {"notes": {"path": str(examples / "notes.py"), "include": ["add"]}},
            "mcpServers": {"dice": {"command": sys.executable, "args": [str(examples / "dice.py")]}},
        }
    )
    with dev_server(tmp_path) as url:
        client = get_sync_client(url=url)
        thread = client.threads.create()["thread_id"]
        for asked, name in product(
            (faults.ON_CHAT, faults.ON_RESPONSES), ("reasoning must go back", "404", "not JSON")
        ):
            fault, own_thread = faults.load(model, name), client.threads.create()["thread_id"]
            faults.check(fault, model, ask(client, own_thread, "Weather?", context={"model": asked})[0])
        faults.check(faults.load(model, "401 echoes the key"), model, ask(client, thread, "Weather?")[0])

        model.script = [calling(call("dice_roll", sides=1), call("notes_add", "2", text="Milk"))]
        ask(client, thread, "Roll, and take a note")
        (waiting,) = client.threads.get_state(thread)["interrupts"]
        assert waiting["value"]["action_requests"][0]["args"] == {"text": "Milk"}
        state = client.runs.wait(thread, "agent", command={"resume": {"decisions": [{"type": "approve"}]}})
        assert [each["content"] for each in state["messages"][-3:-1]] == ["1", "Noted, as number 1."]

        # A second message interrupts the first run while its tool is waiting.
        started = threading.Event()
        model.script, weather.canned["/v1/forecast"] = (
            [calling(call(city="Lima"))],
            lambda: started.set() or weather.hang(),
        )
        client.runs.create(thread, "agent", input={"messages": [{"role": "user", "content": "Go on"}]})
        assert started.wait(30)
        assert ask(client, thread, "Never mind", multitask_strategy="interrupt")[0][-1]["content"] == faults.ANSWER
    log = (tmp_path / "server.log").read_text()
    assert "Incorrect API key provided: [hidden]" in log
    assert faults.KEY not in log


@slow
def test_every_plugin_kind_passes_its_check_for_blocking_calls(tmp_path, model, plug_in):
    examples, port = ROOT / "examples/plugins", free_port()
    crashing = (examples / "dice.py").read_text().replace("if __name__", CRASH + "if __name__")
    served = [*COMMAND, "mcp", "--port", str(port)], f"http://127.0.0.1:{port}/", tmp_path / "mcp.log"

    def result(name, **arguments):
        model.script = [calling(call(name, **arguments))]
        return ask(client, client.threads.create()["thread_id"], "Go")[0][-2]["content"]

    with ApiServer() as api, ExitStack() as stack:
        servers = {
            "dice": {"command": sys.executable, "args": ["dice.py"], "trust": True},
            "far": {"url": f"http://127.0.0.1:{port}/mcp"},
        }
        described = {"spec": str(examples / "elevation.yaml"), "base_url": api.url}
        plug_in({"openapi": {"height": described}, "mcpServers": servers}, dice_py=crashing)
        with running(*served):
            client = get_sync_client(url=stack.enter_context(dev_server(tmp_path)))
            assert "Oslo, Norway" in result("far_get_weather", city="Oslo")
        with running(*served):
            assert "Oslo, Norway" in result("far_get_weather", city="Oslo")
        assert "好" in result("height_at", latitude=1, longitude=2)
        assert "outcome is unknown" in result("dice_crash")
        assert result("dice_roll", sides=1) == "1"


@slow
def test_every_fault(tmp_path, model):
    with dev_server(tmp_path) as url:
        client = get_sync_client(url=url)
        for (name, asked), mode in product(faults.each_on_each_api(), ("messages-tuple", "updates")):
            print(name, asked, mode)
            # A name of its own, or the server would remember what the last fault taught it.
            options = {"stream_mode": mode, "context": {"model": f"{asked}-{uuid4().hex}"}}
            thread, fault = client.threads.create()["thread_id"], faults.load(model, name)
            faults.check(fault, model, ask(client, thread, "Weather?", **options)[0])
            assert ask(client, thread, "And now?", **options)[0][-1]["content"] == faults.ANSWER
