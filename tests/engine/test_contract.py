"""What any engine must do, run on the embedded one and on a real KataGo."""

import asyncio
import logging
from pathlib import Path

import psutil
import pytest

from board.kernel import LEGAL
from board.rules import Rules
from board.values import BLACK, WHITE, Move, Point
from engine.errors import EngineError
from engine.final_position import judge
from engine.interface import Priority
from engine.launch import open_engine
from tests.support.boards import FINISHED, SEKI, after, drawn, marked, played
from tests.support.programs import require

RACE = """
    . . . . . . . . .
    . . . . . . . . .
    . . X . . . O . .
    . . . . . . . . .
    . . X X O O . . .
    . . X O X X O . .
    . . X O X X O . .
    . . X O X X O . .
    . . X O . O O . .
"""


@pytest.fixture(scope="module")
async def katago(network_file):
    async with open_engine(network_file, Path(require("katago"))) as engine:
        yield engine


@pytest.fixture(params=["engine", "katago"])
def any_engine(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("visits", [1, 20])
async def test_an_analysis_is_whole_and_legal(any_engine, visits):
    position = played("C3 G7", 13, handicap=4)
    analysis = await any_engine.analyze(position, visits)
    assert analysis.policy.sum() + analysis.pass_policy == pytest.approx(1, abs=1e-3)
    assert not analysis.policy[position.verdicts() != LEGAL].any()
    assert len(analysis.candidates) == len({candidate.at for candidate in analysis.candidates}) == 15
    for candidate in analysis.candidates:
        assert candidate.line[0] == candidate.at
        after(position, " ".join(map(str, candidate.line)))
    assert abs(sum(candidate.visits for candidate in analysis.candidates) - (visits - 1)) <= 2


@pytest.mark.parametrize("turn", [BLACK, WHITE])
async def test_scores_and_ownership_do_not_depend_on_whose_turn_it_is(any_engine, turn):
    analysis = await any_engine.analyze(drawn(FINISHED, turn, Rules.JAPANESE, 6.5), 8)
    assert analysis.score.lead(WHITE) == -analysis.score.lead(BLACK) == pytest.approx(14.5, abs=3)
    assert analysis.score.winrate(WHITE) > 0.9
    assert analysis.ownership[Point.parse("A1")] > 0.8 > -0.8 > analysis.ownership[Point.parse("J9")]


async def test_it_wins_a_capturing_race(any_engine):
    assert (await any_engine.analyze(drawn(RACE, WHITE, komi=7.5), 30)).best == Point.parse("E1")


async def test_concurrent_questions_get_their_own_answers(any_engine):
    questions = [(played("C3", size), visits) for size, visits in ((19, 12), (9, 1), (13, 5), (5, 1), (9, 30))]
    answers = await asyncio.gather(
        *(any_engine.analyze(*question, Priority(i % 2)) for i, question in enumerate(questions))
    )
    assert [len(answer.policy) for answer in answers] == [19, 9, 13, 5, 9]


async def test_a_cancelled_search_leaves_the_engine_free(any_engine):
    endless = [asyncio.create_task(any_engine.analyze(played(f"C{i + 1}", 19), 10**6)) for i in range(9)]
    await asyncio.sleep(0.2)
    for task in endless:
        task.cancel()
    assert (await asyncio.wait_for(any_engine.analyze(played("F6"), 4), 30)).candidates


async def test_play_may_go_on_after_two_passes_or_a_move_out_of_turn(any_engine):
    position = played("E5 C3 pass pass", rules=Rules.JAPANESE)
    for asked in (position, position.replay(Move(WHITE, Point.parse("G7"))).with_turn(WHITE)):
        analysis = await any_engine.analyze(asked, 4)
        assert isinstance(analysis.best, Point)
        assert not analysis.policy[asked.grid > 0].any()


async def test_dead_stones_are_found_and_both_groups_of_a_seki_live(any_engine):
    finished, seki = [await judge(any_engine, drawn(picture)) for picture in (FINISHED, SEKI)]
    assert (finished.dead, finished.unsealed) == (marked(FINISHED, "xo"), ())
    assert (seki.dead, seki.unsealed) == (frozenset(), ())


async def test_an_open_border_is_reported(any_engine):
    open_board = drawn(FINISHED.replace(". . . X O . . . .", ". . . . O . . . .", 1))
    assert (await judge(any_engine, open_board)).unsealed == (Point.parse("D9"),)


@pytest.mark.parametrize("rules", Rules)
async def test_both_engines_tell_the_network_the_same_things(engine, katago, rules):
    position = played("F3 G2 G4 H2 F2 F1 H3 J2 E1 B5 G1", rules=rules, handicap=3)
    ours, theirs = await engine.analyze(position), await katago.analyze(position)
    assert ours.score.lead(BLACK) == pytest.approx(theirs.score.lead(BLACK), abs=0.3)
    assert ours.policy == pytest.approx(theirs.policy, abs=0.02)


async def test_a_katago_that_dies_is_restarted_and_asked_again(katago, caplog):
    caplog.set_level(logging.WARNING)
    question = asyncio.create_task(katago.analyze(played("D4 Q16 Q4", 19), 60))
    await asyncio.sleep(0.1)
    (victim,) = (child for child in psutil.Process().children() if "analysis" in child.cmdline())
    victim.kill()
    assert sum(candidate.visits for candidate in (await question).candidates) > 50
    assert "KataGo stopped" in caplog.text


async def test_a_katago_that_cannot_start_says_why(tmp_path):
    (tmp_path / "net.bin.gz").write_bytes(b"not a network")
    with pytest.raises(EngineError, match=r"KataGo stopped: .*net\.bin\.gz"):
        async with open_engine(tmp_path / "net.bin.gz", Path(require("katago"))):
            pass
