"""Proves drafts, prepares their slow answers, has them checked, and writes the bank.

Each draft's result is appended to the ledger, and a later run goes on from there.
"""

import json
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from board.life.boundary import Margin, enclose
from board.life.fate import THREATS, terms_of, works
from board.life.slice import ringed
from board.life.solver import Solver, UndecidedError
from board.position import mask_of
from board.puzzles.bank import BANK_FILE, bank, from_line, to_line
from board.puzzles.notation import written
from board.puzzles.opponent import Opponent, Verdict
from board.puzzles.prepared import as_text
from board.puzzles.puzzle import EASIEST, Goal, Puzzle, Theme
from board.scoring import parts
from board.values import PASS, Vertex
from tools.games import rows
from tools.puzzles.check import essence, fault_in, wall_fault
from tools.puzzles.drafts import Key, key_of
from tools.puzzles.grades import grade
from tools.puzzles.themes import told

_WANTED = dict(enumerate((230, 280, 320, 320, 290, 240, 180, 120, 90, 70), EASIEST))
_MOST_KO, _MOST_OF_ONE_GOAL, _MOST_FROM_A_BASE = 0.15, 0.55, 4  # the first two are parts of a grade
_POSITIONS, _WIDE_POSITIONS = 90_000, 300_000
_QUICK_POSITIONS, _MOST_PREPARED = 11_000, 20  # what may be searched while a player waits, and stored


class RejectedError(Exception):
    """The message says why."""


def proved(puzzle: Puzzle) -> Puzzle:
    """With the themes of its exact main line."""
    position, key = puzzle.position(), Key(puzzle.answer, puzzle.goal is Goal.KO)
    tight, wide = Solver(puzzle.slice(), _POSITIONS), enclose(position, puzzle.target, Margin.WIDE)
    if key_of(tight, position) != key:
        raise RejectedError("the draft was wrong")
    if not key.is_ko:
        terms = terms_of(tight, position, key.is_ko)
        if not works(tight, terms.favouring(1 - terms.turn, 3 * THREATS), tight.slice.places[key.answer]):
            raise RejectedError("a ko with many threats")
    if not wide.fits or wide.exits.any():
        raise RejectedError("open at the wide margin")
    if not wide.same_as(tight.slice) and key_of(Solver(wide, _WIDE_POSITIONS), position) != key:
        raise RejectedError("different at the wide margin")
    return replace(puzzle, themes=told(tight, position, puzzle.answer)[1])


def prepared(puzzle: Puzzle) -> Puzzle:
    """Store the answers at each turn at which finding them all takes long."""
    texts: dict[str, str] = {}
    turns: list[list[Vertex]] = [[]]
    while turns:
        moves, opponent = turns.pop(), Opponent(puzzle)
        best = opponent.advice(moves)
        if best is None:
            raise RejectedError("the player has to wait")
        options = [best, *(at for at in opponent.options(moves) if at != best), PASS]
        answers = {at: opponent.answer([*moves, at]) for at in options}
        if opponent.solver.positions > _QUICK_POSITIONS:
            texts[written(moves)] = as_text(answers)
            turns += [[*moves, at, *one.line] for at, one in answers.items() if one.verdict is Verdict.GOES_ON]
        if len(texts) > _MOST_PREPARED:
            raise RejectedError("too much to prepare")
    return replace(puzzle, prepared=texts)


def finished(puzzle: Puzzle) -> Puzzle:
    if fault := wall_fault(puzzle, puzzle.position()):
        raise RejectedError(fault)
    try:
        puzzle = prepared(proved(puzzle))
    except UndecidedError:
        raise RejectedError("too large") from None
    if fault := fault_in(puzzle):
        raise RejectedError(f"the checker: {fault}")
    return puzzle


def has_a_stray_stone(puzzle: Puzzle) -> bool:
    """One more than a jump from the wall looks idle, although the wide margin needed it."""
    stones = puzzle.position().grid != 0
    lone = [chain for chain in parts(stones & ~mask_of(puzzle.area, puzzle.size)) if chain.sum() == 1]
    return any(not (ringed(chain, 2) & stones & ~np.any(lone, axis=0)).any() for chain in lone)


class Shelf:
    """The puzzles taken so far. With `themes` it starts from the bank, and takes only more of those."""

    def __init__(self, themes: tuple[Theme, ...] = ()) -> None:
        self.puzzles: list[Puzzle] = []
        self._counts = Counter[object]()
        self._themes = frozenset(themes)
        for puzzle in bank().values() if themes else ():
            self.add(puzzle)

    def wants(self, puzzle: Puzzle) -> bool:
        wanted, counts = _WANTED[puzzle.difficulty], self._counts
        share = _MOST_KO if puzzle.goal is Goal.KO else _MOST_OF_ONE_GOAL
        has_room = counts[puzzle.difficulty] < wanted and counts[puzzle.difficulty, puzzle.goal] < share * wanted
        return (
            (bool(self._themes.intersection(puzzle.themes)) if self._themes else has_room)
            and counts[puzzle.base] < _MOST_FROM_A_BASE
            and not counts[essence(puzzle)]
            and not has_a_stray_stone(puzzle)
        )

    def add(self, puzzle: Puzzle) -> None:
        self.puzzles.append(puzzle)
        self._counts.update([puzzle.difficulty, (puzzle.difficulty, puzzle.goal), puzzle.base, essence(puzzle)])


@click.command(help=__doc__)
@click.argument("drafts", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.argument("ledger", type=click.Path(path_type=Path))
@click.option("--seconds", default=float("inf"), help="Prove no more drafts after this long.")
@click.option(
    "--more",
    multiple=True,
    type=click.Choice([theme.value for theme in Theme]),
    help="Keep the bank, and add puzzles of this theme.",
)
def main(drafts: tuple[Path, ...], ledger: Path, seconds: float, more: tuple[Theme, ...]) -> None:
    judged = {row["id"]: row for row in rows(ledger)} if ledger.exists() else {}
    shelf, end, left = Shelf(more), time.monotonic() + seconds, 0
    for draft in (draft for path in drafts for row in rows(path) for draft in row["drafts"]):
        puzzle = replace(from_line(draft["puzzle"]), difficulty=grade(draft["hardness"]))
        if not shelf.wants(puzzle):
            continue
        if puzzle.id not in judged:
            if time.monotonic() > end:
                left += 1
                continue
            try:
                judged[puzzle.id] = {"id": puzzle.id, "puzzle": to_line(finished(puzzle))}
            except RejectedError as error:
                judged[puzzle.id] = {"id": puzzle.id, "rejected": str(error)}
            with ledger.open("a") as file:
                print(json.dumps(judged[puzzle.id]), file=file)
        line = judged[puzzle.id].get("puzzle")
        if line and shelf.wants(
            puzzle := replace(from_line(line), difficulty=puzzle.difficulty)
        ):  # by its exact themes
            shelf.add(puzzle)
    puzzles = sorted(shelf.puzzles, key=lambda puzzle: (puzzle.difficulty, puzzle.id))
    BANK_FILE.write_text("".join(f"{to_line(puzzle)}\n" for puzzle in puzzles), "ascii")
    click.echo(f"{len(puzzles)} puzzles from {len({puzzle.base for puzzle in puzzles})} shapes; {left} drafts wait")
    click.echo(f"By grade: {dict(Counter(puzzle.difficulty for puzzle in puzzles))}")
    click.echo(f"Rejected: {dict(Counter(row['rejected'] for row in judged.values() if 'rejected' in row))}")


if __name__ == "__main__":
    main()
