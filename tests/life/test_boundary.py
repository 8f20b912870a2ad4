import numpy as np
import pytest

from board.life.boundary import Margin, Surroundings, enclose, group_of
from board.life.fate import Fate, rough_result
from board.life.solver import Solver
from board.life.subject import defender_in, subjects
from board.life.symmetry import SYMMETRIES, turned, turned_grid
from board.position import Position, points_of
from board.rules import Setup
from board.values import BLACK, WHITE, Point
from tests.life import pictures
from tests.life.pictures import problem, solver_for
from tests.support.boards import played

GAP = """
    . . . . . . .
    O O O . O O .
    X X x X X O .
    . X X X X O .
"""

CUTTING_STONE = """
    O O O X . . .
    X X x O . . .
    . X X X O O O
    X X X X O . .
"""

CORRIDOR = """
    O O O O O O . . .
    X x X . . . . . .
    . . . . . . . . .
"""

FRIENDS = """
    O O O O O X X X
    X X x X O X . .
    . X X X . X . .
"""


def holds(part, points):
    return [bool(part.area[Point.parse(text)]) for text in points.split()]


def test_a_sealed_group_gets_just_its_inside_at_every_margin():
    position, target = problem(pictures.SIX)
    for margin in Margin:
        part = enclose(position, target, margin)
        assert points_of(part.area) == {Point(row, col) for row in range(3) for col in range(4)}
        assert not part.exits.any()


def test_the_area_follows_the_first_line_under_the_wall_and_farther_at_the_wide_margin():
    position, target = problem(pictures.L_GROUP)
    tight, wide = (enclose(position, target, margin) for margin in (Margin.TIGHT, Margin.WIDE))
    assert holds(tight, "A1 E1 F1 G1 E2") == [True, True, True, False, False]
    assert holds(wide, "G1 F2") == [True, True]
    assert not (tight.area & ~wide.area).any()


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_the_slice_turns_with_the_board(symmetry):
    position, target = problem(GAP)
    grid = turned_grid(position.grid, symmetry)
    other = Position.start(Setup(11, black=tuple(points_of(grid == BLACK)), white=tuple(points_of(grid == WHITE))))
    part, again = enclose(position, target, Margin.WIDE), enclose(other, turned(target, symmetry, 11), Margin.WIDE)
    assert np.array_equal(turned_grid(part.area, symmetry), again.area)
    assert np.array_equal(turned_grid(part.exits, symmetry), again.exits)


def test_a_gap_in_the_wall_is_a_way_out_that_the_attacker_can_block():
    position, target = problem(GAP)
    solver = solver_for(position, target)
    assert points_of(solver.slice.exits) == {Point.parse("D4")}
    assert rough_result(solver, solver.state(position)).fate is Fate.DEAD
    assert rough_result(solver, solver.state(position.play(Point.parse("D3")).with_turn(BLACK))).fate is Fate.ALIVE


def test_an_open_second_line_is_followed_to_the_end_of_the_wall():
    position, target = problem(CORRIDOR)
    part = enclose(position, target, Margin.TIGHT)
    assert holds(part, "F2 G2 H2 J2") == [True, True, True, False]
    assert points_of(part.exits) == {Point.parse("H2")}


def test_a_cutting_stone_short_of_liberties_is_no_part_of_the_wall():
    position, target = problem(CUTTING_STONE)
    solver = solver_for(position, target)
    assert holds(solver.slice, "D3 E3 E2") == [True, True, False]
    assert rough_result(solver, solver.state(position)).fate is Fate.ALIVE


def test_joining_stones_known_to_live_is_life():
    position, target = problem(FRIENDS)
    friends = position.chains()[0] == position.chains()[0][Point.parse("F1")]
    assert not (group_of(position, target, friends) & friends).any()
    solver = Solver(enclose(position, target, Margin.TIGHT, Surroundings(friends, np.zeros_like(friends))), 1000)
    fates = [rough_result(solver, solver.state(position.with_turn(color))).fate for color in (BLACK, WHITE)]
    assert fates == [Fate.ALIVE, Fate.DEAD]


def test_the_subject_of_a_problem_is_the_group_that_is_shut_in_and_not_the_stones_inside_it():
    position, target = problem(pictures.SEKI, size=19)
    names = position.chains()[0]
    assert defender_in(position) is BLACK
    assert names[subjects(position, BLACK)[0]] == names[target]


def test_a_game_is_not_taken_for_a_problem():
    assert defender_in(played("D4 Q16 Q4 D16 C14 F17", size=19)) is None
