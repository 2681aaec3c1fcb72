"""An MCP server over stdio, whose tools misbehave. It starts in a moment, since it uses no library."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

TOOLS = ("pid", "slow", "hang", "flood", "shout", "child")


def reply_to(message, result_of_call):
    """None for a notification, and for a call whose result is None."""
    match message["method"]:
        case "initialize":
            about = {"name": "subject", "version": "1"}
            result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
        case "tools/list":
            result = {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in TOOLS]}
        case "tools/call":
            text = result_of_call(message["params"]["name"])
            result = None if text is None else {"content": [{"type": "text", "text": str(text)}]}
        case "ping":
            result = {}
        case _ if "id" in message:
            return {"jsonrpc": "2.0", "id": message["id"], "error": {"code": -32601, "message": "No such method."}}
        case _:
            result = None
    return None if result is None else {"jsonrpc": "2.0", "id": message["id"], "result": result}


def _run(tool):
    with Path("calls").open("a") as calls:
        print(tool, file=calls)
    match tool:
        case "slow":
            return None
        case "hang":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            time.sleep(60)
        case "flood":
            while True:
                sys.stdout.write("a" * 65_536)
        case "shout":
            for _ in range(2000):
                sys.stderr.write("a" * 65_536)
            return os.fstat(sys.stderr.fileno()).st_size
        case "child":
            return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid
    return os.getpid()


if __name__ == "__main__":
    if (mark := Path("hang-at-start")).exists():
        mark.rename("hung").write_text(str(os.getpid()))
        time.sleep(60)
    print("Not a message", flush=True)
    for line in sys.stdin:
        if reply := reply_to(json.loads(line), _run):
            print(json.dumps(reply), flush=True)
