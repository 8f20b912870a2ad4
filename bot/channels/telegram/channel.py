"""Polls for updates and delivers replies.

python-telegram-bot's own polling confirms updates before they are handled, and so loses them in a crash. This loop
confirms a batch, by asking for the next, only once the inbox has stored it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NoReturn

from telegram import Bot, BotCommand, Update
from telegram.constants import CallbackQueryLimit
from telegram.error import InvalidToken, TelegramError
from telegram.request import HTTPXRequest

from agents.runtime.catalogue import Language, say
from bot.channels.telegram.sending import Uploads, amend, draft, persistently, send
from bot.channels.telegram.updates import Origin, chat_key, translate
from bot.errors import FetchError, SetupError
from bot.inbox import Inbox
from bot.messages import Attachment, Button, Incoming, Placement, Reply

_MENU = (
    "new",
    "play",
    "hint",
    "score",
    "why",
    "joseki",
    "life",
    "puzzle",
    "daily",
    "review",
    "rank",
    "progress",
    "pass",
    "undo",
    "resign",
    "board",
    "sgf",
    "games",
    "settings",
    "export",
    "forget",
    "help",
)
_POLL_SECONDS, _FETCH_SECONDS = 30, 20
_TAP_SECONDS = 1.5  # a tap is answered by then even if its reply is not ready: a late answer is refused
_WRONG_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN. Copy the token from @BotFather again."

log = logging.getLogger(__name__)


class Telegram:
    name = "telegram"

    def __init__(self, bot: Bot, mini_app: str) -> None:
        self._bot, self._mini_app = bot, mini_app
        self._taps: dict[str, asyncio.Future[str | None]] = {}
        self._uploads = Uploads(1_000)
        self._chores = asyncio.TaskGroup()

    async def run(self, inbox: Inbox) -> NoReturn:
        offset = None
        async with self._chores:
            self._chores.create_task(self._set_menu())
            while updates := await self._poll(offset):
                await self._take(inbox, updates)
                offset = updates[-1].update_id + 1
        raise SetupError(_WRONG_TOKEN)

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        origin, toast = Origin.model_validate(incoming.origin), reply.placement is Placement.TOAST
        waiting = self._taps.pop(origin.tap or "", None)
        if waiting and not waiting.done():
            waiting.set_result(reply.text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH] if toast else None)
            if toast:
                return None
        if incoming.in_group and reply.placement in (Placement.TOAST, Placement.DRAFT):
            return None  # too late for a toast, a note for one person is not told to all
        if reply.placement is Placement.DRAFT:
            await draft(self._bot, origin, reply.text)
            return None
        if reply.placement is Placement.PROGRESS:
            reply = reply.model_copy(
                update={"placement": Placement.IN_PLACE if incoming.tapped_message else Placement.NEW}
            )
        if incoming.tapped_message not in ("", str(origin.message)):  # one that a job has sent since
            origin = origin.model_copy(update={"message": int(incoming.tapped_message), "has_photo": False})
        message = await send(self._bot, origin, self._with_app(incoming, reply), self._uploads)
        return str(message) if message else None

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        await amend(self._bot, Origin.model_validate(incoming.origin), int(message), self._with_app(incoming, reply))

    async def fetch(self, attachment: Attachment) -> bytes:
        try:
            async with asyncio.timeout(_FETCH_SECONDS):
                file = await persistently(partial(self._bot.get_file, attachment.handle))
                return bytes(await persistently(file.download_as_bytearray))
        except (TelegramError, TimeoutError, OSError) as error:
            log.warning("A file could not be fetched: %s", type(error).__name__)
            raise FetchError from None

    def _with_app(self, incoming: Incoming, reply: Reply) -> Reply:
        """A reply with no text changes a board's buttons. Only private chats can open a Mini App."""
        if not self._mini_app or incoming.in_group or (reply.text and not reply.picture):
            return reply
        label = say(Language.of(incoming.sender.language), "web-open-board")
        button = Button(label=label, data=self._mini_app, opens_app=True)
        return reply.model_copy(update={"buttons": [*reply.buttons, [button]]})

    async def _poll(self, offset: int | None) -> tuple[Update, ...]:
        """Wait for updates. There are none only if the token has been revoked."""
        kinds = [Update.MESSAGE, Update.CALLBACK_QUERY]
        while True:
            try:
                if updates := await persistently(
                    partial(self._bot.get_updates, offset, timeout=_POLL_SECONDS, allowed_updates=kinds)
                ):
                    return updates
                offset = None  # all is confirmed; and after an idle week the next id may be lower
            except InvalidToken:
                return ()
            except TelegramError as error:
                log.warning("Telegram refused to give updates: %s", error)
                await asyncio.sleep(5)

    async def _take(self, inbox: Inbox, updates: tuple[Update, ...]) -> None:
        messages: list[Incoming] = []
        for update in updates:
            if (service := update.message) and (service.migrate_to_chat_id or service.migrate_from_chat_id):
                await inbox.accept(messages)
                messages = []
                old, new = (
                    service.migrate_from_chat_id or service.chat_id,
                    service.migrate_to_chat_id or service.chat_id,
                )
                await inbox.rename_chat(chat_key(old), chat_key(new))
            elif message := translate(update, self._bot.bot):
                messages.append(message)
            if tap := update.callback_query:
                self._taps[tap.id] = toast = asyncio.get_running_loop().create_future()
                self._chores.create_task(self._answer(tap.id, toast))
        await inbox.accept(messages)

    async def _answer(self, tap: str, toast: asyncio.Future[str | None]) -> None:
        await asyncio.wait([toast], timeout=_TAP_SECONDS)
        self._taps.pop(tap, None)
        with suppress(TelegramError):
            await self._bot.answer_callback_query(tap, toast.result() if toast.done() else None)

    async def _set_menu(self) -> None:
        try:
            for language in Language:
                code = None if language is Language.EN else language.value
                commands = [BotCommand(name, say(language, f"command-{name}")) for name in _MENU]
                await persistently(partial(self._bot.set_my_commands, commands, language_code=code))
        except TelegramError as error:
            log.warning("The command menu could not be set: %s", error)


@asynccontextmanager
async def connect(token: str, api_url: str, mini_app: str = "") -> AsyncIterator[Telegram]:
    """`mini_app` is the public address of the page, if it has one."""
    root = api_url.rstrip("/")
    request = HTTPXRequest(connection_pool_size=64, read_timeout=20, write_timeout=20, pool_timeout=60)
    bot = Bot(token, f"{root}/bot", f"{root}/file/bot", request=request)
    try:
        try:
            await bot.initialize()
            await bot.delete_webhook()  # a webhook left by another program would block polling
        except InvalidToken:
            raise SetupError(_WRONG_TOKEN) from None
        except TelegramError as error:
            raise SetupError(f"Cannot reach Telegram at {root}: {error.message.splitlines()[0][:200]}") from None
        log.info("Connected to Telegram as @%s.", bot.username)
        yield Telegram(bot, mini_app)
    finally:
        await bot.shutdown()
