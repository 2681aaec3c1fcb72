"""Feed a UI from `astream_events`. The events are those of stream.py.

uv run examples/stream_events.py "Will it rain in Seattle tomorrow?"
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from typing import Any

from graphs import build_graph


async def ui_events(question: str) -> AsyncIterator[dict[str, Any]]:
    async for event in build_graph().astream_events({"messages": [("user", question)]}):
        data = event["data"]
        match event["event"], event["name"]:
            case "on_chat_model_stream", _ if data["chunk"].text:
                yield {"event": "token", "id": data["chunk"].id, "text": data["chunk"].text}
            case "on_tool_start", name:
                yield {"event": "tool_start", "name": name, "args": data["input"]}
            # The node's output, not the tool's: it also covers calls that failed, and has secrets hidden.
            case "on_chain_end", "tools":
                for result in data["output"]["messages"]:
                    yield {"event": "tool_result", "name": result.name, "artifact": result.artifact}
            case "on_chain_end", "model" if not (reply := data["output"]["messages"][-1]).tool_calls:
                yield {"event": "end", "text": reply.text, "error": reply.response_metadata.get("error")}


async def main() -> None:
    async for event in ui_events(" ".join(sys.argv[1:]) or "北京今天天气怎么样？"):
        print(json.dumps(event, ensure_ascii=False), flush=True)


asyncio.run(main())
