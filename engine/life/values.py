"""What a reading of a group says."""

from dataclasses import dataclass
from enum import StrEnum

from board.life.fate import Fate
from board.life.reasons import Reason
from board.values import PASS, Color, Move, Point, Vertex


class NoGroupError(ValueError):
    """There is no stone to ask about."""


class Status(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    CRITICAL = "critical"  # it depends on who plays first
    KO = "ko"  # the best that the side to play can get
    SEKI = "seki"
    UNKNOWN = "unknown"

    @staticmethod
    def of(mover: Fate, other: Fate) -> "Status":
        """From the group's fate if the side to play starts, and if it does not."""
        if mover is not Fate.KO and (mover > Fate.KO, mover < Fate.KO) != (other > Fate.KO, other < Fate.KO):
            return Status.CRITICAL
        return Status[mover.name]


@dataclass(frozen=True)
class Outcome:
    """Of one side's playing first. The line holds no pass, ends before a ko is retaken, and may be empty."""

    fate: Fate
    line: tuple[Move, ...]
    reason: Reason


@dataclass(frozen=True)
class Reading:
    color: Color
    stones: frozenset[Point]
    target: Point
    status: Status
    proved: bool  # exactly, and alike at two margins; otherwise all this is an estimate
    disputed: bool  # the solver and the engine disagree
    living: Outcome  # if the group's owner plays first
    killing: Outcome  # if the attacker does
    to_play: Color
    view: tuple[Point, Point]  # for `Diagram.view`

    @property
    def outcome(self) -> Outcome:
        """For the side to play."""
        return self.living if self.to_play is self.color else self.killing

    @property
    def line(self) -> tuple[Move, ...]:
        return self.outcome.line

    @property
    def reason(self) -> Reason:
        return self.outcome.reason

    @property
    def move(self) -> Vertex:
        return self.line[0].at if self.line else PASS
