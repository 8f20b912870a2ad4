"""The conversation on standard input and output."""

import asyncio
import locale
import os
import re
import sys
import threading
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from agents.runtime.catalogue import Language, say
from board.pictures.text import as_text, chart_as_text
from board.records.read import MAX_BYTES
from bot.errors import FetchError
from bot.inbox import Inbox
from bot.messages import Attachment, Button, Incoming, Person, Placement, Reply

_LEAVING = ("quit", "exit", "/quit", "/exit", "退出")
_RECORD_NAME = re.compile(r"\S+\.(sgf|gib|ngf|ugi|ugf)['\"]?", re.IGNORECASE)


class Terminal:
    name = "terminal"

    def __init__(self, folder: Path) -> None:
        """Files that the bot sends are saved in `folder`."""
        self._folder = folder
        self._language = Language.of(os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or "")
        self._person = Person(id="terminal:local", name=say(self._language, "terminal-name"), language=self._language)
        self._buttons: dict[str, Button] = {}

    async def run(self, inbox: Inbox) -> None:
        """Until the end of input, or a word that asks to leave."""
        await inbox.drained()
        if sys.stdin.isatty():
            print(say(self._language, "terminal-hint"), end="\n\n")
            await self._send(inbox, "/start")
        async for line in _lines():
            if (text := line.strip()).lower() in _LEAVING:
                return
            if text:
                await self._send(inbox, text)

    async def _send(self, inbox: Inbox, text: str) -> None:
        button = self._buttons.get(text)
        text, attachment = (text, None) if button else await asyncio.to_thread(_with_file, text)
        if not attachment and _RECORD_NAME.fullmatch(name := text.removeprefix("/review ")) and "://" not in name:
            print(say(self._language, "terminal-no-file", name=name), end="\n\n", flush=True)
            return
        message = Incoming(
            key=f"terminal:{uuid.uuid4()}",
            chat="terminal:local",
            sender=self._person,
            text=button.data if button else text,
            attachment=attachment,
            tapped=button is not None,
        )
        await inbox.accept([message])
        await inbox.drained()

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        """A terminal cannot edit, so it prints what is new."""
        if reply.placement is not Placement.PROGRESS:
            await self.deliver(incoming, Reply(text=reply.text.removeprefix(message).strip(), buttons=reply.buttons))

    async def room(self) -> None:
        """There always is."""

    async def fetch(self, attachment: Attachment) -> bytes:
        def read() -> bytes:
            with Path(attachment.handle).open("rb") as file:
                return file.read(MAX_BYTES + 1)

        try:
            return await asyncio.to_thread(read)
        except OSError:
            raise FetchError from None

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        if reply.placement in (Placement.DRAFT, Placement.PROGRESS):
            return None
        lines = [chart_as_text(reply.chart)] if reply.chart else []
        if diagram := reply.diagram:
            lines.append(as_text(diagram))
            if diagram.captures and any(diagram.captures):
                lines.append(say(self._language, "terminal-captures", **diagram.captures._asdict()))
        lines.append(reply.text)
        if reply.file:
            path = self._folder / reply.file.name
            await asyncio.to_thread(path.write_text, reply.file.text, "utf-8")
            lines.append(say(self._language, "terminal-saved", path=str(path)))
        if buttons := [button for row in reply.buttons for button in row if not button.touch_only]:
            self._buttons = {str(number): button for number, button in enumerate(buttons, 1)}
            lines.append("  ".join(f"[{number}] {button.label}" for number, button in self._buttons.items()))
        print(*lines, sep="\n", end="\n\n", flush=True)
        return reply.text


def _with_file(text: str) -> tuple[str, Attachment | None]:
    """A path alone or after a command, as typed or as a terminal writes a file that is dropped on it."""
    command, name = re.fullmatch(r"(/review +|/life +|)(.*)", text, re.DOTALL).groups()  # type: ignore[union-attr]
    for path in (name.strip("'\""), name.replace("\\", "")):
        with suppress(OSError, RuntimeError, ValueError):
            if (file := Path(path).expanduser()).suffix and file.is_file():
                return command.strip(), Attachment(length=file.stat().st_size, handle=str(file.resolve()))
    return text, None


async def _lines() -> AsyncIterator[str]:
    """A daemon thread reads, so that Ctrl-C need not wait for a line."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def read() -> None:
        with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, "")

    threading.Thread(target=read, daemon=True).start()
    while True:
        if sys.stdin.isatty():
            print("> ", end="", flush=True)
        if not (line := await lines.get()):
            return
        yield line
