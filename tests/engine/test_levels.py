from functools import partial

import numpy as np
import pytest

from board.rules import Rules, Setup
from board.values import BLACK, PASS, WHITE, ByColor, Point
from engine.final_position import judge
from engine.levels.auto import AutoLevel
from engine.levels.cues import cues
from engine.levels.level import LEVELS, Level
from engine.levels.player import RESIGN, Player
from tests.support.boards import after, drawn, played
from tools.matches import margins, play_out

SOME = [Level.parse(name) for name in ("25k", "12k", "1d", "max")]


@pytest.fixture
def player(engine):
    return Player(engine, seed=0)


def mover(player, level):
    return partial(player.move, level=level, max_visits=12)


def test_the_levels_run_from_25k_to_5d_and_max():
    assert [str(level) for level in (LEVELS[0], *LEVELS[24:26], *LEVELS[-2:])] == ["25k", "1k", "1d", "5d", "max"]


@pytest.mark.parametrize("level", SOME, ids=str)
@pytest.mark.parametrize("rules", [Rules.CHINESE, Rules.JAPANESE])
async def test_every_level_closes_its_borders_and_then_passes(engine, player, level, rules):
    end = await play_out(ByColor(*[mover(player, level)] * 2), Setup.standard(9, rules))
    assert (end.passes, end.number > 20, (await judge(engine, end)).unsealed) == (2, True, ())


@pytest.mark.parametrize("level", SOME, ids=str)
@pytest.mark.parametrize("rules", [Rules.CHINESE, Rules.JAPANESE])
async def test_with_nothing_left_it_passes_rather_than_fill_its_territory(player, level, rules):
    solid = """
        . X . X O . O . .
        X X X X O O O O O
        . . . X O . . . .
        X X X X O . . . .
        . o . X O O O O O
        . . . X O . . . .
        X X X X O . . x .
        . . . X O . . . .
        . . . X O . . . .
    """
    for color in (BLACK, WHITE):
        assert await player.decide(drawn(solid, color, rules, 6.5), level, 12) is PASS


@pytest.mark.parametrize("level", SOME, ids=str)
async def test_it_plays_on_from_behind_in_a_handicap_game_and_after_an_early_pass(player, level):
    for position in (played("", 19, handicap=5), played("", 9, Rules.JAPANESE, 9), played("E5"), played("E5 C3 pass")):
        assert isinstance(await player.decide(position, level, 12), Point)


async def test_it_resigns_a_hopeless_even_game_but_not_a_handicap_game(player):
    black = ["C3", "G7", "G3", "C7", "E5", "E3", "E7", "C5", "G5", "D4", "F4", "D6", "F6", "D2", "F2", "D8", "F8"]
    white = ["A1", "J1", "A9", "J9", "A2", "J2", "A8", "J8", "A3", "J3", "A7", "J7", "A4", "J4", "A6", "J6", "B1"]
    moves = [move for pair in zip(black, white, strict=True) for move in pair]
    level = Level.parse("1k")
    assert await player.decide(played(" ".join([*moves, "B5"])), level) is RESIGN
    assert await player.decide(played(" ".join([*moves[3:], "B5"]), handicap=2), level) is not RESIGN


async def test_a_weak_level_usually_answers_atari(player):
    position = after(played("E5 E4 F5 D5 D6 F4 C5 G7", 13), "E7 D4 G5 E6")
    answers = [await player.move(position, Level.parse("20k")) for _ in range(30)]
    assert answers.count(Point.parse("F6")) > 15


async def test_a_much_higher_level_wins(engine, player):
    strong, weak = (mover(player, Level.parse(name)) for name in ("2d", "20k"))
    assert sum(margin > 0 for margin in await margins(engine, strong, weak, Setup.standard(9), 10)) >= 8


async def test_cues_turn_with_the_board(engine):
    position, mirrored = played("C3 D3 D4 C4 E3 D5 D2 B3"), played("C3 C4 D4 D3 C5 E4 B4 C2")
    random = np.random.default_rng(0)
    policy, ownership = random.random((2, 9, 9), np.float32)
    assert cues(position, policy, ownership) == pytest.approx(
        cues(mirrored, policy.T, ownership.T).swapaxes(0, 1), abs=1e-5
    )


def test_auto_moves_faster_on_a_streak_and_stays_in_range():
    auto, seen = AutoLevel(), []
    for won in (True, True, True, False, True, *[False] * 7):
        auto = auto.after(won=won)
        seen.append(str(auto.level))
    assert seen[:6] + seen[-1:] == ["17k", "15k", "12k", "13k", "12k", "13k", "25k"]


async def test_far_ahead_it_answers_a_pass_without_capturing_dead_stones(player):
    wiped_out = """
        . . . . . . . . .
        . o . X . X . o .
        . . X X . X X . .
        X X X . X . X X X
        . . . X . X . . .
        X X X . X . X X X
        . . X X . X X . .
        . o . X . X . o .
        . . . X . X . . .
    """
    position = drawn(wiped_out, WHITE, Rules.JAPANESE, 0.5).play(PASS)
    assert await player.move(position, Level.parse("max"), 12) is PASS
