"""Collects the groups that were shut in at the edge of real games, as base shapes."""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from board.life.slice import edge, ringed
from board.position import Grid, Mask, beside, reached, regions
from board.records.record import RecordError
from board.values import BLACK, WHITE
from tools.games import record, rows
from tools.puzzles.shapes import SIZE, standard, swapped

_FIRST_MOVE, _EVERY = 40, 12
_POINTS, _FEWEST_STONES, _HIGHEST_LINE, _LONGEST = range(11, 38), 5, 6, 10


def shut_in(grid: Grid) -> Iterator[Mask]:
    """The spaces in which White has Black stones surrounded, but for narrow gaps."""
    black, white = grid == BLACK, np.pad(grid == WHITE, 1)
    between = white[2:, 1:-1] & white[:-2, 1:-1] | white[1:-1, 2:] & white[1:-1, :-2]
    under = np.zeros_like(black)
    touching = beside(black)
    for side in range(4):
        marks, above, touched = (np.rot90(mask, side) for mask in (under, white[1:-1, 1:-1], touching))
        marks[1] |= above[2] & ~touched[1]
        marks[0] |= above[1] | marks[1]
    parts = regions(black | (grid == 0) & ~between & ~under)
    sizes, stones = np.bincount(parts.ravel()), np.bincount(parts[black])
    for name in np.flatnonzero(stones >= _FEWEST_STONES):
        if sizes[name] in _POINTS and ((part := parts == name) & edge(SIZE, 2) & black).any():
            rest = regions(~part)
            yield part | (np.bincount(rest.ravel())[rest] < _POINTS.stop)


def lifted(grid: Grid, space: Mask) -> Grid:
    """The group and its wall, alone on the board."""
    near = ringed(space)
    wall = reached(ringed(near) & (grid == WHITE), near) | beside(near) & (grid == WHITE)
    return standard(grid * (space | wall))


def shapes_in(game: dict[str, object]) -> Iterator[Grid]:
    """Each group as it was when first seen shut in, and again if it grew much."""
    try:
        positions = record(game).positions()
    except RecordError:
        return
    taken = np.zeros((2, SIZE, SIZE), np.bool_)
    for position in positions[_FIRST_MOVE::_EVERY] or positions[-1:]:
        for seen, grid in zip(taken, (position.grid, swapped(position.grid)), strict=True):
            for space in shut_in(grid):
                stones = space & (grid == BLACK)
                if (stones & ~seen).sum() >= _FEWEST_STONES:
                    seen |= stones
                    shape = lifted(grid, space)
                    lines, cols = np.nonzero(shape == BLACK)
                    if lines.max() < _HIGHEST_LINE + 2 * (cols.min() < 3) and np.ptp(cols) < _LONGEST:
                        yield shape


@click.command(help=__doc__)
@click.argument("games", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="An .npy file.")
def main(games: tuple[Path, ...], out: Path) -> None:
    played = [game for path in games for game in rows(path) if game.get("size", SIZE) == SIZE]
    found = {shape.tobytes(): shape for game in tqdm(played, disable=None) for shape in shapes_in(game)}
    np.save(out, list(found.values()))
    click.echo(f"{len(found)} shapes from {len(played)} games")


if __name__ == "__main__":
    main()
