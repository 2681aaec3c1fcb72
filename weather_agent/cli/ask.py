"""The default command, a question or a chat: running the graph, and printing what came of each turn."""

import asyncio
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from uuid import uuid4

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, Interrupt, StreamMode

from agent import limits
from agent.settings import OPENAI_URL, Settings
from graphs import build_graph
from tools.runtime.language import Text
from tools.weather.wording.credit import credit
from weather_agent.cli.consent import decide
from weather_agent.cli.list_tools import load_tools
from weather_agent.cli.progress import Progress
from weather_agent.cli.startup import importing
from weather_agent.cli.terminal import as_json, aside, err, out, print_answer
from weather_agent.cli.transcript import Transcript
from weather_agent.conversations.opening import open_store
from weather_agent.errors import DEMO_HINT, CommandError, UsageError

_USAGE = Text(
    "{input_tokens} tokens in, {output_tokens} out; model requests: {requests}, tool calls: {calls}; {seconds:.2f} s",
    "输入 {input_tokens} token，输出 {output_tokens}；模型请求 {requests} 次，工具调用 {calls} 次；{seconds:.2f} 秒",
)
_WELCOME = "Ask about the weather, in Chinese or English. Ctrl-C stops; Ctrl-D leaves."
_FAREWELLS = ("exit", "quit", "/exit", "/quit", "退出")


@dataclass(frozen=True)
class Options:
    explain: bool = False
    as_json: bool = False
    usage: bool = False
    thread: str | None = None
    resume: bool = False
    save: bool = True
    credit: bool = True
    yes: bool = False


def converse(question: str | None, settings: Settings, options: Options) -> int:
    """Returns the exit status."""
    if question is None and sys.stdin.isatty():
        with Session(settings, options) as session:
            return _chat(session)
    if question is None:
        try:
            question = sys.stdin.read(limits.QUESTION_CHARACTERS + 2).removeprefix("\ufeff").removesuffix("\n")
        except UnicodeDecodeError:
            raise UsageError("The text on stdin is not UTF-8. Convert it, or give it as an argument.") from None
    if not question.strip():
        raise UsageError('There is no question. Try: weather-agent "Will it rain in Seattle tomorrow?"')
    with Session(settings, options) as session:
        return 1 if session.ask(question).error else 0


def _chat(session: Session) -> int:
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` line editing and history.
    aside(_WELCOME)
    with suppress(EOFError, KeyboardInterrupt):
        while (question := input("\n> ").strip()).lower() not in _FAREWELLS:
            try:
                if question:
                    session.ask(question)
            except KeyboardInterrupt:
                aside("Stopped.")
            except CommandError as error:
                aside(str(error), "red")
    err.print()
    return 0


class Session:
    """One conversation. It runs the graph async, because only then does Ctrl-C stop a request at once."""

    def __init__(self, settings: Settings, options: Options) -> None:
        self._options = options
        self._endpoint = (settings.base_url or OPENAI_URL) if settings.has_endpoint else None
        self._secrets = settings.secrets()
        if self._secrets.hide(options.thread) != options.thread:
            raise UsageError("--thread holds a secret, which would be saved. Choose another id.")
        self._store = open_store(settings.data_dir, self._secrets, aside) if options.save else None
        self._thread = options.thread or self._last_thread() or uuid4().hex[:8]
        if settings.has_endpoint:
            with importing():
                import_module("agent.client.openai.endpoint")
        started = time.perf_counter()
        self._graph = build_graph(tools=load_tools(settings)[0], checkpointer=self._saver(), settings=settings)
        self._setup_seconds = time.perf_counter() - started
        self._runner = asyncio.Runner()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.close()
        if self._store:
            self._store.database.close()

    def _saver(self) -> BaseCheckpointSaver[str]:
        if not self._store:
            return InMemorySaver()
        from weather_agent.conversations.saver import Saver

        return Saver(self._store)

    def _last_thread(self) -> str | None:
        if not (self._options.resume and self._store):
            return None
        if not (threads := self._store.threads(1)):
            aside("There is no saved conversation, so this starts one.")
        return threads[0].id if threads else None

    def ask(self, question: str) -> Transcript:
        turn = Transcript(self._secrets.hide(question.encode(errors="replace").decode()))
        if self._store:
            self._store.begin_turn(self._thread, turn.question)
        try:
            with nullcontext() if out.is_terminal else redirect_stdout(sys.stderr):  # A plugin may print.
                inputs: Any = {"messages": [{"role": "user", "content": turn.question}]}
                while waiting := self._advance(inputs, turn):
                    inputs = Command(resume={each.id: self._decided(each, turn) for each in waiting})
        finally:
            if self._options.explain:
                from weather_agent.cli.explain import Explanation

                Explanation(turn, self._endpoint, self._setup_seconds, self._secrets).print()
        self._print(turn)
        return turn

    def _decided(self, waiting: Interrupt, turn: Transcript) -> Any:
        return decide(waiting.value, turn.language, self._secrets, yes=self._options.yes)

    def _advance(self, inputs: Any, turn: Transcript) -> Sequence[Interrupt]:
        """Runs the graph until it ends or waits for approval."""
        seen = len(turn.events)
        run = self._run(inputs, turn)
        self._runner.run(self._store.unless_deleted(self._thread, run) if self._store else run)
        updates = [event.data for event in turn.events[seen:] if event.mode == "updates"]
        if not updates:
            raise CommandError("The conversation has gone on elsewhere, so this decision did nothing.")
        return [each for update in updates for each in update.get("__interrupt__", ())]

    async def _run(self, inputs: Any, turn: Transcript) -> None:
        options = self._options
        modes: list[StreamMode] = ["updates", "custom"]
        # A pipe cannot take back the text of a reply that is then retried, and --explain shows each reply whole.
        if out.is_terminal and not (options.as_json or options.explain):
            modes += ["messages"]
        # Inside the task, Ctrl-C comes only at an await, so it cannot leave the spinner half started.
        with Progress(turn.language, self._secrets) as progress:
            async for part in self._graph.astream(
                inputs,
                {"configurable": {"thread_id": self._thread}},
                stream_mode=modes,
                durability="sync",
                version="v2",
            ):
                turn.record(part["type"], part["data"])
                progress.show(part["type"], part["data"])

    def _print(self, turn: Transcript) -> None:
        language, text = turn.language, turn.answer
        if self._options.as_json:
            print(self._secrets.hide(as_json(turn.summary(self._thread if self._store else None))), flush=True)
        elif not turn.failure:
            print_answer(text)
            # The licences want a link beside the data, which a model may leave out.
            sources = turn.sources if self._options.credit else []
            for line in dict.fromkeys(credit(source, language) for source in sources if source.url not in text):
                aside(line)
        if turn.error:
            problem = turn.tool_failure.message(language) if turn.tool_failure and not turn.failure else text
            is_offline = turn.error.endswith(("_unavailable", "_unreachable"))
            aside(f"{problem} {DEMO_HINT.say(language) if is_offline else ''}", "red")
        if self._options.usage:
            counts = {"requests": len(turn.announced("model_request")), "calls": len(turn.calls), **turn.usage}
            aside(_USAGE.say(language, seconds=turn.events[-1].time - turn.started, **counts))
