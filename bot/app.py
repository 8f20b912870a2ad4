"""Puts the parts together, for `shoutan serve` and `shoutan chat`."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeAlias

from filelock import FileLock, Timeout
from sqlalchemy.ext.asyncio import AsyncEngine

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
from bot.store.transcripts import Transcripts
from engine.launch import open_engine
from engine.levels.player import Player

_Work: TypeAlias = Coroutine[Any, Any, object]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Core:
    """What the channels share."""

    database: AsyncEngine
    store: Store
    records: AgentStore
    services: Services

    @asynccontextmanager
    async def inbox(self, channel: Channel) -> AsyncIterator[Inbox]:
        inbox = Inbox(self.store, self.records, self.services, channel)
        try:
            await inbox.recover()
            yield inbox
        finally:
            await inbox.close()


async def chat(settings: Settings) -> None:
    from bot.channels.terminal import Terminal

    terminal = Terminal(settings.home)
    async with _core(settings, terminal.name) as core, core.inbox(terminal) as inbox:
        await inbox.pushes.hand_over(datetime.now(UTC))
        await terminal.run(inbox)


async def serve(settings: Settings) -> None:
    from bot.channels.web.channel import Web
    from bot.channels.web.feeds import Feeds
    from bot.channels.web.mini_app import MiniApp
    from bot.channels.web.site import Backend, Site
    from bot.health import listening

    stop, ready, site, telegram = asyncio.Event(), asyncio.Event(), Site(settings), None
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        port = await enter(listening(site.application, settings.host, settings.port, ready))
        if settings.token:
            from bot.channels.telegram.channel import connect

            token, address = settings.token.get_secret_value(), str(settings.telegram_api_url)
            telegram = await enter(connect(token, address, str(settings.public_url or "")))
        core = await enter(_core(settings, *([telegram.name] if telegram else []), Web.name))
        feeds = Feeds(Transcripts(core.database))
        channels: list[Channel] = [Web(feeds)]
        if telegram:
            channels.append(await enter(MiniApp(telegram, feeds)) if settings.public_url else telegram)
        inboxes = {channel.name: await enter(core.inbox(channel)) for channel in channels}
        stack.enter_context(site.open(Backend(feeds, core.store, inboxes)))
        ready.set()
        log.info("Ready.")
        _announce(settings, port)
        await _until_one_ends(
            stop.wait(),
            feeds.keep_tidy(),
            *([telegram.run(inboxes[telegram.name])] if telegram else []),
            *(chore for inbox in inboxes.values() for chore in (inbox.keep_tidy(), inbox.pushes.run())),
        )


def _announce(settings: Settings, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    if not settings.guests and settings.public_url:
        log.info("The page opens only as a Telegram Mini App. SHOUTAN_GUESTS=true admits any browser.")
    elif not settings.guests and settings.host not in ("127.0.0.1", "::1", "localhost"):
        log.info("Only browsers on this machine are admitted. SHOUTAN_GUESTS=true admits any that can reach it.")
    print(f"Play at {address}", flush=True)


async def _until_one_ends(*work: _Work) -> None:
    tasks = [asyncio.create_task(one) for one in work]
    try:
        for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@asynccontextmanager
async def _core(settings: Settings, *channels: str) -> AsyncIterator[_Core]:
    async with AsyncExitStack() as stack:
        for channel in channels:
            stack.enter_context(_alone(settings, channel))
        database = await stack.enter_async_context(open_database(settings.database()))
        store, records = Store(database), AgentStore(database)
        desk = await stack.enter_async_context(open_desk(settings, records))
        engine = await stack.enter_async_context(open_engine(settings.network, settings.katago, settings.threads))
        services = Services(engine, Player(engine), desk, store, records, partial(fetch_game, str(settings.ogs_url)))
        yield _Core(database, store, records, services)


@contextmanager
def _alone(settings: Settings, channel: str) -> Iterator[None]:
    """Two processes on one channel would break the order of a chat's messages."""
    try:
        held = FileLock(settings.made_home() / f"{channel}.lock").acquire(blocking=False)
    except Timeout:
        raise SetupError(f"Another Shoutan is already running the {channel} chat in {settings.home}.") from None
    with held:
        yield
