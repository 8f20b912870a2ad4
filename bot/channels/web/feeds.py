"""Each chat's transcript, and the open pages that follow it, on whichever process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeAlias

from bot.peers.alone import Peers, Signal
from bot.store.transcripts import Line, Transcripts
from bot.tasks import Locks

Feed: TypeAlias = asyncio.Queue[Line | None]  # None ends it, and its page connects again

_FEEDS_A_CHAT = 8
_BACKLOG = 500  # lines that a page may fall behind


class Feeds:
    def __init__(self, transcripts: Transcripts, peers: Peers) -> None:
        self._transcripts, self._peers = transcripts, peers
        peers.listen(Signal.LINE, self._hear)
        peers.listen(Signal.DEAF, self._start_afresh)
        self._feeds: dict[str, list[Feed]] = {}
        self._lock = Locks()

    @asynccontextmanager
    async def follow(self, chat: str) -> AsyncIterator[tuple[str, Feed]]:
        """The transcript as JSON, and every line that is written after it."""
        feed: Feed = asyncio.Queue()
        async with self._lock(chat):
            history = await self._transcripts.as_json(chat)
            self._feeds.setdefault(chat, []).append(feed)
            if len(self._feeds[chat]) > _FEEDS_A_CHAT:
                self._end(chat, self._feeds[chat][0])
        try:
            yield history, feed
        finally:
            self._end(chat, feed)

    async def find(self, chat: str, name: str) -> Line | None:
        return await self._transcripts.find(chat, name) if name else None

    async def is_deserted(self, chat: str) -> bool:
        return await self._transcripts.is_deserted(chat)

    async def write(self, chat: str, line: Line) -> None:
        async with self._lock(chat):
            self._show(chat, await self._transcripts.write(chat, line))
            await self._peers.tell(Signal.LINE, f"{chat} {line.id}")

    async def flash(self, chat: str, line: Line) -> None:
        """Show a line to the pages that are open, without keeping it."""
        self._show(chat, line)
        await self._peers.tell(Signal.LINE, f"{chat} {line.model_dump_json()}")

    async def _hear(self, text: str) -> None:
        chat, _, sent = text.partition(" ")
        async with self._lock(chat):
            if chat in self._feeds and (
                line := Line.model_validate_json(sent) if sent.startswith("{") else await self.find(chat, sent)
            ):
                self._show(chat, line)

    async def _start_afresh(self, _: str) -> None:
        self.end_all()

    def _show(self, chat: str, line: Line) -> None:
        for feed in list(self._feeds.get(chat, ())):
            feed.put_nowait(line)
            if feed.qsize() > _BACKLOG:
                self._end(chat, feed)

    def end_all(self) -> None:
        for chat, feeds in list(self._feeds.items()):
            for feed in list(feeds):
                self._end(chat, feed)

    def _end(self, chat: str, feed: Feed) -> None:
        if feed in (feeds := self._feeds.get(chat, [])):
            feeds.remove(feed)
            feed.put_nowait(None)
            if not feeds:
                del self._feeds[chat]
