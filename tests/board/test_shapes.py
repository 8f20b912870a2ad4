import numpy as np
import pytest

from board.position import Position, points_of
from board.rules import Setup
from board.shapes.naming import name_move
from board.values import Color, Point

# Black stones, White stones, and the move, on 19x19.
CASES = {
    "corner": ("", "", "R16"),
    "approach": ("", "D4", "F3"),
    "enclosure": ("C4", "", "E3"),
    "three-three": ("", "D4", "C3"),
    "pincer": ("D4", "F3", "H3"),
    "extension": ("K3", "", "N3"),
    "jump": ("K10", "", "K12"),
    "knight": ("K10", "", "L12"),
    "large-knight": ("K10", "", "L13"),
    "diagonal": ("K10", "", "L11"),
    "stretch": ("K10", "", "K11"),
    "shoulder-hit": ("", "K3", "L4"),
    "attachment": ("", "K10", "K11"),
    "hane": ("K11", "K10", "L10"),
    "push": ("K11", "K10 L10", "L11"),
    "block": ("L11", "K10 K9", "K11"),
    "wedge": ("", "K10 K12", "K11"),
    "peep": ("", "K10 K12", "L11"),
    "cut": ("K11", "K10 L11", "L10"),
    "connection": ("K10 L11", "K11", "L10"),
    "empty-triangle": ("K10 K11", "", "L10"),
    "atari": ("K11 K9", "K10", "J10"),
    "double-atari": ("J10 K9 L12 M11", "K10 L11", "L10"),
    "ladder": ("K11 J10 L11", "K10", "K9"),
    "net": ("K11 J10 L11 J9", "K10", "L9"),
    "escape": ("K10", "K11 J10 L10", "K9"),
    "capture": ("K11 J10 L10", "K10", "K9"),
    "ko": ("K11 J10 K9", "K10 L11 M10 L9", "L10"),
    "self-atari": ("", "K11 J10 L10", "K10"),
    "open": ("", "", "K10"),
}


def board(black, white):
    return Position.start(
        Setup(19, black=tuple(map(Point.parse, black.split())), white=tuple(map(Point.parse, white.split())))
    )


@pytest.mark.parametrize("name", CASES)
def test_a_shape_has_its_name_in_every_turn_and_colour(name):
    black, white, move = CASES[name]
    grid = board(black, white).grid.copy()
    grid[Point.parse(move)] = 3
    for turned in (np.rot90(one, turn) for one in (grid, grid.T) for turn in range(4)):
        for color in Color:
            stones = [tuple(points_of(turned == side)) for side in (color, color.other)]
            (point,) = points_of(turned == 3)
            assert (
                name_move(Position.start(Setup(19, black=stones[0], white=stones[1], first=color)), point).name == name
            )


def test_a_broken_ladder_is_only_an_atari():
    assert name_move(board("K11 J10 L11", "K10 Q4"), Point.parse("K9")).name == "atari"


async def test_ownership_tells_an_invasion_and_a_reduction(engine):
    position = board("Q16 D16 K16 C13", "D4 F3 F5 K4 P3 P5 Q3 K6")
    ownership = (await engine.analyze(position.with_turn(Color.WHITE))).ownership
    assert name_move(position, Point.parse("M3"), ownership).name == "invasion"
    assert name_move(position, Point.parse("M7"), ownership).name == "reduction"
