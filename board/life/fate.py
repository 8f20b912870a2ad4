"""What becomes of a group when one side plays first, from the solver's answers on several terms."""

from enum import IntEnum
from typing import NamedTuple

from board.life.bitboard import ATTACKER, DEFENDER
from board.life.solver import Solver, State
from board.position import Position

THREATS = 2  # a result is clean if it stands although the loser may retake a ko at once this many times


class Fate(IntEnum):
    """In the defender's order of preference."""

    DEAD = 0
    KO = 1
    SEKI = 2
    ALIVE = 3


class Result(NamedTuple):
    fate: Fate
    terms: State  # the hardest on which the side to play wins or, if it is `hopeless`, the easiest
    hopeless: bool = False  # no move is better than any other


def cleanly(state: State, side: int) -> State:
    """The terms on which a win for this side owes nothing to ko."""
    return state._replace(presser=ATTACKER).favouring(1 - side, THREATS)


def for_eyes(state: State) -> State:
    """The terms on which a seki will not do for the defender."""
    return cleanly(state, DEFENDER)._replace(presser=DEFENDER)


def rough_result(solver: Solver, state: State) -> Result:
    """Counts a seki as ALIVE, and all kos alike."""
    side = state.turn
    if solver.wins(clean := cleanly(state, side)):
        return Result(Fate.ALIVE if side == DEFENDER else Fate.DEAD, clean)
    if solver.wins(helped := cleanly(state, 1 - side)):
        return Result(Fate.KO, helped)
    return Result(Fate.DEAD if side == DEFENDER else Fate.ALIVE, helped, hopeless=True)


def refined(solver: Solver, rough: Result) -> Result:
    """Tell a seki from two eyes, and find the ko that needs the fewest threats."""
    state, side = rough.terms, rough.terms.turn
    if rough.fate is Fate.KO:
        harder = (state.favouring(side, threats) for threats in range(1 - THREATS, THREATS))
        return Result(Fate.KO, next(filter(solver.wins, harder), state))
    if rough.fate is Fate.ALIVE:
        has_eyes = solver.wins(eyes := for_eyes(state)) == (side == DEFENDER)
        if has_eyes:
            return Result(Fate.ALIVE, eyes, rough.hopeless)
        return Result(Fate.SEKI, state if side == DEFENDER else eyes)
    return rough


def result(solver: Solver, state: State) -> Result:
    return refined(solver, rough_result(solver, state))


def works(solver: Solver, state: State, at: int) -> bool:
    """Whether a legal move wins on the state's terms."""
    return not solver.wins(solver.after(state, at))


def winning_moves(solver: Solver, state: State) -> list[int]:
    """Likeliest first, and without the pass."""
    return [at for at in solver.hunch(state).moves if works(solver, state, at)]


def terms_of(solver: Solver, position: Position, is_ko: bool) -> State:
    """The terms of a problem for the side to play: a clean win, or else any ko."""
    state = solver.state(position)
    return cleanly(state, state.turn ^ is_ko)
