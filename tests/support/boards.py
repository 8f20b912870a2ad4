"""Positions drawn as text."""

from board.position import Position
from board.rules import Rules, Setup
from board.values import BLACK, Point, parse_vertex


def drawn(picture, to_play=BLACK, rules=Rules.CHINESE, komi=0.0, handicap=0):
    """`X` is Black and `O` White, in either case."""
    black, white = (tuple(sorted(marked(picture, marks))) for marks in ("Xx", "Oo"))
    return Position.start(Setup(len(picture.strip().splitlines()), rules, komi, handicap, black, white, to_play))


def marked(picture, marks):
    rows = [line.split() for line in picture.strip().splitlines()][::-1]
    return frozenset(Point(row, col) for row, line in enumerate(rows) for col, mark in enumerate(line) if mark in marks)


def after(position, moves):
    for text in moves.split():
        position = position.play(parse_vertex(text))
    return position


def played(moves, size=9, rules=Rules.CHINESE, handicap=0):
    return after(Position.start(Setup.standard(size, rules, handicap)), moves)


# Lower case marks the dead stones.
FINISHED = """
    . . . X O . . . .
    . o . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    X X X X O O O O O
    . . . X O . . . .
    . . . X O . . x .
    . . . X O . . . .
    . . . X O . . . .
"""

# On the lower side each group has one eye, and they share the liberty at D1.
SEKI = """
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    X X X X O O O O O
    . . . X O . . . .
    X X X X O . . . .
    X X X X O O O O .
    O O O O X X X O .
    O . O . X . X O .
"""
