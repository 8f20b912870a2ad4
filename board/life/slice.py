"""The part of a board that the solver reads, and what it assumes of the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from board.life import guide
from board.life.bitboard import NOWHERE
from board.life.registers import Bits, Words, write
from board.position import Mask, beside
from board.values import Color, Point


@dataclass(frozen=True, eq=False)
class Slice:
    """Stones are played and captured only in the `area`. Every other point is of one of three kinds.

    - `open` ground: a chain of either colour that touches it is safe.
    - `havens`, which are living stones of the defender: a chain that joins them is safe.
    - The wall, which is all the rest, and counts as living stones of the attacker.

    The area must not ring any of these in.
    """

    defender: Color
    target: Point  # the stone whose fate decides
    area: Mask
    open: Mask
    havens: Mask

    @staticmethod
    def sealed(defender: Color, target: Point, area: Mask) -> "Slice":
        return Slice(defender, target, area, np.zeros_like(area), np.zeros_like(area))

    @property
    def wall(self) -> Mask:
        return ~(self.area | self.open | self.havens)

    @property
    def exits(self) -> Mask:
        return self.area & beside(self.open | self.havens)

    @property
    def fits(self) -> bool:
        """Whether the area's box can be held in the solver's bits."""
        height, width = self._rimmed.shape
        return bool((height - 2) * (width - 1) - 1 <= NOWHERE)

    def same_as(self, other: "Slice") -> bool:
        return self.target == other.target and np.array_equal((self.area, self.exits), (other.area, other.exits))

    @cached_property
    def points(self) -> dict[int, Point]:
        """The area, by bit."""
        numbers = np.pad(self._rimmed[1:-1, 1:-1], ((0, 0), (0, 1)), constant_values=-1).ravel().tolist()
        inside = self.area.ravel()
        size = len(self.area)
        return {at: Point(*divmod(number, size)) for at, number in enumerate(numbers) if number >= 0 and inside[number]}

    @cached_property
    def places(self) -> dict[Point, int]:
        return {point: at for at, point in self.points.items()}

    def bits(self, mask: Mask) -> Bits:
        """The part of the mask that lies in the area."""
        inner = self._rimmed[1:-1, 1:-1]
        rows = np.zeros((len(inner), inner.shape[1] + 1), np.bool_)
        rows[:, :-1] = (mask & self.area).ravel()[inner]
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def layout(self) -> Words:
        """See `board.life.bitboard.field_of`."""
        wall = np.pad(self.wall, 1).astype(np.int8)
        flaws = wall[2:, 2:] + wall[2:, :-2] + wall[:-2, 2:] + wall[:-2, :-2] + edge(len(self.area))
        layout = np.zeros((7, 4), np.int32)
        layout[0, 0] = self._rimmed.shape[1] - 1
        for row, mask in enumerate((self.area, beside(self.wall | self.open), self.exits, flaws > 0, flaws > 1), 1):
            write(layout, row, 0, self.bits(mask))
        write(layout, 6, 0, 1 << self.places[self.target])
        return layout

    def ground(self) -> Words:
        """See `board.life.guide`."""
        looks = np.where(self.open, guide.OPEN, np.where(self.havens, guide.FREE, guide.WALL))
        ground, width = np.zeros((guide.GROUND, 256), np.int32), self._rimmed.shape[1]
        ground[guide.PLACE] = np.arange(256) + np.arange(256) // (width - 1) + width + 1
        ground[guide.LOOK, : self._rimmed.size] = np.append(looks, guide.OFF_BOARD)[self._rimmed.ravel()]
        return ground

    @cached_property
    def _rimmed(self) -> NDArray[np.int64]:
        """The numbers of the points in the area's box and one line around, -1 off the board. Rows run the long way."""
        size, (rows, cols) = len(self.area), np.nonzero(self.area)
        numbers = np.full((size + 2, size + 2), -1)
        numbers[1:-1, 1:-1] = np.arange(size * size).reshape(size, size)
        box = numbers[rows.min() : rows.max() + 3, cols.min() : cols.max() + 3]
        return box.T if len(box) > len(box.T) else box


def edge(size: int, lines: int = 1) -> Mask:
    """The lowest lines of a board."""
    mask = np.ones((size, size), np.bool_)
    mask[lines:-lines, lines:-lines] = False
    return mask


def ringed(mask: Mask, times: int = 1) -> Mask:
    """The mask and every point that touches it, even diagonally; and so on, so many times."""
    wide = mask.copy()
    for lines in (wide, wide.T) * times:
        lines[1:] |= lines[:-1].copy()
        lines[:-1] |= lines[1:].copy()
    return wide
