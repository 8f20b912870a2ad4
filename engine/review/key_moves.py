"""Chooses the few moves of a game that teach the most, and finds where it turned."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from board.places import distance
from board.rank import Rank
from board.values import BLACK, PASS, WHITE, Color
from engine.interface import Engine
from engine.move_facts import GOOD_LOSS, MISTAKE_LOSS, Deed, effects
from engine.review.faults import Kind, fault
from engine.review.survey import DEEPEST, Survey, deepen

FEWEST, MOST = 3, 7
_GOOD_VISITS = 8
_FIGHT_MOVES = 16  # mistakes about one place are one fight unless this many moves lie between two of them
_TURNING_MOVES = 10
_IN_REACH = 3.0  # points of lead
_PLAIN_TO_SEE = {Kind.LOST, Kind.ENDANGERED, Kind.SPARED, Kind.OVERKILL, Kind.DOOMED, Kind.INSIDE}


@dataclass(frozen=True)
class KeyMove:
    index: int
    good: bool = False
    missed: tuple[int, ...] = ()  # the other moves, of either side, that missed the same fight


async def key_moves(engine: Engine, survey: Survey, color: Color | None, rank: Rank) -> tuple[Survey, list[KeyMove]]:
    """In the order of play. Nothing is blamed or praised on first impression, so the survey grows deeper."""
    hopefuls = _hopefuls(survey, color)
    survey = await deepen(engine, survey, hopefuls, _GOOD_VISITS)
    for _ in range(2):
        suspects = await asyncio.to_thread(_mistakes, survey, color, rank, 1)
        survey = await deepen(engine, survey, (one.index for one in suspects), DEEPEST)
    chosen = await asyncio.to_thread(_mistakes, survey, color, rank, DEEPEST)
    for i in sorted(hopefuls, key=lambda i: -_merit(survey, i) - _stones_at_stake(survey, i)):
        if survey.losses[i] < GOOD_LOSS and (len(chosen) < FEWEST or not chosen[-1].good):
            chosen.append(KeyMove(i, good=True))
    return survey, sorted(chosen, key=lambda one: one.index)


def _mistakes(survey: Survey, color: Color | None, rank: Rank, visits: int) -> list[KeyMove]:
    """The most useful one of each fight, among those searched this deeply."""
    errors, own = np.flatnonzero(survey.losses >= GOOD_LOSS).tolist(), survey.by(color)
    searched = [i for i in errors if own[i] and min(survey.visits[i : i + 2]) >= visits]
    worth = {i: _worth(survey, i, rank) for i in sorted(searched, key=lambda i: -survey.losses[i])[:30]}
    if (turn := turning(survey)).course is Course.TURNED and turn.index in worth:
        worth[turn.index] *= 1.5
    chosen: list[KeyMove] = []
    for i in sorted(worth, key=lambda i: -worth[i]):
        if len(chosen) == MOST - 1 or (len(chosen) >= FEWEST - 1 and survey.losses[i] < MISTAKE_LOSS):
            break
        if len(chosen) > FEWEST and worth[i] < worth[chosen[0].index] / 4:
            break
        if not any(i in one.missed or _one_lesson(survey, i, one.index) for one in chosen):
            chosen.append(KeyMove(i, missed=_missed_again(survey, i, errors)))
    return chosen


def _worth(survey: Survey, i: int, rank: Rank) -> float:
    """Points, weighed by whether the player could have found the move and can see its result."""
    before, loss = survey.analyses[i], float(survey.losses[i])
    weakness = float(np.clip(-rank.steps / 20, 0, 1))
    kind = fault(survey.positions[i], survey.moves[i].at, before.best, loss, before, survey.analyses[i + 1]).kind
    visible = 1 + 0.5 * weakness * (kind in _PLAIN_TO_SEE)
    findable = 1 - 0.5 * weakness * (1 - before.candidates[0].prior ** 0.5)
    decided = max(0, np.abs(survey.leads[i : i + 2]).min() - 20) / 60
    mattered = (1 + 0.6 * abs(survey.winrates[i + 1] - survey.winrates[i])) / (1 + decided)
    return float(loss * visible * findable * mattered)


def _apart(survey: Survey, one: int, other: int) -> int:
    """The lines between the moves that were missed."""
    a, b = survey.analyses[one].best, survey.analyses[other].best
    return (0 if a == b else 99) if a is PASS or b is PASS else distance(a, b)


def _one_lesson(survey: Survey, one: int, other: int) -> bool:
    moves, near = abs(one - other), 2 if survey.positions[0].size > 11 else 1
    return _apart(survey, one, other) <= (2 * near + 1 if moves <= 2 else near if moves <= 2 * _FIGHT_MOVES else 0)


def _missed_again(survey: Survey, i: int, errors: list[int]) -> tuple[int, ...]:
    related = [j for j in errors if _apart(survey, i, j) <= 1 and survey.losses[j] >= 0.4 * survey.losses[i]]
    runs = np.split(related, np.flatnonzero(np.diff(related) > _FIGHT_MOVES) + 1)
    return tuple(j for run in runs if i in run for j in run.tolist() if j != i)


def _hopefuls(survey: Survey, color: Color | None) -> list[int]:
    """Moves that may deserve praise."""
    stones = [i for i in np.flatnonzero(survey.by(color)).tolist() if survey.moves[i].at is not PASS]
    return sorted(stones, key=lambda i: (survey.losses[i] >= GOOD_LOSS, -_merit(survey, i)))[:5]


def _merit(survey: Survey, i: int) -> float:
    """It punishes an error, was not the obvious move, and loses nothing."""
    at, last = survey.moves[i].at, survey.moves[i - 1].at if i else PASS
    assert at is not PASS
    obvious = float(survey.analyses[i].policy[at]) * (1 if last is not PASS and distance(at, last) < 2 else 0.4)
    punishes = min(float(survey.losses[i - 1]), 15) if i else 0
    return float((1 + punishes) * (1.05 - obvious) * (1 if survey.is_best[i] else 0.4) - 4 * survey.losses[i])


def _stones_at_stake(survey: Survey, i: int) -> int:
    """Those whose fate the opponent's last move opened, and this one settled."""
    at = survey.moves[i].at
    found = (
        effects(survey.positions[i], at, survey.analyses[i + 1], survey.analyses[i - 1]) if i and at is not PASS else []
    )
    return sum(len(one.group.stones) for one in found if one.deed in (Deed.KILLS, Deed.SAVES))


class Course(StrEnum):
    TURNED = "turned"  # on one error
    DRIFTED = "drifted"
    ONE_SIDED = "one-sided"
    CLOSE = "close"


@dataclass(frozen=True)
class Turning:
    course: Course
    leader: Color  # at the end
    index: int  # of the move from which the leader stayed clearly ahead; if there is none, of the costliest


def turning(survey: Survey) -> Turning:
    leader = BLACK if survey.leads[-1] > 0 else WHITE
    leads = survey.leads * leader.sign
    if leads[-1] < _IN_REACH:
        return Turning(Course.CLOSE, leader, int(survey.losses.argmax()))
    last_chance = int(np.flatnonzero(np.append(True, leads[1:] < _IN_REACH))[-1])
    if last_chance == 0:
        return Turning(Course.ONE_SIDED, leader, int((survey.losses * survey.by(leader.other)).argmax()))
    errors = (survey.losses * survey.by(leader.other))[last_chance : last_chance + _TURNING_MOVES]
    errors[0] *= 2  # the move that crossed the line
    if errors.max() < 2 * MISTAKE_LOSS:
        return Turning(Course.DRIFTED, leader, last_chance)
    return Turning(Course.TURNED, leader, last_chance + int(errors.argmax()))
