"""Each chat's transcript, and the open pages that follow it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NoReturn, TypeAlias
from weakref import WeakValueDictionary

from bot.store.patience import patiently
from bot.store.transcripts import Line, Transcripts

Feed: TypeAlias = asyncio.Queue[Line | None]  # None ends it, and its page connects again

_FEEDS_A_CHAT = 8
_BACKLOG = 500  # lines that a page may fall behind


class Feeds:
    def __init__(self, transcripts: Transcripts) -> None:
        self._transcripts = transcripts
        self._feeds: dict[str, list[Feed]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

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
        return await patiently(self._transcripts.find, chat, name) if name else None

    async def write(self, chat: str, line: Line) -> None:
        async with self._lock(chat):
            self.flash(chat, await patiently(self._transcripts.write, chat, line))

    def flash(self, chat: str, line: Line) -> None:
        """Show a line to the pages that are open, without keeping it."""
        for feed in list(self._feeds.get(chat, ())):
            feed.put_nowait(line)
            if feed.qsize() > _BACKLOG:
                self._end(chat, feed)

    def end_all(self) -> None:
        for chat, feeds in list(self._feeds.items()):
            for feed in list(feeds):
                self._end(chat, feed)

    async def keep_tidy(self) -> NoReturn:
        while True:
            await patiently(self._transcripts.forget_the_old)
            await asyncio.sleep(3600)

    def _lock(self, chat: str) -> asyncio.Lock:
        return self._locks.setdefault(chat, asyncio.Lock())

    def _end(self, chat: str, feed: Feed) -> None:
        if feed in (feeds := self._feeds.get(chat, [])):
            feeds.remove(feed)
            feed.put_nowait(None)
            if not feeds:
                del self._feeds[chat]
