"""The names of moves, and the view of the board that the patterns are written in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from board.position import Position, points_of
from board.values import Color, Move, Point


class Name(StrEnum):
    KO = "ko"
    CAPTURE = "capture"
    SELF_ATARI = "self-atari"
    SACRIFICE = "sacrifice"  # a self-atari that is a good move
    DOUBLE_ATARI = "double-atari"
    LADDER = "ladder"
    ATARI = "atari"
    ESCAPE = "escape"
    NET = "net"
    CUT = "cut"
    CONNECTION = "connection"
    WEDGE = "wedge"
    HANE = "hane"
    EMPTY_TRIANGLE = "empty-triangle"
    BLOCK = "block"
    PUSH = "push"
    ATTACHMENT = "attachment"
    STRETCH = "stretch"
    PEEP = "peep"
    CORNER = "corner"
    THREE_THREE = "three-three"
    APPROACH = "approach"
    ENCLOSURE = "enclosure"
    PINCER = "pincer"
    INVASION = "invasion"
    REDUCTION = "reduction"
    SHOULDER_HIT = "shoulder-hit"
    EXTENSION = "extension"
    DIAGONAL = "diagonal"
    JUMP = "jump"
    KNIGHT = "knight"
    LARGE_KNIGHT = "large-knight"
    OPEN = "open"  # none of these


@dataclass(frozen=True)
class Shape:
    name: Name
    stones: frozenset[Point] = frozenset()  # those that the name is about: the captured, the approached, jumped from


@dataclass(frozen=True)
class Site:
    """A move in its position. Offsets are (forward, sideways) from the move, in one of the board's eight turns."""

    before: Position
    point: Point
    turn: tuple[int, int, int, int] = (1, 0, 0, 1)

    @property
    def color(self) -> Color:
        return self.before.to_play

    @cached_property
    def after(self) -> Position:
        return self.before.replay(Move(self.color, self.point))

    def turns(self) -> Iterator[Site]:
        for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            for hand in (1, -1):
                yield Site(self.before, self.point, (a, b, -b * hand, a * hand))

    def at(self, forward: int, sideways: int) -> Point:
        a, b, c, d = self.turn
        return Point(self.point.row + a * forward + c * sideways, self.point.col + b * forward + d * sideways)

    def _holds(self, stone: int, offsets: tuple[tuple[int, int], ...]) -> bool:
        points = [self.at(*offset) for offset in offsets]
        return all(point.is_on(self.before.size) and self.before.grid[point] == stone for point in points)

    def own(self, *offsets: tuple[int, int]) -> bool:
        return self._holds(self.color, offsets)

    def other(self, *offsets: tuple[int, int]) -> bool:
        return self._holds(self.color.other, offsets)

    def empty(self, *offsets: tuple[int, int]) -> bool:
        return self._holds(0, offsets)

    def touching(self, color: Color) -> list[frozenset[Point]]:
        """The chains of this colour beside the move, as they stood before it."""
        sides = (self.at(*offset) for offset in ((1, 0), (0, 1), (-1, 0), (0, -1)))
        stones = (side for side in sides if side.is_on(self.before.size) and self.before.grid[side] == color)
        return list(dict.fromkeys(chain_at(self.before, stone) for stone in stones))

    def apart(self, one: tuple[int, int], other: tuple[int, int]) -> bool:
        return self.at(*other) not in chain_at(self.before, self.at(*one))

    def shape(self, name: Name, *offsets: tuple[int, int]) -> Shape:
        """About the chains at these offsets."""
        return Shape(name, frozenset().union(*(chain_at(self.before, self.at(*offset)) for offset in offsets)))


def chain_at(position: Position, stone: Point) -> frozenset[Point]:
    names = position.chains()[0]
    return points_of(names == names[stone])


def liberties(position: Position, chain: frozenset[Point]) -> int:
    return int(position.chains()[1][min(chain)])
