"""What a chart or an animation shows. Like a `Diagram`, these are plain data."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from board.pictures.diagram import Diagram
from board.position import Position, points_of
from board.rank import Rank
from board.values import PASS, Color, Move, Point


class Mark(NamedTuple):
    number: int  # of the move
    quality: str  # good, inaccuracy, mistake or blunder


class Change(NamedTuple):
    """From one position to the next, so that a game can be shown without knowing the rules."""

    last: Point | None
    stones: tuple[tuple[Point, Color | None], ...]


@dataclass(frozen=True)
class Graph:
    """The course of a game, from Black's view, with a value for each position from the start."""

    leads: tuple[float, ...]
    winrates: tuple[float, ...]
    start: Diagram
    changes: tuple[Change, ...]
    marks: tuple[Mark, ...] = ()
    command: str = ""  # with a move's number after it, asks about that move

    @staticmethod
    def of(positions: Sequence[Position], leads: Iterable[float], winrates: Iterable[float]) -> Graph:
        changes = (
            Change(
                after.last.at if after.last and after.last.at is not PASS else None,
                tuple((point, after.color_at(point)) for point in sorted(points_of(before.grid != after.grid))),
            )
            for before, after in pairwise(positions)
        )
        return Graph(tuple(leads), tuple(winrates), Diagram.of(positions[0]), tuple(changes))


@dataclass(frozen=True)
class Trend:
    """A rank over time, with a value for each game."""

    days: tuple[date, ...]
    singles: tuple[Rank, ...]  # from that game alone
    pooled: tuple[tuple[Rank, Rank, Rank], ...]  # the estimate after it, and its low and high ends


def film(position: Position, line: Iterable[Move]) -> tuple[Diagram, ...]:
    """The position, and a frame for each move of the line, with its stones numbered while they stay on the board."""
    frames, labels = [replace(Diagram.of(position), last=None)], dict[Point, str]()
    for number, move in enumerate(line, 1):
        position = position.replay(move)
        labels = {point: label for point, label in labels.items() if position.grid[point]}
        labels |= {} if move.at is PASS else {move.at: str(number)}
        frames.append(replace(Diagram.of(position), labels=tuple(labels.items()), last=None))
    return tuple(frames)
