"""A game as a file tells it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from board.position import IllegalMoveError, Position
from board.rules import Setup
from board.values import ByColor, Color, Move, Point

MAX_MOVES = 1_000


class Cause(StrEnum):
    NOT_GO = "not_go"
    CUT_SHORT = "cut_short"
    TOO_LARGE = "too_large"
    TOO_LONG = "too_long"
    SIZE = "size"
    KOMI = "komi"
    OFF_BOARD = "off_board"
    FAULTY = "faulty"


class RecordError(ValueError):
    """The file cannot be read as a game. The message gives the details, in English."""

    def __init__(self, message: str, cause: Cause = Cause.FAULTY) -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class Record:
    """The main line. `edits` holds stones added or removed by hand, by the count of moves played before that."""

    setup: Setup
    moves: tuple[Move, ...] = ()
    names: ByColor[str] = field(default=ByColor("", ""))
    ranks: ByColor[str] = field(default=ByColor("", ""))
    result: str = ""
    date: str = ""
    komi_assumed: bool = False
    edits: Mapping[int, Mapping[Point, Color | None]] = field(default_factory=dict)
    games: int = 1  # in its file, of which this is the first

    def positions(self) -> list[Position]:
        """The position before each move, with that move's colour to play, and the last. Moves stand as recorded."""
        positions, fault = self._replayed()
        if fault:
            raise RecordError(f"move {len(positions)}: {fault}")
        return positions

    def playable(self) -> "Record":
        """Up to the first move on an occupied point, if there is one."""
        return replace(self, moves=self.moves[: len(self._replayed()[0]) - 1])

    def _replayed(self) -> tuple[list[Position], IllegalMoveError | None]:
        positions = [Position.start(self.setup)]
        for number, move in enumerate(self.moves, 1):
            positions[-1] = positions[-1].with_turn(move.color)
            try:
                after = positions[-1].replay(move)
            except IllegalMoveError as error:
                return positions, error
            positions.append(after.edited(self.edits[number]) if number in self.edits else after)
        return positions, None
