"""`GET /healthz`: 503 while starting, and 200 once messages are being answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import SetupError


@asynccontextmanager
async def health_server(host: str, port: int) -> AsyncIterator[asyncio.Event]:
    """Set the event when ready."""
    ready = asyncio.Event()

    async def healthz(_: web.Request) -> web.Response:
        return web.Response(text="ok") if ready.is_set() else web.Response(status=503, text="starting")

    application = web.Application()
    application.router.add_get("/healthz", healthz)
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(f"Cannot listen on SHOUTAN_HOST {host}, SHOUTAN_PORT {port}: {error.strerror}.") from None
        yield ready
    finally:
        await runner.cleanup()
