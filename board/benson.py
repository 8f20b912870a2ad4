"""Benson's test for chains that live even if their owner always passes, and the area that follows from it."""

import numpy as np
from numpy.typing import NDArray

from board.jit import compiled
from board.kernel import EDGE, EMPTY, Cells, Work, around, chains, regions


@compiled("b1[::1](i1[::1], i8, i8, i2[::1], i2[::1], b1)")
def _unsafe(cells: Cells, stride: int, color: int, chain: Work, region: Work, suicide: bool) -> NDArray[np.bool_]:
    """Flag by name the chains of `color` that can be captured, and the regions that touch them."""
    # A region is vital to a chain that touches all its empty points. Any one such point names the candidates.
    vital = np.zeros((len(cells), 4), np.int16)
    started = np.zeros(len(cells), np.bool_)
    for at in range(len(cells)):
        name = region[at]
        if not name or (cells[at] != EMPTY and not suicide):
            continue
        for side, near in enumerate(around(at, stride)):
            if started[name]:
                touched = False
                for other in around(at, stride):
                    touched |= chain[other] == vital[name, side]
                vital[name, side] *= touched
            elif cells[near] == color:
                vital[name, side] = chain[near]
                for earlier in range(side):
                    vital[name, side] *= vital[name, earlier] != chain[near]
        started[name] = True

    unsafe = np.zeros(len(cells), np.bool_)
    changed = True
    while changed:
        changed = False
        eyes = np.zeros(len(cells), np.int16)
        for name in range(len(cells)):
            if started[name] and not unsafe[name]:
                for side in range(4):
                    eyes[vital[name, side]] += 1
        for at in range(len(cells)):
            if cells[at] == color and eyes[chain[at]] < 2:
                changed |= not unsafe[chain[at]]
                unsafe[chain[at]] = True
                for near in around(at, stride):
                    unsafe[region[near]] = True
    return unsafe


@compiled("i1[::1](i1[::1], i8, b1)")
def area(cells: Cells, stride: int, suicide: bool) -> Cells:
    """Whose each cell is if no stone is removed but those that are dead whatever their owner does."""
    owner = cells.copy()
    chain = chains(cells, stride)[0]
    for color in (1, 2):
        inside = np.zeros(len(cells), np.bool_)
        present = False
        for at in range(len(cells)):
            inside[at] = cells[at] != color and cells[at] != EDGE
            present |= cells[at] == color
        if not present:
            continue
        region = regions(inside, stride)
        unsafe = _unsafe(cells, stride, color, chain, region, suicide)
        inner = np.zeros(len(cells), np.int16)  # points that touch no stone of `color`: room for the other's eyes
        invaded = np.zeros(len(cells), np.bool_)
        for at in range(len(cells)):
            if inside[at]:
                touched = False
                for near in around(at, stride):
                    touched |= cells[near] == color
                inner[region[at]] += not touched
                invaded[region[at]] |= cells[at] != EMPTY
        for at in range(len(cells)):
            name = region[at]
            certain = not unsafe[name] and (inner[name] <= 1 or not invaded[name])
            if name and (certain or (not invaded[name] and owner[at] == EMPTY)):
                owner[at] = color
    return owner
