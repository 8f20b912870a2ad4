"""Puts a set problem on the smallest board on which nothing else is left to play for.

The problem keeps its edges and some room. Around that stands a living wall of the attacker, and beyond it a living
group of the defender, with a komi that lets the fight decide the game.
"""

from dataclasses import dataclass

import numpy as np

from board.life.slice import ringed
from board.position import Grid, Mask, Position, points_of, regions
from board.rules import Rules, Setup
from board.values import BLACK, MIN_SIZE, PASS, WHITE, Color, Point, Vertex

_ROOM = 2  # empty lines around the problem
_FAIR_KOMI, _MOST_KOMI = 30, 100


@dataclass(frozen=True)
class Frame:
    position: Position
    origin: Point  # where its lower left corner lies on the real board

    @staticmethod
    def none(position: Position) -> "Frame":
        return Frame(position, Point(0, 0))

    def cut(self, mask: Mask) -> Mask:
        return _window(mask, self.origin, self.position.size)

    def own(self, real: Point) -> Point:
        return Point(real.row - self.origin.row, real.col - self.origin.col)

    def real(self, at: Vertex) -> Vertex:
        return at if at is PASS else Point(at.row + self.origin.row, at.col + self.origin.col)


def framed(position: Position, defender: Color, fight: Mask) -> Frame:
    """`fight` is where the stones may change hands. A problem that leaves no room for a frame gets none."""
    kept = fight | ringed(fight, 3) & (position.grid != 0)
    kept = ringed(kept, _ROOM)
    rest = regions(~kept)
    kept |= rest != np.bincount(rest[~kept], minlength=1).argmax()
    rows, cols = np.nonzero(kept)
    for size in range(MIN_SIZE, position.size + 1):
        row, col = (_start(lines.min(), lines.max(), size, position.size) for lines in (rows, cols))
        if row is None or col is None:
            continue
        origin = Point(row, col)
        inside = _window(kept, origin, size)
        even = size * size - int(fight.sum())  # the points that are not at stake, or only half so
        if filled := _filled(_window(position.grid, origin, size), inside, defender, (even + _FAIR_KOMI) // 2):
            grid, outer = filled
            lead = even - 2 * outer  # the attacker's, halfway between life and death
            if abs(lead) <= _FAIR_KOMI or size == position.size:
                komi = defender.other.sign * max(-_MOST_KOMI, min(_MOST_KOMI, lead)) + 0.5
                black, white = (tuple(points_of(grid == color)) for color in (BLACK, WHITE))
                setup = Setup(size, Rules.CHINESE, komi, 0, black, white, position.to_play)
                return Frame(Position.start(setup), origin)
    return Frame.none(position)


def _start(low: int, high: int, size: int, real_size: int) -> int | None:
    """Where a board of this size starts, if it is to hold these lines and share just the edges that they reach."""
    before, after = low > 0, high < real_size - 1
    if size == real_size:
        return 0
    if not (before or after) or high - low + 1 + before + after > size:
        return None
    return int(0 if not before else real_size - size if not after else min(low - 1, real_size - size))


def _window(grid: Mask | Grid, origin: Point, size: int) -> Mask:
    return grid[origin.row : origin.row + size, origin.col : origin.col + size]  # type: ignore[return-value]


def _filled(stones: Mask, inside: Mask, defender: Color, most: int) -> tuple[Grid, int] | None:
    """The frame and the size, up to `most`, of the defender's outer group. None if the wall has no room for eyes."""
    beyond = ringed(inside, 2) & ~ringed(inside)
    eyes = np.zeros_like(inside)
    for _ in range(2):
        if not (free := beyond & ~ringed(eyes)).any():
            return None
        eyes.flat[free.argmax()] = True
    outer = ~ringed(inside | eyes)
    while outer.sum() > most:
        outer &= ~ringed(~outer)
    parts = regions(outer)
    holes = outer & ~ringed(~outer)
    holes[len(holes) % 2 :: 2] = holes[:, len(holes) % 2 :: 2] = False
    outer &= np.bincount(parts[holes], minlength=parts.max() + 1)[parts] >= 2
    grid = np.where(inside, stones, np.where(outer, defender, defender.other)) * ~(eyes | holes)
    return grid.astype(np.int8), int(outer.sum())
