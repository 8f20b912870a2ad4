"""What kind of mistake a move was, and which stones paid for it."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from board.places import distance, within
from board.position import Position, beside, mask_of, reached
from board.values import PASS, Point, Vertex
from engine.groups import Group, groups_of, life
from engine.interface import Analysis
from engine.move_facts import BLUNDER_LOSS, Deed, Effect, effects

_NEAR = 3  # lines; less on small boards
_FINAL = (Deed.SAVES, Deed.KILLS)
_SHARE = 0.35  # of the loss, which must lie round a group before the group is given as the reason


class Habit(StrEnum):
    """The kinds of mistake that a player can work on."""

    DEFENCE = "defence"
    ATTACK = "attack"
    URGENCY = "urgency"
    SIZE = "size"
    READING = "reading"


class Kind(StrEnum):
    LOST = "lost"  # own stones die
    ENDANGERED = "endangered"  # or are likelier to than not
    EXPOSED = "exposed"  # or become weak
    SPARED = "spared"  # the opponent's live
    RELEASED = "released"  # or get away from likely death
    UNPRESSED = "unpressed"  # or are not attacked
    DOOMED = "doomed"  # it adds to stones that are lost anyway
    WASTED = "wasted"  # the stone itself is lost
    OVERKILL = "overkill"  # it goes after stones that were dead
    INSIDE = "inside"  # it is played in the player's own area
    LEFT = "left"  # it leaves the place where the opponent has just played
    SMALL = "small"
    LOCAL = "local"  # the right area, but the wrong move
    PASSED = "passed"

    @property
    def habit(self) -> Habit:
        return _HABITS.get(self, Habit.SIZE)


_HABITS = {
    **dict.fromkeys((Kind.LOST, Kind.ENDANGERED, Kind.EXPOSED), Habit.DEFENCE),
    **dict.fromkeys((Kind.SPARED, Kind.RELEASED, Kind.UNPRESSED), Habit.ATTACK),
    **dict.fromkeys((Kind.LOCAL, Kind.WASTED), Habit.READING),
    Kind.LEFT: Habit.URGENCY,
}


@dataclass(frozen=True)
class Fault:
    kind: Kind
    group: Group | None = None
    worth: float = 0  # of the best move in its own area, if that is far from the move played


def fault(position: Position, at: Vertex, best: Vertex, loss: float, ideal: Analysis, played: Analysis) -> Fault:
    """`ideal` and `played` are the futures after the best move and after this one."""
    color, size = position.to_play, position.size
    swing = (ideal.ownership - played.ownership) * np.float32(color.sign)

    def at_stake(effect: Effect) -> float:
        stones = mask_of(effect.group.stones, size)
        return float(swing[beside(beside(stones) | stones) | stones].sum())

    found = effects(position, best, ideal, played, reach=2 * _NEAR) if best is not PASS else []
    for effect in sorted(found, key=lambda one: -at_stake(one) * (1.3 if one.deed in _FINAL else 1)):
        slight = len(effect.group.stones) <= 2 and effect.deed not in _FINAL and loss >= BLUNDER_LOSS
        if (
            at_stake(effect) >= _SHARE * loss
            and not slight
            and (kind := _missed(position, effect, best, ideal, played))
        ):
            return Fault(kind, effect.group)
    if at is PASS:
        return Fault(Kind.PASSED)
    near = _NEAR if size > 11 else _NEAR - 1
    far = best is PASS or distance(at, best) > near + 1
    if needless := _needless(position, at, ideal, played, far=far):
        return needless
    last = position.last.at if position.last else PASS
    if not far or best is PASS:
        return Fault(Kind.SMALL if far else Kind.LOCAL)
    if last is not PASS and distance(last, best) < near < distance(last, at):
        return Fault(Kind.LEFT)
    worth = float(swing[reached(swing > 0.1, within(best, 1, size))].sum())
    return Fault(Kind.SMALL, worth=worth if worth > loss else 0)


def _missed(position: Position, effect: Effect, best: Vertex, ideal: Analysis, played: Analysis) -> Kind | None:
    group, own = effect.group, effect.group.color is position.to_play
    if effect.deed in _FINAL:
        return Kind.LOST if own else Kind.SPARED
    if best is PASS or distance(group.anchor, best) > (_NEAR if len(group.stones) > 2 else 1):
        return None  # a stone or two near a large move are not its reason
    worse = life(position, played if own else ideal, group.color)[mask_of(group.stones, position.size)].mean()
    if worse < -0.1 and len(group.stones) > 2:
        return Kind.ENDANGERED if own else Kind.RELEASED
    return Kind.EXPOSED if own else Kind.UNPRESSED


def _needless(position: Position, at: Point, ideal: Analysis, played: Analysis, *, far: bool) -> Fault | None:
    color, touching = position.to_play, beside(mask_of([at], position.size))

    def beside_it(stones: np.ndarray, whose: bool) -> Group | None:
        groups = groups_of(position, stones, color if whose else color.other, at)
        return next((group for group in groups if any(touching[stone] for stone in group.stones)), None)

    if played.ownership[at] * color.sign < -0.6:
        doomed = beside_it((life(position, ideal, color) < -0.5) & (life(position, played, color) < -0.5), True)
        return Fault(Kind.DOOMED, doomed) if doomed else Fault(Kind.WASTED)
    if far and (dead := beside_it(life(position, ideal, color.other) < -0.8, False)):
        return Fault(Kind.OVERKILL, dead)
    if far and (ideal.ownership[within(at, 1, position.size)] * color.sign).min() > 0.75:
        return Fault(Kind.INSIDE)
    return None
