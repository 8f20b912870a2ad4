"""What each move shows of its player's strength: the inputs of the rank model."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from board.position import Position
from board.values import Point
from engine.interface import Analysis
from engine.levels.cues import Floats, cues
from engine.levels.habits import Habits

_STRENGTHS = (-1.2, -0.4, 0.4, 1.4)  # 22k, 14k, 6k and 5d, as the model of human moves takes them
_LOSSES = (0.5, 1.5, 4, 10)
_RIVALS = 48  # the likeliest moves; the rest hold next to no probability for anyone


def signs(positions: Sequence[Position], scan: Sequence[Analysis]) -> dict[int, Floats]:
    """By the index of its position, a row for each stone played. `scan` has one visit a position."""
    found = {}
    for index, (position, after) in enumerate(pairwise(positions)):
        if after.last and isinstance(at := after.last.at, Point) and scan[index].policy[at] > 0:
            found[index] = _row(position, at, scan[index], scan[index + 1])
    return found


def _row(position: Position, at: Point, before: Analysis, after: Analysis) -> Floats:
    """The move's cues, those of the move that a person would be expected to play, and what became of it.

    Who is ahead is left out, as that says as much about the opponent.
    """
    color, policy = position.to_play, before.policy.ravel()
    played = at.row * position.size + at.col
    seen = cues(position, before.policy, before.ownership).reshape(len(policy), -1)
    likely = np.argsort(-policy, kind="stable")[: min(_RIVALS, np.count_nonzero(policy))]
    seen = seen[[played, *likely[likely != played]]]
    habits = _habits()
    odds = np.exp([habits.appeal(habits.units(seen, strength), strength) for strength in _STRENGTHS])
    odds /= odds.sum(1, keepdims=True)
    surprise = np.log(odds[:, 0] + 1e-7)
    loss = before.score.lead(color) - after.score.lead(color)
    change = (after.ownership - before.ownership) * color.sign
    outcome = [
        surprise.mean() / 3 + 1,
        *(2 * np.diff(surprise)),
        *np.arcsinh([loss, change.clip(0).sum() / 2, change.clip(max=0).sum() / 2]) / 2,
        *(loss > step for step in _LOSSES),
        4 * (before.score.winrate(color) - after.score.winrate(color)),
        after.ownership[at] * color.sign,
        -(policy * np.log(policy + 1e-9)).sum() / 2,
        after.policy.max(),
        after.policy[max(0, at.row - 2) : at.row + 3, max(0, at.col - 2) : at.col + 3].sum(),
        np.sqrt(after.policy.ravel()[policy.argmax()]),  # the opponent now wants the point that was best
        policy.argmax() == played,
        min(position.number, 300) / 150,
        position.number < 16,
    ]
    return np.concatenate([seen[0], odds[1:3].mean(0) @ seen, outcome], dtype=np.float32)


@cache
def _habits() -> Habits:
    return Habits.load()
