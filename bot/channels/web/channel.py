"""Replies as lines of a page's chat.

A page has one board, beside its chat, so a new diagram need not overwrite an old one to stay in view. It gets a line
of its own, and the hints and remarks of earlier moves stay there to read.
"""

import base64
import binascii
import secrets

from bot.channels.web.feeds import Feeds
from bot.channels.web.posts import UPLOADED, Asking
from bot.errors import FetchError
from bot.messages import Attachment, Incoming, Placement, Reply
from bot.store.transcripts import Line


class Web:
    name = "web"

    def __init__(self, feeds: Feeds) -> None:
        self._feeds = feeds

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        chat, asking = incoming.chat, Asking.of(incoming)
        if incoming.pushed and chat.startswith(f"{self.name}:") and await self._feeds.is_deserted(chat):
            return None  # a guest cannot block the bot, and one who has lost their cookie cannot come back
        line = Line(
            id=f"r{secrets.token_hex(8)}",
            reply=reply,
            answers=asking.key if asking else "",
            asked=asking.label if asking and asking.is_itself(incoming) else "",
        )
        if reply.placement is Placement.DRAFT:
            await self._feeds.flash(chat, line.model_copy(update={"id": "draft"}))
            return None
        if reply.placement is Placement.TOAST:  # the last is kept, for a page that lost its connection meanwhile
            await self._feeds.write(chat, line.model_copy(update={"id": "toast"}))
            return None
        old = None if reply.placement is Placement.NEW else await self._feeds.find(chat, incoming.tapped_message)
        if old and not reply.text:
            line = _changed(old, buttons=reply.buttons).model_copy(update={"answers": line.answers})
        elif old and not (old.reply.diagram or reply.diagram):
            line = old.model_copy(update={"reply": reply, "answers": line.answers})
        elif old and not old.reply.picture:  # a question, now answered
            await self._feeds.write(chat, _changed(old, buttons=[]))
        if not line.reply.text:
            return None
        await self._feeds.write(chat, line)
        return line.id

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        if old := await self._feeds.find(incoming.chat, message):
            await self._feeds.write(incoming.chat, _changed(old, text=reply.text, buttons=reply.buttons))

    async def room(self) -> None:
        """There always is."""

    async def fetch(self, attachment: Attachment) -> bytes:
        try:
            return base64.b64decode(attachment.handle.removeprefix(UPLOADED))
        except binascii.Error:
            raise FetchError from None


def _changed(line: Line, **changes: object) -> Line:
    return line.model_copy(update={"reply": line.reply.model_copy(update=changes)})
