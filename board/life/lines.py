"""Turns a proof into play: the winner's move, the loser's most stubborn one, and the line that they make."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from board.life.bitboard import NOWHERE
from board.life.fate import Result, works
from board.life.reasons import Reason, reason_for
from board.life.solver import Solver, State, UndecidedError
from board.position import Position
from board.values import Move, Vertex

LONGEST = 15
_RIVALS, _ENOUGH_TRIES = 3, 5  # threats that are compared for stubbornness, and moves after which one will do
_PLAIN_AFTER, _PLAIN_ODDS = 5, 5.0  # from this move on, a threat whose answer is this obvious is not worth showing


class Account(NamedTuple):
    line: tuple[Move, ...]
    reason: Reason


def best_move(solver: Solver, state: State) -> int | None:
    """A winning move for a side that wins. None if it need not move, or can only wait."""
    proof = solver.prove(state)
    if proof.move != NOWHERE and proof.size > 1:
        return proof.move
    if solver.wins(state.with_turn(1 - state.turn)):
        return next((at for at in solver.hunch(state).moves if works(solver, state, at)), None)
    return None


def resistance(solver: Solver, state: State, played: int = 0) -> int | None:
    """For a side that loses, the threat that is hardest to answer, after so many moves. None if it has no threat."""
    merits: dict[int, float] = {}
    for tries, (at, logit) in enumerate(solver.hunch(state).moves.items()):
        if len(merits) == _RIVALS or (merits and tries >= _ENOUGH_TRIES):
            break
        after = solver.after(state, at)
        if at == state.ban or (played >= _PLAIN_AFTER and solver.hunch(after).odds > _PLAIN_ODDS):
            continue
        if solver.wins(after.with_turn(state.turn)):
            merits[at] = logit + math.log(solver.prove(after).size)
    return max(merits, key=merits.__getitem__, default=None)


def main_line(solver: Solver, state: State, first: int | None = None, longest: int = LONGEST) -> list[int]:
    """Best play on the state's terms, from a given `first` move if any. It ends where a ko would be retaken.

    It is cut short if the solver has to stop.
    """
    line: list[int] = []
    with suppress(UndecidedError):
        while len(line) < longest:
            if first is not None and not line:
                at: int | None = first
            else:
                at = best_move(solver, state) if solver.wins(state) else resistance(solver, state, len(line))
            if at is None or at == state.ban:
                break
            line.append(at)
            state = solver.after(state, at)
    return line


def legal_part(position: Position, line: Iterable[Vertex]) -> tuple[Move, ...]:
    """As much of a line as is legal on the whole board, which a slice knows only roughly at its rim."""
    moves = []
    for at in line:
        if position.refusal(move := Move(position.to_play, at)):
            break
        moves.append(move)
        position = position.replay(move)
    return tuple(moves)


def on_board(solver: Solver, position: Position, line: list[int]) -> tuple[Move, ...]:
    return legal_part(position, map(solver.vertex, line))


def sequel(solver: Solver, state: State, winner: int) -> list[int]:
    """The winner's moves, and the loser's passes, until no search is needed to see the result."""
    line: list[int] = []
    with suppress(UndecidedError):
        while (
            len(line) < 2 * LONGEST and (proof := solver.prove(state)).size > 1 and proof.won == (state.turn == winner)
        ):
            line.append(proof.move if proof.won else NOWHERE)
            state = solver.after(state, line[-1])
    return line


def positions_along(position: Position, moves: Iterable[Move]) -> list[Position]:
    """The position, and the one after each move."""
    return list(accumulate(moves, Position.replay, initial=position))


def account(solver: Solver, position: Position, result: Result, first: int | None = None) -> Account:
    """The line and the reason for a result. It starts with `first`, if that is given."""
    terms, winner = result.terms, result.terms.turn ^ result.hopeless
    if result.hopeless and first is None:  # even a side that has no threat should be seen to try
        first = next(iter(solver.hunch(terms).moves), None)
    line = main_line(solver, terms, first)
    moves = on_board(solver, position, line)
    end = reduce(solver.after, line[: len(moves)], terms)
    positions = positions_along(position, moves)
    further = on_board(solver, positions[-1], sequel(solver, end, winner))
    return Account(moves, reason_for(result.fate, solver.slice, positions, positions_along(positions[-1], further)))
