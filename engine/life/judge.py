"""What one solver has made of one slice so far."""

from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum

from board.life.bitboard import NOWHERE
from board.life.fate import Fate, Result, cleanly, refined, rough_result, works
from board.life.solver import Solver, UndecidedError
from board.position import Position
from board.values import PASS, Color, Point, Vertex


class Worth(IntEnum):
    """Of a first move, to the side that plays it."""

    NOTHING = 0
    KO = 1
    WIN = 2


class Judge:
    """Its methods do what the solver's patience allows, and go on from there when called again."""

    def __init__(self, position: Position, solver: Solver) -> None:
        self.solver, self._mover = solver, position.to_play
        self._state = self.solver.state(position)
        self.results: dict[Color, Result] = {}  # by who plays first; rough until `is_complete`
        self.is_complete = False
        self.worths: dict[Vertex, Worth] = {}

    @property
    def best(self) -> Worth | None:
        """What the side to play can get."""
        if not (found := self.results.get(self._mover)):
            return Worth.WIN if Worth.WIN in self.worths.values() else None
        if found.hopeless or (found.fate is Fate.SEKI and self._mover is not self.solver.slice.defender):
            return Worth.NOTHING
        return Worth.KO if found.fate is Fate.KO else Worth.WIN

    @property
    def is_a_problem(self) -> bool:
        """Whether there is something to get, and a move is needed for it."""
        return bool(self.best) and self.worths.get(PASS) is not self.best

    @property
    def answers(self) -> list[Vertex]:
        """The moves found so far that get the best, if this is a problem."""
        return [move for move, worth in self.worths.items() if worth is self.best] if self.is_a_problem else []

    def solve(self, color: Color) -> None:
        if color not in self.results:
            with suppress(UndecidedError):
                self.results[color] = rough_result(self.solver, self._state.with_turn(self.solver.side(color)))

    def complete(self, grade_kos: bool = True) -> None:
        """Find the exact fate with each side first, and how few threats a ko needs."""
        for color in (self._mover, self._mover.other):
            self.solve(color)
            if color not in self.results:
                return
        if not self.is_complete:
            with suppress(UndecidedError):
                self.results = {
                    color: refined(self.solver, found) if grade_kos or found.fate is not Fate.KO else found
                    for color, found in self.results.items()
                }
                self.is_complete = True

    def weigh(self, moves: Sequence[Vertex]) -> None:
        """Find the worth of these moves, of a pass, and of the solver's own choice."""
        self.solve(self._mover)
        legal = self.solver.hunch(cleanly(self._state, self._state.turn)).moves
        for vertex in dict.fromkeys([*self._own_choice(), *moves, PASS]):
            at = self.solver.slice.places.get(vertex) if isinstance(vertex, Point) else NOWHERE
            if vertex not in self.worths and at is not None and (at == NOWHERE or at in legal):
                with suppress(UndecidedError):
                    self.worths[vertex] = self._worth(at)

    def achieves(self, move: Vertex) -> bool:
        """Whether a move is known to get the side to play its exact result, a seki being less than two eyes."""
        found = self.results[self._mover]
        at = self.solver.slice.places.get(move) if isinstance(move, Point) else None
        with suppress(UndecidedError):
            return at is not None and at in self.solver.hunch(found.terms).moves and works(self.solver, found.terms, at)
        return False

    def _own_choice(self) -> list[Vertex]:
        with suppress(UndecidedError):
            if (found := self.results.get(self._mover)) and not found.hopeless:
                return [self.solver.vertex(self.solver.prove(found.terms).move)]
        return []

    def _worth(self, at: int) -> Worth:
        side, best = self._state.turn, self.best
        if best in (None, Worth.WIN) and works(self.solver, cleanly(self._state, side), at):
            return Worth.WIN
        if best is not Worth.NOTHING and works(self.solver, cleanly(self._state, 1 - side), at):
            return Worth.KO
        return Worth.NOTHING
