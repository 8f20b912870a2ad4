"""Why a group lives or dies, as seen in the positions of a line that shows it."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from board import kernel
from board.life.boundary import group_of
from board.life.fate import Fate
from board.life.slice import Slice, edge
from board.position import Mask, Position, beside, mask_of, reached
from board.scoring import parts

_RACERS = 3  # the fewest stones whose fate makes a capturing race
_BIG_EYE = range(3, 8)


class Reason(StrEnum):
    TWO_EYES = "two-eyes"
    ROOM = "room"  # enough for two eyes, which it has not had to make yet
    ESCAPES = "escapes"  # or was never shut in
    CONNECTS = "connects"  # to living stones
    CAPTURES = "captures"  # some of the attackers
    SEKI = "seki"
    KO = "ko"
    CAPTURING_RACE = "capturing-race"  # which the group wins if it lives, and loses if it dies
    CAPTURED = "captured"  # it runs out of liberties in the line shown
    NAKADE = "nakade"
    FALSE_EYE = "false-eye"
    BENT_FOUR = "bent-four"
    NO_ROOM = "no-room"


def reason_for(fate: Fate, part: Slice, line: Sequence[Position], sequel: Sequence[Position] = ()) -> Reason:
    """`line` starts with the position asked about. In the `sequel` the winner goes on until the result is plain."""
    if fate in (Fate.KO, Fate.SEKI):
        return Reason[fate.name]
    positions = [*line, *sequel]
    if fate is Fate.ALIVE:
        return _for_life(part, positions)
    if any(_is_bent_four(part, position) for position in positions):
        return Reason.BENT_FOUR
    if _racers(part, line[0]).any():
        return Reason.CAPTURING_RACE
    if not _chain(part, line[-1]).any():
        return Reason.NAKADE if len(line) > 3 and _has_nakade(part, line[1]) else Reason.CAPTURED
    last = next(position for position in reversed(positions) if _chain(part, position).any())
    if _has_nakade(part, line[-1]):
        return Reason.NAKADE
    if _has_false_eye(part, line[-1]) or _has_false_eye(part, last):
        return Reason.FALSE_EYE
    return Reason.NAKADE if _has_nakade(part, last) else Reason.NO_ROOM


def _for_life(part: Slice, positions: Sequence[Position]) -> Reason:
    start, end = positions[0], positions[-1]
    attackers = start.grid == part.defender.other
    taken = attackers & np.any([position.grid != start.grid for position in positions], axis=0)
    chain = _chain(part, end)
    if (taken & _racers(part, start)).any():
        return Reason.CAPTURING_RACE
    if taken.sum() >= 2:
        return Reason.CAPTURES
    if (chain & part.exits).any():
        return Reason.CONNECTS if (beside(chain) & part.havens).any() else Reason.ESCAPES
    eyes = [space for space in parts(part.area & (end.grid != part.defender)) if not (beside(space) & ~part.area).any()]
    return (
        Reason.TWO_EYES if sum((beside(eye) & group_of(end, part.target)).any() for eye in eyes) >= 2 else Reason.ROOM
    )


def _chain(part: Slice, position: Position) -> Mask:
    return reached(position.grid == part.defender, mask_of([part.target], position.size))


def inner_attackers(part: Slice, position: Position) -> Mask:
    """Those that are not joined to the wall."""
    attackers: Mask = position.grid == part.defender.other
    return attackers & ~reached(attackers, ~part.area | beside(~part.area & ~part.havens))


def _racers(part: Slice, position: Position) -> Mask:
    """The attacker's chains that are cut off between the group and other stones of its colour."""
    group = group_of(position, part.target)
    others = beside((position.grid == part.defender) & ~group)
    found = np.zeros_like(group)
    for chain in parts(inner_attackers(part, position)):
        if chain.sum() >= _RACERS and (chain & beside(group)).any() and (chain & others).sum() >= 2:
            found |= chain
    return found


def _room(part: Slice, position: Position) -> Mask:
    """The points next to the group that the wall does not touch."""
    inner = inner_attackers(part, position)
    free = inner | (position.grid == kernel.EMPTY)
    wall = ~part.area | (position.grid == part.defender.other) & ~inner
    return reached(free & ~wall & ~beside(wall), beside(group_of(position, part.target)))


def _has_nakade(part: Slice, position: Position) -> bool:
    spaces = parts(_room(part, position))
    return any(space.sum() in _BIG_EYE and position.grid[space].any() for space in spaces)


def _has_false_eye(part: Slice, position: Position) -> bool:
    hostile = np.pad(position.grid == part.defender.other, 1).astype(np.int8)
    flaws = hostile[2:, 2:] + hostile[2:, :-2] + hostile[:-2, 2:] + hostile[:-2, :-2] + edge(position.size)
    room = _room(part, position)
    return bool((room & ~beside(room) & (flaws >= 2)).any())


def _is_bent_four(part: Slice, position: Position) -> bool:
    """Three stones of the attacker round a corner, with a liberty at each end, both shared with the group."""
    rim, last = edge(position.size), position.size - 1
    for chain in parts(inner_attackers(part, position)):
        liberties = beside(chain) & (position.grid == kernel.EMPTY)
        if chain.sum() == 3 and chain[::last, ::last].any() and not ((chain | liberties) & ~rim).any():
            return bool(liberties.sum() == 2 and not (beside(liberties) & ~chain & ~_chain(part, position)).any())
    return False
