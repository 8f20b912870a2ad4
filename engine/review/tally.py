"""One side's game in figures: accuracy by phase, and points lost by kind of mistake."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from board.values import Color
from engine.move_facts import GOOD_LOSS, MISTAKE_LOSS
from engine.review.faults import Habit, fault
from engine.review.survey import Survey

_PHASE_ENDS = (50 / 361, 150 / 361)  # moves for each point of the board
_WORST_COUNTED = 25.0  # points: one disaster is no habit
_SAME_FIGHT = 0.3  # the weight of a mistake that misses the same point again


class Stage(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    ENDGAME = "endgame"


class Accuracy(NamedTuple):
    good: int
    moves: int

    @property
    def percent(self) -> int:
        return round(100 * self.good / self.moves)


@dataclass(frozen=True)
class Tally:
    accuracy: dict[Stage, Accuracy]  # only the phases that were played
    lost: dict[Habit, float]

    @property
    def moves(self) -> int:
        return sum(one.moves for one in self.accuracy.values())


def tally(survey: Survey, color: Color) -> Tally:
    own = survey.by(color)
    stages = np.digitize(np.arange(len(own)) / survey.positions[0].size ** 2, _PHASE_ENDS)
    accuracy = {
        stage: Accuracy(int((survey.losses[chosen] < GOOD_LOSS).sum()), int(chosen.sum()))
        for number, stage in enumerate(Stage)
        if (chosen := own & (stages == number)).any()
    }
    lost, missed = dict[Habit, float](), set()
    for i in np.flatnonzero(own & (survey.losses >= MISTAKE_LOSS)).tolist():
        before, after, loss = survey.analyses[i], survey.analyses[i + 1], float(survey.losses[i])
        habit = fault(survey.positions[i], survey.moves[i].at, before.best, loss, before, after).kind.habit
        weight = _SAME_FIGHT if before.best in missed else 1
        lost[habit] = round(lost.get(habit, 0) + weight * min(loss, _WORST_COUNTED), 1)
        missed.add(before.best)
    return Tally(accuracy, lost)


def main_habit(lost: dict[Habit, float]) -> Habit | None:
    """`SIZE` also holds every far move whose cause is unclear, so it counts for less."""
    weights = {habit: points * (0.6 if habit is Habit.SIZE else 1) for habit, points in lost.items() if points}
    return max(weights, key=weights.__getitem__, default=None)
