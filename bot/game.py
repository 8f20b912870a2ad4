"""A game in a chat: its settings, its moves and who plays. The position is derived."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property, reduce
from typing import Any, Literal, NamedTuple

from board.position import Position
from board.records.record import MAX_MOVES, Record
from board.rules import Rules, Setup
from board.scoring import Count, Result, count
from board.values import PASS, ByColor, Color, Move, Point, Vertex
from engine.levels.level import Level

BOT_NAME = "Shoutan"


class Phase(StrEnum):
    WAITING = "waiting"  # for a second person
    PLAYING = "playing"
    COUNTING = "counting"
    OVER = "over"


class Seat(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class Table:
    """What is being settled between the players just now."""

    resumed_at: int = 0  # passes before this move no longer end the game
    question: tuple[Literal["resign", "undo"], Color] | None = None  # and whose wish it is
    judged: frozenset[Point] | None = None  # the referee's dead stones, if it could tell
    dead: frozenset[Point] = frozenset()
    unsealed: tuple[Point, ...] = ()
    agreed: frozenset[Color] = frozenset()


@dataclass(frozen=True)
class Game:
    number: int  # within its chat, from 1
    size: int
    rules: Rules
    handicap: int
    komi: float
    seats: ByColor[Seat | None]  # an empty seat is the bot's if there is a level, and otherwise free
    level: Level | None = None
    auto: bool = False  # the level is the player's `auto` level, which the result will move
    moves: tuple[Vertex, ...] = ()  # colours alternate
    phase: Phase = Phase.PLAYING
    result: Result | None = None
    table: Table = field(default_factory=Table)
    revision: int = 0
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    touched: datetime = field(default_factory=lambda: datetime.now(UTC))

    @cached_property
    def setup(self) -> Setup:
        return Setup.standard(self.size, self.rules, self.handicap, self.komi)

    @cached_property
    def position(self) -> Position:
        return reduce(Position.replay, self.record.moves, Position.start(self.setup))

    @cached_property
    def count(self) -> Count:
        return count(self.position, self.table.dead)

    @property
    def record(self) -> Record:
        names = [seat.name if seat else BOT_NAME if self.level else "" for seat in self.seats]
        ranks = [str(self.level.rank or "") if self.level and not seat else "" for seat in self.seats]
        moves = tuple(Move(self.color_of_move(i), at) for i, at in enumerate(self.moves))
        return Record(
            self.setup, moves, ByColor(*names), ByColor(*ranks), str(self.result or ""), f"{self.started:%Y-%m-%d}"
        )

    @property
    def stamp(self) -> str:
        """Buttons carry this. It changes with the board, which makes older buttons stale."""
        return f"{self.number}.{self.revision}"

    @property
    def to_play(self) -> Color:
        return self.color_of_move(len(self.moves))

    @property
    def is_counted(self) -> bool:
        return self.phase is Phase.COUNTING or bool(self.result and self.result.margin is not None)

    @property
    def is_played_out(self) -> bool:
        return self.moves[self.table.resumed_at :][-2:] == (PASS, PASS) or len(self.moves) >= MAX_MOVES

    def color_of_move(self, index: int) -> Color:
        return self.setup.first.other if index % 2 else self.setup.first

    def color_of(self, person: str) -> Color | None:
        return next((color for color in Color if (seat := self.seats.of(color)) and seat.id == person), None)

    def is_bot(self, color: Color) -> bool:
        return self.level is not None and self.seats.of(color) is None

    def changed(self, **fields: Any) -> Game:
        """A new revision. Open questions and agreement were about the old one, so they lapse."""
        table = replace(fields.pop("table", self.table), question=None, agreed=frozenset())
        return replace(self, table=table, revision=self.revision + 1, touched=datetime.now(UTC), **fields)

    def noted(self, **fields: Any) -> Game:
        """Change the table alone, leaving the buttons good."""
        return replace(self, table=replace(self.table, **fields))

    def after(self, at: Vertex) -> Game:
        game = self.changed(moves=(*self.moves, at))
        vars(game)["position"] = self.position.replay(Move(self.to_play, at))  # saves replaying the whole game
        return game

    def before_last_move_of(self, color: Color) -> Game | None:
        keep = len(self.moves) - (2 if self.to_play is color else 1)
        if keep < 0:
            return None
        return self.changed(moves=self.moves[:keep], phase=Phase.PLAYING, table=Table(min(keep, self.table.resumed_at)))
