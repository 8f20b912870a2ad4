"""The rules of play, written once for the game, the engine and the readers of tactics.

A board is a flat int8 array of (size + 2)² cells, row by row, with a rim of EDGE cells. `stride` is size + 2.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from board.jit import compiled, helper
from board.values import MAX_SIZE

Cells: TypeAlias = NDArray[np.int8]
Work: TypeAlias = NDArray[np.int16]
Hashes: TypeAlias = NDArray[np.int64]

EMPTY, EDGE = 0, 3
NO_KO = 0  # a rim cell
LEGAL, OCCUPIED, KO, SUICIDE, SUPERKO = range(5)
SEEN, STONES, LIBERTIES = range(3)  # the rows of a Work array, which starts as zeros
ALL = (MAX_SIZE + 2) ** 2

ZOBRIST = np.random.default_rng(19).integers(1, 2**62, size=(3, ALL), dtype=np.int64)


@helper
def around(at: int, stride: int) -> tuple[int, int, int, int]:
    return at - stride, at - 1, at + 1, at + stride


@helper
def trace(cells: Cells, stride: int, start: int, enough: int, work: Work) -> tuple[int, int]:
    """Count the stones and liberties of the chain at `start`, and list them in `work`.

    It stops early, with the list of stones incomplete, once it has `enough` liberties.
    """
    color = cells[start]
    work[STONES, 0] = start
    work[SEEN, start] = 1
    stones, liberties, done = 1, 0, 0
    while done < stones and liberties < enough:
        for near in around(work[STONES, done], stride):
            if work[SEEN, near]:
                continue
            if cells[near] == color:
                work[STONES, stones] = near
                work[SEEN, near] = 1
                stones += 1
            elif cells[near] == EMPTY:
                work[LIBERTIES, liberties] = near
                work[SEEN, near] = 1
                liberties += 1
        done += 1
    for i in range(stones):
        work[SEEN, work[STONES, i]] = 0
    for i in range(liberties):
        work[SEEN, work[LIBERTIES, i]] = 0
    return stones, liberties


@helper
def _lift(cells: Cells, count: int, work: Work) -> int:
    change = 0
    for i in range(count):
        at = work[STONES, i]
        change ^= ZOBRIST[cells[at], at]
        cells[at] = EMPTY
    return change


@helper
def place(cells: Cells, stride: int, at: int, color: int, work: Work) -> tuple[int, int, int, int]:
    """Put a stone on an empty cell and lift whatever it leaves without liberties, its own chain last.

    Returns the stones captured, the stones lost by suicide, the new ko cell and the change to the hash.
    """
    cells[at] = color
    captured, lost, ko, change = 0, 0, NO_KO, ZOBRIST[color, at]
    for near in around(at, stride):
        if cells[near] == 3 - color:
            stones, liberties = trace(cells, stride, near, 1, work)
            if liberties == 0:
                captured += stones
                ko = near
                change ^= _lift(cells, stones, work)
    stones, liberties = trace(cells, stride, at, 2, work)
    if liberties == 0:
        lost = stones
        change ^= _lift(cells, stones, work)
    if not (captured == 1 and stones == 1 and liberties == 1):
        ko = NO_KO
    return captured, lost, ko, change


@helper
def copy(source: Cells, target: Cells) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@compiled("i1[::1](i1[::1], i8, i8, i8, b1, i8, i8[::1], i8, i8)")
def verdicts(
    cells: Cells, stride: int, color: int, ko: int, suicide: bool, key: int, past: Hashes, start: int, stop: int
) -> Cells:
    """Say for the cells from `start` up to `stop` whether `color` may play there, or why not.

    A move is a SUPERKO if its change to the hash `key` gives one of `past`.
    """
    found = np.full(stop - start, OCCUPIED, np.int8)
    work = np.zeros((3, len(cells)), np.int16)
    trial = cells.copy()
    for at in range(start, stop):
        if cells[at] != EMPTY:
            continue
        captured, lost, _, change = place(trial, stride, at, color, work)
        trial[at] = EMPTY
        if captured or lost:
            copy(cells, trial)
        repeats = 0
        for i in range(len(past)):
            repeats += past[i] == key ^ change
        if at == ko:
            found[at - start] = KO
        elif lost == 1 or (lost and not suicide):
            found[at - start] = SUICIDE
        else:
            found[at - start] = SUPERKO if repeats else LEGAL
    return found


@compiled("UniTuple(i8, 4)(i1[::1], i8, i8, i8)")
def play(cells: Cells, stride: int, at: int, color: int) -> tuple[int, int, int, int]:
    """`place`, for callers in Python."""
    return place(cells, stride, at, color, np.zeros((3, len(cells)), np.int16))


@compiled("i2[:, ::1](i1[::1], i8, i8)")
def outcomes(cells: Cells, stride: int, color: int) -> Work:
    """For a stone on each empty cell, three rows: the stones captured, and its chain's stones and liberties."""
    found = np.zeros((3, len(cells)), np.int16)
    work = np.zeros((3, len(cells)), np.int16)
    trial = cells.copy()
    for at in range(len(cells)):
        if cells[at] == EMPTY:
            found[0, at], lost, _, _ = place(trial, stride, at, color, work)
            if not lost:
                found[1, at], found[2, at] = trace(trial, stride, at, ALL, work)
            copy(cells, trial)
    return found


@compiled("UniTuple(i2[::1], 2)(i1[::1], i8)")
def chains(cells: Cells, stride: int) -> tuple[Work, Work]:
    """Give each stone its chain's name, which is the chain's first cell, and its liberties. Other cells get 0."""
    names = np.zeros(len(cells), np.int16)
    counts = np.zeros(len(cells), np.int16)
    work = np.zeros((3, len(cells)), np.int16)
    for at in range(len(cells)):
        if EMPTY < cells[at] < EDGE and not names[at]:
            stones, liberties = trace(cells, stride, at, ALL, work)
            for i in range(stones):
                names[work[STONES, i]] = at
                counts[work[STONES, i]] = liberties
    return names, counts


@compiled("i2[::1](b1[::1], i8)")
def regions(inside: NDArray[np.bool_], stride: int) -> Work:
    """Name each connected set of `inside` cells after its first cell. The rim must not be inside."""
    marked = np.full(len(inside), EDGE, np.int8)
    for at in range(len(inside)):
        if inside[at]:
            marked[at] = 1
    return chains(marked, stride)[0]
