"""A game that a person brings: a file, pasted text or a link."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, datetime

from agents.router import GAME_LINK, PASTED_GAME
from board.records.read import check_length, read_record
from board.records.record import Cause, Record, RecordError
from bot.conversation.turn import Turn
from bot.errors import FetchError
from bot.messages import Reply

_FULL_MESSAGE = 2_000  # characters; Telegram's apps split a long text into parts of at most 4,096, at a line's end
_MORE_OF_A_GAME = re.compile(r"(?<!\\)\]|\)\s*$")


def brings_a_game(turn: Turn) -> bool:
    text = "" if turn.incoming.tapped else turn.incoming.text
    return bool(turn.incoming.attachment or PASTED_GAME.search(text) or GAME_LINK.search(text) or _continues(turn))


async def brought_game(turn: Turn) -> Record | None:
    """None once the person has been told why not. The first part of a long paste is kept for the rest."""
    incoming = turn.incoming
    pasted = turn.focus.pasted * _continues(turn) + incoming.text
    turn.focus = turn.focus.but(pasted="")
    try:
        if incoming.attachment:
            check_length(incoming.attachment.length)
            data = await turn.channel.fetch(incoming.attachment)
        elif not PASTED_GAME.search(pasted) and (link := GAME_LINK.search(pasted)):
            data = await turn.services.linked_game(int(link[1]))
        else:
            data = pasted.encode("utf-8-sig", "replace")
        return await asyncio.to_thread(read_record, data)
    except FetchError as error:
        turn.refuse("record-unfetched" if incoming.attachment else "record-link-failed", status=error.status)
    except RecordError as error:
        if error.cause is not Cause.CUT_SHORT or incoming.attachment or len(incoming.text) < _FULL_MESSAGE:
            turn.replies.append(Reply(text=turn.say("record-bad", cause=error.cause.value, detail=str(error))))
        else:
            turn.replies += [] if pasted != incoming.text else [Reply(text=turn.say("record-continued"))]
            turn.focus = turn.focus.but(pasted=pasted)
        return None


def time_of(record: Record) -> datetime:
    """The record's own day, at the present time of day, which keeps a day's games in the order that they came."""
    now = datetime.now(UTC)
    if day := re.match(r"(\d{4})\D(\d\d?)\D(\d\d?)", record.date):
        with suppress(ValueError):
            return min(now, now.replace(int(day[1]), int(day[2]), int(day[3])))
    return now


def _continues(turn: Turn) -> bool:
    text = turn.incoming.text
    more = _MORE_OF_A_GAME.search(text) or len(text) >= _FULL_MESSAGE
    return bool(turn.focus.pasted and more and not turn.incoming.tapped and not re.match(r"\s*\(;\s*(GM|FF)\[", text))
