import itertools
from importlib.resources import files
from random import Random

import pytest

from board.joseki.book import corners
from board.joseki.division import PLACES, turned
from board.joseki.library import FILE, Entry, Library
from board.joseki.notation import mirrored, position_key, read
from board.position import Position, points_of
from board.rules import Setup
from board.values import BLACK, PASS, WHITE, Color, Move, Point
from tests.support.boards import after, played

SYMMETRIES = list(itertools.product(PLACES, (False, True), Color))


def staged(text, place="lower-left", mirror=False, owner=BLACK, size=19):
    """Moves in the book's notation, with a pass wherever a player leaves the corner."""
    stones = read(text, owner)
    position = Position.start(Setup.standard(size))
    for color, at in mirrored(stones) if mirror else stones:
        position = position if position.to_play is color else position.play(PASS)
        position = position.play(turned(at, place, size))
    return position


def corner(position, place="lower-left"):
    return corners(position)[PLACES.index(place)]


def points(moves):
    return " ".join(str(move.at) for move in moves)


@pytest.mark.parametrize(("place", "mirror", "owner"), SYMMETRIES)
def test_every_pattern_is_followed_and_named(place, mirror, owner):
    for text, name in Library.load().patterns.items():
        found = corner(staged(text, place, mirror, owner), place)
        assert (found.place, found.name) == (place, name), text
        assert found.in_book == len(found.moves) == len(text.split()), text


@pytest.mark.parametrize(("place", "mirror", "owner"), SYMMETRIES)
def test_branches_turn_with_the_corner(place, mirror, owner):
    def image(move):
        at = Point(move.at.col, move.at.row) if mirror else move.at
        return Move(owner if move.color is BLACK else owner.other, turned(at, place, 19))

    plain = corner(staged("D3 d5 C5")).branches
    found = corner(staged("D3 d5 C5", place, mirror, owner), place).branches
    assert points(plain[0].line).startswith("C6 C4 D6")
    assert plain[0].name == "joseki-34-high-draw-back"
    assert [(each.line, each.games) for each in found] == [(tuple(map(image, each.line)), each.games) for each in plain]


def test_the_same_stones_in_another_order_have_another_name():
    assert corner(staged("D4 c3")).name == "joseki-star-33-invasion"
    assert corner(staged("C3 d4")).name == "joseki-33-shoulder"
    answer, enclosure = corner(staged("D4 f3 C6")), corner(staged("D4 C6 f3"))
    assert (answer.name, enclosure.name) == ("joseki-star-low-knight", "joseki-star-knight-enclosure-approach")


def test_an_empty_corner_offers_the_opening_moves():
    found = corners(played("", 19))
    assert [each.place for each in found] == ["upper-left", "upper-right", "lower-left", "lower-right"]
    assert (found[1].moves, found[1].in_book, found[1].name, found[1].last_number) == ((), 0, None, 0)
    assert found[1].branches[0].line == (Move(BLACK, Point.parse("Q16")),)
    assert [each.name for each in found[1].branches[:3]] == ["joseki-star", "joseki-34", "joseki-33"]
    assert corner(played("Q16", 19)).branches[0].line == (Move(WHITE, Point.parse("D4")),)


def test_a_corner_is_taken_up_again_after_tenuki():
    found = corner(played("D4 F3 Q16 Q4 D16 C6", 19))
    assert (points(found.moves), found.name, found.last_number) == ("D4 F3 C6", "joseki-star-double", 6)


def test_side_moves_belong_to_no_corner_unless_they_answer_one():
    assert sum(len(each.moves) for each in corners(played("D4 Q16 K4 Q10 K10", 19))) == 2
    assert corner(played("D4 F3 K4", 19)).name == "joseki-star-pincer-three-high"
    assert corner(played("D4 F3 Q16 Q4 H3", 19)).name == "joseki-star-pincer-one-low"


def test_a_crowded_corner_is_over():
    position = played("D4 Q16 J3 J5 C9 Q4", 19)
    assert corner(position).branches == ()
    assert points(corner(after(position, "pass C3")).moves) == "D4"


def test_after_the_opening_only_a_lone_stone_starts_a_joseki():
    position = played("D4 Q16 F3 " + "pass " * 50 + "C3 R17 R16", 19)
    assert points(corner(position).moves) == "D4 F3"
    assert points(corner(position, "upper-right").moves) == "Q16 R17 R16"


def test_leaving_the_book_keeps_the_name():
    found = corner(played("D4 C3 A1 C4", 19))
    assert (len(found.moves), found.in_book, found.name, found.branches) == (4, 2, "joseki-star-33-invasion", ())
    assert corner(played("A1", 19)).name is None


def test_a_handicap_stone_is_the_first_move():
    position = played("F3 C6", 19, handicap=9)
    assert (points(corner(position).moves), corner(position).name) == ("D4 F3 C6", "joseki-star-low-knight")
    untouched = corner(position, "upper-right")
    assert (untouched.in_book, untouched.name, untouched.last_number) == (1, "joseki-star", 0)


def test_small_boards():
    assert corner(staged("D4 c3 D3 c4 C5", "upper-right", size=13), "upper-right").name == "joseki-star-33-hane"
    assert points(corner(played("D4 K4 L6 K10 H3", 13), "lower-right").moves) == "K4 L6 H3"
    assert not any(each.moves or each.name or each.branches for each in corners(played("C3 G7", 9)))


@pytest.mark.parametrize("size", [13, 15, 19])
def test_branches_are_legal_and_stay_in_the_book(size):
    random = Random(size)
    for _ in range(5):
        position = played("", size)
        for _ in range(40):
            choices = [(each, branch) for each in corners(position) for branch in each.branches]
            for _, branch in choices:
                assert 0 < len(branch.line) <= 10
                assert branch.line[0].color is position.to_play
                after(position, points(branch.line))
            if choices and random.random() < 0.8:
                before, branch = random.choice(choices)
                position = position.play(branch.line[0].at)
                assert corner(position, before.place).in_book == before.in_book + 1
            else:
                free = sorted(points_of(position.grid == 0))
                position = position.play(
                    random.choice([at for at in free if not position.refusal(Move(position.to_play, at))])
                )


def test_the_file_is_whole():
    library = Library.load()
    assert FILE.stat().st_size < 600_000
    assert len(set(library.patterns.values())) >= 80
    assert sum(not entries for entries in library.positions.values()) >= 300
    for key, entries in library.positions.items():
        for entry in map(Entry.parse, entries.split()):
            assert position_key(read(f"{key} {entry.word}")) in library.positions


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_catalogue_names_each_pattern_in_its_own_way(language):
    text = (files("prompts") / "catalogue" / language / "joseki-names.ftl").read_text("utf-8")
    names = dict(line.split(" = ") for line in text.splitlines() if line.startswith("joseki-"))
    assert names.keys() == set(Library.load().patterns.values())
    assert len(set(names.values())) == len(names)
