"""Checks puzzles apart from the solver: the wall, the answer, that nothing else works, and that none is there twice."""

import sys
from collections import Counter
from collections.abc import Iterable

import click
import numpy as np
from tqdm import tqdm

from board import kernel
from board.life.fate import THREATS
from board.life.slice import edge, ringed
from board.life.symmetry import SYMMETRIES, turned_grid
from board.position import Position, beside, mask_of
from board.puzzles.bank import bank
from board.puzzles.puzzle import Goal, Puzzle
from board.scoring import parts
from board.values import PASS, Vertex
from tools.puzzles.verifier import Verifier

_SPARE_LIBERTIES = 3


def wall_fault(puzzle: Puzzle, position: Position) -> str | None:
    area, empty = mask_of(puzzle.area, puzzle.size), position.grid == kernel.EMPTY
    defenders, attackers = (position.grid == color for color in (puzzle.defender, puzzle.defender.other))
    if (ringed(defenders) & ~area & ~attackers & beside(area & empty) & edge(puzzle.size)).any() or (
        defenders & ~area
    ).any():
        return "the area does not hold the group"
    rim = area & beside(empty & ~area)
    if (rim & (beside(defenders) | defenders | ~edge(puzzle.size, 2))).any():
        return "the wall has a gap"
    for chain in parts(attackers):
        if (chain & ~area & beside(area)).any() and (beside(chain) & empty & ~area).sum() < _SPARE_LIBERTIES:
            return "the wall is short of liberties"
    return None


def fault_in(puzzle: Puzzle) -> str | None:
    position = puzzle.position()
    if np.count_nonzero(position.grid) != len(puzzle.black) + len(puzzle.white):
        return "a chain has no liberty"
    if fault := wall_fault(puzzle, position):
        return fault
    verifier, player = Verifier(position, puzzle.slice()), puzzle.to_play
    against = -THREATS if puzzle.attacks else THREATS
    threats = -against if puzzle.goal is Goal.KO else against
    legal = position.verdicts() == kernel.LEGAL
    if not (legal[puzzle.answer] and verifier.verifies(puzzle.answer, player, threats)):
        return "the answer is not verified"
    if puzzle.goal is Goal.KO and not verifier.verifies(puzzle.answer, player.other, against):
        return "the answer may be better than a ko"
    others: list[Vertex] = [PASS, *(at for at in puzzle.area if legal[at] and at != puzzle.answer)]
    return next((f"{at} may work too" for at in others if not verifier.verifies(at, player.other, threats)), None)


def essence(puzzle: Puzzle) -> bytes:
    """The same for puzzles that differ only in symmetry, colour, place along a side, or the wall's outer stones."""
    grid, area = puzzle.position().grid, mask_of(puzzle.area, puzzle.size)
    marks = np.where(grid == puzzle.defender, 1, 2 * (area & (grid == kernel.EMPTY))) + 3 * edge(puzzle.size)
    marks = np.where(area & (grid != puzzle.defender.other) | (grid == puzzle.defender), marks, 0).astype(np.int8)
    rows, cols = np.nonzero(marks)
    box = marks[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    views = (turned_grid(box, symmetry) for symmetry in SYMMETRIES)
    return min(bytes([puzzle.attacks, len(view)]) + view.tobytes() for view in views)


def repeated(puzzles: Iterable[Puzzle]) -> int:
    return sum(count - 1 for count in Counter(map(essence, puzzles)).values())


@click.command(help=__doc__)
@click.option("--part", default=(0, 1), type=(int, int), metavar="I N", help="Check every Nth puzzle from the Ith on.")
def main(part: tuple[int, int]) -> None:
    puzzles = list(bank().values())[part[0] :: part[1]]
    faults = [f"{puzzle.id}: {fault}" for puzzle in tqdm(puzzles, disable=None) if (fault := fault_in(puzzle))]
    if twice := repeated(bank().values()):
        faults.append(f"{twice} puzzles repeat others")
    click.echo("\n".join([*faults, f"{len(puzzles)} checked, {len(faults)} faults"]))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
