import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from board.life.bitboard import ATTACKER, DEFENDER
from board.life.boundary import Margin, enclose
from board.life.fate import Fate, cleanly, result, rough_result, winning_moves
from board.life.lines import account, positions_along
from board.life.reasons import Reason
from board.life.slice import Slice
from board.life.solver import Solver, UndecidedError
from board.life.symmetry import SYMMETRIES, turned, turned_grid, undoing
from board.position import Position, beside, points_of, regions
from board.rules import Rules, Setup
from board.values import BLACK, WHITE, Color, Point
from tests.life import pictures
from tests.life.brute import brute_force
from tests.life.pictures import problem, solver_for

SIZE = 8


def position_of(grid, to_play):
    black, white = (tuple(points_of(grid == color)) for color in Color)
    return Position.start(Setup(SIZE, Rules.JAPANESE, 0, 0, black, white, to_play))


def small_region(seed):
    """Black mostly lines a random area at the edge, and White fills the rest of the board but for a few liberties."""
    random = np.random.default_rng(seed)
    while True:
        area = np.zeros((SIZE, SIZE), np.bool_)
        area[0, 2 * random.integers(2)] = True
        for _ in range(random.integers(7, 15)):
            area[tuple(random.choice(np.argwhere((beside(area) & ~area)[:3, :6])))] = True
        luck = random.random(area.shape)
        grid = np.where(area & beside(~area), luck < 0.8, np.select([luck < 0.2, luck < 0.45], [BLACK, WHITE]))
        grid = np.where(area, grid, WHITE)
        grid[-1, ::2] = 0
        position = position_of(grid, BLACK)
        names = position.chains()[0]
        if (position.grid == grid).all() and (grid == BLACK).any() and len(np.unique(regions(~area))) == 2:
            chain = names == np.bincount(names[grid == BLACK]).argmax()
            if (area & (grid == 0)).sum() >= 3 and (area & ~chain).sum() <= 7:
                return grid, area, min(points_of(chain))


@settings(max_examples=250)
@given(st.integers(0, 10**6), st.sampled_from(Color), st.sampled_from([ATTACKER, DEFENDER]), st.integers(-2, 2))
def test_it_agrees_with_brute_force_under_all_symmetries_and_both_colours(seed, to_play, presser, threats):
    grid, area, target = small_region(seed)
    assume(area[target])
    truth = brute_force(position_of(grid, to_play), Slice.sealed(BLACK, target, area), presser, threats)
    for symmetry in SYMMETRIES:
        for defender, stones in ((BLACK, grid), (WHITE, (3 - grid) % 3)):
            position = position_of(turned_grid(stones, symmetry), to_play if defender is BLACK else to_play.other)
            solver = Solver(Slice.sealed(defender, turned(target, symmetry, SIZE), turned_grid(area, symmetry)), 20_000)
            assert solver.wins(solver.state(position)._replace(presser=presser, threats=threats)) == truth


@pytest.mark.parametrize(
    ("picture", "black_first", "white_first", "reason"),
    [
        (pictures.TWO_EYES, Fate.ALIVE, Fate.ALIVE, Reason.TWO_EYES),
        (pictures.STRAIGHT_THREE, Fate.ALIVE, Fate.DEAD, Reason.NAKADE),
        (pictures.SIX, Fate.ALIVE, Fate.DEAD, Reason.NAKADE),
        (pictures.SIX_AND_A_LIBERTY, Fate.ALIVE, Fate.KO, Reason.KO),
        (pictures.SIX_AND_TWO_LIBERTIES, Fate.ALIVE, Fate.ALIVE, None),
        (pictures.BENT_FOUR, Fate.DEAD, Fate.DEAD, Reason.BENT_FOUR),
        (pictures.SEKI, Fate.SEKI, Fate.SEKI, Reason.SEKI),
        (pictures.L_GROUP, Fate.DEAD, Fate.DEAD, None),
        (pictures.FALSE_EYE, Fate.DEAD, Fate.DEAD, Reason.FALSE_EYE),
        (pictures.RACE, Fate.ALIVE, Fate.DEAD, Reason.CAPTURING_RACE),
    ],
)
def test_textbook_shapes_have_their_known_fates(picture, black_first, white_first, reason):
    position, target = problem(picture, WHITE)
    solver = solver_for(position, target)
    found = result(solver, solver.state(position))
    assert (result(solver, solver.state(position.with_turn(BLACK))).fate, found.fate) == (black_first, white_first)
    assert reason in (None, account(solver, position, found).reason)


def test_a_ko_is_not_taken_for_a_kill():
    position, target = problem(pictures.SIX, WHITE)
    solver = solver_for(position, target)
    state = solver.state(position)
    kills, at_least_ko = (winning_moves(solver, cleanly(state, side)) for side in (ATTACKER, DEFENDER))
    assert {str(solver.vertex(at)) for at in kills} == {"B2"}
    assert "B1" in {str(solver.vertex(at)) for at in at_least_ko}


def test_a_group_is_killed_under_the_stones():
    position, target = problem(pictures.UNDER_THE_STONES)
    solver = solver_for(position, target)
    found = result(solver, solver.state(position))
    line = account(solver, position, found).line
    assert found.fate is Fate.DEAD
    assert positions_along(position, line)[2].captures.white == 3
    assert position.color_at(line[2].at) is BLACK


def test_a_search_that_is_stopped_says_so_and_can_go_on():
    position, target = problem(pictures.L_GROUP)
    solver = solver_for(position, target)
    solver.patience = 20
    with pytest.raises(UndecidedError):
        rough_result(solver, solver.state(position))
    solver.patience = 10**6
    assert rough_result(solver, solver.state(position)).fate is Fate.DEAD


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.sampled_from(Color), st.sampled_from([ATTACKER, DEFENDER]), st.integers(-2, 2))
def test_leaving_out_byways_agrees_with_brute_force(seed, to_play, presser, threats):
    grid, area, target = small_region(seed)
    assume(area[target])
    position, part = position_of(grid, to_play), Slice.sealed(BLACK, target, area)
    solver = Solver(part, 20_000, brisk=True)
    won = solver.wins(solver.state(position)._replace(presser=presser, threats=threats))
    assert won == brute_force(position, part, presser, threats)


def test_leaving_out_byways_shortens_the_proof_of_a_kill():
    position, target = problem(pictures.L_GROUP)
    plain, brisk = (Solver(enclose(position, target, Margin.WIDE), 10**6, brisk=one) for one in (False, True))
    assert [rough_result(one, one.state(position)).fate for one in (plain, brisk)] == [Fate.DEAD, Fate.DEAD]
    assert brisk.positions < plain.positions


@pytest.mark.parametrize("to_play", Color)
def test_a_solver_that_forgets_proves_more_than_it_can_hold(to_play):
    position, target = problem(pictures.L_GROUP, to_play)
    roomy = Solver(enclose(position, target, Margin.WIDE), 10**6)
    found = result(roomy, roomy.state(position))
    cramped = Solver(roomy.slice, roomy.positions * 2 // 3)
    cramped.forgets = True
    assert result(cramped, cramped.state(position)) == found


def test_a_full_graph_gives_no_answer():
    position, target = problem(pictures.L_GROUP)
    solver = Solver(solver_for(position, target).slice, 30)
    with pytest.raises(UndecidedError):
        rough_result(solver, solver.state(position))
    assert solver.positions < 30


@given(st.sampled_from(SYMMETRIES), st.integers(0, SIZE - 1), st.integers(0, SIZE - 1))
def test_points_and_grids_turn_alike_and_back(symmetry, row, col):
    grid, point = np.arange(SIZE * SIZE).reshape(SIZE, SIZE), Point(row, col)
    assert turned_grid(grid, symmetry)[turned(point, symmetry, SIZE)] == grid[point]
    assert turned(turned(point, symmetry, SIZE), undoing(symmetry), SIZE) == point
