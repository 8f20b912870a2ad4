"""One message's turn, from loading to commit. A message that cannot be handled is set aside with an apology."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from agents.router import LONGEST, Message
from agents.runtime.catalogue import Language, say
from agents.runtime.traces import Status, Trace
from bot import metrics
from bot.conversation.dispatch import converse
from bot.conversation.turn import Afterword, Services
from bot.fairness import Slots
from bot.kept import Job
from bot.messages import Channel, Placement, Reply
from bot.store.inbox_store import Changes, Entry, InboxStore
from bot.store.transactions import is_stalled

_MOST_CRASHES = 4
_CALM = 10.0  # seconds that the process must live before the last try, so that other crashes are not blamed on it
_LONGEST_TURN = 120.0  # seconds

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handled:
    """What is left to do after a turn. Without its afterword it holds no game, and so is light to keep waiting."""

    replies: list[Reply]
    afterword: Afterword | None
    trace: Trace
    language: Language
    jobs: list[Job]
    forgotten: bool


class Handling:
    def __init__(
        self, store: InboxStore, services: Services, channel: Channel, forget: Callable[[str], Awaitable[None]]
    ) -> None:
        self._store, self._services, self._channel, self._forget = store, services, channel, forget
        self._suspects = Slots(1, 5.0)

    async def run(self, entry: Entry) -> Handled | None:
        """None if no turn of this process was committed. The store then says what is still to be done."""
        if entry.crashes >= _MOST_CRASHES:
            await self._set_aside(entry, "the process ended every time that it handled it")
            return None
        try:
            if not entry.crashes:
                return await self._run(entry)
            if entry.crashes == _MOST_CRASHES - 1:
                await asyncio.sleep(_CALM)
            async with self._suspects.taken():  # one by one, so that only the culprit is blamed for the next crash
                await self._store.count_crash(entry)
                return await self._run(entry)
        except Exception as error:
            if not (isinstance(error, TimeoutError) and is_stalled()):
                log.exception("A message could not be handled.")
                await self._set_aside(entry, type(error).__name__)
            return None

    async def owed(self, entry: Entry) -> list[Reply]:
        """The replies of a message that was handled earlier. If it keeps crashing, it may be a picture that does it."""
        if entry.crashes:
            await self._store.count_crash(entry)
        bare = {"diagram": None, "chart": None, "lead_in": ()} if entry.crashes >= 2 * _MOST_CRASHES else {}
        return [reply.model_copy(update=bare) for reply in entry.replies or ()]

    async def _run(self, entry: Entry) -> Handled | None:
        incoming = entry.incoming
        profile, game, focus = await self._services.library.load(incoming.chat, incoming.sender.id)
        async with asyncio.timeout(_LONGEST_TURN):
            turn = await converse(self._services, self._channel, incoming, profile, game, focus)
        afterword, turn.afterword = turn.afterword, None  # it refers to the turn, and a cycle would keep the game
        kept = [*turn.kept, *[turn.focus] * (turn.focus != focus)]
        changes = Changes((profile, turn.profile), list(turn.saved.values()), kept, turn.dropped, turn.forgotten)
        if turn.forgotten:
            await self._forget(incoming.sender.id)
        if not await self._store.commit(entry, changes, turn.replies, turn.context.trace):
            return None
        outcome = "set_aside" if turn.context.trace.flagged else "handled"
        metrics.MESSAGES.labels(self._channel.name, outcome).inc()
        jobs = [one for one in kept if isinstance(one, Job)]
        return Handled(turn.replies, afterword, turn.context.trace, turn.language, jobs, turn.forgotten)

    async def _set_aside(self, entry: Entry, cause: str) -> None:
        """Its text waits, masked, among the flagged traces."""
        incoming = entry.incoming
        trace = Trace(secrets.token_hex(6), incoming.sender.name, flagged=True)
        with trace.step("inbox.set_aside", Message(text=incoming.text[:LONGEST])) as step:
            step.status, step.error = Status.FAILED, cause
        placement = Placement.TOAST if incoming.tapped else Placement.NEW
        apology = Reply(text=say(Language.of(incoming.sender.language), "apology"), placement=placement)
        await self._store.commit(entry, Changes(), [apology], trace)
        log.error("A message is set aside (trace %s): %s", trace.id, cause)
        metrics.MESSAGES.labels(self._channel.name, "set_aside").inc()
