"""What kind of mistake a move was, and which stones paid for it."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from board.places import distance, within
from board.position import Position, beside, mask_of, reached
from board.values import PASS, Point, Vertex
from engine.groups import Group, groups_of, life
from engine.interface import Analysis
from engine.move_facts import BLUNDER_LOSS, Deed, Effect, effects

Ownership = NDArray[np.float32]

_OWNED = 0.35  # the mean ownership from which an area is called a side's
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


class Stake(StrEnum):
    """Why a far move is large: what becomes of the area round it."""

    BUILDS = "builds"  # with the move, it is the player's
    DENIES = "denies"  # without it, it is the opponent's
    BOTH = "both"


@dataclass(frozen=True)
class Elsewhere:
    """What a best move far from the one played was about."""

    worth: float = 0  # in its own area, if that accounts for the loss
    gained: float | None = None  # by the move played in its area, if that accounts for the rest
    stake: Stake | None = None
    effect: Effect | None = None  # on stones beside it, too slight to be the whole reason


@dataclass(frozen=True)
class Fault:
    kind: Kind
    group: Group | None = None
    elsewhere: Elsewhere = Elsewhere()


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
    needless = _needless(position, at, ideal, played, far=far)
    if not far or best is PASS:
        return needless or Fault(Kind.SMALL if far else Kind.LOCAL)
    last = position.last.at if position.last else PASS
    left = last is not PASS and distance(last, best) < near < distance(last, at)
    elsewhere = _elsewhere(at, best, loss, *(one.ownership * np.float32(color.sign) for one in (ideal, played)))
    close = next((one for one in found if distance(one.group.anchor, best) <= 2 and at_stake(one) > 0), None)
    return replace(needless or Fault(Kind.LEFT if left else Kind.SMALL), elsewhere=replace(elsewhere, effect=close))


def _elsewhere(at: Point, best: Point, loss: float, ideal: Ownership, played: Ownership) -> Elsewhere:
    """Ownership is from the player's view."""
    swing, size = ideal - played, len(ideal)
    area = reached(swing > 0.1, within(best, 1, size))
    if (worth := float(swing[area].sum())) < _SHARE * loss:
        return Elsewhere()
    gained = -float(swing[reached(swing < -0.1, within(at, 1, size))].sum())
    close = area & within(best, _NEAR, size)
    builds, denies = (np.average(one[close], weights=swing[close]) > _OWNED for one in (ideal, -played))
    return Elsewhere(
        worth=worth if worth > loss else 0,
        gained=gained if worth > loss and abs(worth - gained - loss) < max(2, loss / 4) else None,
        stake=(Stake.BOTH if denies else Stake.BUILDS) if builds else Stake.DENIES if denies else None,
    )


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
