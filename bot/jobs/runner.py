"""Runs the stored jobs, one at a time for each person, so that nobody's pile of files delays anyone else.

A job is committed with the turn that asked for it, and dropped in the transaction that stores its results. It shows
them by putting a message in the inbox, so they reach the chat in order and exactly as safely as any reply.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from weakref import WeakValueDictionary

from agents.runtime.context import Context
from agents.runtime.traces import Trace
from bot.conversation.turn import Services
from bot.jobs import reviewing
from bot.jobs.progress import Progress
from bot.kept import Job, Kept, Study
from bot.messages import Channel
from bot.store.agent_store import AgentStore
from bot.store.patience import patiently
from bot.store.store import Entry, Store

_MOST_STARTS = 5  # after these, it may be the job that brings the process down

log = logging.getLogger(__name__)


class Jobs:
    def __init__(
        self,
        store: Store,
        records: AgentStore,
        services: Services,
        channel: Channel,
        enqueue: Callable[[list[Entry]], None],
    ) -> None:
        self._store, self._records, self._services, self._channel = store, records, services, channel
        self._enqueue = enqueue
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.tasks: dict[asyncio.Task[None], str] = {}  # and whose each is

    def start(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            self.tasks[task := asyncio.create_task(self._run(job))] = job.person
            task.add_done_callback(self.tasks.pop)

    def tasks_of(self, person: str) -> list[asyncio.Task[None]]:
        return [task for task, whose in self.tasks.items() if whose == person]

    async def _run(self, job: Job) -> None:
        services, study = self._services, job.task if isinstance(job.task, Study) else None
        context = Context(services.engine, services.desk, Trace(job.id, job.asked.sender.name), job.person)

        async def note(**changes: object) -> None:
            nonlocal job
            job = job.but(**changes)
            await self._record(job, [job])

        results: list[Kept] = []
        async with (
            Progress(self._channel, job, lambda message: note(message=message)) as progress,
            self._turns.setdefault(job.person, asyncio.Lock()),
            services.job_slots,
        ):
            try:
                if job.starts < _MOST_STARTS:
                    await note(starts=job.starts + 1)
                    results = await reviewing.work(context, job.task, progress)
            except Exception:
                log.exception("A job failed (trace %s).", job.id)
        await self._record(job, results, done=True, command=f"/study {study.number} ready" if study else "")
        if study and services.desk and (reviewed := next((one for one in results if isinstance(one, Study)), None)):
            try:
                if worded := await reviewing.worded(context, reviewed):
                    changed = job.message and worded.review and 0 in worded.review.reworded
                    await self._record(job, [worded], command=f"/study {study.number} worded" if changed else "")
            except Exception:
                log.exception("A review could not be reworded; its plain words stand.")
        await patiently(self._records.extend_trace, context.trace, job.asked)

    async def _record(self, job: Job, kept: Sequence[Kept], *, done: bool = False, command: str = "") -> None:
        fields = {
            "key": f"{job.id}:{command}",
            "text": command,
            "tapped": bool(job.message),
            "tapped_message": job.message,
        }
        messages = [job.asked.model_copy(update=fields)] if command else []
        self._enqueue(await patiently(self._store.record, kept, [job] * done, messages))
