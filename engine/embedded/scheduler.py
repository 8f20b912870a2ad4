"""Runs the searches of all chats on one worker thread a core.

Workers take turns at two kinds of task: advancing a search until it needs evaluations, and evaluating a batch.
Live work goes first, and while it keeps coming, background work leaves a core for all else that a move needs.
A position is evaluated once, however many searches want it, and then cached.
"""

from __future__ import annotations

import asyncio
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from board.position import Position
from engine.embedded.features import Features, features
from engine.embedded.network import Evaluation, Network
from engine.embedded.search import Search, search
from engine.errors import EngineError
from engine.interface import Analysis, Priority

CACHED_POSITIONS = 10_000  # about 35 MB on 19x19
_LIVE_SPELL = 0.2  # seconds after a live question
_RUSH_SPELL = 0.015
_BATCH_POINTS = 1_450  # four 19x19 boards: larger batches are no faster, and keep live moves waiting


@dataclass(eq=False)
class _Job:
    search: Search
    priority: Priority
    result: Future[Analysis] = field(default_factory=Future)
    keys: list[bytes] = field(default_factory=list)  # the wave that it waits for
    answers: dict[bytes, Evaluation | None] = field(default_factory=dict)

    def finish(self, outcome: Analysis | Exception) -> None:
        with suppress(InvalidStateError):  # cancelled meanwhile
            if isinstance(outcome, Analysis):
                self.result.set_result(outcome)
            else:
                self.result.set_exception(outcome)


@dataclass(eq=False)
class _Request:
    key: bytes
    features: Features
    jobs: list[_Job] = field(default_factory=list)
    taken: bool = False


class EmbeddedEngine:
    def __init__(
        self, network: Network, threads: int, cached: int = CACHED_POSITIONS, rush: Callable[[], bool] = bool
    ) -> None:
        """While `rush` says so, background work stops altogether."""
        self._network, self._rush = network, rush
        self._changed = threading.Condition()
        self._cache: LRUCache[bytes, Evaluation] = LRUCache(cached)
        self._requests: dict[bytes, _Request] = {}
        self._ready: list[deque[_Job]] = [deque() for _ in Priority]
        self._queued: list[deque[_Request]] = [deque() for _ in Priority]
        self._idle, self._closed = 0, False
        self._spared_until = 0.0
        self._workers = [
            threading.Thread(target=self._work, args=[number == 1], name="engine", daemon=True)
            for number in range(threads)
        ]
        for worker in self._workers:
            worker.start()

    async def analyze(self, position: Position, visits: int = 1, priority: Priority = Priority.LIVE) -> Analysis:
        job = _Job(search(position, visits), priority)
        with self._changed:
            if self._closed:
                raise EngineError("The engine is closed.")
            self._ready[priority].append(job)
            if priority is Priority.LIVE:
                self._spared_until = time.monotonic() + _LIVE_SPELL
            self._changed.notify_all()
        return await asyncio.wrap_future(job.result)

    async def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self._workers:
            await asyncio.to_thread(worker.join)
        for jobs in [*self._ready, *(request.jobs for request in self._requests.values())]:
            for job in jobs:
                job.finish(EngineError("The engine is closed."))

    def _work(self, spare: bool) -> None:
        with suppress(AttributeError, OSError):  # on Linux: the same share of time, but it interrupts no other thread
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        while True:
            with self._changed:
                while not self._closed:
                    rest = max(_RUSH_SPELL * self._rush(), spare * (self._spared_until - time.monotonic()), 0)
                    if task := self._next_task(Priority.LIVE if rest else Priority.BACKGROUND):
                        break
                    self._idle += 1
                    self._changed.wait(rest or None)
                    self._idle -= 1
                if self._closed:
                    return
            if isinstance(task, _Job):
                self._advance(task)
            elif task:
                self._evaluate(task)

    def _next_task(self, least: Priority) -> _Job | list[_Request] | None:
        for ready, queued in zip(self._ready[: least + 1], self._queued, strict=False):
            if ready:
                return ready.popleft()
            if batch := self._take_batch(queued):
                return batch
        return None

    def _take_batch(self, queued: deque[_Request]) -> list[_Request]:
        """The oldest request, and the next ones of its board size, leaving idle workers their share."""
        batch: list[_Request] = []
        skipped = []
        share, points = -(-len(queued) // (1 + self._idle)), 0
        while queued and len(batch) < share and points * (len(batch) + 1) <= _BATCH_POINTS:
            request = queued.popleft()
            if request.taken:
                continue
            if all(job.result.done() for job in request.jobs):
                request.taken = True
                del self._requests[request.key]
            elif points in (0, request.features.planes.size):
                request.taken, points = True, request.features.planes.size
                batch.append(request)
            else:
                skipped.append(request)
        queued.extendleft(reversed(skipped))
        return batch

    def _advance(self, job: _Job) -> None:
        if job.result.done():
            return None
        try:
            answers = [answer for key in job.keys if (answer := job.answers[key])]
            wave = [features(position) for position in (job.search.send(answers) if answers else next(job.search))]
        except StopIteration as end:
            return job.finish(end.value)
        except Exception as error:
            return job.finish(error)
        job.keys = [one.key() for one in wave]
        with self._changed:
            job.answers = {key: self._cache.get(key) for key in job.keys}
            for key, wanted in dict(zip(job.keys, wave, strict=True)).items():
                if job.answers[key] is None:
                    request = self._requests.setdefault(key, _Request(key, wanted))
                    request.jobs.append(job)
                    self._queued[job.priority].append(request)
            self._wake(job)
            self._changed.notify(len(wave) - 1)
        return None

    def _evaluate(self, batch: list[_Request]) -> None:
        try:
            evaluations = self._network.evaluate([request.features for request in batch])
        except Exception as error:
            with self._changed:
                for request in batch:
                    for job in self._requests.pop(request.key).jobs:
                        job.finish(EngineError(f"The network failed: {error}"))
            return
        with self._changed:
            for request, evaluation in zip(batch, evaluations, strict=True):
                self._cache[request.key] = evaluation
                for job in self._requests.pop(request.key).jobs:
                    job.answers[request.key] = evaluation
                    self._wake(job)
            self._changed.notify(len(batch) - 1)

    def _wake(self, job: _Job) -> None:
        if all(job.answers.values()):
            self._ready[job.priority].append(job)
