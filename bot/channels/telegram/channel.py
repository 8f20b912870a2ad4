"""Passes updates to the inbox, answers taps, and delivers replies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NoReturn

from cachetools import LRUCache
from telegram import Bot, BotCommand, Update
from telegram.constants import CallbackQueryLimit
from telegram.error import InvalidToken, TelegramError

from agents.runtime.catalogue import Language, say
from bot.channels.telegram.calls import WRONG_TOKEN, persistently
from bot.channels.telegram.polling import poll
from bot.channels.telegram.sending import Sender
from bot.channels.telegram.transport import Transport
from bot.channels.telegram.updates import Origin, migration, translate
from bot.channels.telegram.webhook import Webhook
from bot.errors import FetchError, SetupError
from bot.inbox import Inbox
from bot.messages import Attachment, Button, Incoming, Placement, Reply
from bot.peers.pace import Pace
from bot.tasks import Errands, cancel

_MENU = "new play hint score why joseki life puzzle daily review rank progress pass undo resign board sgf games"
_MENU += " settings export forget rules help"
_FETCH_SECONDS = 20
_TAP_SECONDS = 1.5  # a tap is answered by then even if its reply is not ready: a late answer is refused
_FIRST_TRIES = 4

log = logging.getLogger(__name__)


class Telegram:
    name = "telegram"

    def __init__(self, bot: Bot, pace: Pace, mini_app: str) -> None:
        self._bot, self._pace, self._sender, self._mini_app = bot, pace, Sender(bot, pace), mini_app
        self._taps: LRUCache[str, asyncio.Future[str | None]] = LRUCache(10_000)  # that came to this process
        self._errands = Errands()

    async def run(self, inbox: Inbox, webhook: Webhook | None = None) -> NoReturn:
        self._errands.start(self._set_menu())
        try:
            await (webhook.run if webhook else poll)(self._bot, partial(self._take, inbox))
        finally:
            await cancel(self._errands)

    async def deliver(self, incoming: Incoming, reply: Reply) -> str | None:
        origin, toast = Origin.model_validate(incoming.origin), reply.placement is Placement.TOAST
        if origin.tap and await self._toasted(origin.tap, reply.text if toast else None):
            return None
        if incoming.in_group and reply.placement in (Placement.TOAST, Placement.DRAFT):
            return None  # too late for a toast, a note for one person is not told to all
        if reply.placement is Placement.DRAFT:
            await self._sender.draft(origin, reply.text)
            return None
        if reply.placement is Placement.PROGRESS:
            reply = reply.model_copy(
                update={"placement": Placement.IN_PLACE if incoming.tapped_message else Placement.NEW}
            )
        if incoming.tapped_message not in ("", str(origin.message)):  # one that a job has sent since
            origin = origin.model_copy(update={"message": int(incoming.tapped_message), "has_photo": False})
        message = await self._sender.send(origin, self._with_app(incoming, reply))
        return str(message) if message else None

    async def amend(self, incoming: Incoming, message: str, reply: Reply) -> None:
        await self._sender.amend(Origin.model_validate(incoming.origin), int(message), self._with_app(incoming, reply))

    async def room(self) -> None:
        await self._pace.room()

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

    async def _take(self, inbox: Inbox, updates: Sequence[object]) -> None:
        messages: list[Incoming] = []
        for given in updates:
            try:
                update = Update.de_json(given, self._bot)  # type: ignore[arg-type]
                moved, message = migration(update), translate(update, self._bot.bot)
            except Exception:
                log.exception("An update could not be read, and is passed over.")
                continue
            if moved:
                await inbox.accept(messages)
                messages = []
                await inbox.rename_chat(*moved)
            elif message:
                messages.append(message)
            if (tap := update.callback_query) and tap.id not in self._taps:
                self._taps[tap.id] = toast = asyncio.get_running_loop().create_future()
                self._errands.start(self._answer(tap.id, toast))
        await inbox.accept(messages)

    async def _answer(self, tap: str, toast: asyncio.Future[str | None]) -> None:
        await asyncio.wait([toast], timeout=_TAP_SECONDS)
        toast.cancel()
        with suppress(TelegramError):
            await self._bot.answer_callback_query(tap, None if toast.cancelled() else toast.result())

    async def _toasted(self, tap: str, text: str | None) -> bool:
        """Answer the tap if it is still open, and say whether that has shown the text."""
        text = text and text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        if waiting := self._taps.get(tap):
            if waiting.done():
                return False
            waiting.set_result(text)
            return bool(text)
        with suppress(TelegramError):  # it came to another process, which answers it only after a while
            return bool(text and await self._bot.answer_callback_query(tap, text))
        return False

    async def _set_menu(self) -> None:
        try:
            for language in Language:
                code = None if language is Language.EN else language.value
                commands = [BotCommand(name, say(language, f"command-{name}")) for name in _MENU.split()]
                await persistently(partial(self._bot.set_my_commands, commands, language_code=code))
        except TelegramError as error:
            log.warning("The command menu could not be set: %s", error)


@asynccontextmanager
async def connect(token: str, api_url: str, pace: Pace, mini_app: str = "") -> AsyncIterator[Telegram]:
    """`mini_app` is the public address of the page, if it has one."""
    root = api_url.rstrip("/")
    bot = Bot(token, f"{root}/bot", f"{root}/file/bot", request=Transport(root), get_updates_request=Transport(root))
    try:
        for tried in range(1, _FIRST_TRIES + 1):
            try:
                await bot.initialize()
                break
            except InvalidToken:
                raise SetupError(WRONG_TOKEN) from None
            except TelegramError as error:
                if tried == _FIRST_TRIES:
                    raise SetupError(
                        f"Cannot reach Telegram at {root}: {error.message.splitlines()[0][:200]}"
                    ) from None
                await asyncio.sleep(tried / 2)
        log.info("Connected to Telegram as @%s.", bot.username)
        yield Telegram(bot, pace, mini_app)
    finally:
        await bot.shutdown()
