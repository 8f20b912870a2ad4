"""Runs the stored jobs. Only a person's oldest is queued, so nobody's pile of files delays anyone else.

A job is committed with the turn that asked for it, and dropped in the transaction that stores its results. It shows
them by putting a message in the inbox, so they reach the chat in order and exactly as safely as any reply.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from weakref import WeakKeyDictionary

from agents.runtime.context import Context
from agents.runtime.traces import Trace
from bot import metrics
from bot.conversation.turn import Services
from bot.fairness import Rests
from bot.jobs import reviewing
from bot.jobs.progress import Progress, say_if_queued
from bot.kept import Job, Kept, Study
from bot.messages import Channel
from bot.peers.alone import Peers
from bot.store.job_store import JobStore
from bot.tasks import Errands, cancel
from engine.errors import EngineError

_AT_ONCE = 2  # two keep every core busy, and more would only make each of them later
_ENGINE_PAUSES = (3, 9)  # seconds before each further try
# A job's least age at each start. The late ones let it outlast a spell of crashes; after them it may be their cause.
_STARTS = tuple(timedelta(minutes=minutes) for minutes in (0, 0, 0, 2, 10))

log = logging.getLogger(__name__)


class Jobs:
    def __init__(
        self,
        store: JobStore,
        peers: Peers,
        services: Services,
        channel: Channel,
        rests: Rests,
        wake: Callable[[str], object],
    ) -> None:
        self._store, self._services, self._channel, self._wake = store, services, channel, wake
        self._queue, self._errands = peers.queue(channel.name, "job", self._run, _AT_ONCE), Errands()
        self._people: WeakKeyDictionary[asyncio.Task[object], str] = WeakKeyDictionary()  # whose each task is
        self._rests, self._resting = rests, set[str]()

    @property
    def tasks(self) -> list[asyncio.Task[object]]:
        return [*self._queue.tasks.values(), *self._errands]

    async def run(self) -> None:
        await self._queue.run()

    async def offer(self, person: str | None = None) -> None:
        await self._queue.offer(await self._store.firsts(self._channel.name, person))

    async def start(self, jobs: Sequence[Job]) -> None:
        """Those that a turn has just committed."""
        await self.offer(jobs[0].person)
        for job in jobs:
            if isinstance(job.task, Study):
                queued = self._errands.start(say_if_queued(self._channel, partial(self._store.note, job.id)))
                self._people[queued] = job.person

    async def forget(self, person: str) -> None:
        await cancel(task for task, whose in self._people.items() if whose == person)

    async def _run(self, name: str) -> None:
        if not (job := await self._store.note(name)) or job.person in self._resting or _is_early(job):
            return
        if not (job := await self._store.note(name, started=1)):
            return
        start = time.monotonic()
        self._people[self._queue.tasks[name]] = job.person
        context = Context(self._services.engine, self._services.desk, Trace(name, job.asked.sender.name), job.person)
        results = await self._work(job, context)
        finished = await self._store.finish(name, results, context.trace)
        self._wake((finished or job).chat)
        reviewed = next((one for one in results if isinstance(one, Study)), None)
        if finished and reviewed and context.desk:
            self._people[self._errands.start(self._reword(finished, reviewed, context))] = job.person
        self._errands.start(self._offer_next(job.person, time.monotonic() - start))

    async def _offer_next(self, person: str, worked: float) -> None:
        self._resting.add(person)
        try:
            await self._rests.after(person, worked, account="jobs")
        finally:
            self._resting.discard(person)
        await self.offer(person)

    async def _work(self, job: Job, context: Context) -> list[Kept]:
        results: list[Kept] = []
        start, outcome = time.monotonic(), "failed"
        async with Progress(self._channel, job, partial(self._store.note, job.id)) as progress:
            try:
                if job.starts <= len(_STARTS):
                    results, outcome = await _with_patience(context, job, progress), "done"
            except Exception:
                log.exception("A job failed (trace %s).", job.id)
        kind = "review" if isinstance(job.task, Study) else "assessment"
        metrics.JOB_SECONDS.labels(kind, outcome).observe(time.monotonic() - start)
        return results

    async def _reword(self, job: Job, study: Study, context: Context) -> None:
        """If this fails, the plain words stand."""
        await self._store.reword(job, await reviewing.worded(context, study), context.trace)
        self._wake(job.chat)


def _is_early(job: Job) -> bool:
    """Another machine's clock may be ahead, so an age is never less than none."""
    if job.starts >= len(_STARTS):
        return False
    return max(datetime.now(UTC) - job.created, timedelta()) < _STARTS[job.starts]


async def _with_patience(context: Context, job: Job, progress: Progress) -> list[Kept]:
    for pause in _ENGINE_PAUSES:
        with suppress(EngineError):
            return await reviewing.work(context, job.task, progress)
        progress.share = 0
        await asyncio.sleep(pause)
    return await reviewing.work(context, job.task, progress)
