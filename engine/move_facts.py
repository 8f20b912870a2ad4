"""What a teacher would say of a move, found by comparing futures.

The board after the move is set beside three others: the board had the opponent moved instead, the board if the move
is ignored, and the board after the best move. A claim is made only where they differ clearly.
"""

import asyncio
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from board.places import Place, corner_of, distance, place_of, within
from board.position import Mask, Position, reached
from board.shapes.naming import name_move
from board.shapes.shape import Name, Shape
from board.values import PASS, Color, Move, Point, Vertex
from engine.groups import Area, Group, groups_of, life
from engine.interface import Analysis, Engine

GOOD_LOSS, MISTAKE_LOSS, BLUNDER_LOSS = 1.5, 3.5, 9.5  # points
_LOCAL = 3  # lines from the move
_SIDE_VISITS = 5  # for the futures that only show whose stones and points are at stake


class Quality(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(loss: float) -> "Quality":
        if loss < MISTAKE_LOSS:
            return Quality.GOOD if loss < GOOD_LOSS else Quality.INACCURACY
        return Quality.MISTAKE if loss < BLUNDER_LOSS else Quality.BLUNDER


class Deed(StrEnum):
    KILLS = "kills"
    SAVES = "saves"
    ATTACKS = "attacks"
    STRENGTHENS = "strengthens"


@dataclass(frozen=True)
class Effect:
    deed: Deed
    group: Group


@dataclass(frozen=True)
class Named:
    at: Point
    shape: Shape
    place: Place


@dataclass(frozen=True)
class Purpose:
    """What a move does."""

    color: Color
    move: Named
    elsewhere: bool  # it leaves a fight in which the opponent has just played
    effect: Effect | None
    gain: Area | None  # round the move, against the opponent's having moved first
    answer: Point | None  # the reply that it forces, if it keeps the initiative
    follow_up: Named | None  # if it is ignored
    threat: Effect | None  # of that follow-up
    gote: bool  # the opponent is clearly free to go elsewhere

    @property
    def moves(self) -> dict[Point, Color]:
        """The colour of each move that this speaks of."""
        answer = {self.answer: self.color.other} if self.answer else {}
        follow_up = {self.follow_up.at: self.color} if self.follow_up else {}
        return follow_up | answer | {self.move.at: self.color}


@dataclass(frozen=True)
class Cost:
    """How a move compares with the best."""

    quality: Quality
    loss: float
    better: Named | None = None  # None if the move is good, or a pass was better
    missed: Effect | None = None  # what the better move would have done, and this one does not
    reply: Named | None = None  # the opponent's best move now, if it is near the better one or this one


async def purpose(engine: Engine, position: Position, point: Point, visits: int = _SIDE_VISITS) -> Purpose:
    color, size = position.to_play, position.size
    after = position.replay(Move(color, point))
    ignored = after.play(PASS)
    with_move, without, twice = await asyncio.gather(
        engine.analyze(after, visits),
        *(engine.analyze(other, _SIDE_VISITS) for other in (position.play(PASS), ignored)),
    )
    near = within(point, _LOCAL if size > 11 else _LOCAL - 1, size)
    change = (with_move.ownership - without.ownership) * np.float32(color.sign)
    gained = reached(change > 0.12, within(point, 1, size)) & within(point, 5, size)
    answer, next_move = (best if best is not PASS and near[best] else None for best in (with_move.best, twice.best))
    urgency = float(with_move.policy[near].sum())
    fighting = (position.grid[near] == color.other).any()
    named = named_move(position, point, without)
    last = position.last.at if position.last else PASS
    return Purpose(
        color,
        named,
        elsewhere=last is not PASS
        and distance(last, point) > 5
        and bool((position.grid[within(last, 2, size)] == color).any()),
        effect=_effect(position, point, with_move, without),
        gain=Area(named.place, float(change[gained].sum())) if change[gained].sum() >= 2 else None,
        answer=answer if next_move and fighting and urgency > 0.8 else None,
        follow_up=named_move(ignored, next_move, with_move) if next_move else None,
        threat=_effect(ignored, next_move, twice, with_move) if next_move else None,
        gote=not answer and urgency < 0.2,
    )


async def cost(engine: Engine, position: Position, at: Vertex, visits: int) -> Cost:
    """Both moves get the same search, so that neither is flattered by being looked at less."""
    color = position.to_play
    before, played = await asyncio.gather(
        *(engine.analyze(one, visits) for one in (position, position.replay(Move(color, at))))
    )
    if (best := before.best) == at:
        return Cost(Quality.BEST, 0.0)
    ideal = await engine.analyze(position.play(best), visits)
    loss = max(0.0, ideal.score.lead(color) - played.score.lead(color))
    if (quality := Quality.of(loss)) is Quality.GOOD or best is PASS:
        return Cost(quality, loss)
    answer, after = played.best, position.replay(Move(color, at))
    local = answer is not PASS and any(point is not PASS and distance(point, answer) <= _LOCAL for point in (at, best))
    reply = named_move(after, answer, played) if answer is not PASS and local else None
    return Cost(quality, loss, named_move(position, best, played), _effect(position, best, ideal, played), reply)


def named_move(position: Position, point: Point, otherwise: Analysis) -> Named:
    shape, size = name_move(position, point, otherwise.ownership), position.size
    cornered = shape.name in (Name.CORNER, Name.APPROACH, Name.ENCLOSURE)
    return Named(point, shape, corner_of(point, size) if cornered else place_of([point], size))


def _effect(position: Position, point: Point, then: Analysis, otherwise: Analysis) -> Effect | None:
    return next(iter(effects(position, point, then, otherwise)), None)


def effects(position: Position, point: Point, then: Analysis, otherwise: Analysis, reach: int = _LOCAL) -> list[Effect]:
    """What happens to stones near the point in one future and not in the other, the weightiest first."""
    color = position.to_play
    own, own_else = (life(position, future, color) for future in (then, otherwise))
    other, other_else = (life(position, future, color.other) for future in (then, otherwise))
    deeds: list[tuple[Deed, Color, Mask, float]] = [
        (Deed.KILLS, color.other, (other < -0.6) & (other_else > 0.2), 4),
        (Deed.SAVES, color, (own > 0.5) & (own_else < -0.3), 4),
        (Deed.ATTACKS, color.other, (other_else - other > 0.35) & (other < 0.6) & (other_else > -0.2), 1),
        (Deed.STRENGTHENS, color, (own - own_else > 0.35) & (own_else < 0.6) & (own > 0), 0.9),
    ]
    found = [
        (weight * len(group.stones), Effect(deed, group))
        for deed, side, stones, weight in deeds
        for group in groups_of(position, stones, side, point)
        if distance(group.anchor, point) <= reach
    ]
    return [effect for _, effect in sorted(found, key=lambda pair: -pair[0])]
