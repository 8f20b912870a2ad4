"""Names what happens in a puzzle's main line."""

from collections.abc import Iterator, Sequence

import numpy as np

from board import kernel
from board.life.fate import result
from board.life.lines import account, positions_along
from board.life.reasons import Reason, inner_attackers
from board.life.slice import Slice, edge, ringed
from board.life.solver import Solver
from board.position import Mask, Position, beside, mask_of, reached
from board.puzzles.puzzle import Theme
from board.scoring import parts
from board.values import Point

_BY_REASON = {
    Reason.TWO_EYES: Theme.TWO_EYES,
    Reason.ROOM: Theme.TWO_EYES,
    Reason.CAPTURES: Theme.CAPTURE,
    Reason.SEKI: Theme.SEKI,
    Reason.KO: Theme.KO,
    Reason.NAKADE: Theme.NAKADE,
    Reason.FALSE_EYE: Theme.FALSE_EYE,
    Reason.BENT_FOUR: Theme.BENT_FOUR,
    Reason.NO_ROOM: Theme.EYE_SPACE,
    Reason.CAPTURED: Theme.SHORTAGE_OF_LIBERTIES,
}
SACRIFICES = frozenset({Theme.THROW_IN, Theme.SNAPBACK, Theme.UNDER_THE_STONES})


def told(solver: Solver, position: Position, answer: Point) -> tuple[list[Position], tuple[Theme, ...]]:
    """The positions of the main line, and its themes."""
    found = account(solver, position, result(solver, solver.state(position)), solver.slice.places[answer])
    line = positions_along(position, found.line)
    return line, themes_of(solver.slice, line, found.reason)


def themes_of(part: Slice, line: Sequence[Position], reason: Reason) -> tuple[Theme, ...]:
    """The line starts with the puzzle's position. The group is at the bottom, or in the lower left corner."""
    found = {
        Theme.CORNER if part.area[0, 0] else Theme.SIDE,
        _BY_REASON.get(reason),
        *_first_move(part, line[0], line[1]),
    }
    for number in range(1, len(line), 2):
        found.update(_tactics(part, line[: number + 1]))
    return tuple(theme for theme in Theme if theme in found)


def _stone(position: Position) -> Mask:
    """The one just played."""
    assert position.last
    assert isinstance(position.last.at, Point)
    return mask_of([position.last.at], position.size)


def _first_move(part: Slice, before: Position, after: Position) -> Iterator[Theme]:
    stone, own, other = _stone(after), before.grid == before.to_play, before.grid == after.to_play
    if before.to_play is not part.defender and not (ringed(stone) & own).any():
        yield Theme.PLACEMENT
    elif (stone & edge(before.size)).any() and not (beside(stone) & own & edge(before.size)).any():
        if (beside(stone) & own).any():
            yield Theme.DESCENT
        elif (beside(beside(stone) & other) & ringed(stone) & own).any():
            yield Theme.HANE


def _tactics(part: Slice, line: Sequence[Position]) -> Iterator[Theme]:
    """Of the player's move that ends the line."""
    before, after = line[-2:]
    stone, own, empty = _stone(after), after.grid == before.to_play, after.grid == kernel.EMPTY
    chain, liberties = reached(own, stone), after.chains()[1]
    captured, stones, spare = after.outcomes()
    if liberties[stone][0] == 1 and after.captures == before.captures:
        if chain.sum() == 1:
            yield Theme.THROW_IN
        recapture = beside(chain) & empty
        if spare[recapture][0] == 1 and stones[recapture][0] > 1:
            yield Theme.SNAPBACK
    if len(line) > 2:
        lost = (line[-3].grid == before.to_play) & (before.grid == kernel.EMPTY)
        cuts = beside(stone) & (after.grid == after.to_play) & (liberties == 1)
        if lost.sum() >= 3 and (lost & stone).any() and (cuts.any() or before.to_play is part.defender):
            yield Theme.UNDER_THE_STONES
    # The opponent cannot give atari, or cannot connect out of one, without putting several stones in atari.
    too_short = empty & part.area & (captured == 0) & (spare == 1) & (stones >= 3)
    loose = own if before.to_play is part.defender else inner_attackers(part, after)
    in_atari = (after.grid == after.to_play) & (liberties == 1)
    stuck = any((beside(one) & empty & ~too_short).sum() == 0 for one in parts(loose & (liberties == 2)))
    if stuck or np.any(too_short & beside(in_atari) & beside((after.grid == after.to_play) & ~in_atari)):
        yield Theme.SHORTAGE_OF_LIBERTIES
