"""A problem from the bank."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from board.life.slice import Slice
from board.life.symmetry import turned, undoing
from board.pictures.diagram import Diagram
from board.position import Position, mask_of
from board.rules import Rules, Setup
from board.values import BLACK, PASS, Color, Point, Vertex

EASIEST, HARDEST = 1, 10


class Goal(StrEnum):
    LIVE = "live"  # a seki will do, and a ko will not
    KILL = "kill"  # without a ko
    KO = "ko"  # the best there is, for the side that attacks or defends


class Theme(StrEnum):
    CORNER = "corner"
    SIDE = "side"
    TWO_EYES = "two-eyes"
    CAPTURE = "capture"  # the group lives by taking stones
    NAKADE = "nakade"
    FALSE_EYE = "false-eye"
    EYE_SPACE = "eye-space"  # the group dies of too little room
    BENT_FOUR = "bent-four"
    KO = "ko"
    SEKI = "seki"
    THROW_IN = "throw-in"
    SNAPBACK = "snapback"
    SHORTAGE_OF_LIBERTIES = "shortage-of-liberties"
    UNDER_THE_STONES = "under-the-stones"
    PLACEMENT = "placement"  # this and the next two describe the first move
    HANE = "hane"
    DESCENT = "descent"


@dataclass(frozen=True)
class Puzzle:
    """In the bank Black is to play. `shown` gives the other orientations and the other colour."""

    id: str  # a digest of the stones, so it never changes
    size: int
    black: tuple[Point, ...]
    white: tuple[Point, ...]
    to_play: Color
    goal: Goal
    answer: Point
    target: Point  # a stone of the group at stake
    difficulty: int
    themes: tuple[Theme, ...]
    area: tuple[Point, ...]  # where the proof lets either side play
    base: str = ""  # names the shape that it was made from
    prepared: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)  # see board.puzzles.prepared
    symmetry: int = 0  # from the bank's orientation

    @property
    def defender(self) -> Color:
        return BLACK if self.target in self.black else BLACK.other

    @property
    def attacks(self) -> bool:
        """Whether the player is the attacker."""
        return self.to_play is not self.defender

    def position(self) -> Position:
        """Under simple ko, as the proof is."""
        return Position.start(Setup(self.size, Rules.JAPANESE, 0, 0, self.black, self.white, self.to_play))

    def crop(self) -> tuple[Point, Point]:
        """For `Diagram.view`."""
        return Diagram.of(self.position()).cropped([*self.black, *self.white, *self.area], margin=1).corners

    def slice(self) -> Slice:
        return Slice.sealed(self.defender, self.target, mask_of(self.area, self.size))

    def shown(self, symmetry: int, to_play: Color) -> Puzzle:
        """In one of the eight orientations, counted from the bank's, with this colour as the player's."""

        def moved(point: Point) -> Point:
            return turned(turned(point, undoing(self.symmetry), self.size), symmetry, self.size)

        stones = (self.black, self.white) if to_play is self.to_play else (self.white, self.black)
        black, white, area = (tuple(sorted(map(moved, points))) for points in (*stones, self.area))
        return replace(
            self,
            black=black,
            white=white,
            area=area,
            to_play=to_play,
            answer=moved(self.answer),
            target=moved(self.target),
            symmetry=symmetry,
        )

    def to_bank(self, at: Vertex) -> Vertex:
        return at if at is PASS else turned(at, undoing(self.symmetry), self.size)

    def from_bank(self, at: Vertex) -> Vertex:
        return at if at is PASS else turned(at, self.symmetry, self.size)
