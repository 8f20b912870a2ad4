"""A position, with the history that the rules need."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from board import benson, kernel, ladders
from board.kernel import Cells, Hashes
from board.rules import Ko, Setup
from board.values import BLACK, PASS, WHITE, ByColor, Color, Move, Point, Vertex

Grid: TypeAlias = NDArray[np.int8]  # size x size, indexed by Point
Mask: TypeAlias = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)

_WHITE_TO_PLAY = int(kernel.ZOBRIST[0, 0])


class Refusal(StrEnum):
    OCCUPIED = "occupied"
    KO = "ko"
    SUICIDE = "suicide"
    SUPERKO = "superko"
    OFF_BOARD = "off-board"
    NOT_YOUR_TURN = "not-your-turn"


_REFUSALS = {
    kernel.OCCUPIED: Refusal.OCCUPIED,
    kernel.KO: Refusal.KO,
    kernel.SUICIDE: Refusal.SUICIDE,
    kernel.SUPERKO: Refusal.SUPERKO,
}


class IllegalMoveError(ValueError):
    def __init__(self, move: Move, refusal: Refusal) -> None:
        super().__init__(f"{move} is illegal: {refusal.replace('-', ' ')}")
        self.move = move
        self.refusal = refusal


@dataclass(eq=False, repr=False, slots=True)
class Position:
    """Never changed once made: a move gives a new position, which remembers this one as `previous`."""

    setup: Setup
    cells: Cells
    to_play: Color
    captures: ByColor[int]  # stones taken by each colour
    stones_hash: int
    past: Hashes  # what superko forbids
    ko: int = kernel.NO_KO
    passes: int = 0  # in a row, just played
    number: int = 0  # of moves played
    last: Move | None = None
    previous: Position | None = None
    _ladders: Grid | None = None

    @staticmethod
    def start(setup: Setup) -> Position:
        cells = np.pad(np.zeros((setup.size, setup.size), np.int8), 1, constant_values=kernel.EDGE).ravel()
        empty = Position(setup, cells, setup.first, ByColor(0, 0), 0, np.empty(0, np.int64))
        return empty.edited(dict.fromkeys(setup.black, BLACK) | dict.fromkeys(setup.white, WHITE))

    def edited(self, stones: Mapping[Point, Color | None]) -> Position:
        """Add or remove stones by hand. History starts afresh, and chains left with no liberty are lifted."""
        cells = self.cells.copy()
        for point, color in stones.items():
            cells[self._cell(point)] = color or kernel.EMPTY
        names, liberties = kernel.chains(cells, self._stride)
        cells[(names > 0) & (liberties == 0)] = kernel.EMPTY
        at = np.flatnonzero(liberties)
        stones_hash = int(np.bitwise_xor.reduce(kernel.ZOBRIST[cells[at], at]))
        past = self._with(np.empty(0, np.int64), stones_hash, self.to_play)
        return Position(self.setup, cells, self.to_play, self.captures, stones_hash, past, number=self.number)

    @property
    def size(self) -> int:
        return self.setup.size

    @property
    def grid(self) -> Grid:
        return self._crop(self.cells)

    @property
    def ko_point(self) -> Point | None:
        return Point(self.ko // self._stride - 1, self.ko % self._stride - 1) if self.ko != kernel.NO_KO else None

    def color_at(self, point: Point) -> Color | None:
        stone = int(self.grid[point])
        return Color(stone) if stone else None

    def refusal(self, move: Move) -> Refusal | None:
        """Why the move is illegal, or None if it is legal."""
        if move.color is not self.to_play:
            return Refusal.NOT_YOUR_TURN
        if move.at is PASS:
            return None
        if not move.at.is_on(self.size):
            return Refusal.OFF_BOARD
        cell = self._cell(move.at)
        return _REFUSALS.get(self._verdicts(cell, cell + 1)[0])

    def verdicts(self) -> Grid:
        """For each point, `kernel.LEGAL` or the kernel's reason against a move there."""
        return self._crop(self._verdicts(0, len(self.cells)))

    def outcomes(self) -> tuple[NDArray[np.int16], NDArray[np.int16], NDArray[np.int16]]:
        """For a move on each empty point: the stones that it captures, and its chain's stones and liberties."""
        captured, stones, liberties = kernel.outcomes(self.cells, self._stride, int(self.to_play))
        return self._crop(captured), self._crop(stones), self._crop(liberties)

    def play(self, at: Vertex) -> Position:
        """The next player's move. Raises IllegalMoveError."""
        move = Move(self.to_play, at)
        if refusal := self.refusal(move):
            raise IllegalMoveError(move, refusal)
        return self.replay(move)

    def replay(self, move: Move) -> Position:
        """A move as a record has it, even out of turn, against ko or suicidal, as long as its point is free."""
        color, at = move
        cells, captures, stones_hash, ko = self.cells, self.captures, self.stones_hash, kernel.NO_KO
        if at is not PASS:
            if not at.is_on(self.size):
                raise IllegalMoveError(move, Refusal.OFF_BOARD)
            if cells[cell := self._cell(at)]:
                raise IllegalMoveError(move, Refusal.OCCUPIED)
            cells = cells.copy()
            captured, lost, ko, change = kernel.play(cells, self._stride, cell, int(color))
            stones_hash ^= change
            if captured or lost:
                taker = color if captured else color.other
                captures = captures.replacing(taker, captures.of(taker) + captured + lost)
        past = self._with(self.past, stones_hash, color.other)
        passes = self.passes + 1 if at is PASS else 0
        return Position(
            self.setup, cells, color.other, captures, stones_hash, past, ko, passes, self.number + 1, move, self
        )

    def with_turn(self, color: Color) -> Position:
        """The same stones with `color` to move, as records and GTP may ask."""
        return self if color is self.to_play else replace(self, to_play=color, ko=kernel.NO_KO, _ladders=None)

    def line(self) -> list[Position]:
        """The positions that led here, oldest first, and this one."""
        positions = [self]
        while positions[-1].previous:
            positions.append(positions[-1].previous)
        return positions[::-1]

    def repetitions(self) -> int:
        """How often this position has stood before, in an even cycle with no pass, such as a triple ko."""
        count, earlier, lead = 0, self, self.captures.black - self.captures.white
        while earlier.previous and not earlier.passes:
            earlier = earlier.previous
            if earlier.stones_hash == self.stones_hash and earlier.to_play is self.to_play:
                count += earlier.captures.black - earlier.captures.white == lead
        return count

    def chains(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """For each stone a number that names its chain, and the chain's liberties; 0 on empty points."""
        names, liberties = kernel.chains(self.cells, self._stride)
        return self._crop(names), self._crop(liberties)

    def ladders(self) -> Grid:
        """See `board.ladders.ladders`."""
        if self._ladders is None:
            self._ladders = self._crop(ladders.ladders(self.cells, self._stride, self.ko, int(self.to_play)))
        return self._ladders

    def area(self) -> Grid:
        """See `board.benson.area`."""
        return self._crop(benson.area(self.cells, self._stride, self.setup.rules.allows_suicide))

    @property
    def _stride(self) -> int:
        return self.setup.size + 2

    def _cell(self, point: Point) -> int:
        return (point.row + 1) * self._stride + point.col + 1

    def _crop(self, cells: NDArray[Scalar]) -> NDArray[Scalar]:
        return cells.reshape(self._stride, -1)[1:-1, 1:-1]

    def _key(self, stones_hash: int, to_play: Color) -> int:
        return stones_hash ^ (_WHITE_TO_PLAY if to_play is WHITE and self.setup.rules.ko is Ko.SITUATIONAL else 0)

    def _with(self, past: Hashes, stones_hash: int, to_play: Color) -> Hashes:
        if self.setup.rules.ko is Ko.SIMPLE:
            return past
        return np.concatenate((past, (self._key(stones_hash, to_play),)))

    def _verdicts(self, start: int, stop: int) -> Cells:
        key, suicide = self._key(self.stones_hash, self.to_play.other), self.setup.rules.allows_suicide
        color = int(self.to_play)
        return kernel.verdicts(self.cells, self._stride, color, self.ko, suicide, key, self.past, start, stop)


def points_of(mask: Mask) -> frozenset[Point]:
    return frozenset(map(Point._make, np.argwhere(mask).tolist()))


def mask_of(points: Iterable[Point], size: int) -> Mask:
    mask = np.zeros((size, size), np.bool_)
    for point in points:
        mask[point] = True
    return mask


def _rimmed(mask: Mask) -> Mask:
    padded = np.zeros((len(mask) + 2, len(mask) + 2), np.bool_)
    padded[1:-1, 1:-1] = mask
    return padded


def regions(mask: Mask) -> NDArray[np.int16]:
    """A number for each connected part of the mask; 0 outside it."""
    stride = len(mask) + 2
    return kernel.regions(_rimmed(mask).ravel(), stride).reshape(stride, stride)[1:-1, 1:-1]


def beside(mask: Mask) -> Mask:
    """The points that have a neighbour in the mask."""
    padded = _rimmed(mask)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def reached(mask: Mask, seeds: Mask) -> Mask:
    """The connected parts of the mask that hold a seed."""
    names = regions(mask)
    seeded = np.zeros(kernel.ALL, np.bool_)
    seeded[names[seeds]] = True
    return seeded[names] & mask
