"""Spends the solver's time on a question. All this blocks, and runs in a thread beside the engine.

A trusting solver looks first. If it finds the problem small, proofs are tried at both margins. Failing that, advisers
weigh the moves that the engine likes, and then leave the processor to the engine.
"""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from board.life.slice import Slice
from board.life.solver import ENDLESS, Solver
from board.values import PASS, Point, Vertex
from engine.life.judge import Judge, Worth
from engine.life.opinion import Candidates
from engine.life.question import Question

_TRUST = 8
# An adviser's trust that the side to play wins, and that it loses. A set problem has an answer, and the answer is
# often a move that looks hopeless.
_TIGHT_TRUSTS, _LOOSE_TRUSTS = (9, 18), (6, 10)
_ROOM_TO_PROVE, _ROOM_TO_TRUST = 180_000, 80_000  # positions: some 50 MB in all
_FIRST_PATIENCE, _MOST_PATIENCE = 8_000, 17_000  # the latter for each second there is
_SMALL = 11_000  # positions that the trusting solver may need, for each second there is, before a proof is hopeless
_FOR_THE_TIGHT_PROOF, _FOR_ADVICE = 0.55, 0.25  # of the time
_WEIGHED = 4  # of the engine's moves

# The evidence on a move, as natural logarithms of how much likelier it makes that move to be the right one.
_VISITS, _VALUE = 0.35, 2.3  # for each doubling or so of the engine's visits, and each unit of its value
_KEY_POINT = 1.0  # where the opponent would play: the enemy's key point is one's own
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
        self.is_busy = False  # on two threads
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
        self.main = self._judge(question.tight, self.clock.is_up, _TRUST)
        self._weights = {self.main: _LESSER if question.guessed else 1.0}
        self.main.solver.patience = int(3 * _SMALL * seconds)
        self.main.complete()
        if self.main.is_complete and self.main.solver.positions < _SMALL * seconds:
            self._prove(self.main, start + _FOR_THE_TIGHT_PROOF * seconds)
        if self.wide and self.is_proved:
            liked = [move for move in (*self.liked, *self.answers) if move in self.answers]
            any(map(self.wide.achieves, liked))  # while there is time: the move must work at both margins
        else:
            self._advise(seconds)

    def weigh(self, patience: int) -> None:
        """Have each judge look at the engine's favourites."""
        judges = sorted(self._weights, key=self._weights.__getitem__, reverse=True)
        for judge in judges:
            judge.solver.patience = int(patience * (1 + self._weights[judge]) ** 2 / 2)
            judge.weigh([*[move for move in self.liked if move is not PASS][:_WEIGHED], *self.answers])
            self.answers = judges[0].answers

    def ranking(self, candidates: Candidates, opponents: Candidates) -> list[Point]:
        """The first moves, best first, from the engine's search with each side first and all the judges' findings."""
        moves = set(candidates).union(*(judge.worths for judge in self._weights))
        worst = min((value for _, value in candidates.values()), default=0.0)
        total = sum(visits for visits, _ in opponents.values()) or 1

        def merit(move: Point) -> float:
            visits, value = candidates.get(move, (1, worst))
            evidence = sum(weight * _evidence(judge, move) for judge, weight in self._weights.items())
            coveted = math.sqrt(opponents.get(move, (0, 0.0))[0] / total)
            return _VISITS * math.log(visits) + _VALUE * value + _KEY_POINT * coveted + evidence

        return sorted(sorted(move for move in moves if isinstance(move, Point)), key=merit, reverse=True)

    def release(self) -> None:
        """Free the solvers now: the traceback of a timeout can keep the inquiry alive for long."""
        self.main, self.wide, self._weights = None, None, {}

    def _judge(self, part: Slice, stopped: Callable[[], bool], trust: int = 0, brisk: bool = True) -> Judge:
        solver = Solver(part, _ROOM_TO_TRUST if trust else _ROOM_TO_PROVE, stopped, trust, brisk)
        solver.forgets = True
        return Judge(self._question.position, solver)

    def _prove(self, glance: Judge, pause: float) -> None:
        """Both margins at once, if the first glance promises a proof. The wide one is the longer by far."""
        question, clock, abandoned = self._question, self.clock, Event()
        same = question.wide.same_as(question.tight)
        if not question.provable or same or not question.is_solvable(question.wide):
            if self._prove_tight(pause) and question.provable and same:
                self.wide = self.main
            return
        wide = self._judge(question.wide, lambda: abandoned.is_set() or clock.is_up())
        with ThreadPoolExecutor(1) as thread:
            try:
                self.is_busy = not question.guessed or bool(glance.best)
                early = thread.submit(wide.complete, grade_kos=False) if self.is_busy else None
                holds = self._prove_tight(pause)
                self.is_busy = False
                if holds:
                    (early or thread.submit(wide.complete, grade_kos=False)).result()
                    self.wide = wide
            finally:
                if not self.wide:
                    abandoned.set()

    def _prove_tight(self, pause: float) -> bool:
        """Whether there is a result that is worth proving at the wide margin."""
        question, clock, paused = self._question, self.clock, Clock(pause)
        exact = self._judge(question.tight, lambda: paused.is_up() or clock.is_up(), brisk=False)
        exact.complete()
        if not exact.is_complete:
            return False
        paused.deadline = math.inf
        self.main, self._weights, self.is_exact, self.is_busy = exact, {exact: 1.0}, True, False
        self.weigh(_FIRST_PATIENCE * 4)
        exact.solver.patience = ENDLESS
        exact.weigh([])
        self.answers = exact.answers
        # A set problem has an answer, so without one this slice or this target is likelier wrong than the book.
        return exact.is_a_problem or not question.guessed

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
        judge = self._judge(part, self.clock.is_up, trusts[0])
        judge.solver.doubt(judge.solver.side(self._question.position.to_play.other), trusts[1])
        self._weights[judge] = weight


def _evidence(judge: Judge, move: Point) -> float:
    best, worth = judge.best, judge.worths.get(move)
    if best is None:
        return _OPEN * (worth is Worth.NOTHING)
    if not judge.is_a_problem or worth is best:
        return 0.0
    return (_OPEN if worth is None else _FAILS) * (_MANY_ANSWERS if len(judge.answers) >= 3 else 1)
