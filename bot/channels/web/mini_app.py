"""One Telegram chat with two faces: Telegram itself, and the page opened as a Mini App.

Both go through Telegram's inbox, so they keep one order. Words stay where they were asked for, and boards show in
both. Play on the page edits the chat's last board, a moment later, and never waits for Telegram.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Self

from cachetools import LRUCache

from bot.channels.web.channel import Web
from bot.channels.web.feeds import Feeds
from bot.channels.web.posts import UPLOADED, Asking
from bot.messages import Attachment, Channel, Incoming, Placement, Reply
from bot.store.transcripts import Line
from bot.tasks import Locks

_PAUSE = 1.5  # seconds between edits; Telegram allows about one a second in a chat

log = logging.getLogger(__name__)


class MiniApp:
    def __init__(self, telegram: Channel, feeds: Feeds) -> None:
        self.name = telegram.name
        self._telegram, self._web, self._feeds = telegram, Web(feeds), feeds
        self._boards: LRUCache[str, str] = LRUCache(10_000)  # by chat: the message to edit. A restart costs a new one
        self._owed: dict[str, tuple[Incoming, Reply]] = {}  # by chat: the newest board that Telegram has not seen
        self._copiers: dict[str, asyncio.Task[None]] = {}
        self._lock = Locks()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._copiers.values()), 2 * _PAUSE)

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        if not (asking := Asking.of(incoming)):
            return await self._deliver_to_telegram(incoming, reply)
        message = await self._web.deliver(incoming, reply)
        # A Mini App cannot save a file, and what nobody is waiting for, such as the daily problem, has to ring.
        if reply.file or (reply.placement is Placement.NEW and not asking.is_itself(incoming)):
            async with self._lock(incoming.chat):
                if reply.picture:
                    self._owed.pop(incoming.chat, None)
                return message if await self._copy(incoming, reply, over="") else None
        if reply.picture and reply.placement is not Placement.PROGRESS:
            self._owed[incoming.chat] = incoming, reply
            if incoming.chat not in self._copiers:
                self._copiers[incoming.chat] = asyncio.create_task(self._keep_up(incoming.chat))
        return message

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        await self._web.amend(incoming, message, reply)
        if not Asking.of(incoming):
            await self._telegram.amend(incoming, message, reply)

    async def room(self) -> None:
        await self._telegram.room()

    async def fetch(self, attachment: Attachment) -> bytes:
        return await (self._web if attachment.handle.startswith(UPLOADED) else self._telegram).fetch(attachment)

    async def _deliver_to_telegram(self, incoming: Incoming, reply: Reply) -> str | None:
        if incoming.chat != incoming.sender.id or not reply.picture:  # a Mini App opens from the private chat only
            return await self._telegram.deliver(incoming, reply)
        async with self._lock(incoming.chat):
            self._owed.pop(incoming.chat, None)
            if message := await self._telegram.deliver(incoming, reply):
                self._note(incoming.chat, message, reply)
                await self._feeds.write(incoming.chat, Line(id=message, reply=reply))
        return message

    async def _keep_up(self, chat: str) -> None:
        try:
            while chat in self._owed:
                await asyncio.sleep(_PAUSE)
                await self.room()
                async with self._lock(chat):
                    if owed := self._owed.pop(chat, None):
                        await self._copy(*owed, over=self._boards.get(chat, ""))
        except Exception:
            log.exception("A board of the Mini App could not be shown in its chat.")
        finally:
            del self._copiers[chat]

    async def _copy(self, incoming: Incoming, reply: Reply, over: str) -> bool:
        placed = reply.model_copy(update={"placement": Placement.IN_PLACE if over else Placement.NEW})
        if message := await self._telegram.deliver(incoming.model_copy(update={"tapped_message": over}), placed):
            self._note(incoming.chat, message, reply)
        return bool(message)

    def _note(self, chat: str, message: str, reply: Reply) -> None:
        if reply.diagram:
            self._boards[chat] = message
        elif reply.chart:  # a graph stays in the chat
            self._boards.pop(chat, None)
