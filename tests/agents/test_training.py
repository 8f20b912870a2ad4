from datetime import UTC, datetime, timedelta

import pytest

from agents.puzzle_setter import Wish, pick
from agents.runtime.rating.glicko import Rating
from agents.runtime.rating.training import Training
from agents.runtime.reading.slots import GroupWords, find_group
from agents.runtime.reading.zones import find_zone
from board.places import Place
from board.puzzles.bank import bank
from board.rank import Rank
from board.values import WHITE

NOW = datetime(2027, 1, 4, tzinfo=UTC)


def test_glicko_gives_glickmans_worked_example():
    after = Rating(1500, 200).after((Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0))
    assert after == pytest.approx((1464.06, 151.52, 0.05999), abs=0.02)


def test_a_failed_puzzle_comes_back_at_longer_and_longer_intervals_and_is_rated_once():
    puzzle, start = next(iter(bank().values())), Training.starting_at(Rank.parse("20k"))
    training, now, waits = start.after(puzzle, 0, NOW), NOW, []
    rating = training.rating
    while card := training.cards.get(puzzle.id):
        assert (training.due(card.due - timedelta(1)), training.due(card.due)) == ([], [puzzle.id])
        waits.append(card.due - now)
        training = training.after(puzzle, 1, now := card.due)
    assert (len(waits), waits == sorted(set(waits)), training.solved, training.streak) == (3, True, {puzzle.id}, 3)
    assert training.rating == rating < start.rating


def test_the_grade_follows_the_rating_and_nothing_avoided_is_set():
    def picked(rank, avoid=(), seed="s"):
        return pick(Wish(rating=Training.starting_at(Rank.parse(rank)).rating.value, avoid=avoid, seed=seed)).posed

    assert picked("25k").puzzle.difficulty < picked("10k").puzzle.difficulty < picked("2d").puzzle.difficulty
    last = next(iter(bank()))
    assert (picked("2d", bank().keys() - {last}).id, picked("2d", bank().keys())) == (last, None)
    assert len({(one.symmetry, one.color) for one in (picked("10k", seed=str(i)) for i in range(30))}) > 8


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("08:30 Europe/Paris", "Europe/Paris"),
        ("I live in São Paulo", "America/Sao_Paulo"),
        ("america/new_york", "America/New_York"),
        ("7pm PST", "America/Los_Angeles"),
        ("japan", "Asia/Tokyo"),
        ("每天早上八点，北京时间", "Asia/Shanghai"),
        ("纽约", "America/New_York"),
        ("东八区", "UTC+08:00"),
        ("9:00 GMT-3", "UTC-03:00"),
        ("+5:30", "UTC+05:30"),
        ("utc", "UTC"),
        ("send me one every day at 8", None),
        ("utc+99", None),
    ],
)
def test_time_zones_as_people_name_them(text, zone):
    assert find_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("is my corner alive?", GroupWords(own=True, corner=True)),
        ("can i kill the group at the top left", GroupWords(own=False, place=Place.UPPER_LEFT)),
        ("右下的白棋活了吗", GroupWords(color=WHITE, place=Place.LOWER_RIGHT)),
        ("is it dead right now", GroupWords()),
    ],
)
def test_groups_as_people_describe_them(text, words):
    assert find_group(text) == words
