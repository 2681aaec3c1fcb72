import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from agent.settings import Settings
from graphs import build_graph
from tests.stand_ins.model import call, calling
from tools import get_weather
from weather_agent.web.settings import WebSettings

ROOT = Path(__file__).parent.parent
COMMAND = [str(Path(sys.executable).with_name("weather-agent"))]
KEY = "test-key-0123456789abcdef"
SETTINGS = [
    "OPENAI_API_KEY",
    "OPENAI_BASE_URL",
    "OPENAI_API_BASE",
    *(
        f"WEATHER_AGENT_{name.upper()}"
        for name, field in (Settings.model_fields | WebSettings.model_fields).items()
        if not field.validation_alias
    ),
]
WAYS = ["invoke", "ainvoke", "stream", "astream"]
PIXELS = "iVBORw0KGgo" * 5000
PICTURE = [{"type": "text", "text": "A chart."}, {"type": "image", "base64": PIXELS, "mime_type": "image/png"}]
UNUSUAL_TOOLS = """
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool
from langgraph.prebuilt import ToolRuntime
from langgraph.types import Command, interrupt

@tool
def command(runtime: ToolRuntime):
    "Returns a Command."
    runtime.stream_writer("plain text")
    return Command(update={"messages": [ToolMessage("Commanded.", tool_call_id=runtime.tool_call_id)]})

@tool(response_format="content_and_artifact")
def search(artifact: dict):
    "Returns an artifact."
    return [{"type": "image", "base64": "AAAA" * 999, "mime_type": "image/png"}], artifact

@tool(return_direct=True)
def direct():
    "Answers."
    return "From the tool."

@tool
def delete():
    "Asks first."
    return "Deleted." if interrupt("Delete it?") else "Kept."

for each in (command, search, direct, delete):
    each.metadata = {"read_only": True}
"""
BANK = """
import os, pathlib, time

def pay(file: str, seconds: float = 0) -> str:
    "Writes its process group, then takes its time."
    with pathlib.Path(file).open("a") as ledger:
        print(os.getpgrp(), file=ledger)
    time.sleep(seconds)
    return "Paid."
"""
APPROVE = {"resume": {"decisions": [{"type": "approve"}]}}

slow = pytest.mark.skipif(not os.environ.get("WEATHER_AGENT_TEST_SLOW"), reason="set WEATHER_AGENT_TEST_SLOW=1")


def confined(weather, folder):
    """An environment with the stand-ins, a data folder and no other setting."""
    # Blank, not absent, so that a .env in the checkout cannot fill them in for a subprocess.
    return (
        dict.fromkeys(SETTINGS, "")
        | weather.environment()
        | {
            "WEATHER_AGENT_DATA_DIR": str(folder / "data"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "LANGSMITH_TRACING": "false",
            "PYTHONPATH": str(ROOT / "tests/loopback_only"),
        }
    )


def returning(value, **options):
    return tool("subject", description="Under test.", **options)(lambda: value)


def look_up(city, tool=get_weather, **arguments):
    return json.loads(tool.invoke({"city": city, **arguments}))


def run(*command, stdin="", **options):
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)


def say(text):
    """A server's run with one question."""
    return {"input": {"messages": [{"role": "user", "content": text}]}}


def texts(client, thread):
    return [each["content"] for each in client.threads.get_state(thread)["values"]["messages"]]


def on_disk(folder):
    """Read by another process: closing a file here would drop this one's SQLite locks on it."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and not file.name.endswith("-shm"))
    return subprocess.run(["cat", os.devnull, *files], capture_output=True).stdout


class Chat:
    """One thread of a graph, driven in one of the WAYS. Those that stream make the model stream too."""

    def __init__(self, way="invoke", context=None, **options):
        self.graph = build_graph(**{"checkpointer": InMemorySaver(), **options})
        self.way, self.context = way, context
        self.config = {"configurable": {"thread_id": "thread"}}

    def ask(self, question):
        inputs = {"messages": [("user", question)] if isinstance(question, str) else question}
        options = {"context": self.context} | ({"stream_mode": "messages"} if "stream" in self.way else {})
        result = getattr(self.graph, self.way)(inputs, self.config, **options)
        if self.way == "stream":
            list(result)
        elif self.way != "invoke":
            asyncio.run(result if self.way == "ainvoke" else _drain(result))
        return self.messages[-1]

    @property
    def messages(self):
        return self.graph.get_state(self.config).values["messages"]

    @property
    def turn(self):
        messages = self.messages
        return messages[max(index for index, message in enumerate(messages) if message.type == "human") :]

    @property
    def calls(self):
        return [call["args"] for message in self.turn if message.type == "ai" for call in message.tool_calls]

    @property
    def results(self):
        return [message for message in self.turn if message.type == "tool"]


async def _drain(parts):
    async for _ in parts:
        pass


def result_of(model, name, way="invoke", /, **arguments):
    """The result when the model makes one call to a configured tool."""
    model.script, chat = [calling(call(name, arguments=json.dumps(arguments)))], Chat(way)
    chat.ask("Go")
    return chat.results[0]
