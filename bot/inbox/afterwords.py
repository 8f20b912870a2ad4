"""Words that come after a turn, while its chat goes on: commentary, a model's wording, the companion's talk."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.conversation.turn import Afterword
from bot.messages import Channel, Incoming, Placement, Reply

Done: TypeAlias = Callable[[], Awaitable[None]]  # not called if the words fail or are cancelled

_WORTH_SAYING = 15  # seconds for which late words wait for a gap between live replies

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Running:
    chat: str
    person: str
    message: str | None  # the one that it will amend; None for a withheld reply
    sending: asyncio.Lock = field(default_factory=asyncio.Lock)
    task: asyncio.Task[None] = field(init=False)


class Afterwords:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._running: list[_Running] = []

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [one.task for one in self._running]

    def tasks_of(self, person: str) -> list[asyncio.Task[None]]:
        return [one.task for one in self._running if one.person == person]

    def amend(self, incoming: Incoming, message: str, afterword: Afterword, done: Done) -> asyncio.Task[None]:
        """Rewrite a message that has been sent. If this never happens, the message is still whole and true."""
        running = _Running(incoming.chat, incoming.sender.id, message)

        async def show(reply: Reply) -> None:
            try:
                await asyncio.wait_for(self._channel.room(), _WORTH_SAYING)
            except TimeoutError:
                return
            async with running.sending:
                await self._channel.amend(incoming, message, reply)

        async def run() -> None:
            await afterword.write(show)
            await done()

        return self._start(running, run)

    def replace(self, incoming: Incoming, plain: Reply, afterword: Afterword, done: Done) -> asyncio.Task[None]:
        """Send a better reply in place of one that is withheld, in turn with others of its chat.

        The plain one is owed until `done`, so it is sent if this fails, even by a crash.
        """
        earlier = [one.task for one in self._running if one.chat == incoming.chat and one.message is None]
        answered = False

        async def show(reply: Reply) -> None:
            nonlocal answered
            await self._channel.deliver(incoming, reply)
            if reply.placement is not Placement.DRAFT:
                answered = True
                await done()

        async def run() -> None:
            if earlier:
                await asyncio.wait(earlier)
            try:
                await afterword.write(show)
            except Exception:
                log.exception("A reply could not be written; the plain one is sent.")
            if not answered:
                await show(plain)
            await done()  # again, for the steps that came after the reply

        return self._start(_Running(incoming.chat, incoming.sender.id, None), run)

    async def yield_to(self, tap: Incoming) -> None:
        """A tap is about to change its message, and late words must not overwrite that."""
        for running in [
            one for one in self._running if one.message and (one.chat, one.message) == (tap.chat, tap.tapped_message)
        ]:
            async with running.sending:
                running.task.cancel()

    def _start(self, running: _Running, run: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def guarded() -> None:
            try:
                await run()
            except Exception:
                log.exception("Words after a reply failed.")

        running.task = asyncio.create_task(guarded())
        running.task.add_done_callback(lambda _: self._running.remove(running))
        self._running.append(running)
        return running.task
