"""Puts the parts together, for `shoutan serve`, `shoutan worker` and `shoutan chat`."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from filelock import FileLock, Timeout

from bot.allowed import Allowed
from bot.conversation.turn import Services
from bot.errors import SetupError
from bot.fairness import Turns
from bot.inbox import Inbox
from bot.links import fetch_game
from bot.messages import Channel
from bot.model import open_desk
from bot.peers.alone import Peers
from bot.settings import Settings
from bot.store.agent_store import AgentStore
from bot.store.database import Database, open_database
from bot.store.inbox_store import InboxStore
from bot.store.store import Store
from bot.store.transcripts import Transcripts
from bot.tasks import Work, until_one_ends
from engine.launch import open_engine
from engine.levels.player import Player

if TYPE_CHECKING:
    from bot.channels.telegram.channel import Telegram
    from bot.channels.web.feeds import Feeds

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Bot:
    """All that a server and a worker have in common."""

    database: Database
    feeds: "Feeds"
    telegram: "Telegram | None"
    inboxes: dict[str, Inbox]  # by their channels' names
    chores: list[Work]


async def chat(settings: Settings) -> None:
    from bot.channels.terminal import Terminal

    terminal, turns = Terminal(settings.home), Turns()
    with _alone(settings, terminal.name):
        async with (
            open_database(settings.database()) as database,
            _services(settings, database, turns) as services,
            Inbox(database, Peers(), services, turns, terminal, Allowed()) as inbox,
        ):
            await _tidy(database)
            await inbox.recover()
            await inbox.pushes.hand_over(datetime.now(UTC))
            await terminal.run(inbox)


async def serve(settings: Settings) -> None:
    from bot.channels.web.site import Backend, Site
    from bot.health import listening

    site, webhook = Site(settings), None
    if settings.token and settings.webhook_url:
        from bot.channels.telegram.webhook import Webhook

        webhook = Webhook(site.application, settings.webhook_url, settings.token.get_secret_value())
    async with _service(settings) as (stack, ready):
        port = await stack.enter_async_context(listening(site.application, settings.host, settings.port, ready))
        bot = await _start(stack, settings, worker=False)
        stack.enter_context(site.open(Backend(bot.feeds, Store(bot.database), bot.inboxes)))
        for inbox in bot.inboxes.values():
            await inbox.recover()
            bot.chores.append(inbox.keep_recovering())
        if bot.telegram:
            bot.chores.append(bot.telegram.run(bot.inboxes[bot.telegram.name], webhook))
        _announce(settings, port)
        await _run(bot, ready)


async def work(settings: Settings) -> None:
    if not settings.is_on_postgres:
        raise SetupError(
            "A worker needs PostgreSQL in SHOUTAN_DATABASE_URL. On SQLite, `shoutan serve` runs the jobs itself."
        )
    async with _service(settings) as (stack, ready):
        await _run(await _start(stack, settings, worker=True), ready)


@asynccontextmanager
async def _service(settings: Settings) -> AsyncIterator[tuple[AsyncExitStack, asyncio.Event]]:
    """Metrics, and a clean stop on SIGTERM, even while it is starting."""
    from bot.health import listening, metrics_site

    ready, task = asyncio.Event(), asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        async with AsyncExitStack() as stack:
            if port := settings.metrics_port:
                await stack.enter_async_context(
                    listening(metrics_site(), settings.metrics_host, port, ready, "SHOUTAN_METRICS")
                )
            yield stack, ready
    log.info("Stopped.")


async def _start(stack: AsyncExitStack, settings: Settings, *, worker: bool) -> _Bot:
    from bot.channels.web.channel import Web
    from bot.channels.web.feeds import Feeds
    from bot.channels.web.mini_app import MiniApp
    from bot.health import keep_measuring

    enter, names, telegram = stack.enter_async_context, [*["telegram"] * bool(settings.token), Web.name], None
    database, peers = await _share(stack, settings, names, worker=worker)
    feeds = Feeds(Transcripts(database), peers)
    channels: list[Channel] = [Web(feeds)]
    if settings.token:
        from bot.channels.telegram.channel import connect

        token, address = settings.token.get_secret_value(), str(settings.telegram_api_url)
        pace = peers.pace("telegram", settings.messages_a_second)
        telegram = await enter(connect(token, address, pace, str(settings.public_url or "")))
    services = await enter(_services(settings, database, turns := Turns()))
    if telegram:
        channels.append(await enter(MiniApp(telegram, feeds)) if settings.public_url else telegram)
    allowed = Allowed(settings.allow)
    inboxes = {one.name: await enter(Inbox(database, peers, services, turns, one, allowed)) for one in channels}
    chores = [_keep_tidy(database), keep_measuring(database), *(inbox.pushes.run() for inbox in inboxes.values())]
    return _Bot(database, feeds, telegram, inboxes, list(chores))


async def _share(
    stack: AsyncExitStack, settings: Settings, channels: list[str], *, worker: bool
) -> tuple[Database, Peers]:
    if not settings.is_on_postgres:
        for channel in channels:
            stack.enter_context(_alone(settings, channel))
        return await stack.enter_async_context(open_database(settings.database())), Peers()
    database = await stack.enter_async_context(open_database(settings.database()))
    from bot.peers.cluster import join

    return database, await stack.enter_async_context(join(database.url, channels if worker else ()))


async def _run(bot: _Bot, ready: asyncio.Event) -> None:
    gc.freeze()  # or each full collection would stop every chat to walk through the libraries
    ready.set()
    log.info("Ready.")
    try:
        await until_one_ends(*bot.chores)
    finally:
        ready.clear()


@asynccontextmanager
async def _services(settings: Settings, database: Database, turns: Turns) -> AsyncIterator[Services]:
    async with (
        open_desk(settings, records := AgentStore(database)) as desk,
        open_engine(settings.network, settings.katago, settings.threads, rush=turns.is_a_rush) as engine,
    ):
        yield Services(
            engine, Player(engine), desk, Store(database), records, partial(fetch_game, str(settings.ogs_url))
        )


async def _keep_tidy(database: Database) -> NoReturn:
    while True:
        await _tidy(database)
        await asyncio.sleep(3600)


async def _tidy(database: Database) -> None:
    await InboxStore(database, 0).forget_old_keys()
    await AgentStore(database).forget_the_old()
    await Transcripts(database).forget_the_old()


def _announce(settings: Settings, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    if not settings.guests and settings.public_url:
        log.info("The page opens only as a Telegram Mini App. SHOUTAN_GUESTS=true admits any browser.")
    elif not settings.guests and settings.webhook_url:
        log.info("Behind a webhook's proxy the page admits nobody. SHOUTAN_GUESTS=true admits any browser.")
    elif not settings.guests and settings.host not in ("127.0.0.1", "::1", "localhost"):
        log.info("Only browsers on this machine are admitted. SHOUTAN_GUESTS=true admits any that can reach it.")
    print(f"Play at {address}", flush=True)


@contextmanager
def _alone(settings: Settings, channel: str) -> Iterator[None]:
    """Without PostgreSQL, two processes on one channel would break the order of a chat's messages."""
    try:
        held = FileLock(settings.made_home() / f"{channel}.lock").acquire(blocking=False)
    except Timeout:
        raise SetupError(f"Another Shoutan is already running the {channel} chat in {settings.home}.") from None
    with held:
        yield
