"""Replies as Bot API calls, at Telegram's pace. No call has a parse mode, so text is always text."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaAnimation,
    InputMediaPhoto,
    Message,
    WebAppInfo,
)
from telegram.constants import MessageLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from board.pictures.diagram import Diagram
from board.pictures.render import gif, jpeg
from bot.channels.telegram.calls import persistently
from bot.channels.telegram.updates import Origin
from bot.messages import Button, Placement, Reply
from bot.peers.pace import Pace

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, bot: Bot, pace: Pace) -> None:
        self._bot, self._pace = bot, pace
        # Telegram's own ids for cropped diagrams, such as a daily problem's, which many people get. An id is one bot's.
        self._uploads: LRUCache[Diagram | None, str] = LRUCache(1_000)

    async def send(self, origin: Origin, reply: Reply) -> int | None:
        """Returns the message's id when the reply has arrived, or None when Telegram has refused it for good."""
        await self._pace.take(notice=reply.placement is Placement.TOAST)  # before drawing, so a long queue is light
        key = reply.diagram if reply.diagram and reply.diagram.view and not reply.lead_in else None
        photo: bytes | str | None = self._uploads.get(key)
        if reply.picture and not photo:
            photo = await asyncio.to_thread(_drawn, reply)
        try:
            if reply.placement is Placement.IN_PLACE and await self._edited(origin, reply, photo):
                return origin.message
            if reply.text:
                message = await persistently(lambda: self._post(origin, reply, photo), self._pace.take)
                if key and message.photo:
                    self._uploads[key] = message.photo[-1].file_id
                return message.message_id
        except ChatMigrated as moved:
            new = reply.model_copy(update={"placement": Placement.NEW})
            return await self.send(origin.model_copy(update={"chat": moved.new_chat_id}), new)
        except (BadRequest, Forbidden) as error:
            log.warning("Telegram refused a reply: %s", error)
            if isinstance(error, BadRequest) and self._uploads.pop(key, ""):
                return await self.send(origin, reply)
            if photo and isinstance(error, BadRequest):  # a group may forbid photos
                bare = reply.model_copy(update={"diagram": None, "chart": None, "placement": Placement.NEW})
                return await self.send(origin, bare)
        return None

    async def amend(self, origin: Origin, message: int, reply: Reply) -> None:
        await self._pace.take()
        with suppress(ChatMigrated, Forbidden):
            await self._edited(
                origin.model_copy(update={"message": message, "has_photo": bool(reply.picture)}), reply, None
            )

    async def draft(self, origin: Origin, text: str) -> None:
        """A passing preview, so it is worth neither a wait nor a second try. Only private chats have them."""
        with suppress(TelegramError, TimeoutError):
            await asyncio.wait_for(self._pace.room(), 0.2)
            await self._pace.take()
            await self._bot.send_message_draft(
                origin.chat, origin.message, text, message_thread_id=origin.topic, read_timeout=1
            )

    async def _edited(self, origin: Origin, reply: Reply, photo: bytes | str | None) -> bool:
        bot = self._bot
        target: dict[str, Any] = {
            "chat_id": origin.chat,
            "message_id": origin.message,
            "reply_markup": _keyboard(reply),
        }

        def edit() -> Awaitable[object]:
            if photo:
                kind, name = (InputMediaAnimation, "line.gif") if reply.lead_in else (InputMediaPhoto, "board.jpg")
                return bot.edit_message_media(kind(photo, _caption(reply), filename=name), **target)
            if not reply.text:
                return bot.edit_message_reply_markup(**target)
            if origin.has_photo:
                return bot.edit_message_caption(caption=_caption(reply), **target)
            return bot.edit_message_text(reply.text, **target)

        try:
            await persistently(edit, self._pace.take)
        except BadRequest as error:
            return "not modified" in error.message  # otherwise it is deleted or too old
        return True

    def _post(self, origin: Origin, reply: Reply, photo: bytes | str | None) -> Awaitable[Message]:
        bot = self._bot
        target: dict[str, Any] = {"message_thread_id": origin.topic, "reply_markup": _keyboard(reply)}
        if reply.file:
            return bot.send_document(
                origin.chat, reply.file.text.encode(), _caption(reply), filename=reply.file.name, **target
            )
        if photo and reply.lead_in:
            return bot.send_animation(origin.chat, photo, caption=_caption(reply), filename="line.gif", **target)
        if photo:
            return bot.send_photo(origin.chat, photo, _caption(reply), filename="board.jpg", **target)
        return bot.send_message(origin.chat, reply.text, **target)


def _drawn(reply: Reply) -> bytes | None:
    """None if it fails, and then the words go alone."""
    assert reply.picture
    try:
        return gif([*reply.lead_in, reply.diagram]) if reply.diagram and reply.lead_in else jpeg(reply.picture)
    except Exception:
        log.exception("A picture could not be drawn.")
        return None


def _caption(reply: Reply) -> str:
    return reply.text[: MessageLimit.CAPTION_LENGTH]


def _keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    def key(button: Button) -> InlineKeyboardButton:
        if button.opens_app:
            return InlineKeyboardButton(button.label, web_app=WebAppInfo(button.data))
        return InlineKeyboardButton(button.label, callback_data=button.data)

    rows = [list(map(key, row)) for row in reply.buttons]
    return InlineKeyboardMarkup(rows) if rows else None
