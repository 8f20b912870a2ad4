"""Jobs and daily pushes. Each step checks its row first, so one that two processes run takes effect once."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, func, select

from agents.runtime.traces import Trace
from bot.kept import Job, Kept, Study, Subscription
from bot.store.agent_store import extend_trace, trace_row
from bot.store.inbox_store import add
from bot.store.kept import drop, find, keep
from bot.store.rows import stored_time
from bot.store.tables import jobs, subscriptions, traces
from bot.store.transactions import Queries, transaction
from bot.store.upsert import put

_MOST_OFFERED = 200


class JobStore(Queries):
    @transaction
    def firsts(self, connection: Connection, channel: str, person: str | None = None) -> list[str]:
        """The id of each person's oldest job, oldest first."""
        whose = jobs.c.person == person if person else jobs.c.chat.startswith(f"{channel}:")
        place = func.row_number().over(partition_by=jobs.c.person, order_by=(jobs.c.created, jobs.c.id))
        ranked = select(jobs.c.id, jobs.c.created, place.label("place")).where(whose).subquery()
        query = select(ranked.c.id).where(ranked.c.place == 1).order_by(ranked.c.created).limit(_MOST_OFFERED)
        return list(connection.scalars(query))

    @transaction
    def count(self, connection: Connection) -> int:
        return connection.scalar(select(func.count()).select_from(jobs)) or 0

    @transaction
    def note(self, connection: Connection, name: str, *, started: int = 0, message: str = "") -> Job | None:
        """Returns the job as it now stands, or None if it is done or erased."""
        for job in find(connection, Job, jobs.c.id == name, lock=True):
            changed = job.but(starts=job.starts + started, message=message or job.message)
            keep(connection, [changed] * (changed != job))
            return changed
        return None

    @transaction
    def finish(self, connection: Connection, name: str, results: Sequence[Kept], trace: Trace) -> Job | None:
        """Store the results, with the message that has them shown. Returns the job in the chat where it now is."""
        if not (found := find(connection, Job, jobs.c.id == name, lock=True)):
            return None
        drop(connection, found)
        (job,) = found
        keep(connection, results, job.chat)
        put(connection, traces, trace_row(trace, job.chat, job.person))
        if isinstance(job.task, Study):
            add(connection, job.says(f"/study {job.task.number} ready"))
        return job

    @transaction
    def reword(self, connection: Connection, job: Job, study: Study | None, trace: Trace) -> None:
        """For a finished job. If its trace is gone, its person has been forgotten meanwhile."""
        if extend_trace(connection, trace) and study and study.review:
            keep(connection, [study], job.chat)
            if job.message and 0 in study.review.reworded:  # the summary, which is on show
                add(connection, job.says(f"/study {study.number} worded"))

    @transaction
    def due(self, connection: Connection, channel: str, now: datetime) -> list[str]:
        """The chats that have waited longest for their push."""
        wanted = subscriptions.c.due <= stored_time(now), subscriptions.c.chat.startswith(f"{channel}:")
        query = select(subscriptions.c.chat).where(*wanted).order_by(subscriptions.c.due).limit(_MOST_OFFERED)
        return list(connection.scalars(query))

    @transaction
    def push(self, connection: Connection, chat: str, now: datetime) -> None:
        """If the subscription is still due, move it on and put its push in the inbox, at once."""
        wanted = subscriptions.c.chat == chat, subscriptions.c.due <= stored_time(now)
        for subscription in find(connection, Subscription, *wanted, lock=True):
            moved, message = subscription.push(now)
            keep(connection, [moved])
            if message:
                add(connection, message)

    @transaction
    def unsubscribe(self, connection: Connection, chat: str) -> None:
        found = find(connection, Subscription, subscriptions.c.chat == chat, lock=True)
        keep(connection, [one.but(due=None) for one in found])
