from dataclasses import replace

import pytest

from board.rank import Rank
from board.records.read import read_text
from board.values import BLACK, WHITE, Point
from engine.rank.belief import belief
from engine.rank.model import Evidence, Reading, evidence_in
from engine.review.faults import Habit, Kind, Stake, fault
from engine.review.key_moves import Course, key_moves, turning
from engine.review.survey import investigate, scan
from engine.review.tally import tally
from tests.support.boards import drawn
from tests.support.games import BLUNDER, self_play


async def reviewed(engine, record, color=None):
    return await key_moves(engine, await investigate(engine, await scan(engine, record), color), color, Rank(-10))


@pytest.mark.parametrize("color", [None, WHITE])
async def test_key_moves_are_few_include_a_good_one_and_never_blame_the_best(engine, color):
    survey, keys = await reviewed(engine, await self_play(engine, "15k", "15k", 110), color)
    assert 3 <= len(keys) <= 7
    assert any(key.good for key in keys)
    assert not survey.losses[survey.is_best].any()
    for key in keys:
        assert (survey.losses[key.index] < 1.5) == key.good
        assert color in (None, survey.moves[key.index].color)
    assert sum(survey.visits) < 12 * len(survey.moves)


async def test_a_fight_that_both_sides_keep_missing_is_one_lesson(engine):
    record = read_text(BLUNDER.replace(";W[fe]", ";W[aa];B[ii];W[ai];B[ha];W[fe]"))
    survey, keys = await reviewed(engine, record)
    (fight,) = (key for key in keys if not key.good and str(survey.analyses[key.index].best) == "F5")
    assert {fight.index, *fight.missed} >= {14, 15, 16, 17, 18}


async def test_the_fault_names_the_stones_and_feeds_the_habit(engine):
    survey, _ = await reviewed(engine, read_text(BLUNDER))
    before, after = survey.analyses[14:16]
    found = fault(survey.positions[14], survey.moves[14].at, before.best, survey.losses[14], before, after)
    assert (found.kind, set(map(str, found.group.stones))) == (Kind.LOST, {"C5", "D5", "E5"})
    assert tally(survey, BLACK).lost[Habit.DEFENCE] > 10
    assert (turning(survey).leader, turning(survey).course) == (WHITE, Course.TURNED)


async def test_no_move_is_blamed_for_a_missed_turn_or_for_stones_set_by_hand(engine):
    survey = await scan(engine, read_text("(;SZ[9];B[ee];B[cc];W[gg];AB[gc][cg][ge];B[dg])"))
    assert (survey.judged.tolist(), survey.losses[[0, 2]].tolist()) == ([False, True, False, True], [0, 0])


async def test_a_stronger_side_reads_stronger_and_small_boards_not_at_all(engine):
    survey = await scan(engine, await self_play(engine, "20k", "1k", 160))
    weak, strong = (belief([one]) for one in evidence_in(survey.positions, survey.analyses, matched=False))
    assert weak.high < strong.low
    small = await scan(engine, read_text(BLUNDER))
    assert evidence_in(small.positions, small.analyses, matched=True) == (None, None)


def test_the_range_narrows_with_games_and_only_a_matched_opponent_lifts_the_estimate():
    game = Evidence(Reading(-9, 100), Reading(-9, 100), matched=True)
    one, five = (belief([game] * count) for count in (1, 5))
    assert one.low < five.low < five.rank < five.high < one.high
    stronger = replace(game, opponent=Reading(-5, 100))
    assert belief([replace(stronger, matched=False)]).rank < one.rank < belief([stronger]).rank


async def test_a_far_move_is_large_for_the_area_that_it_decides(engine):
    """Black plays inside a corner of its own, while White's wall has an open door."""
    position = drawn(
        """
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X . . . . .
        . . . X . . . . .
        """
    )
    at, best = Point.parse("B8"), (await engine.analyze(position, 32)).best
    ideal, played = [await engine.analyze(position.play(one), 32) for one in (best, at)]
    found = fault(position, at, best, ideal.score.lead(BLACK) - played.score.lead(BLACK), ideal, played)
    assert (found.kind, found.elsewhere.stake) == (Kind.INSIDE, Stake.DENIES)
