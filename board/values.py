"""Colours, points and moves."""

from __future__ import annotations

import re
from enum import Enum, IntEnum
from typing import Final, Generic, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # Go boards have no column I
MIN_SIZE, MAX_SIZE = 5, 19


class Color(IntEnum):
    """The values are those of the stones in a board array, where 0 is empty."""

    BLACK = 1
    WHITE = 2

    @property
    def other(self) -> Color:
        return WHITE if self is BLACK else BLACK

    @property
    def sign(self) -> int:
        """Multiply by this to turn Black's view into this colour's, and back."""
        return 1 if self is BLACK else -1

    @property
    def letter(self) -> str:
        return self.name[0]

    @staticmethod
    def parse(text: str) -> Color:
        """Read `B`, `w`, `black` and the like."""
        for color in Color:
            if text.upper() in (color.letter, color.name):
                return color
        raise ValueError(f"{text!r} is not a colour")


BLACK: Final = Color.BLACK
WHITE: Final = Color.WHITE


class ByColor(NamedTuple, Generic[T]):
    black: T
    white: T

    def of(self, color: Color) -> T:
        return self.black if color is BLACK else self.white

    def replacing(self, color: Color, value: T) -> ByColor[T]:
        return ByColor(value, self.white) if color is BLACK else ByColor(self.black, value)


class Point(NamedTuple):
    """Counted from the lower left corner, from 0. A point indexes any board-shaped array."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.col]}{self.row + 1}"

    def is_on(self, size: int) -> bool:
        return 0 <= self.row < size and 0 <= self.col < size

    @staticmethod
    def parse(text: str) -> Point:
        """Read a GTP point such as `D4`. It may lie off a given board."""
        found = re.fullmatch(f"([{COLUMNS}])([0-9]{{1,2}})", text.upper())
        if not found:
            raise ValueError(f"{text!r} is not a point")
        return Point(int(found[2]) - 1, COLUMNS.index(found[1]))


class Pass(Enum):
    PASS = "pass"

    def __str__(self) -> str:
        return "pass"


PASS: Final = Pass.PASS
Vertex: TypeAlias = Point | Pass


def parse_vertex(text: str) -> Vertex:
    return PASS if text.lower() == "pass" else Point.parse(text)


class Move(NamedTuple):
    color: Color
    at: Vertex

    def __str__(self) -> str:
        return f"{self.color.letter} {self.at}"
