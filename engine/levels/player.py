"""Chooses a level's move."""

import asyncio
from enum import Enum
from typing import Final

import numpy as np

from board.position import Mask, Position
from board.values import PASS, Point, Vertex
from engine.interface import Analysis, Engine, visits_for
from engine.levels.cues import cues, far_points
from engine.levels.ending import is_hopeless, sensible_moves
from engine.levels.habits import Habits, strength
from engine.levels.level import Level
from engine.levels.manner import Manner, Manners

MAX_VISITS = 300
_UNTHINKABLE = 4.0  # a move this far below the most appealing one is never played: people's errors are not random


class Resign(Enum):
    RESIGN = "resign"

    def __str__(self) -> str:
        return "resign"


RESIGN: Final = Resign.RESIGN


class Player:
    def __init__(self, engine: Engine, seed: int | None = None) -> None:
        self._engine = engine
        self._random = np.random.default_rng(seed)
        self._habits, self._manners = Habits.load(), Manners.load()

    async def decide(self, position: Position, level: Level, max_visits: int = MAX_VISITS) -> Vertex | Resign:
        at = await self.move(position, level, max_visits)
        return RESIGN if at is not PASS and await is_hopeless(self._engine, position, level) else at

    async def move(self, position: Position, level: Level, max_visits: int = MAX_VISITS) -> Vertex:
        """Like `decide`, but it plays on to the end."""
        if level.rank:
            return await self.move_in(position, self._manners.of(level.rank, position.size))
        allowed = await sensible_moves(self._engine, position, first := await self._engine.analyze(position))
        if not allowed.any():
            return PASS
        for candidate in (await self._engine.analyze(position, max_visits)).candidates:
            if candidate.at is not PASS and allowed[candidate.at]:
                return candidate.at
        return Point(*divmod(int((first.policy * allowed).argmax()), position.size))

    async def move_in(self, position: Position, manner: Manner) -> Vertex:
        allowed = await sensible_moves(self._engine, position, await self._engine.analyze(position))
        if not allowed.any():
            return PASS
        analysis = await self._engine.analyze(position, visits_for(position, manner.visits) if manner.visits > 1 else 1)
        luck = self._random.gumbel(size=allowed.shape)  # the best of logits plus this noise is a draw from them
        appeal = await asyncio.to_thread(self._appeal, position, analysis, manner, allowed)
        return Point(*divmod(int((appeal + luck).argmax()), position.size))

    def _appeal(self, position: Position, analysis: Analysis, manner: Manner, allowed: Mask) -> np.ndarray:
        policy = analysis.policy * np.float32(1 - manner.trust_in_reading)
        searched = 1 + sum(candidate.visits for candidate in analysis.candidates)
        for candidate in analysis.candidates:
            if candidate.at is not PASS:
                policy[candidate.at] += manner.trust_in_reading * candidate.visits / searched
        rank = strength(manner.rank.steps)
        appeal: np.ndarray = self._habits.appeal(
            self._habits.units(cues(position, policy, analysis.ownership), rank), rank
        )
        appeal = appeal + manner.roaming * far_points(position)
        if manner.insight < 0:  # ignorance of good moves must not turn into a taste for absurd ones
            allowed = allowed & (appeal > appeal[allowed].max() - _UNTHINKABLE - 1)
        appeal = appeal + manner.insight * np.log(policy + 1e-6)
        return np.where(allowed & (appeal > appeal[allowed].max() - _UNTHINKABLE), appeal, -np.inf)
