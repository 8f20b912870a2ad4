import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from board.pictures.diagram import Diagram
from board.pictures.render import jpeg, render
from board.pictures.text import as_text
from board.scoring import count
from board.values import BLACK, PASS, WHITE, Move, Point
from tests.support.boards import FINISHED, drawn, marked, played

A1, B2, C3 = map(Point.parse, ("A1", "B2", "C3"))


def changes(one, other):
    """Where two pictures differ, as fractions of the width and height, and by how much the second is lighter."""
    difference = np.asarray(render(other).convert("L"), int) - np.asarray(render(one).convert("L"), int)
    ys, xs = np.nonzero(abs(difference) > 20)
    assert len(xs)
    return xs.mean() / difference.shape[1], ys.mean() / difference.shape[0], difference[ys, xs].mean()


@pytest.mark.parametrize("size", range(5, 20))
def test_every_size_fits_a_telegram_photo_unshrunk(size):
    image = Image.open(io.BytesIO(jpeg(Diagram.of(played("C3 B2", size)))))
    assert 900 < min(image.size) <= max(image.size) <= 1280


def test_stones_are_drawn_in_their_colour_where_their_coordinates_say():
    empty = replace(Diagram.of(played("")), captures=None)
    x, y, lighter = changes(empty, replace(Diagram.of(played("A1")), captures=None))
    assert (x < 0.2, y > 0.8, lighter < -50) == (True, True, True)
    x, y, lighter = changes(empty, replace(Diagram.of(played("pass J9")), captures=None))
    assert (x > 0.8, y < 0.2, lighter > 10) == (True, True, True)


@pytest.mark.parametrize(
    "overlay",
    [{"last": C3}, {"ko": B2}, {"ghost": (BLACK, B2)}, {"labels": ((B2, "A"),)}, {"dead": (C3,)}, {"marked": (C3,)}],
)
def test_each_overlay_shows_at_its_point(overlay):
    plain = Diagram.of(played("C3 G7"))
    plain = replace(plain, last=None)
    x, y, _ = changes(plain, replace(plain, **overlay))
    assert x < 0.4 < 0.6 < y


def test_a_line_is_numbered_and_a_pass_keeps_its_number():
    position = played("E5")
    diagram = (
        Diagram.of(position)
        .numbered([Move(WHITE, A1), Move(BLACK, PASS), Move(WHITE, B2), Move(BLACK, A1)])
        .lettered([C3])
    )
    assert diagram.labels == ((A1, "1"), (B2, "3"), (C3, "A"))
    assert diagram.stone(A1) is diagram.stone(B2) is position.to_play


def test_a_cropped_corner_keeps_its_edges_and_coordinates():
    diagram = Diagram.of(played("C3 Q16", 19)).cropped([C3, Point.parse("F4")])
    assert as_text(diagram).splitlines()[:2] == ["   A B C D E F G H", " 6 . . . . . . . . 6"]
    width, height = render(diagram).size
    assert width > height


def test_text_shows_territory_and_dead_stones():
    position = drawn(FINISHED)
    text = as_text(Diagram.of(position).counted(count(position, marked(FINISHED, "xo"))))
    assert " 8 b o b X O w w w w 8" in text.splitlines()
