"""An outside KataGo process, spoken to in its analysis protocol: one JSON object a line, answers in any order."""

from __future__ import annotations

import asyncio
import itertools
import json
import logging
import tempfile
from asyncio.subprocess import PIPE, Process
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache

from board.position import Position, points_of
from board.rules import Rules, Setup
from board.values import PASS, Color, Vertex, parse_vertex
from engine.errors import EngineError
from engine.interface import Analysis, Candidate, Priority, Score

Json = dict[str, Any]

_RULES = {Rules.CHINESE: "chinese-kgs"}  # KataGo's plain "chinese" has no superko; its other names are ours
_TRIES = 3  # processes that one query may see die
_SILENCE_SECONDS = 60
_LISTED = 15

log = logging.getLogger(__name__)


@dataclass
class _Query:
    line: bytes
    answer: asyncio.Future[Json]
    deaths: int = 0


class KataGo:
    def __init__(self, program: Path, network: Path, threads: int) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="shoutan-")
        config = Path(self._folder.name, "analysis.cfg")
        settings = {
            "reportAnalysisWinratesAs": "BLACK",
            "numAnalysisThreads": 4 * threads,  # more than the cores, so that live work need not wait for a slot
            "numSearchThreadsPerAnalysisThread": 2,
            "numEigenThreadsPerModel": threads,
            "nnMaxBatchSize": 8 * threads,
            "nnCacheSizePowerOfTwo": 17,
            "nnRandomize": "false",
            "nnForcedSymmetry": 0,
            "wideRootNoise": 0,
            "rootSymmetryPruning": "false",
            "ignorePreRootHistory": "false",
            "assumeMultipleStartingBlackMovesAreHandicap": "false",
            "warnUnusedFields": "false",
        }
        config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
        self._command = [str(program), "analysis", "-model", str(network), "-config", str(config)]
        self._queries: dict[str, _Query] = {}
        self._ids = itertools.count()
        self._cache: LRUCache[str, Analysis] = LRUCache(2_048)
        self._process: Process | None = None
        self._has_answered = False
        self._running: asyncio.Task[None] | None = None

    @staticmethod
    async def start(program: Path, network: Path, threads: int) -> KataGo:
        engine = KataGo(program, network, threads)
        try:
            await engine.analyze(Position.start(Setup(9)))
        except BaseException:
            await engine.close()
            raise
        return engine

    async def analyze(self, position: Position, visits: int = 1, priority: Priority = Priority.LIVE) -> Analysis:
        query = _describe(position) | {"maxVisits": visits, "includePolicy": True, "includeOwnership": True}
        key = json.dumps(query)
        if (analysis := self._cache.get(key)) is None:
            self._cache[key] = analysis = _analysis(
                await self._ask(query | {"priority": -priority, "reportDuringSearchEvery": 10}), position.size
            )
        return analysis

    async def close(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])
        self._fail(list(self._queries.values()), "The engine is closed.")
        self._folder.cleanup()

    async def _ask(self, fields: Json) -> Json:
        name = str(next(self._ids))
        query = self._queries[name] = _Query(_line(fields | {"id": name}), asyncio.get_running_loop().create_future())
        self._send(query.line)
        if not self._running or self._running.done():
            self._running = asyncio.create_task(self._keep_running())
        try:
            return await query.answer
        except asyncio.CancelledError:
            self._send(_line({"id": "stop", "action": "terminate", "terminateId": name}))
            raise
        finally:
            del self._queries[name]

    def _send(self, line: bytes) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(line)

    def _waiting(self) -> list[_Query]:
        return [query for query in self._queries.values() if not query.answer.done()]

    def _fail(self, queries: list[_Query], message: str) -> None:
        for query in queries:
            if not query.answer.done():
                query.answer.set_exception(EngineError(message))

    async def _keep_running(self) -> None:
        """Run a process, and another after it for as long as queries wait."""
        while self._waiting():
            try:
                last_words = await self._run_once()
            except OSError as error:
                return self._fail(self._waiting(), f"Cannot run SHOUTAN_KATAGO ({self._command[0]}): {error.strerror}.")
            for query in self._waiting():
                query.deaths += 1
            self._fail([query for query in self._waiting() if query.deaths >= _TRIES], f"KataGo stopped: {last_words}")
            if self._waiting() and self._has_answered:
                log.warning("KataGo stopped; starting it again.")
            await asyncio.sleep(0.2)
        return None

    async def _run_once(self) -> str:
        process = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=PIPE, stderr=PIPE, limit=2**24
        )
        self._process = process
        assert process.stdout
        assert process.stderr
        last_words = asyncio.create_task(_last_line(process.stderr))
        try:
            for query in self._waiting():
                self._send(query.line)
            while line := await self._next_line(process.stdout):
                with suppress(ValueError):  # not every line need be JSON
                    self._receive(json.loads(line) if line.startswith(b"{") else {})
        finally:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        return await last_words

    async def _next_line(self, stream: asyncio.StreamReader) -> bytes:
        """Empty if the process has ended or hangs. A search reports often, but a first start may tune for long."""
        while True:
            expected = self._has_answered and self._waiting()
            try:
                return await asyncio.wait_for(stream.readline(), _SILENCE_SECONDS)
            except TimeoutError:
                if expected and self._waiting():
                    return b""

    def _receive(self, reply: Json) -> None:
        query = self._queries.get(reply.get("id", ""))
        if "warning" in reply:
            log.warning("KataGo: %s", reply["warning"])
        elif query and "error" in reply:
            self._fail([query], f"KataGo refused a position: {reply['error']}")
        elif query and not query.answer.done() and not reply.get("isDuringSearch"):
            query.answer.set_result(reply)
            self._has_answered = True


async def _last_line(stream: asyncio.StreamReader) -> str:
    lines = deque(["no message"], maxlen=1)
    async for line in stream:
        if line.strip():
            lines.append(line.decode(errors="replace").strip())
    return lines[0]


def _line(fields: Json) -> bytes:
    return json.dumps(fields).encode() + b"\n"


def _describe(position: Position) -> Json:
    """KataGo gets the moves since the last break in play; what came before reaches it as stones and komi."""
    line = position.line()
    breaks = [i for i, one in enumerate(line) if one.passes >= 2 or (one.last and one.last.color is one.to_play)]
    root, *later = line[max(breaks, default=0) :]
    setup = position.setup
    prisoners = root.captures.white - root.captures.black if setup.rules.counts_territory else 0
    return {
        "boardXSize": setup.size,
        "boardYSize": setup.size,
        "rules": _RULES.get(setup.rules, setup.rules.value),
        "komi": max(-150, min(150, round(2 * (setup.komi + setup.compensation + prisoners)) / 2)),
        "whiteHandicapBonus": "0",
        "initialStones": [[c.letter, str(point)] for c in Color for point in sorted(points_of(root.grid == c))],
        "initialPlayer": root.to_play.letter,
        "moves": [[one.last.color.letter, str(one.last.at)] for one in later if one.last],
    }


def _analysis(reply: Json, size: int) -> Analysis:
    def score(info: Json) -> Score:
        return Score(info["scoreLead"], info["winrate"])

    def grid(values: list[float]) -> np.ndarray:
        return np.array(values[: size * size], np.float32).reshape(size, size)[::-1]

    root, policy, passing = score(reply["rootInfo"]), grid(reply["policy"]).clip(0), max(0, reply["policy"][-1])
    candidates = [
        Candidate(parse_vertex(i["move"]), i["prior"], i["visits"], score(i), tuple(map(parse_vertex, i["pv"])))
        for i in sorted(reply["moveInfos"], key=lambda info: info["order"])
    ]
    priors: dict[Vertex, float] = {point: float(policy[point]) for point in sorted(points_of(policy > 0))}
    priors[PASS] = passing
    searched = {candidate.at for candidate in candidates}
    rest = sorted((at for at in priors if at not in searched), key=lambda at: -priors[at])
    candidates += [Candidate(at, priors[at], 0, root, (at,)) for at in rest[:_LISTED]]
    return Analysis(root, policy, passing, grid(reply["ownership"]), tuple(candidates[:_LISTED]))
