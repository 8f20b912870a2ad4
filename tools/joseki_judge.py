"""The engine's first impressions, kept in a work folder so that the book can be rebuilt without asking again."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from board.position import Position
from board.values import BLACK, Point
from engine.interface import Engine, Priority

_KEPT = 40  # moves of the policy


class Impression(NamedTuple):
    black_lead: float
    policy: dict[str, float]  # the likeliest points, best first


class Judge:
    def __init__(self, engine: Engine, file: Path) -> None:
        self._engine, self._file = engine, file
        stored = json.loads(file.read_text()) if file.exists() else {}
        self._known = {key: Impression(*value) for key, value in stored.items()}
        self._used: set[str] = set()

    @property
    def evaluations(self) -> int:
        """The positions asked about, whether or not the work folder had them."""
        return len(self._used)

    def save(self) -> None:
        self._file.write_text(json.dumps(self._known))

    async def impression(self, position: Position) -> Impression:
        history = " ".join(str(each.last) for each in position.line())
        key = hashlib.sha256(f"{position.setup} {history} {position.to_play}".encode()).hexdigest()[:20]
        self._used.add(key)
        if key not in self._known:
            analysis = await self._engine.analyze(position, 1, Priority.BACKGROUND)
            best = np.argsort(-analysis.policy, axis=None, kind="stable")[:_KEPT].tolist()
            points = [Point(*divmod(index, position.size)) for index in best]
            policy = {str(at): round(float(analysis.policy[at]), 4) for at in points}
            self._known[key] = Impression(round(analysis.score.lead(BLACK), 2), policy)
        return self._known[key]

    async def likes(self, position: Position, at: Point, share: float) -> bool:
        """Whether the move gets this much of the whole board's policy."""
        return (await self.impression(position)).policy.get(str(at), 0) >= share

    async def accepts(self, position: Position, at: Point, tolerance: float, trusted: float) -> bool:
        """Whether the engine gives the move `trusted` of its policy, or finds that it loses at most `tolerance`."""
        if await self.likes(position, at, trusted):
            return True
        before, after = await self.impression(position), await self.impression(position.play(at))
        return (before.black_lead - after.black_lead) * position.to_play.sign <= tolerance
