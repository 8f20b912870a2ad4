"""Calls to the Bot API, through floods and outages."""

import asyncio
import logging
import random
import re
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot import metrics

T = TypeVar("T")

WRONG_TOKEN = "Telegram does not accept TELEGRAM_BOT_TOKEN. Copy the token from @BotFather again."

log = logging.getLogger(__name__)


async def persistently(call: Callable[[], Awaitable[T]], turn: Callable[[], Awaitable[None]] | None = None) -> T:
    """A call that timed out may have arrived; a repeat is better than a loss. Each repeat waits for its `turn`.

    With a revoked token it keeps trying too, so that the reply is still owed when the bot starts with a new one.
    """
    pause = 0.25
    while True:
        try:
            return await call()
        except BadRequest:  # a kind of NetworkError, but one that no retry mends
            raise
        except RetryAfter as flood:
            metrics.RETRIES.labels("flood").inc()
            wait = flood.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except TelegramError as error:
            if not isinstance(error, NetworkError | InvalidToken) and type(error) is not TelegramError:  # garbled
                raise
            if re.search(r"\(4\d\d\)|Too Large", error.message):  # the library calls any unknown status this
                raise BadRequest(error.message) from error
            metrics.RETRIES.labels("outage").inc()
            log.warning("Telegram did not take a call (%s); trying again.", error.message[:80])
            await asyncio.sleep((pause := min(2 * pause, 20)) * random.uniform(0.75, 1.25))
        if turn:
            await turn()
