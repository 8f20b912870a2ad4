"""Listens for HTTP. `GET /healthz` is 503 while starting, and 200 once messages are being answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import SetupError

HEALTH_PATH = "/healthz"


@asynccontextmanager
async def listening(application: web.Application, host: str, port: int, ready: asyncio.Event) -> AsyncIterator[int]:
    """Yields the port, which the system chooses if it is 0."""

    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok") if ready.is_set() else web.Response(status=503, text="starting")

    application.router.add_get(HEALTH_PATH, healthz)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(f"Cannot listen on SHOUTAN_HOST {host}, SHOUTAN_PORT {port}: {error.strerror}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
