"""The message that shows how far a review has got. It goes only when live games leave room for it."""

import asyncio
import logging
from contextlib import suppress
from typing import Protocol, Self

from agents.runtime.catalogue import say
from board.pictures.charts import Graph
from bot.kept import Job, Study
from bot.messages import Channel, Placement, Reply
from bot.tasks import until_one_ends

_FIRST_WORD = 0.8  # seconds; usually the graph is there sooner
_PAUSE, _PAUSE_IN_GROUPS = 1.0, 3.0  # between edits, as Telegram asks
_CELLS = 8

log = logging.getLogger(__name__)


class Note(Protocol):
    async def __call__(self, *, message: str = "") -> Job | None:
        """Store the name of the job's message, if one is given. Returns the job as it now stands."""


async def say_if_queued(channel: Channel, note: Note) -> None:
    await asyncio.sleep(_FIRST_WORD)
    await channel.room()
    if (job := await note()) and not job.starts and isinstance(job.task, Study):
        reply = Reply(text=say(job.task.language, "review-queued"), placement=Placement.PROGRESS)
        await note(message=await channel.deliver(job.says(), reply) or "")


class Progress:
    """The work only sets `graph` and `share`, so it never waits for a channel."""

    def __init__(self, channel: Channel, job: Job, note: Note) -> None:
        self._channel, self._job, self._note = channel, job, note
        self._news, self._over = asyncio.Event(), asyncio.Event()
        self._graph: Graph | None = None
        self.moves, self.share = 0, 0.0

    def show(self, graph: Graph) -> None:
        self._graph = graph
        self._news.set()

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._keep_up())
        return self

    async def __aexit__(self, error: object, *_: object) -> None:
        """An edit that is on its way must not land after the result."""
        self._over.set()
        self._news.set()
        if error:
            self._task.cancel()
        await asyncio.wait([self._task])

    async def _keep_up(self) -> None:
        if not isinstance(study := self._job.task, Study):
            return
        shown, pause = Reply(), _PAUSE_IN_GROUPS if self._job.asked.in_group else _PAUSE
        await _wait(self._news, _FIRST_WORD)
        while True:
            await until_one_ends(self._channel.room(), self._over.wait())
            if self._over.is_set():
                return
            bar = ("▓" * min(_CELLS - 1, round(_CELLS * self.share))).ljust(_CELLS, "░")
            text = say(study.language, "review-reading" if self.moves else "review-queued", moves=self.moves, bar=bar)
            reply = Reply(text=text, chart=self._graph, placement=Placement.PROGRESS)
            try:
                await self._send(reply, shown)
            except Exception:
                log.exception("Progress could not be shown.")
            shown = reply
            await _wait(self._over if reply.chart else self._news, pause)

    async def _send(self, reply: Reply, shown: Reply) -> None:
        if not shown.text or bool(reply.chart) != bool(shown.chart):
            if job := await self._note():
                message = await self._channel.deliver(job.says(), reply) or ""
                self._job = await self._note(message=message) or job
        elif self._job.message and reply.text != shown.text:
            await self._channel.amend(self._job.says(), self._job.message, reply)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
