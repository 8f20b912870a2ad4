"""Asks Telegram for updates.

python-telegram-bot's own polling confirms updates before they are handled, and so loses them in a crash. This loop
confirms a batch, by asking for the next, only once it has been stored.
"""

import asyncio
import logging
import warnings
from functools import partial
from typing import NoReturn

from telegram import Bot
from telegram.error import Conflict, EndPointNotFound, TelegramError

from bot.channels.telegram.calls import WRONG_TOKEN, persistently
from bot.channels.telegram.updates import KINDS, Take
from bot.errors import SetupError

_POLL_SECONDS = 30

log = logging.getLogger(__name__)


async def poll(bot: Bot, take: Take) -> NoReturn:
    # `Bot.get_updates` would fail a whole batch, again and again, for one update that it cannot read.
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    offset = None
    await persistently(bot.delete_webhook)  # which would block polling
    while True:
        asked = {"offset": offset, "timeout": _POLL_SECONDS, "allowed_updates": KINDS}
        try:
            updates = await persistently(
                partial(bot.do_api_request, "getUpdates", asked, read_timeout=_POLL_SECONDS + 10)
            )
        except EndPointNotFound:  # as the library calls a revoked token here
            raise SetupError(WRONG_TOKEN) from None
        except TelegramError as error:
            advice = " Several servers need SHOUTAN_WEBHOOK_URL." * isinstance(error, Conflict)
            log.warning("Telegram refused to give updates: %s.%s", error, advice)
            await asyncio.sleep(5)
            continue
        await take(updates)
        # With none, all is confirmed; and after an idle week the next id may be lower.
        offset = updates[-1]["update_id"] + 1 if updates else None
