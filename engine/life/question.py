"""Settles which group is meant, and the boards on which each judge reads it."""

import asyncio
from dataclasses import dataclass, replace

import numpy as np

from board import kernel
from board.life.boundary import Margin, Surroundings, enclose, group_of
from board.life.slice import Slice, ringed
from board.life.subject import defender_in, subjects
from board.position import Mask, Position, beside, reached
from board.values import Color, Point
from engine.interface import Engine
from engine.life.choice import least_settled
from engine.life.frame import Frame, framed
from engine.life.values import NoGroupError

_OWNED = 0.6  # the ownership, whoever plays first, at which a point is taken to be settled
_SHORT_OF_LIBERTIES = 2
_MOST_EMPTY = 46  # of a slice that is worth giving to the solver


@dataclass(frozen=True)
class Question:
    position: Position
    group: Mask
    tight: Slice
    wide: Slice
    loose: Slice | None  # a view that doubts the wall, which can advise on the move but proves nothing
    frame: Frame
    near: Mask  # where the engine may play
    starts: Mask  # where its lines may start
    guessed: bool  # the position looks like a set problem, and the target is a guess at what it is about
    provable: bool  # in a game, running out or joining stones that are in doubt themselves proves nothing
    walled: bool  # the tight slice ends at the attacker's stones or ground, so the solver has a say

    @property
    def defender(self) -> Color:
        return self.tight.defender

    def is_solvable(self, part: Slice) -> bool:
        return part.fits and (part.area & (self.position.grid == kernel.EMPTY)).sum() <= _MOST_EMPTY


async def pose(engine: Engine, position: Position, target: Point | None) -> Question:
    if not position.grid.any():
        raise NoGroupError("there are no stones on the board")
    if target and not (target.is_on(position.size) and position.color_at(target)):
        raise NoGroupError(f"there is no stone at {target}")
    shut_in = defender_in(position)
    if shut_in and (not target or position.color_at(target) is shut_in):
        return await asyncio.to_thread(_set_problem, position, shut_in, target)
    views = await asyncio.gather(*(engine.analyze(position.with_turn(color)) for color in Color))
    ownership = np.array([view.ownership for view in views])
    target = target or least_settled(position, replace(views[0], ownership=ownership.mean(0)))
    assert target
    ownership *= Color(position.grid[target]).sign
    alive, lost = ownership.min(0) > _OWNED, ownership.max(0) < -_OWNED
    # A group that looks alive must not be proved so by joining its own other stones.
    known = Surroundings(alive & (position.grid == position.grid[target]) & ~alive[target], lost)
    return await asyncio.to_thread(_in_a_game, position, target, known)


def _in_a_game(position: Position, target: Point, known: Surroundings) -> Question:
    tight, wide = (enclose(position, target, margin, known) for margin in (Margin.TIGHT, Margin.WIDE))
    group = group_of(position, target, known.defenders)
    provable = not (beside(wide.area) & (wide.open | wide.havens & ~known.defenders)).any()
    unguarded = (position.grid == kernel.EMPTY) & ~(known.attackers | ringed(position.grid == tight.defender.other, 2))
    walled = provable and not (beside(tight.area) & ~tight.area & unguarded).any()
    near, starts = ringed(wide.area), _close_to(position, group)
    return Question(position, group, tight, wide, None, Frame.none(position), near, starts, False, provable, walled)


def _close_to(position: Position, group: Mask) -> Mask:
    """Within two steps of the group, or a liberty of a neighbour that it might capture."""
    weak = (position.grid != kernel.EMPTY) & (position.chains()[1] <= _SHORT_OF_LIBERTIES) & ~group
    return beside(group | beside(group) | reached(weak, beside(group)))


def _set_problem(position: Position, defender: Color, target: Point | None) -> Question:
    stone = target or subjects(position, defender)[0]
    tight, wide, loose = (enclose(position, stone, margin) for margin in Margin)
    other = None if loose.same_as(tight) else loose
    near = wide.area | ringed(position.grid != kernel.EMPTY) & ringed(wide.area, 3)
    frame = framed(position, defender, tight.area)
    return Question(position, group_of(position, stone), tight, wide, other, frame, near, near, not target, True, True)
