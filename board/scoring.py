"""Counts a finished game, given its dead stones. The estimate and the final count both come from here."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from board.position import Grid, Mask, Position, beside, mask_of, points_of, reached, regions
from board.values import BLACK, WHITE, ByColor, Color, Move, Point


@dataclass(frozen=True)
class Result:
    """`winner` is None for a draw, and `margin` is None for a resignation. With neither, the game is void."""

    winner: Color | None
    margin: float | None

    def __str__(self) -> str:
        """As in SGF: `B+3.5`, `W+R`, `0` or `Void`."""
        if self.winner is None:
            return "Void" if self.margin is None else "0"
        return f"{self.winner.letter}+{'R' if self.margin is None else format(self.margin, 'g')}"

    @staticmethod
    def parse(text: str) -> "Result":
        if text == str(VOID):
            return VOID
        winner, _, margin = text.partition("+")
        return Result(Color.parse(winner), None if margin == "R" else float(margin)) if margin else Result(None, 0.0)


VOID = Result(None, None)


@dataclass(frozen=True, eq=False)
class Count:
    dead: frozenset[Point]
    territory: Grid  # the colour that scores each point that has no living stone, or 0
    neutral: Mask  # empty points that touch both colours
    board: ByColor[int]  # territory, and under area rules living stones too
    prisoners: ByColor[int]  # captures and dead stones, where they count
    bonus: float  # White's komi and handicap compensation

    def total(self, color: Color) -> float:
        return self.board.of(color) + self.prisoners.of(color) + (self.bonus if color is WHITE else 0)

    def lead(self, color: Color) -> float:
        return self.total(color) - self.total(color.other)

    @property
    def result(self) -> Result:
        lead = self.lead(BLACK)
        return Result(BLACK if lead > 0 else WHITE if lead < 0 else None, abs(lead))


def count(position: Position, dead: frozenset[Point] = frozenset()) -> Count:
    setup = position.setup
    living, territory, neutral = enclosed(position, dead)
    if setup.rules.counts_territory:
        territory[_in_seki(position, dead, living + territory, neutral)] = 0
        territory[_owed_connections(living, territory, neutral)] = 0
        scoring = territory
        prisoners = [position.captures.of(c) + sum(position.color_at(p) is c.other for p in dead) for c in Color]
    else:
        scoring, prisoners = territory + living, [0, 0]
    board = ByColor(*(int((scoring == color).sum()) for color in Color))
    return Count(dead, territory, neutral, board, ByColor(*prisoners), setup.komi + setup.compensation)


def enclosed(position: Position, dead: frozenset[Point]) -> tuple[Grid, Grid, Mask]:
    """With the dead stones off: the stones left, the points that one colour alone surrounds, and the neutral ones."""
    living = np.where(mask_of(dead, position.size), 0, position.grid).astype(np.int8)
    black, white = (reached(living == 0, beside(living == color)) for color in Color)
    territory = (BLACK * (black & ~white) + WHITE * (white & ~black)).astype(np.int8)
    return living, territory, (living == 0) & (territory == 0)


def groups(position: Position) -> NDArray[np.int16]:
    """Number the stones that live or die together: chains linked through points that they alone surround."""
    stones, territory, _ = enclosed(position, frozenset())
    black, white = (regions(stones + territory == color) for color in Color)
    return np.where(stones > 0, black + white, 0).astype(np.int16)


def group_at(position: Position, point: Point) -> frozenset[Point]:
    names = groups(position)
    return points_of((names == names[point]) & (names > 0))


def parts(mask: Mask) -> Iterator[Mask]:
    names = regions(mask)
    return (names == name for name in np.unique(names[mask]))


def _owed_connections(living: Grid, territory: Grid, neutral: Mask) -> Mask:
    """False eyes, which their owner has to fill once the neutral points are filled, and which so are no territory."""
    owed = np.zeros_like(neutral)
    for color in Color:
        stones, home, found = living == color, territory == color, True
        while found:
            found = False
            for chain in parts(stones):
                rim, others = beside(chain), beside(stones & ~chain)
                last = rim & home
                if last.sum() == 1 and (last & others).any() and not (rim & neutral & others).any():
                    stones, home, owed, found = stones | last, home & ~last, owed | last, True
                    break
    return owed


def _in_seki(position: Position, dead: frozenset[Point], areas: Grid, neutral: Mask) -> Mask:
    """The groups that lack two eyes, yet live because neither side can fill the liberties that they share."""
    seki = np.zeros_like(neutral)
    if not neutral.any():
        return seki
    dead_mask = mask_of(dead, position.size)
    eyes = (position.grid == 0) | dead_mask
    weak = np.zeros_like(neutral)
    for color in Color:
        for group in parts(areas == color):
            if sum(_eyes(space, dead_mask) for space in parts(group & eyes)) < 2:
                weak |= group
    shared = neutral & beside(weak & (areas == BLACK)) & beside(weak & (areas == WHITE))
    if not shared.any():
        return seki
    for color in Color:
        stuck = _unfillable(position, color, neutral) & shared
        seki |= reached(weak & (areas == color), beside(stuck))
    return seki


def _eyes(space: Mask, dead: Mask) -> int:
    """Whether an eye space is worth none, one or two eyes, as far as that shows without reading."""
    size, free = int(space.sum()), int((space & ~dead).sum())
    return 2 if size > 6 or free >= 4 or (free == size == 3) else 1


def _unfillable(position: Position, color: Color, neutral: Mask) -> Mask:
    """The neutral points left when `color` has filled all that it can without putting itself in atari."""
    left, filled = neutral.copy(), True
    while filled:
        filled = False
        for point in sorted(points_of(left)):
            after = position.replay(Move(color, point))
            if after.chains()[1][point] > 1:
                position, left[point], filled = after, False, True
    return left
