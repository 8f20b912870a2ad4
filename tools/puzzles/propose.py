"""Drafts and grades puzzles from base shapes, and appends them to a file. It goes on from where that file ends.

Each base shape has a random generator of its own, so the file does not depend on where runs were cut.
"""

import asyncio
import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import numpy as np

from board.life.fate import terms_of
from board.life.solver import UndecidedError
from board.position import Grid, points_of
from board.puzzles.bank import bank, to_line
from board.puzzles.puzzle import Goal, Puzzle, Theme
from board.values import BLACK, WHITE
from engine.interface import Engine
from engine.launch import open_engine
from tools.games import rows
from tools.puzzles.drafts import LONG, SHORT, Draft, Walk, drafts, tight_slice, trusting
from tools.puzzles.grades import grade, hardness
from tools.puzzles.shapes import SIZE, position_of, standard, swapped
from tools.puzzles.themes import told

_WALKS_FROM_A_TEXTBOOK_SHAPE = 8


def textbook() -> list[Grid]:
    shapes = []
    for block in Path(__file__).with_name("textbook.txt").read_text().split("\n\n")[1:]:
        shape = np.zeros((SIZE, SIZE), np.int8)
        for row, line in enumerate(reversed(block.splitlines()[1:])):
            shape[row, : len(line)] = [".XO".index(mark) for mark in line]
        shapes.append(standard(shape))
    return shapes


def digest(grid: Grid) -> str:
    """The same for all positions that differ only by symmetry, or by their place along a side."""
    return hashlib.sha256(standard(grid).tobytes()).hexdigest()[:8]


def _shape_of(puzzle: Puzzle) -> Grid:
    grid = puzzle.position().grid
    return swapped(grid) if puzzle.attacks else grid.copy()


async def described(engine: Engine, draft: Draft, base: str) -> dict[str, Any]:
    position = position_of(draft.shape, draft.to_play)
    solver = trusting(part := tight_slice(position))
    line, themes = told(solver, position, draft.key.answer)
    score = await hardness(engine, part, line, solver.prove(terms_of(solver, position, draft.key.is_ko)).size, themes)
    grid = draft.shape if draft.to_play is BLACK else swapped(draft.shape)
    black, white, area = (tuple(sorted(points_of(mask))) for mask in (grid == BLACK, grid == WHITE, part.area))
    goal = Goal.KO if draft.key.is_ko else Goal.LIVE if draft.to_play is BLACK else Goal.KILL
    puzzle = Puzzle(
        digest(grid),
        SIZE,
        black,
        white,
        BLACK,
        goal,
        draft.key.answer,
        part.target,
        grade(score),
        themes,
        area,
        base,
    )
    return {"hardness": round(score, 2), "puzzle": to_line(puzzle)}


async def propose(bases: list[tuple[Grid, str]], walk: Walk, done: int, out: Path, seed: int, seconds: float) -> None:
    end = time.monotonic() + seconds
    async with open_engine(threads=1) as engine:
        while done < len(bases) and time.monotonic() < end:
            (shape, base), found = bases[done], []
            for draft in drafts(shape, walk, np.random.default_rng([seed, done])):
                with suppress(UndecidedError):
                    found.append(await described(engine, draft, base))
            with out.open("a") as file:
                print(json.dumps({"drafts": found}), file=file)
            done += 1
    click.echo(f"{done} of {len(bases)} walks are done")


@click.command(help=__doc__)
@click.argument("shapes", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--seed", default=0)
@click.option("--seconds", default=float("inf"), help="Stop after about this long.")
@click.option("--long", is_flag=True, help="Walk farther, and look for sacrifices: for the hard grades.")
@click.option(
    "--like",
    multiple=True,
    type=click.Choice([theme.value for theme in Theme]),
    help="Walk first from the bank's puzzles of this theme.",
)
def main(shapes: Path, out: Path, seed: int, long: bool, seconds: float, like: tuple[Theme, ...]) -> None:
    from_games = np.random.default_rng(seed).permutation(np.load(shapes))
    bases = [(_shape_of(puzzle), puzzle.base) for theme in like for puzzle in bank().values() if theme in puzzle.themes]
    bases += [(shape, digest(shape)) for shape in (*textbook() * _WALKS_FROM_A_TEXTBOOK_SHAPE, *from_games)]
    done = len(rows(out)) if out.exists() else 0
    asyncio.run(propose(bases, LONG if long else SHORT, done, out, seed, seconds))


if __name__ == "__main__":
    main()
