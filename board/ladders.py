"""Reads ladders: chains that die to an unbroken series of ataris.

The network was trained on KataGo's idea of a ladder, so this reader keeps to it: a ladder that needs a ko fails,
and a chain caught in a double ko is dead.
"""

import numpy as np

from board.jit import compiled, helper
from board.kernel import ALL, EMPTY, LIBERTIES, NO_KO, STONES, Cells, Work, around, chains, copy, place, trace

CAUGHT, CATCHES = 1, 2
_ESCAPED, _DEAD = -1, -2
_BUDGET = 25_000  # moves read for one chain, after which it counts as escaped
_WIDTH = 32  # moves kept for one turn


@helper
def _room(cells: Cells, stride: int, at: int) -> int:
    free = 0
    for near in around(at, stride):
        free += cells[near] == EMPTY
    return free


@helper
def _rescues(cells: Cells, stride: int, prey: int, moves: Work, work: Work, spare: Work) -> int:
    """List the moves that capture a chain next to the prey."""
    count = 0
    stones, _ = trace(cells, stride, prey, ALL, spare)
    for i in range(stones):
        for near in around(spare[STONES, i], stride):
            if cells[near] == 3 - cells[prey] and trace(cells, stride, near, 2, work)[1] == 1:
                known = False
                for j in range(count):
                    known |= moves[j] == work[LIBERTIES, 0]
                if not known and count < _WIDTH - 1:
                    moves[count] = work[LIBERTIES, 0]
                    count += 1
    return count


@helper
def _is_idle_ko(cells: Cells, stride: int, prey: int, at: int, trial: Cells, work: Work) -> bool:
    """Is this liberty the mouth of a ko whose filling leaves the prey as short of liberties as before?"""
    copy(cells, trial)
    if place(trial, stride, at, 3 - cells[prey], work)[2] == NO_KO:
        return False
    copy(cells, trial)
    return place(trial, stride, at, cells[prey], work)[1] > 0 or trace(trial, stride, at, 3, work)[1] <= 2


@helper
def _escapes(cells: Cells, stride: int, prey: int, ko: int, moves: Work, work: Work, spare: Work) -> int:
    """List the defender's moves and return their count, or _ESCAPED."""
    if ko != NO_KO or trace(cells, stride, prey, 2, work)[1] >= 2:
        return _ESCAPED
    last = work[LIBERTIES, 0]
    count = _rescues(cells, stride, prey, moves, work, spare)
    for i in range(count):
        if moves[i] == last:
            return count
    moves[count] = last
    return count + 1


@helper
def _ataris(cells: Cells, stride: int, prey: int, moves: Work, trial: Cells, work: Work, spare: Work) -> int:
    """List the attacker's moves and return their count, or _ESCAPED or _DEAD."""
    liberties = trace(cells, stride, prey, 3, work)[1]
    if liberties != 2:
        return _DEAD if liberties < 2 else _ESCAPED
    one, two = work[LIBERTIES, 0], work[LIBERTIES, 1]
    if _room(cells, stride, two) > _room(cells, stride, one):
        one, two = two, one
    if (
        _room(cells, stride, one) == 0
        and _is_idle_ko(cells, stride, prey, one, trial, work)
        and _is_idle_ko(cells, stride, prey, two, trial, work)
        and _rescues(cells, stride, prey, moves, work, spare) == 0
    ):
        return _DEAD
    moves[0], moves[1] = one, two
    return 2


@helper
def _is_caught(boards: Cells, stride: int, prey: int, turns: Work, work: Work, spare: Work) -> bool:
    """Does the prey in `boards[0]` die although it moves first? A row of `turns` is a ko, a count and moves left."""
    defender = boards[0, prey]
    depth, budget, fresh, dead = 0, _BUDGET, True, False
    turns[0, 0] = NO_KO
    while depth >= 0:
        defending = depth % 2 == 0
        cells, ko, moves = boards[depth], turns[depth, 0], turns[depth, 2:]
        if fresh:
            if depth + 2 >= len(boards):
                count = _DEAD
            elif defending:
                count = _escapes(cells, stride, prey, ko, moves, work, spare)
            else:
                count = _ataris(cells, stride, prey, moves, boards[depth + 1], work, spare)
            turns[depth, 1] = count
            dead = defending if count >= 0 else count == _DEAD
        fresh = False
        if dead != defending or turns[depth, 1] <= 0:
            depth -= 1
            continue
        turns[depth, 1] -= 1
        at = moves[turns[depth, 1]] if defending else moves[1 - turns[depth, 1]]
        copy(cells, boards[depth + 1])
        _, lost, next_ko, _ = place(boards[depth + 1], stride, at, defender if defending else 3 - defender, work)
        if at != ko and not lost:
            budget -= 1
            if budget == 0:
                return False
            depth, fresh = depth + 1, True
            turns[depth, 0] = next_ko
    return dead


@compiled("i1[::1](i1[::1], i8, i8, i8)")
def ladders(cells: Cells, stride: int, ko: int, to_play: int) -> Cells:
    """Mark stones that a ladder takes as CAUGHT, and the ataris by which `to_play` starts one as CATCHES.

    A chain in atari is read with its owner to move, and a chain with two liberties with its attacker to move.
    """
    marks = np.zeros(len(cells), np.int8)
    names, counts = chains(cells, stride)
    boards = np.empty(((stride - 2) ** 2 * 3 // 2 + 2, len(cells)), np.int8)
    turns = np.empty((len(boards), 2 + _WIDTH), np.int16)
    work, spare = np.zeros((3, len(cells)), np.int16), np.zeros((3, len(cells)), np.int16)
    for prey in range(len(cells)):
        if names[prey] != prey:
            if names[prey]:
                marks[prey] = marks[names[prey]]
        elif counts[prey] == 1:
            copy(cells, boards[0])
            if _is_caught(boards, stride, prey, turns, work, spare):
                marks[prey] = CAUGHT
        elif counts[prey] == 2:
            trace(cells, stride, prey, ALL, work)
            for atari in (work[LIBERTIES, 0], work[LIBERTIES, 1]):
                copy(cells, boards[0])
                if atari == ko or place(boards[0], stride, atari, 3 - cells[prey], work)[1]:
                    continue
                if _is_caught(boards, stride, prey, turns, work, spare):
                    marks[prey] = CAUGHT
                    if cells[prey] != to_play:
                        marks[atari] = CATCHES
    return marks
