"""The processes that share one PostgreSQL database.

Each keeps one connection open, on which it holds an advisory lock with its number. The lock goes when the process
does, so the others need no timeout to know. The same connection carries signals and the pace of sending.
"""

import asyncio
import logging
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import NoReturn, TypeVar

import asyncpg
from pgqueuer import Job, Queries, QueueManager
from sqlalchemy import URL

from bot.errors import SetupError
from bot.peers.alone import Handler, Peers, Queue, Signal
from bot.peers.pace import Pace
from bot.store.database import connect_postgres
from bot.tasks import cancel

T = TypeVar("T")

_PROCESS, _WORKER = 0x53484F01, 0x53484F02  # the first halves of the locks' keys
_LOCKS = """
    SELECT classid::int, objid::int FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint IN ($1, $2)
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
# `Pace._book`, by the database's clock. No row comes back if too much is booked.
_BOOK = """
    INSERT INTO paces VALUES ($1, date_part('epoch', now()) + $2) ON CONFLICT (channel)
    DO UPDATE SET booked = greatest(paces.booked + $2, excluded.booked)
    WHERE paces.booked <= date_part('epoch', now()) + $3 RETURNING true
"""
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_FROZEN_SECONDS = 15  # of silence, after which the database ends a process's connection, and the reverse
_HEARTBEAT = timedelta(seconds=8)  # of silence, after which a worker's job goes to another
_LONGEST_SIGNAL = 7_900  # bytes; PostgreSQL's limit is 8,000

log = logging.getLogger(__name__)


class Cluster(Peers):
    sweep_seconds = 1.0

    def __init__(self, url: URL, works_for: Sequence[str]) -> None:
        """A worker names its channels. A server takes a channel's jobs only while it has no worker."""
        super().__init__()
        self.url, self._works_for = url, works_for
        self._connection: asyncpg.Connection | None = None
        self._turn = asyncio.Lock()
        self._locks: set[tuple[int, int]] = set()
        self._heard: asyncio.Queue[tuple[Signal, str]] = asyncio.Queue()

    async def ended(self, numbers: Iterable[int]) -> set[int]:
        if numbers := set(numbers):
            await self._look()
        return {number for number in numbers if (_PROCESS, number) not in self._locks}

    async def tell(self, signal: Signal, text: str) -> None:
        if len((payload := f"{self.number} {signal} {text}").encode()) <= _LONGEST_SIGNAL:
            await self.ask(lambda connection: connection.execute("SELECT pg_notify('shoutan', $1)", payload))

    def queue(self, channel: str, name: str, handle: Handler, at_once: int) -> Queue:
        return _SharedQueue(self, channel, name, handle, at_once)

    def pace(self, channel: str, a_second: float) -> Pace:
        return _SharedPace(self, channel, a_second)

    def takes_jobs(self, channel: str) -> bool:
        return channel in self._works_for or (_WORKER, _key(channel)) not in self._locks

    async def ask(self, question: Callable[[asyncpg.Connection], Awaitable[T]]) -> T:
        """Waits for as long as the database is away."""
        async with self._turn:
            while True:
                try:
                    async with asyncio.timeout(_FROZEN_SECONDS):
                        self._connection = self._connection or await self._connect()
                        return await question(self._connection)
                except _FAULTS as error:
                    if self._connection:
                        log.warning("The link to the other processes broke (%s); mending it.", type(error).__name__)
                    self.hang_up()
                await asyncio.sleep(0.5)

    def hang_up(self) -> None:
        if self._connection:
            self._connection.terminate()
        self._connection = None

    async def start(self) -> None:
        try:
            self._connection = await self._connect()
            queries = Queries.from_asyncpg_connection(self._connection)
            async with queries.schema_lock():
                await (queries.upgrade() if await queries.schema_is_installed() else queries.install())
        except _FAULTS as error:
            raise SetupError(f"Cannot set up the job queue, which needs PostgreSQL 14 or later: {error}.") from None
        await self._look()

    async def watch(self) -> NoReturn:
        while True:
            await asyncio.sleep(self.sweep_seconds)
            await self._look()

    async def pass_on(self) -> NoReturn:
        """One signal after another, so that a page gets its lines in order."""
        while True:
            signal, text = await self._heard.get()
            for handle in self._listeners[signal]:
                try:
                    await handle(text)
                except Exception:
                    log.exception("A signal from another process failed.")

    async def _look(self) -> None:
        self._locks = set(map(tuple, await self.ask(lambda connection: connection.fetch(_LOCKS, _PROCESS, _WORKER))))

    async def _connect(self) -> asyncpg.Connection:
        """Nothing that is written on it needs to outlast a crash."""
        connection = await connect_postgres(
            self.url, synchronous_commit="off", idle_session_timeout=f"{_FROZEN_SECONDS}s"
        )
        try:
            for lock in [(_PROCESS, self.number), *((_WORKER, _key(channel)) for channel in self._works_for)]:
                await connection.execute("SELECT pg_advisory_lock_shared($1, $2)", *lock)
            await connection.add_listener("shoutan", self._hear)
        except BaseException:
            connection.terminate()
            raise
        self._heard.put_nowait((Signal.DEAF, ""))
        return connection

    def _hear(self, _: object, __: int, ___: str, payload: object) -> None:
        number, signal, text = str(payload).split(" ", 2)
        if int(number) != self.number:
            self._heard.put_nowait((Signal(signal), text))


class _SharedPace(Pace):
    def __init__(self, cluster: Cluster, channel: str, a_second: float) -> None:
        super().__init__(a_second)
        self._cluster, self._channel = cluster, channel

    async def _book(self, cost: float, ahead: float) -> float:
        booked = await self._cluster.ask(lambda connection: connection.fetchval(_BOOK, self._channel, cost, ahead))
        return 0 if booked else self._gap


class _SharedQueue(Queue):
    """On pgqueuer, which hands each key to one process, and to another if that one's heartbeat stops."""

    def __init__(self, cluster: Cluster, channel: str, name: str, handle: Handler, at_once: int) -> None:
        super().__init__(handle, at_once)
        self._cluster, self._channel, self._name, self._at_once = cluster, channel, f"{channel} {name}", at_once

    async def offer(self, keys: Sequence[str]) -> None:
        async def enqueue(connection: asyncpg.Connection) -> None:
            await Queries.from_asyncpg_connection(connection).enqueue(
                [self._name] * len(keys),
                [key.encode() for key in keys],
                [0] * len(keys),
                dedupe_key=[f"{self._name} {key}" for key in keys],
                on_conflict="skip",
            )

        if keys:
            await self._cluster.ask(enqueue)

    async def run(self) -> NoReturn:
        while True:
            if self._cluster.takes_jobs(self._channel):
                with suppress(*_FAULTS):  # the cluster's own connection reports an outage
                    await self._take_for_a_while()
            await asyncio.sleep(self._cluster.sweep_seconds)

    async def _take_for_a_while(self) -> None:
        """Until a worker comes, or the connection breaks."""
        connection = await connect_postgres(self._cluster.url, synchronous_commit="off")
        manager = QueueManager(queries := Queries.from_asyncpg_connection(connection))

        @manager.entrypoint(self._name)
        async def take(job: Job) -> None:
            await asyncio.wait([self._start((job.payload or b"").decode())])

        managing = asyncio.create_task(
            manager.run(
                dequeue_timeout=timedelta(seconds=1),
                batch_size=self._at_once // 2,
                max_concurrent_tasks=self._at_once,
                shutdown_on_listener_failure=True,
                heartbeat_timeout=_HEARTBEAT,
                log_aggregation_interval=timedelta(0),
            )
        )
        try:
            tidied = 0
            while self._cluster.takes_jobs(self._channel) and not managing.done():
                if not (tidied := (tidied + 1) % 600):
                    await queries.clear_queue_log(self._name)
                await asyncio.wait([managing], timeout=self._cluster.sweep_seconds)
            manager.shutdown.set()
            await asyncio.shield(managing)
        finally:
            manager.shutdown.set()
            for task in self.tasks.values():
                task.cancel()
            await asyncio.wait([managing], timeout=1)  # so that it gives its jobs back at once
            managing.cancel()
            managing.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            connection.terminate()


@asynccontextmanager
async def join(url: URL, works_for: Sequence[str] = ()) -> AsyncIterator[Cluster]:
    cluster, chores = Cluster(url, works_for), []
    try:
        await cluster.start()
        chores = [asyncio.create_task(cluster.watch()), asyncio.create_task(cluster.pass_on())]
        yield cluster
    finally:
        await cancel(chores)
        cluster.hang_up()


def _key(channel: str) -> int:
    return zlib.crc32(channel.encode()) >> 1
