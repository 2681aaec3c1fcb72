"""A plugin's program, with its children. What it prints takes bounded room, and all of them end together."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Self, TextIO

import anyio
from anyio.abc import Process
from mcp.client.stdio import get_default_environment
from mcp.os.posix.utilities import terminate_posix_process_tree
from mcp.os.win32 import utilities as windows

from tools.plugins.entries import McpEntry
from tools.runtime.deadline import detached
from tools.runtime.reply_size import LARGEST_PLUGIN_REPLY, Meter

_SECONDS_TO_EXIT = 2
_SECONDS_BEFORE_SIGKILL = 0.5
_KEPT_OF_STDERR = 65_536


class Program:
    def __init__(self, process: Any, stderr: int) -> None:
        self._process, self._stderr_tail = process, b""
        self._killing: asyncio.Task[None] | None = None
        # Its stderr is not for the terminal: it may hold keys or control sequences.
        self._listening = detached(lambda: self._keep_the_tail(stderr))

    @classmethod
    async def start(cls, entry: McpEntry) -> Self:
        ours, theirs = os.pipe()
        try:
            with os.fdopen(theirs, "w") as stderr:
                return cls(await _spawned(entry, stderr), ours)
        except BaseException:
            os.close(ours)
            raise

    @property
    def is_running(self) -> bool:
        return self._process.returncode is None and not self._killing

    async def write_line(self, line: str) -> None:
        await self._process.stdin.send(f"{line}\n".encode())

    async def lines(self) -> AsyncIterator[str]:
        """Raises TooLargeError at one that does not end."""
        line, meter = bytearray(), Meter(LARGEST_PLUGIN_REPLY)
        async for chunk in self._process.stdout:
            *endings, beginning = chunk.split(b"\n")
            for ending in endings:
                yield (line + ending).decode(errors="replace")
                line, meter = bytearray(), Meter(LARGEST_PLUGIN_REPLY)
            meter.count(len(beginning))
            line += beginning

    def last_words(self) -> str:
        with suppress(TimeoutError):
            self._listening.result(1)
        lines = [line.strip() for line in self._stderr_tail.decode(errors="replace").splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower()]
        return f"it said: {(errors or lines)[-1]}" if lines else ""

    async def stop(self) -> None:
        """Lets it exit by itself first, as the protocol asks."""
        try:
            with suppress(OSError, anyio.BrokenResourceError), anyio.move_on_after(_SECONDS_TO_EXIT):
                await self._process.stdin.aclose()
                while self.is_running:  # Not `wait`, which also waits for a child that holds the pipes.
                    await asyncio.sleep(0.01)
        finally:
            await self.kill()

    async def kill(self) -> None:
        """It signals only once, since the id may later be another process's."""
        self._killing = self._killing or asyncio.create_task(self._kill())
        await asyncio.shield(self._killing)

    async def _kill(self) -> None:
        if sys.platform == "win32":
            await windows.terminate_windows_process_tree(self._process)
        else:
            await terminate_posix_process_tree(self._process, _SECONDS_BEFORE_SIGKILL)
        if isinstance(self._process, Process):
            with suppress(OSError, anyio.BrokenResourceError):
                await self._process.aclose()

    def _keep_the_tail(self, stderr: int) -> None:
        with os.fdopen(stderr, "rb", buffering=0) as pipe:
            while chunk := pipe.read(_KEPT_OF_STDERR):
                self._stderr_tail = (self._stderr_tail + chunk)[-_KEPT_OF_STDERR:]


async def _spawned(entry: McpEntry, stderr: TextIO) -> Any:
    """In a process group or a job of its own, by which its children are found."""
    command, environment = str(entry.command), get_default_environment() | entry.env
    if sys.platform == "win32":
        command = windows.get_windows_executable_command(command)
        return await windows.create_windows_process(command, entry.args, environment, stderr, entry.cwd)
    return await anyio.open_process(
        [command, *entry.args], env=environment, stderr=stderr, cwd=entry.cwd, start_new_session=True
    )
