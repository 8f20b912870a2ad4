"""Judges a position in which both players have passed: which stones are dead, and which borders are still open."""

import asyncio
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from board.position import Position, points_of
from board.rules import Rules, Setup
from board.scoring import enclosed, groups, parts
from board.values import BLACK, WHITE, Color, Point
from engine.interface import Analysis, Engine

_SURE = 0.9
_VISITS = 128  # for each side, when the first impression leaves a group in doubt


@dataclass(frozen=True)
class Judgement:
    dead: frozenset[Point]
    unsealed: tuple[Point, ...]  # a move for each area that is nobody's until its border is closed


async def judge(engine: Engine, position: Position) -> Judgement:
    """Both sides are given the first move in turn, so that the answer does not depend on who passed last.

    The question is put under Japanese rules whatever the game's are: there the network expects dead stones to
    be recognised, not captured one by one.
    """
    black, white = (tuple(points_of(position.grid == color)) for color in Color)
    starts = [Position.start(Setup(position.size, Rules.JAPANESE, 6.5, 0, black, white, color)) for color in Color]
    views = await asyncio.gather(*(engine.analyze(start) for start in starts))
    lives = [_life(position, view.ownership)[position.grid > 0] for view in views]
    if (np.abs(lives[0] + lives[1]) < 2 * _SURE).any():
        views = await asyncio.gather(*(engine.analyze(start, _VISITS) for start in starts))
    ownership = (views[0].ownership + views[1].ownership) / 2
    dead = dead_stones(position, ownership)
    return Judgement(dead, unsealed(position, dead, *views))


def dead_stones(position: Position, ownership: NDArray[np.float32]) -> frozenset[Point]:
    """Groups likelier to be captured than not. Stones in seki stay their owner's, so both groups live."""
    return points_of(_life(position, ownership) < 0)


def unsealed(position: Position, dead: frozenset[Point], *views: Analysis) -> tuple[Point, ...]:
    """Neutral areas that are large, or that would plainly be someone's. Dame and a seki's liberties are neither."""
    ownership, policy = np.mean([view.ownership for view in views], 0), np.sum([view.policy for view in views], 0)
    gaps = []
    for area in parts(enclosed(position, dead)[2]):
        if area.sum() > 8 or (area.sum() > 1 and (np.abs(ownership[area]) > _SURE).any()):
            gaps.append(max(sorted(points_of(area)), key=lambda point: policy[point]))
    return tuple(gaps)


def _life(position: Position, ownership: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each stone, its group's mean ownership from its own side: 1 is alive and -1 dead. Empty points get 0."""
    names = groups(position)
    own = ownership * ((position.grid == BLACK).astype(int) - (position.grid == WHITE))
    means: NDArray[np.float64] = np.bincount(names.ravel(), own.ravel()) / np.bincount(names.ravel()).clip(1)
    return means[names]
