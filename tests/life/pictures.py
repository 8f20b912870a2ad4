"""Problems drawn as text. The target is in lower case."""

from board.life.boundary import Margin, enclose
from board.life.solver import Solver
from board.values import BLACK
from tests.support.boards import drawn, marked


def problem(picture, to_play=BLACK, size=11):
    """The position and its target. The picture is the lower left corner of the board."""
    rows = [line.split() for line in picture.strip().splitlines()]
    whole = "\n".join(" ".join(row + ["."] * (size - len(row))) for row in [[]] * (size - len(rows)) + rows)
    (target,) = marked(whole, "xo")
    return drawn(whole, to_play), target


def solver_for(position, target, margin=Margin.TIGHT):
    return Solver(enclose(position, target, margin), 300_000)


STRAIGHT_THREE = """
    O O O O O
    X X x X O
    . . . X O
"""

# The rectangular six in the corner, with no outside liberty, with one, and with two.
SIX = """
    O O O O O
    X X x X O
    . . . X O
    . . . X O
"""
SIX_AND_A_LIBERTY = """
    O O O O O .
    X X x X O O
    . . . X O O
    . . . X . O
"""
SIX_AND_TWO_LIBERTIES = """
    O O O O O O
    X X x X O O
    . . . X . O
    . . . X . O
"""

BENT_FOUR = """
    O O O . .
    X X O . .
    . X O O O
    O x X X O
    O O . X O
"""

SEKI = """
    O O O O O O O O O
    O X X X x X X X O
    O X . O O O . X O
"""

L_GROUP = """
    . O O O O .
    . X X x O .
    . . . X O .
    . . . . . .
"""

FALSE_EYE = """
    O O O O . .
    X X X O O O
    . x X X O O
    X X X . X O
"""

# Each side has two liberties of its own. White's four stones are cut off by Black's living ones.
RACE = """
    O O O O X X X X . . .
    O . x X O O . X . . .
    O . X X O O . X . . .
"""

TWO_EYES = """
    O O O O O
    X X x X O
    . X . X O
"""

# Black kills by letting three stones be taken, and playing where they were.
UNDER_THE_STONES = """
    X X X . . .
    O O X . . .
    X O X X X X
    . O . . O X
    X X o O O X
"""

# White's stone at E2 looks like part of the wall, but Black can cut it off.
HEMMED_IN = """
    . . X . . . .
    O O O O . . .
    X X . O O O .
    . X . X X O .
    . x . X O . .
    . O . . . . .
"""

MANY_IDLE_MOVES = """
    O O O O . .
    . X O . O .
    O x X . O O
    . O . . . O
    . X . . . O
    . . . . . O
"""
