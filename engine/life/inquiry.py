"""Spends the solver's time on a question. All this blocks, and runs in a thread beside the engine.

A trusting solver looks first. If it finds the problem small, proofs are tried at both margins. Failing that, advisers
weigh the moves that the engine likes, and then leave the processor to the engine.
"""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from board.life.slice import Slice
from board.life.solver import ENDLESS, Solver
from board.values import PASS, Point, Vertex
from engine.life.judge import Judge, Worth
from engine.life.question import Question

_TRUST = 8
# An adviser's trust that the side to play wins, and that it loses. A set problem has an answer, and the answer is
# often a move that looks hopeless.
_TIGHT_TRUSTS, _LOOSE_TRUSTS = (9, 18), (6, 10)
_ROOM_TO_PROVE, _ROOM_TO_TRUST = 140_000, 50_000  # positions: some 45 MB in all
_FIRST_PATIENCE, _MOST_PATIENCE = 8_000, 32_000  # the latter for each second there is
_SMALL = 11_000  # positions that the trusting solver may need, for each second there is, before a proof is hopeless
_FOR_THE_TIGHT_PROOF, _FOR_ADVICE = 0.55, 0.4  # of the time
_WEIGHED = 4  # of the engine's moves

# The evidence on a move, as natural logarithms of how much likelier it makes that move to be the right one.
_VISITS, _VALUE = 0.35, 2.3  # for each doubling or so of the engine's visits, and each unit of its value
_FAILS, _OPEN = -3.0, -1.0  # a judge finds that it falls short of the best, or does not know
_LESSER, _MANY_ANSWERS = 0.2, 0.4  # what is left of that from a lesser judge, or where three moves or more work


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
        self.answers: Sequence[Vertex] = ()  # by the weightiest judge; read from outside at any time
        self.is_exact = False  # whether `main` is
        self.main: Judge | None = None  # of the tight slice
        self.wide: Judge | None = None
        self._weights: dict[Judge, float] = {}

    @property
    def is_proved(self) -> bool:
        """Whether the same fates were proved at both margins."""
        if not (self.main and self.wide and self.wide.is_complete):
            return False
        return all(found.fate is self.main.results[color].fate for color, found in self.wide.results.items())

    def run(self) -> None:
        question, start = self._question, time.monotonic()
        if not question.is_solvable(question.tight):
            return
        seconds = self.clock.deadline - start
        self.main = self._judge(question.tight, _TRUST)
        self._weights = {self.main: _LESSER if question.guessed else 1.0}
        self.main.solver.patience = int(3 * _SMALL * seconds)
        self.main.solver.forgets = False
        self.main.complete()
        self.main.solver.forgets = True
        if self.main.is_complete and self.main.solver.positions < _SMALL * seconds:
            self._prove(start + _FOR_THE_TIGHT_PROOF * seconds)
        if not self.is_proved:
            self._advise(seconds)

    def weigh(self, patience: int) -> None:
        """Have each judge look at the engine's favourites."""
        judges = sorted(self._weights, key=self._weights.__getitem__, reverse=True)
        for judge in judges:
            judge.solver.patience = int(patience * (1 + self._weights[judge]) ** 2 / 2)
            judge.weigh([*[move for move in self.liked if move is not PASS][:_WEIGHED], *self.answers])
            self.answers = judges[0].answers

    def ranking(self, candidates: Mapping[Vertex, tuple[int, float]]) -> list[Point]:
        """The first moves, best first, from the engine's visits and values and from all the judges' findings."""
        moves = {move for source in (candidates, *(judge.worths for judge in self._weights)) for move in source}
        worst = min((value for _, value in candidates.values()), default=0.0)

        def merit(move: Point) -> float:
            visits, value = candidates.get(move, (1, worst))
            evidence = sum(weight * _evidence(judge, move) for judge, weight in self._weights.items())
            return _VISITS * math.log(visits) + _VALUE * value + evidence

        return sorted(sorted(move for move in moves if isinstance(move, Point)), key=merit, reverse=True)

    def release(self) -> None:
        """Free the solvers now: the traceback of a timeout can keep the inquiry alive for long."""
        self.main, self.wide, self._weights = None, None, {}

    def _judge(self, part: Slice, trust: int = 0, brisk: bool = True) -> Judge:
        solver = Solver(part, _ROOM_TO_TRUST if trust else _ROOM_TO_PROVE, self.clock.is_up, trust, brisk)
        solver.forgets = True
        return Judge(self._question.position, solver)

    def _prove(self, pause: float) -> None:
        question, deadline = self._question, self.clock.deadline
        self.clock.deadline = pause
        exact = self._judge(question.tight, brisk=False)
        exact.complete()
        self.clock.deadline = deadline
        if not exact.is_complete:
            return
        self.main, self._weights, self.is_exact = exact, {exact: 1.0}, True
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
            self.wide = self._judge(question.wide)
            self.wide.complete(grade_kos=False)

    def _advise(self, seconds: float) -> None:
        question, end, patience = self._question, time.monotonic() + _FOR_ADVICE * seconds, _FIRST_PATIENCE
        self.wide = None
        if question.guessed and not self.is_exact:
            self._add_adviser(question.tight, _TIGHT_TRUSTS, 1.0)
        if question.loose and question.is_solvable(question.loose):
            self._add_adviser(question.loose, _LOOSE_TRUSTS, _LESSER)
        while self.main and patience <= _MOST_PATIENCE * seconds and time.monotonic() < end and not self.clock.is_up():
            self.weigh(patience)
            self.main.complete()
            patience *= 2

    def _add_adviser(self, part: Slice, trusts: tuple[int, int], weight: float) -> None:
        judge = self._judge(part, trusts[0])
        judge.solver.doubt(judge.solver.side(self._question.position.to_play.other), trusts[1])
        self._weights[judge] = weight


def _evidence(judge: Judge, move: Point) -> float:
    best, worth = judge.best, judge.worths.get(move)
    if best is None:
        return _OPEN * (worth is Worth.NOTHING)
    if not judge.is_a_problem or worth is best:
        return 0.0
    return (_OPEN if worth is None else _FAILS) * (_MANY_ANSWERS if len(judge.answers) >= 3 else 1)
