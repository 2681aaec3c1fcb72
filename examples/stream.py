"""Feed a UI from `stream`. Prints one JSON event a line, as a server would send them.

    uv run examples/stream.py "北京今天天气怎么样？"

Tokens are provisional. A UI drops its draft when a token has a new `id`, and replaces it with the `end` text.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from graphs import build_graph


def ui_events(question: str) -> Iterator[dict[str, Any]]:
    inputs = {"messages": [("user", question)]}
    for part in build_graph().stream(inputs, stream_mode=["messages", "updates"], version="v2"):
        if part["type"] == "messages":
            chunk, metadata = part["data"]
            if metadata["langgraph_node"] == "model" and chunk.text:
                yield {"event": "token", "id": chunk.id, "text": chunk.text}
        elif part["type"] == "updates" and "tools" in part["data"]:
            for result in part["data"]["tools"]["messages"]:
                yield {"event": "tool_result", "name": result.name, "artifact": result.artifact}
        elif part["type"] == "updates":
            (reply,) = part["data"]["model"]["messages"]
            for call in reply.tool_calls:
                yield {"event": "tool_start", "name": call["name"], "args": call["args"]}
            if not reply.tool_calls:
                yield {"event": "end", "text": reply.text, "error": reply.response_metadata.get("error")}


for event in ui_events(" ".join(sys.argv[1:]) or "北京今天天气怎么样？"):
    print(json.dumps(event, ensure_ascii=False), flush=True)
