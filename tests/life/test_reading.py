import asyncio
import json
import threading

import click
import pytest
from click.testing import CliRunner

from board.life.boundary import Margin, enclose
from board.life.fate import Fate, rough_result
from board.life.reasons import Reason
from board.puzzles.bank import bank
from board.records.record import Record
from board.records.write import write_sgf
from board.values import BLACK, PASS, WHITE, Point
from bot.cli.life import puzzles, solve
from bot.settings import load_settings
from engine.life import inquiry
from engine.life.frame import framed
from engine.life.reading import least_settled, read_group
from engine.life.values import NoGroupError, Status
from tests.life import pictures
from tests.life.pictures import problem
from tests.support.boards import drawn, played

PLENTY = 30  # seconds, which a proof does not use

# White's corner at the upper right has three points in a row. All else is settled.
GAME = """
    . . . X X O . . .
    . X . . X O O O O
    . . . . X X X X X
    X X . . . . . X .
    O X X X X X X X X
    O O O O O O O O O
    . . . . O . . . .
    . O . . O . . O .
    . . . . O . . . .
"""


@pytest.mark.parametrize(
    ("picture", "to_play", "status", "move"),
    [
        (pictures.STRAIGHT_THREE, BLACK, Status.CRITICAL, "B1"),
        (pictures.SIX, WHITE, Status.CRITICAL, "B2"),
        (pictures.SIX_AND_A_LIBERTY, WHITE, Status.KO, "B1"),
        (pictures.BENT_FOUR, BLACK, Status.DEAD, None),
        (pictures.SEKI, WHITE, Status.SEKI, None),
        (pictures.TWO_EYES, WHITE, Status.ALIVE, None),
    ],
)
async def test_set_problems_are_proved(engine, picture, to_play, status, move):
    position, target = problem(picture, to_play, size=19)
    reading = await read_group(engine, position, target, PLENTY)
    assert (reading.status, reading.proved, reading.color) == (status, True, BLACK)
    assert move in (None, str(reading.move))


async def test_a_critical_group_has_a_line_for_each_side(engine):
    position, target = problem(pictures.STRAIGHT_THREE, size=19)
    reading = await read_group(engine, position, None, PLENTY)
    assert target in reading.stones
    assert (reading.living.fate, reading.living.reason, str(reading.living.line[0])) == (
        Fate.ALIVE,
        Reason.TWO_EYES,
        "B B1",
    )
    assert (reading.killing.fate, reading.killing.reason, str(reading.killing.line[0])) == (
        Fate.DEAD,
        Reason.NAKADE,
        "W B1",
    )


async def test_a_side_that_should_not_touch_a_seki_is_told_to_pass(engine):
    position, target = problem(pictures.SEKI, size=19)
    assert (await read_group(engine, position, target, PLENTY)).move is PASS


async def test_in_a_game_the_least_settled_group_is_read(engine):
    position = drawn(GAME)
    reading = await read_group(engine, position, None, PLENTY)
    assert least_settled(position, await engine.analyze(position)) in reading.stones
    assert (reading.color, reading.status, str(reading.move), reading.proved) == (WHITE, Status.CRITICAL, "H9", True)


async def test_a_stone_in_the_open_is_never_proved_dead(engine):
    reading = await read_group(engine, played("C3 G7 G3 C7"), Point.parse("C3"), 1)
    assert reading.status in (Status.ALIVE, Status.CRITICAL)


@pytest.mark.parametrize(("moves", "size", "stone"), [("E5", 9, "E5"), ("D4 Q16 Q4 D16 C6 F3 K10", 19, "C6")])
async def test_a_stone_in_the_open_is_left_to_the_engine_whose_lines_start_beside_it(engine, moves, size, stone):
    reading = await read_group(engine, played(moves, size=size), Point.parse(stone), 1)
    assert (reading.proved, reading.disputed) == (False, False)
    for first in (move.at for outcome in (reading.living, reading.killing) for move in outcome.line[:1]):
        assert min(abs(first.row - row) + abs(first.col - col) for row, col in reading.stones) <= 2


async def test_a_kill_that_leans_on_a_hemmed_in_stone_is_not_proved(engine):
    position, target = problem(pictures.HEMMED_IN, WHITE, size=19)
    solvers = [pictures.solver_for(position, target, margin) for margin in (Margin.TIGHT, Margin.WIDE)]
    assert [rough_result(solver, solver.state(position)).fate for solver in solvers] == [Fate.DEAD, Fate.ALIVE]
    assert not (await read_group(engine, position, target, 2)).proved


async def test_without_a_proof_it_is_an_estimate(engine, monkeypatch):
    monkeypatch.setattr(inquiry, "_SMALL", 0)
    position, target = problem(pictures.STRAIGHT_THREE, size=19)
    reading = await read_group(engine, position, target, 1)
    assert (reading.proved, str(reading.move)) == (False, "B1")


@pytest.mark.parametrize(("moves", "target"), [("", None), ("E5", Point(0, 0)), ("E5", Point(12, 12))])
async def test_there_must_be_a_stone(engine, moves, target):
    with pytest.raises(NoGroupError):
        await read_group(engine, played(moves), target, 1)


async def test_cancelling_stops_the_solver(engine, monkeypatch):
    began, ended, loop = asyncio.Event(), threading.Event(), asyncio.get_running_loop()

    def run(self):
        loop.call_soon_threadsafe(began.set)
        while not self.clock.is_up():
            ended.wait(0.01)
        if self.clock.cancelled:
            ended.set()

    monkeypatch.setattr(inquiry.Inquiry, "run", run)
    task = asyncio.ensure_future(read_group(engine, *problem(pictures.SIX), PLENTY))
    await began.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await asyncio.to_thread(ended.wait, PLENTY)


def test_a_frame_keeps_the_problem_and_makes_the_rest_alive():
    position, target = problem(pictures.L_GROUP, size=19)
    area = enclose(position, target, Margin.TIGHT).area
    frame = framed(position, BLACK, area)
    grid, inside = frame.position.grid, frame.cut(area)
    assert frame.position.size < 15
    assert (grid[inside] == position.grid[area]).all()
    assert (frame.position.chains()[1][grid > 0] >= 2).all()


def test_the_command_solves_each_file_and_goes_on_after_a_bad_one(tmp_path, network_file):
    good, empty = tmp_path / "good.sgf", tmp_path / "empty.sgf"
    good.write_bytes(write_sgf(Record(problem(pictures.SIX, WHITE, 19)[0].setup)))
    empty.write_text("(;SZ[9])")
    run = CliRunner().invoke(solve, ["--json", "--seconds", "30", str(empty), str(good)], obj=load_settings())
    failed, solved = map(json.loads, run.stdout.splitlines())
    assert (run.exit_code, set(failed)) == (1, {"file", "error"})
    assert (solved["move"], solved["status"], solved["proved"], solved["line"][0]) == ("B2", "critical", True, "B2")


def test_a_target_that_is_no_point_is_refused():
    with pytest.raises(click.BadParameter):
        solve.main(["--target", "I5", "any.sgf"], standalone_mode=False)


def test_the_command_lists_the_bank():
    rows = [json.loads(line) for line in CliRunner().invoke(puzzles, ["--json"]).stdout.splitlines()]
    assert [row["id"] for row in rows] == list(bank())
    assert set(rows[0]) >= {"id", "size", "black", "white", "to_play", "goal", "answer", "target", "difficulty"}
