"""Puts the parts together, for `shoutan serve` and `shoutan chat`."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

from filelock import FileLock, Timeout

from bot.conversation.turn import Services
from bot.errors import SetupError
from bot.inbox import Inbox
from bot.links import fetch_game
from bot.messages import Channel
from bot.model import open_desk
from bot.settings import Settings
from bot.store.agent_store import AgentStore
from bot.store.database import open_database
from bot.store.store import Store
from engine.launch import open_engine
from engine.levels.player import Player

log = logging.getLogger(__name__)


async def chat(settings: Settings) -> None:
    from bot.channels.terminal import Terminal

    terminal = Terminal(settings.home)
    async with _running(settings, terminal) as (inbox,):
        await terminal.run(inbox)


async def serve(settings: Settings) -> None:
    from bot.health import health_server

    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with AsyncExitStack() as stack:
        ready = await stack.enter_async_context(health_server(settings.host, settings.port))
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(stop.wait())]
        if settings.token:
            from bot.channels.telegram.channel import connect

            token, address = settings.token.get_secret_value(), str(settings.telegram_api_url)
            telegram = await stack.enter_async_context(connect(token, address))
            (inbox,) = await stack.enter_async_context(_running(settings, telegram))
            tasks += [asyncio.create_task(telegram.run(inbox)), asyncio.create_task(inbox.keep_tidy())]
        else:
            log.warning(
                "TELEGRAM_BOT_TOKEN is not set, so nobody can reach the bot. `shoutan chat` plays in the terminal."
            )
        ready.set()
        log.info("Ready.")
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


@asynccontextmanager
async def _running(settings: Settings, *channels: Channel) -> AsyncIterator[list[Inbox]]:
    """An inbox for each channel. They share the store and the engine."""
    async with AsyncExitStack() as stack:
        for channel in channels:
            stack.enter_context(_alone(settings, channel))
        database = await stack.enter_async_context(open_database(settings.database()))
        store, records = Store(database), AgentStore(database)
        desk = await stack.enter_async_context(open_desk(settings, records))
        engine = await stack.enter_async_context(open_engine(settings.network, settings.katago, settings.threads))
        services = Services(engine, Player(engine), desk, store, records, partial(fetch_game, str(settings.ogs_url)))
        inboxes = [Inbox(store, records, services, channel) for channel in channels]
        for inbox in inboxes:
            stack.push_async_callback(inbox.close)
            await inbox.recover()
        yield inboxes


@contextmanager
def _alone(settings: Settings, channel: Channel) -> Iterator[None]:
    """Two processes on one channel would break the order of a chat's messages."""
    try:
        held = FileLock(settings.made_home() / f"{channel.name}.lock").acquire(blocking=False)
    except Timeout:
        raise SetupError(f"Another Shoutan is already running the {channel.name} chat in {settings.home}.") from None
    with held:
        yield
