"""The `demo` command: the real ChatOpenAI, graph and tool, against two scripted stand-ins on loopback."""

import json
import os
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from zoneinfo import ZoneInfo

from agent.settings import Settings
from tools.runtime.language import Language, Text, language_of
from tools.runtime.settings import ToolSettings
from weather_agent.cli.ask import Options, converse
from weather_agent.cli.terminal import aside

_FOR_LIBRARIES = ("OPENAI_", "LANGSMITH_", "LANGCHAIN_")
_QUESTION = Text("What's the weather in Beijing today?", "北京今天天气怎么样？")
_CITY = Text("Beijing", "北京")
_LABEL = Text(
    "Demo: the weather and the model's replies are made up by stand-ins on this machine. The rest is real.",
    "演示：天气和模型的回复都是本机的替身服务虚构的，其余部分都是真实运行。",
)
_ANSWER = Text(
    "**Made-up demo weather.** {place}: {temperature}°C and {condition} now, {low} to {high}°C today.",
    "**虚构的演示数据。** {place}：现在 {temperature}°C，{condition}，今天 {low}～{high}°C。",
)


def run_demo(language: Language) -> int:
    with ThreadingHTTPServer(("127.0.0.1", 0), _StandIns) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        _stay_on_this_machine()
        root = f"http://127.0.0.1:{server.server_port}"
        addresses: dict[str, Any] = {name: root for name in ToolSettings.model_fields if name.endswith("_url")}
        # Constructed, so that no setting comes from the environment.
        settings = Settings.model_construct(base_url=f"{root}/v1", model="scripted-stand-in", **addresses)
        aside(_LABEL.say(language), "bold yellow")
        try:
            return converse(_QUESTION.say(language), settings, Options(explain=True, save=False, credit=False))
        finally:
            server.shutdown()


def _stay_on_this_machine() -> None:
    """The libraries read these variables themselves, and the user's proxy and tracing must stay out of it."""
    for name in list(os.environ):
        if name.startswith(_FOR_LIBRARIES) or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ["NO_PROXY"] = "*"


class _StandIns(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        now = datetime.now(ZoneInfo("Asia/Shanghai"))
        current = {"time": f"{now:%Y-%m-%dT%H:%M}", "temperature_2m": 21, "relative_humidity_2m": 40, "weather_code": 0}
        daily = {
            "time": [f"{now:%Y-%m-%d}"],
            "temperature_2m_max": [24],
            "temperature_2m_min": [12],
            "weather_code": [1],
        }
        self._send({"utc_offset_seconds": 8 * 3600, "current": current, "daily": daily})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        language, last = language_of(request["messages"][1]["content"]), request["messages"][-1]
        if last["role"] == "tool":
            result = json.loads(last["content"])
            message: dict[str, Any] = {"content": _ANSWER.say(language, **result["days"][0] | result)}
        else:
            function = {
                "name": "get_weather",
                "arguments": json.dumps({"city": _CITY.say(language), "date": "today"}, ensure_ascii=False),
            }
            message = {"content": None, "tool_calls": [{"id": "call_demo", "type": "function", "function": function}]}
        finish = "stop" if message["content"] else "tool_calls"
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
        self._send({"object": "chat.completion", "model": request["model"], "choices": [choice]})

    def _send(self, body: dict[str, Any]) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass
