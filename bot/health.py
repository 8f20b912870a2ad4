"""Listens for HTTP, and tells the operator how the process is doing."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot import metrics
from bot.errors import SetupError
from bot.store.database import Database
from bot.store.inbox_store import InboxStore
from bot.store.job_store import JobStore
from bot.store.transactions import is_stalled

HEALTH, WEBHOOK = "health", "webhook"  # the names of two routes
_COUNT_EVERY = 10  # seconds


@asynccontextmanager
async def listening(
    application: web.Application, host: str, port: int, ready: asyncio.Event, settings: str = "SHOUTAN"
) -> AsyncIterator[int]:
    """Yields the port, which the system chooses if it is 0. `settings` is how the names of the two start."""

    async def healthz(_: web.Request) -> web.Response:
        trouble = "not ready" if not ready.is_set() else "the database is failing" if is_stalled() else ""
        return web.Response(status=503 if trouble else 200, text=trouble or "ok")

    application.router.add_get("/healthz", healthz, name=HEALTH)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            place = f"{settings}_HOST {host}, {settings}_PORT {port}"
            raise SetupError(f"Cannot listen on {place}: {error.strerror}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def metrics_site() -> web.Application:
    """It has a port of its own, so that no proxy for the page can make it public by accident."""
    application = web.Application()
    application.router.add_get("/metrics", make_aiohttp_handler())
    return application


async def keep_measuring(database: Database) -> NoReturn:
    counts = {"messages": InboxStore(database, 0).unfinished, "jobs": JobStore(database).count}
    while True:
        for kind, count in counts.items():
            with suppress(TimeoutError):
                metrics.BACKLOG.labels(kind).set(await asyncio.wait_for(count(), _COUNT_EVERY))
        for _ in range(10 * _COUNT_EVERY):
            due = time.monotonic() + 0.1
            await asyncio.sleep(0.1)
            metrics.LAG_SECONDS.observe(time.monotonic() - due)
