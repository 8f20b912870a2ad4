"""Takes the updates that Telegram posts. Each is stored before it is acknowledged, or else Telegram posts it again.

Telegram posts a chat's next message only when the last is acknowledged, so any server may take any of them.
"""

import asyncio
import hmac
from functools import partial
from typing import NoReturn

from aiohttp import web
from pydantic import HttpUrl
from telegram import Bot
from telegram.error import TelegramError

from bot.channels.telegram.calls import persistently
from bot.channels.telegram.updates import KINDS, Take
from bot.errors import SetupError
from bot.health import WEBHOOK

_PATIENCE = 20  # seconds, for a database that is away


class Webhook:
    def __init__(self, application: web.Application, url: HttpUrl, token: str) -> None:
        """The secret comes from the token, so all servers agree on it and none can be left without one."""
        self._url, self._secret = str(url), hmac.digest(token.encode(), b"webhook", "sha256").hex()
        self._take: Take | None = None
        application.router.add_post(url.path or "/", self._post, name=WEBHOOK)

    async def run(self, bot: Bot, take: Take) -> NoReturn:
        """It is left set at the end, as other servers may go on, and updates wait at Telegram for those that do."""
        self._take = take
        try:
            await persistently(partial(bot.set_webhook, self._url, allowed_updates=KINDS, secret_token=self._secret))
            while True:
                await asyncio.Future()
        except TelegramError as error:
            raise SetupError(f"Telegram does not accept SHOUTAN_WEBHOOK_URL: {error}") from None
        finally:
            self._take = None

    async def _post(self, request: web.Request) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (secret.isascii() and hmac.compare_digest(secret, self._secret)):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except (ValueError, RecursionError, ConnectionError):
            raise web.HTTPBadRequest from None
        if not self._take:
            raise web.HTTPServiceUnavailable
        try:
            await asyncio.wait_for(self._take([update]), _PATIENCE)
        except TimeoutError:
            raise web.HTTPServiceUnavailable from None
        return web.Response()
