"""Judges a player's moves in a puzzle with the solver, and resists."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from board.life.bitboard import NOWHERE
from board.life.fate import cleanly, works
from board.life.lines import best_move, main_line, on_board, positions_along, resistance
from board.life.solver import Solver, State
from board.position import Position
from board.puzzles.puzzle import Goal, Puzzle
from board.values import Move, Vertex

_POSITIONS = 600_000  # far more than any puzzle needs
_LONGEST_REFUTATION = 7
_LONGEST_GAME = 31  # a player who is still winning by then has shown enough


class Verdict(StrEnum):
    GOES_ON = "goes-on"
    SOLVED = "solved"
    FAILED = "failed"
    ONLY_KO = "only-ko"  # also a failure


class Answer(NamedTuple):
    verdict: Verdict
    line: tuple[Vertex, ...] = ()  # starts with the opponent's move


class Opponent:
    """Moves alternate from the puzzle's position, the player's first. One outside the area is as good as a pass."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._start = puzzle, puzzle.position()
        self.solver = Solver(puzzle.slice(), _POSITIONS)
        self._player = self.solver.side(puzzle.to_play)

    def answer(self, moves: Sequence[Vertex]) -> Answer:
        """To the player's move, which is the last."""
        solver, (position, state) = self.solver, self._after(moves)
        if solver.wins(state):
            clean = cleanly(state, state.turn)
            verdict, terms = (Verdict.FAILED, clean) if solver.wins(clean) else (Verdict.ONLY_KO, state)
            return Answer(verdict, self._shown(position, main_line(solver, terms, longest=_LONGEST_REFUTATION)))
        if len(moves) >= _LONGEST_GAME or self._is_the_ko(state):
            return Answer(Verdict.SOLVED)
        reply = resistance(solver, state, len(moves))
        if reply is None or not (line := self._shown(position, [reply])):
            return Answer(Verdict.SOLVED)
        return Answer(Verdict.SOLVED if self._is_the_ko(solver.after(state, reply)) else Verdict.GOES_ON, line)

    def advice(self, moves: Sequence[Vertex]) -> Vertex | None:
        """The player's best move, if one wins."""
        position, state = self._after(moves)
        at = best_move(self.solver, state) if self.solver.wins(state) else None
        return next(iter(self._shown(position, [] if at is None else [at])), None)

    def options(self, moves: Sequence[Vertex]) -> list[Vertex]:
        """The moves that differ from a pass."""
        position, state = self._after(moves)
        return [at for one in self.solver.hunch(state).moves for at in self._shown(position, [one])]

    def _is_the_ko(self, state: State) -> bool:
        """Whether a ko has been taken that decides a puzzle whose goal it was."""
        if self._puzzle.goal is not Goal.KO or state.ban == NOWHERE:
            return False
        if state.turn == self._player:
            return works(self.solver, state, state.ban)
        return works(self.solver, cleanly(state, self._player), state.ban)

    def _after(self, moves: Sequence[Vertex]) -> tuple[Position, State]:
        solver, colors = self.solver, (self._start.to_play, self._start.to_play.other)
        state = solver.state(self._start)
        favoured = 1 - self._player if self._puzzle.goal is Goal.KO else self._player
        for vertex in moves:
            at = solver.slice.places.get(vertex, NOWHERE)  # type: ignore[arg-type]
            state = solver.after(state, at if at != state.ban and at in solver.hunch(state).moves else NOWHERE)
        position = positions_along(self._start, (Move(colors[i % 2], at) for i, at in enumerate(moves)))[-1]
        return position, cleanly(state, favoured)

    def _shown(self, position: Position, line: list[int]) -> tuple[Vertex, ...]:
        return tuple(move.at for move in on_board(self.solver, position, line))
