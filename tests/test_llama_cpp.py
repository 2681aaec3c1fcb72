"""The loop against a server that we did not write. This tests the protocol: so small a model embroiders."""

import json
from pathlib import Path

from tests.servers import free_port, running
from tests.support import Chat


def test_the_loop_completes(monkeypatch, tmp_path, weather, installed):
    port, log = free_port(), tmp_path / "llama.log"
    command = [
        installed("llama/bin/llama-server"),
        "--model",
        installed("smollm2.gguf"),
        "--offline",
        "--port",
        str(port),
    ]
    command += ["--jinja", "--chat-template-file", str(Path(__file__).parent / "fixtures/smollm2.jinja")]
    command += ["--ctx-size", "4096", "--parallel", "1", "--threads", "1", "--temp", "0", "--predict", "48"]
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    with running(command, f"http://127.0.0.1:{port}/health", log):
        for way, city in (("invoke", "Tokyo"), ("astream", "Madrid")):
            chat = Chat(way)
            reply = chat.ask(f"What is the weather in {city}?")
            assert [message.type for message in chat.messages] == ["human", "ai", "tool", "ai"]
            assert chat.calls == [{"city": city}]
            assert json.loads(chat.results[0].text)["place"].startswith(city)
            assert reply.text.strip() and "error" not in reply.response_metadata
            assert reply.usage_metadata["output_tokens"] > 0
    assert len(weather.sent_to("/v1/forecast")) == 2
