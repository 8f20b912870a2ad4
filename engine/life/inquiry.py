"""Spends the solver's time on a question. All this blocks, and runs in a thread beside the engine.

A trusting solver looks first. If it finds the problem small, the exact solver tries to prove it at both margins. The
time left goes to trusting solvers on several views of the fight, which weigh the moves that the engine likes.
"""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from board.life.solver import ENDLESS
from board.values import PASS, Point, Vertex
from engine.life.judge import Judge, Worth
from engine.life.question import Question

_TRUST, _OTHERS_TRUST = 8, 6
_ROOM_TO_PROVE, _ROOM_TO_TRUST, _ROOM_FOR_A_VIEW = 345_000, 240_000, 35_000  # positions: some 55 MB in all
_FIRST_PATIENCE, _MOST_PATIENCE = 8_000, 2_000_000
_SMALL = 14_000  # positions that the trusting solver may need, for each second there is, before a proof is hopeless
_FOR_THE_TIGHT_PROOF = 0.65  # of the time
_WEIGHED = 4  # of the engine's moves

# The evidence on a move, as natural logarithms of how much likelier it makes that move to be the right one.
_VISITS, _VALUE = 0.35, 1.5  # for each doubling or so of the engine's visits, and each unit of its value
_FAILS, _OPEN = -3.0, -1.2  # a judge finds that it falls short of the best, or does not know
_OTHER_VIEW, _MANY_ANSWERS = 0.4, 0.4  # what is left of that from another view, or where three moves or more work


@dataclass
class Clock:
    """Apart from the inquiry, so that the solvers' memory is in no cycle and is freed at once."""

    deadline: float  # by time.monotonic()
    cancelled: bool = False

    def is_up(self) -> bool:
        return self.cancelled or time.monotonic() > self.deadline


class Inquiry:
    def __init__(self, question: Question, deadline: float) -> None:
        self._question, self.clock = question, Clock(deadline)
        self.liked: Sequence[Vertex] = ()  # by the engine, best first; set from outside at any time
        self.main: Judge | None = None  # of the tight slice
        self.wide: Judge | None = None
        self._others: list[Judge] = []

    @property
    def is_proved(self) -> bool:
        """Whether the exact solver found the same fates at both margins."""
        if not (self.main and self.wide and self.wide.is_complete):
            return False
        return all(found.fate is self.main.results[color].fate for color, found in self.wide.results.items())

    def run(self) -> None:
        question, start = self._question, time.monotonic()
        if not question.is_solvable(question.tight):
            return
        seconds, patience, tried = self.clock.deadline - start, _FIRST_PATIENCE, False
        self.main = Judge(question.position, question.tight, _TRUST, _ROOM_TO_TRUST, self.clock.is_up)
        views = filter(question.is_solvable, question.others)
        self._others = [
            Judge(question.position, part, _OTHERS_TRUST, _ROOM_FOR_A_VIEW, self.clock.is_up) for part in views
        ]
        while patience <= _MOST_PATIENCE and not self.clock.is_up():
            self.main.solver.patience = 2 * patience
            self.main.complete()
            self.weigh(patience)
            small = self.main.is_complete and self.main.solver.positions < _SMALL * seconds
            if small and not tried:
                tried = True
                self._prove(start + _FOR_THE_TIGHT_PROOF * seconds)
                if self.is_proved:
                    return
            patience *= 2

    def weigh(self, patience: int) -> None:
        """Have each judge look at the engine's favourites."""
        for judge in self._judges():
            judge.solver.patience = 2 * patience if judge is self.main else patience // 2
            judge.weigh([move for move in self.liked if move is not PASS][:_WEIGHED])

    def ranking(self, candidates: Mapping[Vertex, tuple[int, float]]) -> list[Point]:
        """The first moves, best first, from the engine's visits and values and from all the judges' findings."""
        moves = {move for source in (candidates, *(judge.worths for judge in self._judges())) for move in source}
        worst = min((value for _, value in candidates.values()), default=0.0)

        def merit(move: Point) -> float:
            visits, value = candidates.get(move, (1, worst))
            return (
                _VISITS * math.log(visits) + _VALUE * value + sum(self._evidence(one, move) for one in self._judges())
            )

        return sorted(sorted(move for move in moves if isinstance(move, Point)), key=merit, reverse=True)

    def release(self) -> None:
        """Free the solvers now: the traceback of a timeout can keep the inquiry alive for long."""
        self.main, self.wide, self._others = None, None, []

    def _evidence(self, judge: Judge, move: Point) -> float:
        best, worth, weight = judge.best, judge.worths.get(move), 1.0 if judge is self.main else _OTHER_VIEW
        if best is None:
            return weight * _OPEN * (worth is Worth.NOTHING)
        if not judge.is_a_problem or worth is best:
            return 0.0
        if sum(one is best for one in judge.worths.values()) >= 3:
            weight *= _MANY_ANSWERS
        return weight * (_OPEN if worth is None else _FAILS)

    def _judges(self) -> list[Judge]:
        return [self.main, *self._others] if self.main else []

    def _prove(self, pause: float) -> None:
        question, deadline = self._question, self.clock.deadline
        self.clock.deadline = pause
        exact = Judge(question.position, question.tight, 0, _ROOM_TO_PROVE, self.clock.is_up)
        exact.complete()
        self.clock.deadline = deadline
        if not exact.is_complete:
            return
        self.main = exact
        self.weigh(_FIRST_PATIENCE * 4)
        exact.solver.patience = ENDLESS
        exact.weigh([])
        if question.guessed and not exact.is_a_problem:
            return  # a set problem has an answer, so this slice or this target is likelier wrong than the book
        if not question.provable:
            return
        if question.wide.same_as(question.tight):
            self.wide = exact
        elif question.is_solvable(question.wide):
            room = _ROOM_TO_PROVE + _ROOM_FOR_A_VIEW - exact.solver.positions
            self.wide = Judge(question.position, question.wide, 0, room, self.clock.is_up)
            self.wide.complete()
