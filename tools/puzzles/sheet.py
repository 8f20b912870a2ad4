"""Draws a contact sheet of puzzles, with each answer marked A, to judge by eye."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from PIL import Image, ImageDraw

from board.pictures.diagram import Diagram
from board.pictures.render import render
from board.puzzles.bank import bank
from board.puzzles.puzzle import Puzzle

_ACROSS, _WIDTH, _HEIGHT, _CAPTION = 6, 300, 230, 14


def sheet(puzzles: Sequence[Puzzle]) -> Image.Image:
    page = Image.new("RGB", (_ACROSS * _WIDTH, -(-len(puzzles) // _ACROSS) * _HEIGHT), "white")
    for number, puzzle in enumerate(puzzles):
        picture = render(
            replace(Diagram.of(puzzle.position()), view=puzzle.crop(), captures=None).lettered([puzzle.answer])
        ).convert("RGB")
        picture.thumbnail((_WIDTH - 4, _HEIGHT - _CAPTION))
        left, top = number % _ACROSS * _WIDTH, number // _ACROSS * _HEIGHT
        page.paste(picture, (left, top + _CAPTION))
        ImageDraw.Draw(page).text(
            (left, top), f"{puzzle.difficulty} {puzzle.goal} {' '.join(puzzle.themes[1:])}", "black"
        )
    return page


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("grades", nargs=-1, required=True, type=int)
@click.option("--each", default=12, help="Puzzles of each grade, drawn at random.")
def main(out: Path, grades: tuple[int, ...], each: int) -> None:
    pools = [[puzzle for puzzle in bank().values() if puzzle.difficulty == grade] for grade in grades]
    sheet([puzzle for pool in pools for puzzle in random.Random(0).sample(pool, min(each, len(pool)))]).save(out)


if __name__ == "__main__":
    main()
