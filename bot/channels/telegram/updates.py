"""Telegram's updates as incoming messages."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from pydantic import BaseModel
from telegram import Chat, Message, Update, User

from bot.messages import Attachment, Incoming, Person

Take: TypeAlias = Callable[[Sequence[object]], Awaitable[None]]  # stores updates, given as their JSON

KINDS = [Update.MESSAGE, Update.CALLBACK_QUERY]
_NAME_LENGTH = 32


class Origin(BaseModel):
    """Where a message came from, and so where its replies go."""

    chat: int
    topic: int | None = None
    message: int
    has_photo: bool = False
    tap: str | None = None  # the callback query's id


def chat_key(chat: int, topic: int | None = None) -> str:
    return f"telegram:{chat}:{topic}" if topic else f"telegram:{chat}"


def person(user: int, name: str, language: str | None = None) -> Person:
    return Person(id=f"telegram:{user}", name=_clean(name), language=language or "")


def migration(update: Update) -> tuple[str, str] | None:
    """The old and the new key of a group that has become a supergroup."""
    if (said := update.message) and (said.migrate_to_chat_id or said.migrate_from_chat_id):
        return chat_key(said.migrate_from_chat_id or said.chat_id), chat_key(said.migrate_to_chat_id or said.chat_id)
    return None


def translate(update: Update, me: User) -> Incoming | None:
    """None for an update that is no message to us."""
    tap = update.callback_query
    message = tap.message if tap else update.message
    user = tap.from_user if tap else update.message and update.message.from_user
    if not message or not user or message.chat.type == Chat.CHANNEL:
        return None
    whole = message if isinstance(message, Message) else None  # a tapped message may be too old to read
    topic = whole.message_thread_id if whole and whole.is_topic_message else None
    sender = person(user.id, user.first_name, user.language_code)
    if tap:
        text, addressed, named = tap.data or "", True, False
    elif whole and (heard := _heard(whole, me)):
        text, addressed, named = heard
        if whole.sender_chat:  # an anonymous admin or a channel; they all share one stand-in user
            sender = person(whole.sender_chat.id, whole.sender_chat.title or "")
    else:
        return None
    in_group = message.chat.type != Chat.PRIVATE
    has_photo = bool(tap and whole and (whole.photo or whole.animation))
    origin = Origin(
        chat=message.chat.id, topic=topic, message=message.message_id, has_photo=has_photo, tap=tap and tap.id
    )
    return Incoming(
        key=f"telegram:{me.id}:{update.update_id}",
        chat=chat_key(message.chat.id, topic),
        sender=sender,
        text=text,
        attachment=_attachment(whole, text) if whole and not tap else None,
        tapped=tap is not None,
        tapped_message=str(message.message_id) if tap else "",
        in_group=in_group,
        named=named,
        addressed=addressed or not in_group,
        origin=origin.model_dump(),
    )


def _heard(message: Message, me: User) -> tuple[str, bool, bool] | None:
    """The text without our name, whether it was meant for us, and whether it named us."""
    if message.text is None and not message.effective_attachment:
        return None
    written = message.text or (message.caption if message.document else "") or ""
    command = re.match(r"/\w+(?:@(\w+))?", written)
    if command and command[1] and command[1].lower() != (me.username or "").lower():
        return None
    text, mentions = re.subn(rf"@{re.escape(me.username or '')}\b", "", written, flags=re.IGNORECASE)
    answered = message.reply_to_message and message.reply_to_message.from_user
    return text, bool(command or mentions or (answered and answered.id == me.id)), bool(mentions)


def _attachment(message: Message, text: str) -> Attachment | None:
    """The message's own file, or the one that a `/review` or a `/life` answers."""
    about = message.reply_to_message if text.startswith(("/review", "/life")) and not message.document else message
    file = about.document if about and not about.animation else None
    return Attachment(length=file.file_size or 0, handle=file.file_id) if file else None


def _clean(name: str) -> str:
    """Without line breaks, or the marks that would turn the rest of a caption round."""
    kept = (
        char for char in name if unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Zl", "Zp") or char == "\u200d"
    )
    return "".join(kept).strip()[:_NAME_LENGTH] or "?"
