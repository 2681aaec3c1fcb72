"""What a terminal shows while a turn runs. It is all erased: only the final answer is printed to stay."""

from typing import Any

from langchain_core.messages import AIMessage
from rich.console import Console, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text as Styled

from tools.runtime.language import Language, Text
from tools.runtime.secrets import Secrets
from weather_agent.cli.terminal import err, markdown, out, safe

_THINKING = Text("Thinking…", "思考中…")


class Progress:
    def __init__(self, language: Language, secrets: Secrets) -> None:
        self._thinking, self._secrets = _THINKING.say(language), secrets
        self._spinner = Spinner("dots", Styled(self._thinking), style="cyan")
        self._message_id, self._draft = "", ""
        console: Console = out if out.is_terminal else err
        self._live = Live(console=console, get_renderable=self._view, transient=True, refresh_per_second=15)

    def __enter__(self) -> Progress:
        if self._live.console.is_interactive:
            self._live.start(refresh=True)
        return self

    def __exit__(self, *exception: object) -> None:
        self._draft = ""  # Rich draws it once more at full height, and could not erase what scrolled away.
        self._live.stop()

    def show(self, mode: str, data: Any) -> None:
        if mode == "messages" and isinstance(chunk := data[0], AIMessage) and data[1]["langgraph_node"] == "model":
            # A new id means that the model was asked again, and what it had said is void.
            self._draft = (self._draft if chunk.id == self._message_id else "") + chunk.text
            self._message_id = chunk.id or ""
        elif mode == "updates" and "model" in data and (calls := data["model"]["messages"][-1].tool_calls):
            running = (f"{call['name']}({', '.join(map(str, call['args'].values()))})" for call in calls)
            self._say(", ".join(running))
            self._live.refresh()
        elif mode == "updates" and "tools" in data:
            self._say(self._thinking)

    def _say(self, activity: str) -> None:
        self._draft = ""
        self._spinner.update(text=Styled(safe(self._secrets.hide(activity))[:200]))

    def _view(self) -> RenderableType:
        if not self._draft.strip():
            return self._spinner
        # Only the end of a long draft fits on the screen.
        lines = self._secrets.hide(self._draft).splitlines()
        return markdown("\n".join(lines[-max(1, out.height - 4) :]))
