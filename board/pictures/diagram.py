"""What a picture of the board shows. It is plain data, so it can be stored and each channel can draw it its own way."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from board.position import Grid, Position
from board.scoring import Count
from board.values import PASS, ByColor, Color, Move, Point

_MARKS = ".XO"


@dataclass(frozen=True)
class Diagram:
    stones: tuple[str, ...]  # rows of `.`, `X` for Black and `O` for White, bottom first
    last: Point | None = None
    captures: ByColor[int] | None = None
    number: int = 0  # of moves played
    ko: Point | None = None
    ghost: tuple[Color, Point] | None = None  # a move not yet confirmed
    labels: tuple[tuple[Point, str], ...] = ()  # numbers on stones, letters on empty points
    proposed: tuple[Point, ...] = ()  # numbered stones that have not been played
    territory: tuple[str, ...] = ()  # rows like `stones`
    dead: tuple[Point, ...] = ()
    marked: tuple[Point, ...] = ()
    view: tuple[Point, Point] | None = None  # the lower left and upper right of a cropped picture

    @staticmethod
    def of(position: Position) -> Diagram:
        last = position.last.at if position.last and position.last.at is not PASS else None
        return Diagram(_rows(position.grid), last, position.captures, position.number, position.ko_point)

    @property
    def size(self) -> int:
        return len(self.stones)

    @property
    def corners(self) -> tuple[Point, Point]:
        return self.view or (Point(0, 0), Point(self.size - 1, self.size - 1))

    def stone(self, point: Point) -> Color | None:
        return _color(self.stones, point)

    def owner(self, point: Point) -> Color | None:
        return _color(self.territory, point) if self.territory else None

    def counted(self, count: Count) -> Diagram:
        return replace(self.shaded(count.territory, count.dead), last=None)

    def shaded(self, territory: Grid, dead: Iterable[Point]) -> Diagram:
        return replace(self, territory=_rows(territory), dead=tuple(sorted(dead)), ko=None)

    def lettered(self, points: Iterable[Point]) -> Diagram:
        return replace(self, labels=self.labels + tuple(zip(points, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", strict=False)))

    def numbered(self, moves: Iterable[Move], unplayed: int = 0) -> Diagram:
        """As books do: captured stones stay, and a point played twice keeps its first stone."""
        rows, labels = [list(row) for row in self.stones], dict[Point, str]()
        for number, (color, at) in enumerate(moves, 1):
            if at is not PASS and at not in labels:
                rows[at.row][at.col], labels[at] = _MARKS[color], str(number)
        proposed = tuple(point for point in labels if not self.stone(point))[-unplayed:] if unplayed else ()
        return replace(
            self,
            proposed=proposed,
            stones=tuple(map("".join, rows)),
            labels=(*self.labels, *labels.items()),
            last=None,
            ko=None,
        )

    def cropped(self, points: Iterable[Point], margin: int = 2) -> Diagram:
        """Show only these points and their surroundings, reaching out to any edge that is near."""

        def span(lines: tuple[int, ...]) -> tuple[int, int]:
            low, high = min(lines) - margin, max(lines) + margin
            return 0 if low <= 2 else low, self.size - 1 if high >= self.size - 3 else high

        (bottom, top), (left, right) = map(span, zip(*points, strict=True))
        return replace(self, view=(Point(bottom, left), Point(top, right)), captures=None)


def _rows(grid: Grid) -> tuple[str, ...]:
    return tuple("".join(_MARKS[value] for value in row) for row in grid.tolist())


def _color(rows: tuple[str, ...], point: Point) -> Color | None:
    value = _MARKS.index(rows[point.row][point.col])
    return Color(value) if value else None
