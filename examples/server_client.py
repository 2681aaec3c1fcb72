"""Talk to `uv run langgraph dev` through the SDK.

uv run examples/server_client.py [http://127.0.0.1:2024]
"""

import sys
from typing import Any

from langgraph_sdk import get_sync_client

client = get_sync_client(url=sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:2024")
thread = client.threads.create()["thread_id"]

for question in ("北京今天天气怎么样？", "那明天呢？"):
    inputs: Any = {"messages": [{"role": "user", "content": question}]}
    for part in client.runs.stream(thread, "agent", input=inputs, stream_mode="updates"):
        if part.event == "updates" and "model" in part.data:
            (reply,) = part.data["model"]["messages"]
            for call in reply["tool_calls"]:
                print(f"[{call['name']} {call['args']}]")
            print(reply["content"])
