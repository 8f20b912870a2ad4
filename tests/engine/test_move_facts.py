import pytest

from board.rules import Rules
from board.values import BLACK, WHITE, Point
from engine.move_facts import Deed, Quality, cost, purpose
from engine.standing import Confidence, standing
from tests.support.boards import FINISHED, drawn, marked, played

# Black's corner has a straight three, so whoever plays B1 decides it.
STRAIGHT_THREE = """
    . . . . O X . . .
    . . . . O X . X .
    . . O . O X . . .
    . . . . O X . X .
    . . . . O X . . .
    . . . . O X . X .
    O O O O O X . . .
    x x x x O X . X .
    . . . x O X . . .
"""
B1 = Point.parse("B1")


@pytest.mark.parametrize(("color", "deed"), [(BLACK, Deed.SAVES), (WHITE, Deed.KILLS)])
async def test_the_vital_point_saves_or_kills(engine, color, deed):
    effect = (await purpose(engine, drawn(STRAIGHT_THREE, color), B1)).effect
    assert (effect.deed, effect.group.color, effect.group.stones) == (deed, BLACK, marked(STRAIGHT_THREE, "x"))


async def test_missing_it_is_a_blunder_and_the_best_move_is_never_a_mistake(engine):
    position = drawn(STRAIGHT_THREE)
    missed = await cost(engine, position, Point.parse("J5"), 16)
    assert (missed.quality, missed.better.at, missed.missed.deed) == (Quality.BLUNDER, B1, Deed.SAVES)
    assert (await cost(engine, position, B1, 16)).quality is Quality.BEST


async def test_leaving_a_fight_is_playing_elsewhere_and_a_move_in_it_has_a_follow_up(engine):
    fight = played("Q16 D4 Q4 D16 F3 C6 D2 C3 K3 R6 Q6 Q7", 19)
    assert (await purpose(engine, fight, Point.parse("K17"))).elsewhere
    local = await purpose(engine, played("Q16 D4 Q4 D16 C3 D3 C4 C5 D5 E5", 19), Point.parse("B5"))
    assert (local.elsewhere, local.gote, bool(local.follow_up)) == (False, False, True)


async def test_the_estimate_of_a_finished_game_is_its_count(engine):
    found = await standing(engine, drawn(FINISHED, rules=Rules.JAPANESE, komi=6.5), 16)
    assert (found.score.lead(WHITE), found.confidence, found.dead) == (14.5, Confidence.HIGH, marked(FINISHED, "xo"))
    assert (await standing(engine, played("Q16 D4", 19), 4)).confidence is Confidence.LOW
