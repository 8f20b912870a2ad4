from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from board.kernel import LEGAL
from board.position import IllegalMoveError, Position, Refusal, points_of
from board.rules import Rules, Setup, handicap_points, max_handicap
from board.values import BLACK, PASS, WHITE, Move, Point
from tests.support.boards import after, drawn, marked, played
from tests.support.oracles import GNUGO_RULES, random_game_against_gnugo
from tests.support.programs import gtp, require

KO = """
    . . . . .
    . X O . .
    X O . O .
    . X O . .
    . . . . .
"""

# Black gives two stones by playing A1, White takes them at C1, and Black would take one back at B1.
SEND_TWO_RETURN_ONE = """
    . . . . .
    . . . . .
    . . . . .
    O O X X .
    . X . X .
"""


def refusal(position, text):
    return position.refusal(Move(position.to_play, Point.parse(text)))


def test_a_chain_without_liberties_is_captured_and_counted():
    position = played("A1 A2 B1 B2 E5 C1")
    assert position.color_at(Point.parse("A1")) is position.color_at(Point.parse("B1")) is None
    assert position.captures == (0, 2)


def test_each_refusal_has_its_reason():
    position = played("E5 A2 E6 B1")
    assert refusal(position, "E5") is Refusal.OCCUPIED
    assert refusal(position, "A1") is Refusal.SUICIDE
    assert refusal(position, "K5") is refusal(position, "A0") is refusal(position, "A10") is Refusal.OFF_BOARD
    assert position.refusal(Move(WHITE, Point.parse("C3"))) is Refusal.NOT_YOUR_TURN
    with pytest.raises(IllegalMoveError, match="B E5 is illegal: occupied"):
        after(position, "E5")


@pytest.mark.parametrize("rules", Rules)
def test_a_ko_may_be_retaken_only_after_a_move_elsewhere(rules):
    taken = after(drawn(KO, rules=rules), "C3")
    assert refusal(taken, "B3") is Refusal.KO
    assert taken.ko_point == Point.parse("B3")
    assert refusal(after(taken, "E5 E1"), "B3") is None


def test_a_snapback_is_not_a_ko():
    position = drawn("""
        . . . . .
        . . . . .
        X X X . .
        O O O X .
        . . O X .
    """)
    thrown_in = after(position, "B1 A1")
    assert thrown_in.captures == (0, 1)
    assert after(thrown_in, "B1").captures == (5, 1)


@pytest.mark.parametrize(
    ("rules", "verdict"), [(Rules.CHINESE, Refusal.SUPERKO), (Rules.AGA, None), (Rules.JAPANESE, None)]
)
def test_only_positional_superko_forbids_a_board_that_returns_with_the_other_side_to_move(rules, verdict):
    start = drawn(SEND_TWO_RETURN_ONE, rules=rules)
    assert refusal(after(start, "A1 C1"), "B1") is verdict


def test_new_zealand_allows_the_suicide_of_several_stones_but_not_of_one():
    picture = """
        . O . . .
        O . . . .
        . . . . .
        O O . . .
        X . O . .
    """
    assert refusal(drawn(picture), "B1") is Refusal.SUICIDE
    position = drawn(picture, rules=Rules.NEW_ZEALAND)
    assert refusal(position, "A5") is Refusal.SUICIDE
    assert after(position, "B1").captures == (0, 2)


def test_column_i_is_skipped():
    assert Point.parse("J4") == Point(3, 8)
    assert played("J4").color_at(Point(3, 8)) is BLACK
    with pytest.raises(ValueError, match="not a point"):
        Point.parse("I4")


def test_the_turn_follows_from_the_moves_passes_included():
    assert [played(moves).to_play for moves in ("pass", "E5 pass", "E5 pass pass")] == [WHITE, BLACK, WHITE]


def test_handicap_one_is_no_stone_black_first_and_half_a_point():
    setup = Setup.standard(19, Rules.CHINESE, 1)
    assert (setup.black, setup.first, setup.komi, setup.compensation) == ((), BLACK, 0.5, 0)


def test_handicap_stones_stand_where_gnu_go_puts_them():
    with gtp(require("gnugo"), "--mode", "gtp") as ask:
        for size in range(7, 20):
            for count in range(2, max_handicap(size) + 1):
                ask(f"boardsize {size}")
                assert set(map(Point.parse, ask(f"fixed_handicap {count}").split())) == set(
                    handicap_points(size, count)
                )


def test_a_ladder_is_seen_and_a_breaker_breaks_it():
    picture = """
        . . . . . . .
        . . . . . ? .
        . . . . . . .
        . . . . . . .
        . X o . . . .
        . . X X . . .
        . . . . . . .
    """
    prey = next(iter(marked(picture, "o")))
    assert drawn(picture).ladders()[prey]
    assert not drawn(picture.replace("?", "O")).ladders()[prey]


@given(st.sampled_from(Rules), st.integers(5, 9), st.randoms(use_true_random=True))
def test_in_any_game_stones_are_conserved_and_every_chain_breathes(rules, size, random):
    position, placed, boards = Position.start(Setup.standard(size, rules)), 0, set()
    for _ in range(150):
        legal = sorted(points_of(position.verdicts() == LEGAL))
        before = position.grid.copy()
        position = position.play(random.choice(legal) if legal else PASS)
        placed += bool(legal)
        assert (position.previous.grid == before).all()
        assert (position.grid > 0).sum() + sum(position.captures) == placed
        assert (position.chains()[1][position.grid > 0] > 0).all()
        assert position.stones_hash == position.edited({}).stones_hash
        if legal and rules is Rules.CHINESE:
            assert position.grid.tobytes() not in boards
        boards.add(position.grid.tobytes())


@pytest.mark.parametrize("rules", GNUGO_RULES)
def test_legality_and_captures_agree_with_gnu_go(rules):
    with gtp(require("gnugo"), "--mode", "gtp", *GNUGO_RULES[rules]) as ask:
        bans = sum(random_game_against_gnugo(ask, rules, Random(seed))[1] for seed in range(8))
    assert bans > 0
