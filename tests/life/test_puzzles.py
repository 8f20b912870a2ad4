import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from board.life.fate import terms_of, winning_moves
from board.life.solver import Solver
from board.life.symmetry import SYMMETRIES
from board.position import IllegalMoveError
from board.puzzles.bank import bank, from_line, to_line
from board.puzzles.play import Verdict, respond, solution
from board.puzzles.puzzle import EASIEST, HARDEST, Goal, Puzzle, Theme
from board.values import BLACK, PASS, WHITE, Point
from tests.life import pictures
from tests.life.pictures import problem, solver_for
from tools.puzzles.check import fault_in, repeated
from tools.puzzles.drafts import SHORT, drafts
from tools.puzzles.propose import digest, textbook

FAR_AWAY = Point(15, 15)
SAMPLE = [
    puzzle
    for grade in range(EASIEST, HARDEST + 1)
    for pool in [[one for one in bank().values() if one.difficulty == grade]]
    for puzzle in random.Random(grade).sample(pool, 3 if grade < 8 else 1)
]


def puzzle_of(picture, to_play, goal, answer):
    position, target = problem(picture, to_play, size=19)
    area = tuple(solver_for(position, target).slice.places)
    black, white = position.setup.black, position.setup.white
    return Puzzle("", 19, black, white, to_play, goal, Point.parse(answer), target, 1, (), area).shown(0, BLACK)


def test_the_bank_is_large_and_varied():
    puzzles = bank().values()
    grades = Counter(puzzle.difficulty for puzzle in puzzles)
    assert len(puzzles) >= 2000
    assert len({puzzle.base for puzzle in puzzles}) >= 500
    assert min(grades[grade] for grade in range(EASIEST, HARDEST + 1)) >= 50
    assert {theme for puzzle in puzzles for theme in puzzle.themes} == set(Theme)
    assert {puzzle.goal for puzzle in puzzles} == set(Goal)
    assert repeated(puzzles) == 0


def test_ids_come_from_the_stones_and_lines_read_back():
    for puzzle in SAMPLE:
        assert digest(puzzle.position().grid) == puzzle.id
        assert from_line(to_line(puzzle)) == puzzle


def test_the_checker_verifies_a_sample():
    assert [fault_in(puzzle) for puzzle in SAMPLE] == [None] * len(SAMPLE)


def test_a_zone_holds_every_idle_move_that_it_relies_on():
    """The solver once lost one here, and so reused a result for a position in which it was false."""
    assert fault_in(puzzle_of(pictures.MANY_IDLE_MOVES, BLACK, Goal.LIVE, "C3")) is None


def test_the_checker_finds_each_kind_of_fault():
    sound = puzzle_of(pictures.SIX, WHITE, Goal.KILL, "B2")
    assert fault_in(sound) is None
    assert fault_in(replace(sound, answer=Point.parse("B1"))) == "the answer is not verified"
    assert fault_in(replace(sound, goal=Goal.KO)) == "the answer may be better than a ko"
    assert fault_in(puzzle_of(pictures.SIX, BLACK, Goal.LIVE, "B2")).endswith("may work too")
    assert fault_in(replace(sound, black=tuple(set(sound.black) - {Point.parse("B4")}))) == "the wall has a gap"
    assert repeated([sound, sound.shown(5, WHITE)]) == 1


def test_the_solution_solves_in_every_orientation_and_colour():
    for number, original in enumerate(SAMPLE):
        puzzle, moves = original.shown(SYMMETRIES[number % 8], WHITE if number % 3 else BLACK), []
        assert solution(puzzle)[0] == (puzzle.to_play, puzzle.answer)
        assert puzzle.shown(0, BLACK) == original
        while (
            response := respond(puzzle, moves := [*moves, solution(puzzle, moves)[0].at])
        ).verdict is Verdict.GOES_ON:
            moves.append(response.line[0].at)
        assert response.verdict is Verdict.SOLVED


def test_every_other_first_move_fails():
    for puzzle in SAMPLE:
        legal = puzzle.position().verdicts() == 0
        wrong = [PASS, FAR_AWAY, *(at for at in puzzle.area if legal[at] and at != puzzle.answer)]
        assert all(respond(puzzle, [at]).failed for at in wrong)


def test_every_winning_continuation_is_accepted_and_no_other():
    second_moves = 0
    for puzzle in SAMPLE:
        if (reply := respond(puzzle, [puzzle.answer])).verdict is Verdict.GOES_ON:
            moves, solver = [puzzle.answer, reply.line[0].at], Solver(puzzle.slice(), 10**6)
            position = puzzle.position().play(moves[0]).play(moves[1])
            winning = set(map(solver.vertex, winning_moves(solver, terms_of(solver, position, puzzle.goal is Goal.KO))))
            legal = [at for at in puzzle.area if position.verdicts()[at] == 0]
            assert {at for at in legal if not respond(puzzle, [*moves, at]).failed} == winning
            second_moves += len(winning) > 1
    assert second_moves


def test_a_wrong_move_is_refuted_and_a_ko_is_called_one():
    puzzle = puzzle_of(pictures.SIX, WHITE, Goal.KILL, "B2")
    assert respond(puzzle, [Point.parse("B1")]).verdict is Verdict.ONLY_KO
    far = respond(puzzle, [FAR_AWAY])
    assert (far.verdict, far.line[0].color) == (Verdict.FAILED, WHITE)
    assert solution(puzzle, [FAR_AWAY, far.line[0].at]) == ()


def test_a_puzzle_whose_goal_is_ko_ends_with_the_ko():
    puzzle = puzzle_of(pictures.SIX_AND_A_LIBERTY, WHITE, Goal.KO, "B1")
    position = puzzle.position()
    for move in solution(puzzle):
        position = position.play(move.at)
    assert position.ko_point


def test_illegal_moves_and_wrong_turns_are_refused():
    puzzle = SAMPLE[0]
    with pytest.raises(IllegalMoveError):
        respond(puzzle, [puzzle.target])
    with pytest.raises(ValueError, match="player's"):
        respond(puzzle, [])


def test_drafting_is_repeatable():
    def run():
        found = (one for shape in textbook()[:4] for one in drafts(shape, SHORT, np.random.default_rng(1)))
        return [(one.shape.tobytes(), one.key) for one in found]

    assert run() == run() != []
