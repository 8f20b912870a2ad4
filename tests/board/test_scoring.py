import pytest
from hypothesis import given
from hypothesis import strategies as st

from board.rules import Rules
from board.scoring import Result, count, group_at
from board.values import BLACK, WHITE, Point
from tests.support.boards import FINISHED, SEKI, after, drawn, marked


def test_area_counts_stones_and_territory():
    counted = count(drawn(FINISHED, komi=7.5), marked(FINISHED, "xo"))
    assert (counted.board, counted.prisoners, str(counted.result)) == ((36, 45), (0, 0), "W+16.5")


def test_territory_counts_prisoners_and_dead_stones():
    position = after(drawn(FINISHED, rules=Rules.JAPANESE, komi=6.5), "A8 pass B9 pass C8 pass B7")
    counted = count(position, marked(FINISHED, "x"))
    assert (counted.board, counted.prisoners, str(counted.result)) == ((20, 32), (1, 1), "W+18.5")


@pytest.mark.parametrize(
    ("rules", "points"), [(Rules.CHINESE, 4), (Rules.AGA, 3), (Rules.NEW_ZEALAND, 0), (Rules.KOREAN, 0)]
)
def test_white_is_compensated_for_handicap_stones_as_the_rules_say(rules, points):
    even, handicapped = (count(drawn(FINISHED, rules=rules, handicap=stones)) for stones in (0, 4))
    assert handicapped.total(WHITE) - even.total(WHITE) == points


@pytest.mark.parametrize(("rules", "owners"), [(Rules.CHINESE, (WHITE, BLACK)), (Rules.JAPANESE, (0, 0))])
def test_eyes_in_seki_count_by_area_but_are_no_territory(rules, owners):
    counted = count(drawn(SEKI, rules=rules))
    assert (counted.territory[Point.parse("B1")], counted.territory[Point.parse("F1")]) == owners
    assert counted.territory[Point.parse("D1")] == 0
    assert counted.territory[Point.parse("A5")] == BLACK


def test_an_unfilled_neutral_point_makes_no_seki():
    picture = """
        . X . O .
        X X X O O
        . X . O .
        X X X O O
        X X X O O
    """
    assert count(drawn(picture, rules=Rules.JAPANESE)).board == (2, 2)


def test_a_false_eye_that_must_be_filled_is_no_territory():
    picture = """
        . . X O . . .
        . . X O . . .
        . . X O . . .
        . . X O . . .
        . . X O . . .
        . . X O O O .
        . X . X . O .
    """
    counted = count(drawn(picture, rules=Rules.JAPANESE))
    assert counted.territory[Point.parse("C1")] == 0
    assert counted.territory[Point.parse("A1")] == BLACK


def test_an_open_border_makes_no_territory():
    counted = count(drawn(FINISHED.replace(". . . X O . . . .", ". . . . O . . . .", 1)), marked(FINISHED, "xo"))
    assert counted.neutral[Point.parse("A9")]


def test_a_group_is_the_chains_that_share_their_eyes():
    picture = """
        . . . . .
        O O O O .
        x x x O .
        x . x O X
        . x . O .
    """.replace(". x . O .", ". x O O .")
    assert group_at(drawn(picture), Point.parse("B1")) == marked(picture, "x")


@given(st.sampled_from([BLACK, WHITE]), st.none() | st.integers(1, 900).map(lambda halves: halves / 2))
def test_results_read_back(winner, margin):
    assert Result.parse(str(Result(winner, margin))) == Result(winner, margin)


def test_equal_totals_are_a_draw():
    result = count(drawn(FINISHED, komi=-9), marked(FINISHED, "xo")).result
    assert (result.winner, str(result)) == (None, "0")
    assert Result.parse("0") == result
