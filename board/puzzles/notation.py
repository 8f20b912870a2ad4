"""Points in the bank's file: two letters each, the row and the column, with nothing between."""

from collections.abc import Iterable
from string import ascii_lowercase

from board.values import MAX_SIZE, PASS, Point, Vertex

_POINTS = {
    ascii_lowercase[row] + ascii_lowercase[col]: Point(row, col) for row in range(MAX_SIZE) for col in range(MAX_SIZE)
}
_LETTERS: dict[Vertex, str] = {PASS: "--", **{point: letters for letters, point in _POINTS.items()}}


def written(vertices: Iterable[Vertex]) -> str:
    return "".join(_LETTERS[at] for at in vertices)


def points_in(text: str) -> tuple[Point, ...]:
    return tuple([_POINTS[text[start : start + 2]] for start in range(0, len(text), 2)])
