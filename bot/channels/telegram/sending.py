"""Replies as Bot API calls. No call has a parse mode, so text is always text."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeAlias, TypeVar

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
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, RetryAfter, TelegramError

from board.pictures.diagram import Diagram
from board.pictures.render import gif, jpeg
from bot.channels.telegram.updates import Origin
from bot.messages import Button, Placement, Reply

T = TypeVar("T")

# Telegram's own ids for cropped diagrams, such as a daily problem's, which many people get. An id is one bot's.
Uploads: TypeAlias = LRUCache[Diagram | None, str]

log = logging.getLogger(__name__)


async def send(bot: Bot, origin: Origin, reply: Reply, uploads: Uploads) -> int | None:
    """Returns the message's id when the reply has arrived, or None when Telegram has refused it for good."""
    key = reply.diagram if reply.diagram and reply.diagram.view and not reply.lead_in else None
    photo: bytes | str | None = uploads.get(key)
    if reply.picture and not photo:
        photo = await asyncio.to_thread(_drawn, reply)
    try:
        if reply.placement is Placement.IN_PLACE and await _edited(bot, origin, reply, photo):
            return origin.message
        if reply.text:
            message = await persistently(lambda: _post(bot, origin, reply, photo))
            if key and message.photo:
                uploads[key] = message.photo[-1].file_id
            return message.message_id
    except ChatMigrated as moved:
        new = reply.model_copy(update={"placement": Placement.NEW})
        return await send(bot, origin.model_copy(update={"chat": moved.new_chat_id}), new, uploads)
    except (BadRequest, Forbidden) as error:
        log.warning("Telegram refused a reply: %s", error)
        if isinstance(error, BadRequest) and uploads.pop(key, ""):
            return await send(bot, origin, reply, uploads)
        if photo and isinstance(error, BadRequest):  # a group may forbid photos
            bare = reply.model_copy(update={"diagram": None, "chart": None, "placement": Placement.NEW})
            return await send(bot, origin, bare, uploads)
    return None


async def amend(bot: Bot, origin: Origin, message: int, reply: Reply) -> None:
    with suppress(ChatMigrated, Forbidden):
        await _edited(
            bot, origin.model_copy(update={"message": message, "has_photo": bool(reply.picture)}), reply, None
        )


async def draft(bot: Bot, origin: Origin, text: str) -> None:
    """A passing preview, so it is not worth a second try. Only private chats have them."""
    with suppress(TelegramError):
        await bot.send_message_draft(origin.chat, origin.message, text, message_thread_id=origin.topic, read_timeout=1)


async def persistently(call: Callable[[], Awaitable[T]]) -> T:
    """Wait out floods and outages. A call that timed out may have arrived; a repeat is better than a loss."""
    pause = 0.25
    while True:
        try:
            return await call()
        except BadRequest:  # a kind of NetworkError, but one that no retry mends
            raise
        except RetryAfter as flood:
            wait = flood.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except NetworkError as error:
            if re.search(r"\(4\d\d\)|Too Large", error.message):  # the library calls any unknown status this
                raise BadRequest(error.message) from error
            log.warning("Telegram did not answer (%s); trying again.", error)
            await asyncio.sleep(pause := min(2 * pause, 30))


async def _edited(bot: Bot, origin: Origin, reply: Reply, photo: bytes | str | None) -> bool:
    target: dict[str, Any] = {"chat_id": origin.chat, "message_id": origin.message, "reply_markup": _keyboard(reply)}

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
        await persistently(edit)
    except BadRequest as error:
        return "not modified" in error.message  # otherwise it is deleted or too old
    return True


def _post(bot: Bot, origin: Origin, reply: Reply, photo: bytes | str | None) -> Awaitable[Message]:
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


def _drawn(reply: Reply) -> bytes:
    assert reply.picture
    return gif([*reply.lead_in, reply.diagram]) if reply.diagram and reply.lead_in else jpeg(reply.picture)


def _caption(reply: Reply) -> str:
    return reply.text[: MessageLimit.CAPTION_LENGTH]


def _keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    def key(button: Button) -> InlineKeyboardButton:
        if button.opens_app:
            return InlineKeyboardButton(button.label, web_app=WebAppInfo(button.data))
        return InlineKeyboardButton(button.label, callback_data=button.data)

    rows = [list(map(key, row)) for row in reply.buttons]
    return InlineKeyboardMarkup(rows) if rows else None
